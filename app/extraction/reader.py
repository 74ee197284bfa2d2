"""The one way in, for the page and the API."""

from anyascii import anyascii

from app.clinical.case import MOST_NODULES
from app.clinical.inputs import Number
from app.clinical.nodule import MOST_SCANS, SCAN_INPUTS
from app.entry.decoding import decode
from app.entry.problems import Unreadable, limits
from app.extraction.extract import Extract, Found, Skipped
from app.extraction.text.dates import Dates
from app.extraction.text.own_report import is_own_report, read_own_report
from app.extraction.text.prose import read_prose
from app.extraction.text.tables import read_tables

LARGEST_TEXT, MOST_SKIPPED = 100_000, 100


def read_text(text: str) -> Extract:
    if len(text.encode(errors="replace")) > LARGEST_TEXT:
        raise text_too_large()
    text = anyascii(text.replace("·", ".").replace("→", "->")).replace("\0", "")
    if is_own_report(text):
        return _within_limits(read_own_report(text))
    extract, dates = Extract(), Dates(text.lower())
    read_prose(read_tables(text, dates, extract), dates, extract)
    return _within_limits(extract)


def read_file(data: bytes) -> Extract:
    if data[128:132] == b"DICM":
        return read_scanner_file(data)
    if b"\0\0\0" in data[:1000] or data.startswith((b"%PDF", b"\xff\xd8", b"PK", b"{\\rtf")):
        raise Unreadable("foreign", "The file is not plain text, a DICOM report or a saved case. Paste its text.")
    if len(data) > 2 * LARGEST_TEXT:  # as UTF-16
        raise text_too_large()
    return read_text(decode(data))


def text_too_large() -> Unreadable:
    return Unreadable("too_large", f"The text is too large: over {LARGEST_TEXT // 1000} kB. Give one report at a time.")


def read_scanner_file(data: bytes) -> Extract:
    from app.extraction.dicom.reader import read_dicom  # pydicom would slow every start

    return _within_limits(read_dicom(data))


def _within_limits(extract: Extract) -> Extract:
    kept: list[Found] = []
    for found in extract.nodules:
        if reason := _impossible(found) or f"A case holds {MOST_NODULES} nodules." * (len(kept) == MOST_NODULES):
            extract.skipped.append(Skipped(found.evidence, reason))
        else:
            kept.append(found)
    skipped = sorted(extract.skipped, key=lambda one: not one.may_be_nodule)
    if more := len(skipped[MOST_SKIPPED:]):
        skipped[MOST_SKIPPED:] = [Skipped(f"{more:,} more", "There are too many to list.")]
    return Extract(kept, skipped, extract.patient)


def _impossible(found: Found) -> str:
    for name, value in (pair for scan in found.scans for pair in scan.items()):
        if isinstance(field := SCAN_INPUTS[name], Number) and not field.low <= value <= field.high:
            return f"{field.label} must be {limits(field)}."
    return f"A nodule has at most {MOST_SCANS} scans." * (len(found.scans) > MOST_SCANS)
