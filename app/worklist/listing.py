"""A worklist as the page holds it: each case's rows, beside the line that the list shows for it."""

from typing import Any

from app.clinical.wording.figures import counted
from app.entry.cases import Site
from app.entry.dates import read_date
from app.entry.problems import Unreadable
from app.worklist.columns import DECISION_COLUMNS
from app.worklist.grouping import NO_PARTICIPANT_ID, has_participant_ids
from app.worklist.rows import Sheet
from app.worklist.scoring import Scored, score_sheet


def column_remarks(sheet: Sheet) -> list[str]:
    """What a user should know about how the file was read."""
    remarks = list(sheet.table.remarks)
    if sheet.columns.unused:
        remarks.append(f"Columns not used: {', '.join(sheet.columns.unused)}.")
    if len(sheet.table.rows) > 1 and not has_participant_ids(sheet):
        remarks.append("There is no participant_id, so each row is a separate case and no growth is measured.")
    elif "nodule_id" not in sheet.columns.index and "date" in sheet.columns.index and len(sheet.table.rows) > 1:
        remarks.append("There is no nodule_id, so each row is a separate nodule and no growth is measured.")
    return remarks


def columns_used(sheet: Sheet) -> list[str]:
    units = sheet.columns.unit
    return [f"{name} (from {units[name]})" if name in units else name for name in sheet.columns.index]


def listing(sheet: Sheet, site: Site) -> dict[str, Any]:
    return {
        "header": sheet.table.header,
        "decimal_commas": sheet.table.decimal_commas,
        "columns": sheet.columns.index,
        "used": columns_used(sheet),
        "remarks": column_remarks(sheet),
        "cases": [case_line(sheet, scored) for scored in score_sheet(sheet, site)],
    }


def case_line(sheet: Sheet, scored: Scored) -> dict[str, Any]:
    numbers = [sheet.table.numbers[row.position] for row in scored.rows]
    line: dict[str, Any] = {
        "name": sheet.identifier(scored.rows[0].cells, "participant_id") or f"Row {numbers[0]}",
        "rows": [row.cells for row in scored.rows],
        "numbers": numbers,
        "refusals": [(n, " ".join(row.errors)) for n, row in zip(numbers, scored.rows, strict=True) if row.errors],
        "action": scored.action,
        "rank": "",
        "nameless": NO_PARTICIPANT_ID in scored.rows[0].errors,
    }
    for name in DECISION_COLUMNS:
        line[name] = sheet.last_text(line["rows"], name) if name in sheet.columns.index else ""
    line["decision_is_old"] = bool(line["mdt_decision"]) and _scanned_since(line["mdt_date"], scored)
    if not scored.action:
        return line
    summary = scored.summary
    recommendation, deciding = summary.recommendation, summary.deciding
    schedule = recommendation.schedule
    # An undated CT comes after those with a date to keep.
    when = f"{schedule.due or 9999}{schedule.months[0]:02}" if schedule else ""
    marks = (
        recommendation.overdue,
        "New CT since the decision" if line["decision_is_old"] else "",
        f"{summary.not_assessed} not assessed" if summary.not_assessed else "",
    )
    line |= {
        "rank": f"{recommendation.outcome.urgency[0]}{when}",
        "headline": recommendation.headline,
        "ask": recommendation.ask,
        "category": summary.category,
        "marks": [mark for mark in marks if mark],
    }
    if deciding:
        others = f", and {counted(len(summary.nodules) - 1, 'other')}" if len(summary.nodules) > 1 else ""
        line["nodule"] = deciding.description + others
    return line


def _scanned_since(decided: str, scored: Scored) -> bool:
    try:
        day = read_date("MDT date", decided)
    except Unreadable:
        return False
    return any(row.day and row.day > day for row in scored.rows)
