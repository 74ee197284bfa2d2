"""Where a file could be read in two ways and the follow-up could differ, one question for the whole file."""

import contextlib
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain

from app.clinical.inputs import Number
from app.clinical.wording.figures import listed
from app.entry.dates import numeric_parts, read_date
from app.entry.problems import Unreadable
from app.entry.small_sizes import UNITS, is_small
from app.worklist import grouping, headings
from app.worklist.blanks import is_blank
from app.worklist.formats.cells import TypedCell
from app.worklist.identifiers import identity
from app.worklist.rows import NUMERAL, READABLE, Sheet

FEWEST_TO_JUDGE = 5
NOT_DAY_FIRST = re.compile(r"[(\[] ?((mm?|month)\W?(dd?|day)\W?y|usa?\b|american)", re.IGNORECASE)
SIZES = {
    "volume_mm3": ("volume_mm3", "solid_volume_mm3"),
    "long_axis_mm": ("long_axis_mm", "short_axis_mm", "solid_diameter_mm"),
}
LIKE = {
    "participant_id": "the person’s identifier",
    "nodule_id": "the nodule’s identifier",
    "date": "the CT date",
    "type": "the nodule’s type",
    "solid_volume_mm3": "the solid part’s volume",
    "solid_diameter_mm": "the solid part’s diameter",
    "volume_mm3": "the nodule’s volume",
    "long_axis_mm": "the nodule’s long axis",
}
ENOUGH = ("type", *SIZES, "atypical", "benign_feature", "nodule_count", "age", "smoking_years")  # for some result
BY_DATES = "--dates day-first or --dates month-first"


@dataclass(frozen=True)
class Question:
    text: str
    options: str  # that answer it on the command line
    columns: Sequence[int] = ()  # it is answered by saying what these are,
    setting: str = ""  # or by this: "dates", "sheet", or the name of an input to assume


def questions_about(sheet: Sheet) -> list[Question]:
    about_headings = [*_rivals(sheet), *_wrong_units(sheet), *_likenesses(sheet)]
    return [
        *about_headings,
        *_missing(sheet, about_headings),
        *_small_sizes(sheet),
        *_date_order(sheet),
        *one_nodule_or_several(sheet),
    ]


def _map(sheet: Sheet, index: int, *answers: str) -> str:
    return " or ".join(f"--map {shlex.quote(f'{sheet.columns.labels[index]}={answer}')}" for answer in answers)


def _rivals(sheet: Sheet) -> Iterator[Question]:
    for name, indexes in sheet.columns.rivals.items():
        labels = listed([f"“{sheet.columns.labels[index]}”" for index in indexes])
        text = f"The columns {labels} {'both' if len(indexes) == 2 else 'all'} give {name}. Which is to be used?"
        yield Question(text, " or ".join(_map(sheet, index, name) for index in indexes), indexes)


def _wrong_units(sheet: Sheet) -> Iterator[Question]:
    for index, name in sheet.columns.wrong_unit.items():
        declared = READABLE[name]
        assert isinstance(declared, Number)
        text = f"The column “{sheet.columns.labels[index]}” is not in a unit that can be read as {declared.unit}."
        yield Question(text, _map(sheet, index, f"{name}:{declared.unit.replace('³', '3')}", ""), [index])


def _likenesses(sheet: Sheet) -> Iterator[Question]:
    columns = sheet.columns
    present = {*columns.index, *columns.rivals, *sheet.assumed}
    for index in columns.unexplained:
        heading, label = sheet.table.header[index], columns.labels[index]
        name = headings.resembles(heading) or (None if headings.meaning(heading) else headings.misspelling_of(heading))
        if name not in LIKE or _is_empty(sheet, index) or (name == "nodule_id" and not sheet.table.traits.has_ids):
            continue
        if name not in present:
            yield Question(f"Is “{label}” {LIKE[name]}?", _map(sheet, index, name, ""), [index])
        elif isinstance(READABLE.get(name), Number) and headings.is_another_scans(heading):
            text = f"“{label}” looks like another scan’s size. Growth is measured only if each scan has its own row."
            yield Question(f"{text} Score the file without it?", _map(sheet, index, ""), [index])
    if "name" in columns.index and not sheet.table.traits.has_ids and columns.index["name"] not in columns.answered:
        index = columns.index["name"]
        names = [name for cell in sheet.table.column(index) if (name := identity(cell))]
        if len(set(names)) < len(names):
            text = f"“{columns.labels[index]}” repeats, and there is no identifier. Are rows with one name one person?"
            yield Question(text, _map(sheet, index, "participant_id", "name"), [index])


