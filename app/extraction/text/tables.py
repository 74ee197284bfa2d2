"""Reads a volumetry package's table: a row or a column for each nodule, or for each of its scans."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise

from app.entry.checks import MEASUREMENTS
from app.extraction.extract import (
    NOT_A_LUNG_NODULE,
    Extract,
    Found,
    Skipped,
    Values,
    has_whole_size,
    only_stated,
    quoted,
)
from app.extraction.text import features
from app.extraction.text.dates import DATE, Dates
from app.extraction.text.sites import is_about_elsewhere
from app.extraction.text.sizes import LENGTH_UNIT, SIZE, THEN, VOLUME_UNIT, measure

# What a heading means. The first that matches applies, and "" is a column that is not read.
HEADINGS = {
    "": (
        r"vdt|doubl|change|growth|%|diff|delta|mean|av(?:era)?g|effective|equiv|\b3d|distance|thick|\bhu\b|"
        r"mass\b|rads|birth"
    ),
    "solid_volume_mm3": r"(?:solid|core).*vol|vol.*solid",
    "solid_diameter_mm": r"solid (?:comp|part|diam|size)|core|solid.*\b[cm]m\b",
    "volume_mm3": rf"\bvol|\b(?:{VOLUME_UNIT})\b",
    "short_axis_mm": r"short|\bmin|minor|perp",
    "long_axis_mm": r"long|diam|size|\bmax|major|dimension|\b[cm]m\b",
    "date": r"date|time ?point|^(?:study|scan|exam)$",
    "spiculated": r"spicul",
    "series": r"^ser",
    "image": r"^(?:image|slice|img?)\b",
    "words": (
        r"lobe|locat|site|segment|side|type|densit|consist|compos|atten|textur|morph|margin|status|comment|"
        r"descr|organ"
    ),
    "id": r"^(?:#|no\b|id\b|nodule|lesion|finding|label|name|n$)",
}
UNIT = re.compile(rf"(?<![a-z])(?:{VOLUME_UNIT}|{LENGTH_UNIT})(?![a-z])")
EARLIER = re.compile(rf"\b(?:{THEN}|prev)\b")
RULED = re.compile(r"[-=+|:;,\s]*")
LONGEST_CAPTION = 80
Row = list[str]


@dataclass(slots=True)
class Column:
    name: str
    unit: str
    is_earlier: bool
    day: date | None


def read_tables(text: str, dates: Dates, extract: Extract) -> str:
    """Returns the text that is in no table."""
    rest: list[str] = []
    for delimiter, group in groupby(_without_gaps(text), _delimiter):
        block = list(group)
        rows = [_cells(line, delimiter) for line in block] if delimiter else []
        if tops := [place for place, row in enumerate(rows[:-1]) if _is_header(row)]:
            rest += block[: tops[0]]
            for top, end in pairwise([*tops, len(rows)]):
                _read_rows(rows[top], rows[top + 1 : end], _caption(rest), dates, extract)
        elif delimiter != "," and (turned := _turned(rows)):
            _read_rows(turned[0], turned[1:], _caption(rest), dates, extract)
        else:
            rest += block
    return "\n".join(rest)


def _without_gaps(text: str) -> Iterator[str]:
    """A ruled line, or a blank one between two rows that are alike, does not end a table."""
    last, has_gap = "", False
    for line in text.splitlines():
        if RULED.fullmatch(line):
            has_gap |= not line.strip()
            continue
        delimiter = _delimiter(line)
        if has_gap and not (delimiter and len(_cells(line, delimiter)) == len(_cells(last, delimiter))):
            yield ""
        yield line
        last, has_gap = line, False


def _delimiter(line: str) -> str:
    marks = (
        mark
        for mark, least in (("\t", 1), ("|", 1), (";", 2), ("  ", 2), (",", 2))
        if line.strip().count(mark) >= least
    )
    return next(marks, "")


def _cells(line: str, delimiter: str) -> Row:
    if delimiter == "  ":
        return re.split(r" {2,}", line.strip())
    return [cell.strip() for cell in next(csv.reader([line.strip(" ").strip("|")], delimiter=delimiter), [])]


def _name(heading: str) -> str:
    words = heading.lower().replace("_", " ")
    return next((name for name, pattern in HEADINGS.items() if re.search(pattern, words)), "")


def _is_header(row: Row) -> bool:
    if any(len(cell) > 50 or SIZE.search(DATE.sub("", cell.lower())) for cell in row):
        return False
    names = [name for name in map(_name, row) if name]
    return len(names) >= 2 and any(name in MEASUREMENTS for name in names)


def _turned(rows: list[Row]) -> list[Row]:
    """A table with its headings down the side, the usual way up. Its columns are scans, or else nodules."""
    if len(rows) < 3 or len(rows[1]) < 3 or not _is_header([row[0] for row in rows[1:]]):
        return []
    titles = rows[0][1 - len(rows[1]) :]
    if any(len(row) != len(titles) + 1 for row in rows[1:]):
        return []
    are_scans = any(DATE.search(title.lower()) or EARLIER.search(title.lower()) for title in titles)
    return list(map(list, zip(["date" if are_scans else "id", *titles], *rows[1:], strict=True)))


def _caption(lines: list[str]) -> str:
    """Takes the line above a table, if it only says which nodule the table is about."""
    line = lines[-1].lower() if lines else ""
    return (
        lines.pop() if len(line) < LONGEST_CAPTION and re.search(r"\bnodule\b", line) and not SIZE.search(line) else ""
    )


def _read_rows(header: Row, rows: list[Row], caption: str, dates: Dates, extract: Extract) -> None:
    columns = [_column(heading, dates) for heading in header]
    has_dates = any(column.name == "date" for column in columns)
    by_nodule: dict[object, list[Row]] = {}
    for place, row in enumerate(rows):
        if len(row) != len(columns):
            extract.skipped.append(Skipped(quoted(" | ".join(row)), "Its cells do not line up with the headings."))
            continue
        named = {column.name: cell for column, cell in zip(reversed(columns), reversed(row), strict=True)}
        by_nodule.setdefault(named.get("id", named.get("words", "")) if has_dates else place, []).append(row)
    for own in by_nodule.values():
        about = caption if len(by_nodule) == 1 else ""
        evidence = " / ".join("; ".join(map(": ".join, zip(header, row, strict=True))) for row in own[:4])
        match _nodule(columns, own, about.lower(), dates, quoted(f"{about} {evidence}")):
            case Found() as found:
                found.notes += _unread(columns, own, dates)
                extract.nodules.append(found)
            case skipped:
                extract.skipped.append(skipped)


def _column(heading: str, dates: Dates) -> Column:
    words = heading.lower().replace("_", " ")
    unit = UNIT.search(words)
    is_earlier = bool(EARLIER.search(words))
    return Column(_name(heading), unit[0] if unit else "", is_earlier, _date(words, dates))


def _nodule(columns: list[Column], rows: list[Row], caption: str, dates: Dates, evidence: str) -> Found | Skipped:
    scans = [scan for row in rows for scan in _scans(columns, row, dates)]
    words = ", ".join([caption, *(_words(columns, row) for row in rows)])
    if is_about_elsewhere(words):
        return Skipped(evidence, NOT_A_LUNG_NODULE, may_be_nodule=False)
    days = [scan.get("date") for _, scan in scans]
    if all(days) and len(set(days)) == len(days):
        scans.sort(key=lambda one: one[1]["date"])
    elif sum(not is_earlier for is_earlier, _ in scans) == 1:
        scans.sort(key=lambda one: not one[0])
    else:
        return Skipped(evidence, "The order of its scans is not clear.")
    if not has_whole_size(scans[-1][1]):
        return Skipped(evidence, "It has no exact current size with a unit.")
    if kind := features.type_in(caption):
        scans[-1][1].setdefault("type", kind)
    return Found(
        evidence, [scan for _, scan in scans if has_whole_size(scan)], features.features_in(words, is_plural=False)
    )


def _unread(columns: list[Column], rows: list[Row], dates: Dates) -> list[str]:
    cells = [
        (column, cell) for row in rows for column, cell in zip(columns, row, strict=True) if re.search(r"\d", cell)
    ]
    return [
        f"“{quoted(cell)}” could not be read."
        for column, cell in cells
        if (column.name in MEASUREMENTS and not _sizes(column, cell.lower()))
        or (column.name == "date" and not _date(cell.lower(), dates))
    ]


def _date(cell: str, dates: Dates) -> date | None:
    return dates.read(written[0]) if (written := DATE.search(cell)) else None


def _words(columns: list[Column], row: Row) -> str:
    said = []
    for column, cell in zip(columns, map(str.lower, row), strict=True):
        if column.name == "spiculated":
            said.append(
                {"y": "spiculated", "yes": "spiculated", "n": "not spiculated", "no": "not spiculated"}.get(cell, "")
            )
        elif column.name in ("words", "id") and not column.is_earlier:
            said.append(f"{cell} lobe" if cell.endswith(("upper", "middle", "lower")) else cell)
    return " ".join(said)


def _scans(columns: list[Column], row: Row, dates: Dates) -> Iterator[tuple[bool, Values]]:
    """Each with whether it is called earlier."""
    scans: dict[tuple[bool, date | None], Values] = {}
    row_is_earlier = False
    for column, cell in zip(columns, map(str.lower, row), strict=True):
        if column.name in MEASUREMENTS:
            scans.setdefault((column.is_earlier, column.day), {}).update(_sizes(column, cell))
    for column, cell in zip(columns, map(str.lower, row), strict=True):
        scan = scans.get((column.is_earlier, None), {})
        if column.name == "date":
            row_is_earlier |= bool(EARLIER.search(cell))
            scan |= {"date": _date(cell, dates)} if re.search(r"\d", cell) else {}
        elif column.name in ("series", "image") and re.fullmatch(r"\d{1,6}", cell):
            scan[column.name] = int(cell)
    if any(day for _, day in scans) and (False, None) in scans and len(scans) > 2:  # which date is it of?
        del scans[False, None]
    for (is_earlier, day), scan in scans.items():
        is_earlier |= row_is_earlier
        stated: Values = {"date": day or (dates.compared if is_earlier else dates.current)}
        stated |= {"type": None if is_earlier and not row_is_earlier else features.type_in(_words(columns, row))}
        yield is_earlier, only_stated(stated | scan)


def _sizes(column: Column, cell: str) -> Values:
    found = SIZE.fullmatch(cell) or SIZE.fullmatch(f"{cell} {column.unit}")
    size = measure(found) if found else None
    if size is None or size.is_volume != column.name.endswith("mm3") or not size.values[0]:
        return {}
    return size.as_inputs() if column.name == "long_axis_mm" else {column.name: size.values[0]}
