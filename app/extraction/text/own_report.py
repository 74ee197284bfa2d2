"""Reads Nodule Desk's own full report, whose wording is fixed."""

import re

from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.clinical.wording.names import answer_text
from app.entry.dates import read_date
from app.entry.typed import choices
from app.extraction.extract import Extract, Found, Skipped, Values, quoted
from app.extraction.text.features import place_in

TITLE = re.compile(r"^Lung nodule assessment\b", re.MULTILINE)
LINE = re.compile(r"Nodule \d+(?: \(.*\))?: (?P<now>.*?)\.(?: It was (?P<earlier>[^;]*? on \d.*? \d{4})\.)?(?: |$)")
NUMBER = r"\d[\d,]{0,8}(?:\.\d+)?"
WHOLE = re.compile(
    rf"(?:(?P<volume_mm3>{NUMBER}) mm3|(?P<long_axis_mm>{NUMBER})(?: x (?P<short_axis_mm>{NUMBER}))? mm)"
)
SOLID_PART = re.compile(
    rf"solid part (?:(?P<solid_volume_mm3>{NUMBER}) mm3)?(?: and )?(?:(?P<solid_diameter_mm>{NUMBER}) mm)?"
)
OPTIONS = {name: (SCAN_INPUTS | NODULE_INPUTS)[name] for name in ("type", "lobe", "atypical", "benign_feature")}
WORDS: dict[str, Values] = {
    **{answer_text(name, value): {name: value} for name, field in OPTIONS.items() for value in choices(field)},
    **{value: {"lobe": value} for value in choices(OPTIONS["lobe"])},
    **{f"PET uptake {value}": {"pet_uptake": value} for value in choices(NODULE_INPUTS["pet_uptake"])},
    **{name: {name: True} for name in ("pleural", "spiculated", "new", "suspicious", "resolved")},
    "benign on work-up": {"benign_workup": True},
    "not measured": {},
}


def is_own_report(text: str) -> bool:
    return bool(TITLE.search(text)) and "Nodule Desk" in text


def read_own_report(text: str) -> Extract:
    extract = Extract()
    for line in text.splitlines():
        if not re.match(r" *Nodule \d", line):
            continue
        found = LINE.match(line.strip()[:4000])
        described = [*(found["earlier"].split("; ") if found["earlier"] else ()), found["now"]] if found else []
        scans = list(map(_values, described))
        if found and all(scan is not None for scan in scans):
            stated = [scan or {} for scan in scans]
            features = {name: stated[-1].pop(name) for name in NODULE_INPUTS if name in stated[-1]}
            extract.nodules.append(Found(quoted(found[0]), stated, features))
        else:
            extract.skipped.append(Skipped(quoted(line), "This line has been changed since it was written."))
    return extract


def _values(description: str) -> Values | None:
    values: Values = {}
    for part in description.split(", "):
        if part in WORDS:
            values |= WORDS[part]
        elif sizes := WHOLE.fullmatch(part) or SOLID_PART.fullmatch(part):
            values |= {name: float(text.replace(",", "")) for name, text in sizes.groupdict().items() if text}
        elif part.startswith("on "):
            values["date"] = read_date("A date in the report", part[3:])
        elif place := place_in(part):
            values |= place
        else:
            return None
    return values