def _missing(sheet: Sheet, others: Sequence[Question]) -> Iterator[Question]:
    """One message, in place of an error on every row."""
    filled = {name for name, index in sheet.columns.index.items() if name in ENOUGH and not _is_empty(sheet, index)}
    given = {*filled, *sheet.assumed, *sheet.columns.rivals, *sheet.columns.wrong_unit.values()}
    sized = not given.isdisjoint(SIZES)
    needs_no_size = not given.isdisjoint(
        ("atypical", "benign_feature") if "type" in given else ("atypical", "nodule_count")
    )
    if "type" not in given and (sized or others) and "atypical" not in given:
        text = "No column gives each nodule’s type. Are they all of one type, or is it under another heading?"
        yield Question(text, "--assume type=solid or --map 'HEADING=type'", setting="type")
    elif not (sized or needs_no_size or others) and ("type" in given or not given & {"age", "smoking_years"}):
        yield Question("No column gives each nodule’s volume or long axis.", "--map 'HEADING=long_axis_mm'")


def _is_empty(sheet: Sheet, index: int) -> bool:
    return all(map(is_blank, filter(None, sheet.table.column(index))))


def _small_sizes(sheet: Sheet) -> Iterator[Question]:
    columns = sheet.columns
    for kind, names in SIZES.items():
        own, other = UNITS[kind]
        for name in filter(columns.index.__contains__, names):
            index = columns.index[name]
            if name in columns.unit or ":" in columns.answered.get(index, ""):
                continue
            label, options = columns.labels[index], _map(sheet, index, f"{name}:{own}", f"{name}:{other}")
            # A solid part is often tiny, so its heading is believed.
            if (name == kind or not headings.unit_in(label, name)) and _is_all_small(sheet, index, kind):
                yield Question(
                    f"Every size in “{label}” is very small. Are they in {own} or {other}?", options, [index]
                )
            elif (beside := _other_unit_shown(sheet, kind)) and not (
                headings.unit_in(label, name) or _is_empty(sheet, index)
            ):
                yield Question(f"{beside} Is “{label}” in {own} or {other}?", options, [index])


def _other_unit_shown(sheet: Sheet, kind: str) -> str:
    """Elsewhere in the file than on the column itself."""
    columns, table, other = sheet.columns, sheet.table, UNITS[kind][1]
    if kind in columns.unit:
        return f"“{columns.labels[columns.index[kind]]}” is in {columns.unit[kind]}."
    asides = chain(table.titles, *(table.rows[position] for position in table.unscored))
    mentioned = any(re.search(rf"(\bin |\(){other}\b", aside, re.IGNORECASE) for aside in asides)
    return f"A title or note mentions {other}." if mentioned else ""


def _is_all_small(sheet: Sheet, index: int, kind: str) -> bool:
    count = 0
    for cell in sheet.table.column(index):
        if NUMERAL.fullmatch(cell.strip()):
            if not is_small(kind, float(cell.replace(",", "."))):
                return False
            count += 1
    return count >= FEWEST_TO_JUDGE


