"""Whether dates are written day first or month first."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from app.entry.cases import Site
from app.entry.dates import numeric_parts, read_date
from app.entry.problems import Unreadable
from app.worklist import grouping
from app.worklist.formats.cells import TypedCell
from app.worklist.questions.question import Question
from app.worklist.rows import Sheet
from app.worklist.scoring import score_sheet

NOT_DAY_FIRST = re.compile(r"[(\[] ?((mm?|month)\W?(dd?|day)\W?y|usa?\b|american)", re.IGNORECASE)
BY_DATES = "--dates day-first or --dates month-first"


def about_dates(sheet: Sheet, site: Site) -> Iterator[Question]:
    indexes = [
        sheet.columns.index[name] for name in ("date", "ct_dates", "date_of_birth") if name in sheet.columns.index
    ]
    cells = {cell: index for index in indexes for cell in sheet.table.distinct(index)}
    written = {cell: parts for cell in cells if (parts := numeric_parts(cell))}
    half_converted = _is_half_converted(sheet)
    if half_converted and sheet.mapping.month_first:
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
    elif number := _first_more_urgent(sheet, site):
        text = f"The follow-up in row {number} is more urgent if the month is first."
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


def _first_more_urgent(sheet: Sheet, site: Site) -> int | None:
    """The first row of someone whose scans keep their order, but are close enough together to show growth."""
    table = sheet.table
    followed = [at for positions in grouping.participants(sheet) if len(positions) > 1 for at in positions]
    some = replace(
        table, rows=[table.rows[at] for at in followed], numbers=[table.numbers[at] for at in followed], unscored=set()
    )
    day_first, month_first = (
        score_sheet(Sheet(some, sheet.mapping.model_copy(update={"dates": order})), site)
        for order in ("day-first", "month-first")
    )
    for one_way, other_way in zip(day_first, month_first, strict=True):
        urgency, other_urgency = (scored.summary.recommendation.outcome.urgency[0] for scored in (one_way, other_way))
        if other_urgency < urgency and not other_way.refused:
            return some.numbers[one_way.rows[0].position]
    return None


def _read(cell: str, *, month_first: bool) -> date | None:
    with contextlib.suppress(Unreadable):
        return read_date("Date", cell, month_first=month_first)
    return None
