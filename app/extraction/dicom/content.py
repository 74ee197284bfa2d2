"""A report's header and tree of content, as plain values."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from pydicom.charset import decode_bytes
from pydicom.dataset import Dataset
from pydicom.valuerep import TEXT_VR_DELIMS

from app.extraction.dicom.codes import Code, normalised
from app.extraction.extract import Patient

LONGEST_TEXT = 256  # bytes
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(slots=True)
class Item:
    name: Code
    code: Code | None  # its value, if coded
    text: str  # its value in words or figures
    unit: Code | None
    children: list["Item"]

    def __str__(self) -> str:
        unit = "" if self.unit is None else self.unit.meaning if self.unit.value == "1" else self.unit.value
        return " ".join(filter(None, [self.name.meaning, self.text, unit]))


@dataclass
class Report:
    patient: Patient | None
    study_date: date | None
    content: list[Item]


def walk(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from walk(item.children)


def report_of(dataset: Dataset) -> Report:
    patient = Patient(_name(dataset), _text(dataset, "PatientID"), _date(dataset, "PatientBirthDate"))
    return Report(patient if patient != Patient() else None, _date(dataset, "StudyDate"), _children(dataset))


def _children(dataset: Dataset) -> list[Item]:
    return [_item(child) for child in dataset.get("ContentSequence") or []]


def _item(dataset: Dataset) -> Item:
    name, code = _code(dataset, "ConceptNameCodeSequence") or Code(), _code(dataset, "ConceptCodeSequence")
    if measured := dataset.get("MeasuredValueSequence"):
        text, unit = _text(measured[0], "NumericValue"), _code(measured[0], "MeasurementUnitsCodeSequence")
    else:
        text, unit = code.meaning if code else _text(dataset, "TextValue") or _text(dataset, "UID"), None
    return Item(name, code, text, unit, _children(dataset))


def _code(dataset: Dataset, keyword: str) -> Code | None:
    if not (sequence := dataset.get(keyword)):
        return None
    entry = sequence[0]
    value = _text(entry, "CodeValue") or _text(entry, "LongCodeValue")
    return normalised(_text(entry, "CodingSchemeDesignator"), value, _text(entry, "CodeMeaning") or value)


def _text(dataset: Dataset, keyword: str) -> str:
    """From the raw bytes: pydicom's conversion would make floats of figures, and lists of any length."""
    element = dataset.get_item(keyword)
    if element is None or not element.value:
        return ""
    encodings = dataset.original_character_set
    text = decode_bytes(
        element.value[:LONGEST_TEXT], [encodings] if isinstance(encodings, str) else encodings, TEXT_VR_DELIMS
    )
    return " ".join(CONTROLS.sub(" ", text).split())


def _name(dataset: Dataset) -> str:
    """Family^Given^Middle^Prefix^Suffix, in up to three scripts parted by "="."""
    family, *others = _text(dataset, "PatientName").lstrip("=").split("=")[0].split("^")
    given = " ".join(others[:2])
    return ", ".join(filter(None, [family.strip(), given.strip()]))


def _date(dataset: Dataset, keyword: str) -> date | None:
    text = _text(dataset, keyword)
    try:
        return date.fromisoformat(text) if text.isdigit() else None
    except ValueError:
        return None