def _date_order(sheet: Sheet) -> Iterator[Question]:
    indexes = [
        sheet.columns.index[name] for name in ("date", "ct_dates", "date_of_birth") if name in sheet.columns.index
    ]
    cells = {cell: index for index in indexes for cell in sheet.table.distinct(index)}
    written = {cell: parts for cell in cells if (parts := numeric_parts(cell))}
    half_converted = _is_half_converted(sheet)
    if half_converted and sheet.mapping.dates == "month-first":
        cause = (
            "The spreadsheet has converted some dates and left others as text, so those may have day and month swapped."
        )
        raise Unreadable("half_converted", f"{cause} Import the original again, with its dates as month first.")
    if sheet.mapping.dates or not written:
        return
    if only := next((cell for cell, (first, second) in written.items() if first <= 12 < second <= 31), None):
        text = f"Row {sheet.table.first_row(cells[only], only)} has the date {only}, which can only be month first."
    elif label := next(filter(NOT_DAY_FIRST.search, (sheet.columns.labels[index] for index in indexes)), None):
        text = f"The heading “{label}” has the month first."
    elif half_converted:
        text = "The spreadsheet converted only some dates. Check that it did not swap their day and month."
    elif any(first > 12 for first, _ in written.values()):
        return
    elif number := _first_reordered(sheet):
        text = f"The scans of the nodule in row {number} are in another order if the month is first."
    else:
        if any(first != second for first, second in written.values()):
            sheet.table.remarks.append("Dates are read day first.")
        return
    yield Question(f"{text} How are the dates written?", BY_DATES, setting="dates")


def _is_half_converted(sheet: Sheet) -> bool:
    """Opening a file written the other way round converts 5/1 wrongly, and leaves 13/1 as text."""
    if "date" not in sheet.columns.index or sheet.table.traits.from_text:
        return False
    cells = sheet.table.distinct(sheet.columns.index["date"])
    texts = [parts for cell in cells if (parts := numeric_parts(cell))]
    converted = [day for cell in cells if isinstance(cell, TypedCell) and (day := _read(cell, month_first=False))]
    could_be_swapped = all(day.day <= 12 for day in converted) and any(day.day != day.month for day in converted)
    return bool(texts) and all(max(parts) > 12 for parts in texts) and could_be_swapped


def _first_reordered(sheet: Sheet) -> int | None:
    """The first row of a nodule whose scans change order with the reading."""
    if "date" not in sheet.columns.index or not sheet.table.traits.has_ids:
        return None
    cells = sheet.table.distinct(sheet.columns.index["date"])
    readings = {cell: (_read(cell, month_first=False), _read(cell, month_first=True)) for cell in cells}
    for positions in grouping.participants(sheet):
        nodules = defaultdict(list)
        for position in positions if len(positions) > 1 else ():
            row = sheet.table.rows[position]
            one_way, other_way = readings[row[sheet.columns.index["date"]]]
            if one_way and other_way:
                nodules[sheet.identity(row, "nodule_id")].append((one_way, other_way, position))
        for scans in nodules.values():
            if sorted(scans) != sorted(scans, key=lambda scan: scan[1:]):
                return sheet.table.numbers[scans[0][2]]
    return None


def _read(cell: str, *, month_first: bool) -> date | None:
    with contextlib.suppress(Unreadable):
        return read_date("Date", cell, month_first=month_first)
    return None


def one_nodule_or_several(sheet: Sheet) -> Iterator[Question]:
    index = sheet.columns.index.get("nodule_id")
    if "nodule_id" in sheet.assumed or "date" not in sheet.columns.index or not sheet.table.traits.has_ids:
        return
    if index is not None and all(map(identity, sheet.table.distinct(index))):
        return
    for positions in grouping.participants(sheet):
        if len(positions) > 1 and not any(sheet.identity(sheet.table.rows[at], "nodule_id") for at in positions):
            rows = list(filter(grouping.describes_a_nodule, map(sheet.read, positions)))
            if len({sheet.text(row.cells, "date") for row in rows} - {""}) > 1:
                first = sheet.table.numbers[rows[0].position]
                text = (
                    f"The person in row {first} has rows on several dates, with no nodule_id. Are such rows one nodule?"
                )
                yield Question(
                    text, "--assume nodule_id=1 if they are, or --assume nodule_id=row if not", setting="nodule_id"
                )
                return
