"""A worklist as the page holds it: each case's rows, beside the line that the list shows for it."""

from typing import Any

from app.clinical.guidelines.outcome import URGENCY
from app.clinical.wording.figures import counted
from app.entry.cases import Site
from app.entry.dates import read_date
from app.entry.problems import Unreadable
from app.reporting.follow_up import sentences
from app.worklist.grouping import NO_PARTICIPANT_ID
from app.worklist.headings import DECISION_COLUMNS
from app.worklist.page_rows import for_page
from app.worklist.people import CHECK_UNIT
from app.worklist.review import assumptions, columns_used, remarks_on
from app.worklist.rows import Sheet
from app.worklist.scoring import Scored, score_sheet


def listing(sheet: Sheet, site: Site) -> dict[str, Any]:
    table = sheet.table
    return {
        "header": table.header,
        "traits": table.traits,
        "mapping": sheet.mapping,
        "columns": sheet.columns.index,
        "used": columns_used(sheet),
        "remarks": remarks_on(sheet),
        "cases": [case_line(sheet, scored) for scored in score_sheet(sheet, site)],
        "unscored": [for_page(table.rows[position]) for position in sorted(table.unscored)],
    }


def case_line(sheet: Sheet, scored: Scored) -> dict[str, Any]:
    numbers, rows = [sheet.table.numbers[row.position] for row in scored.rows], [row.cells for row in scored.rows]
    identifier = sheet.identifier(rows[0], "participant_id")
    line: dict[str, Any] = {
        "id": identifier or f"Row {numbers[0]}",
        "identity": sheet.identity(rows[0], "participant_id"),
        "name": identifier
        or sheet.identifier(rows[0], "name")
        or sheet.identifier(rows[0], "reference")
        or f"Row {numbers[0]}",
        "rows": list(map(for_page, rows)),
        "numbers": numbers,
        "refusals": [(n, " ".join(row.errors)) for n, row in zip(numbers, scored.rows, strict=True) if row.errors],
        "cautions": list(filter(None, (*scored.cautions, assumptions(sheet)))),
        "action": scored.action,
        "rank": "",
        "nameless": NO_PARTICIPANT_ID in scored.rows[0].errors,
    }
    for name in DECISION_COLUMNS:
        line[name] = sheet.last_text(rows, name) if name in sheet.columns.index else ""
    line["decision_is_old"] = bool(line["mdt_decision"]) and _scanned_since(sheet, line["mdt_date"], scored)
    if not scored.action:
        return line
    summary = scored.summary
    recommendation, deciding = summary.recommendation, summary.deciding
    schedule = recommendation.schedule
    # An undated CT comes after those with a date to keep.
    when = f"{schedule.due or 9999}{schedule.months[0]:02}" if schedule else ""
    rank, plan = f"{recommendation.outcome.urgency[0]}{when}", summary.standing_plan
    if plan:  # whichever is the more urgent
        rank = min(rank, f"{URGENCY[plan.agreed.action]}{plan.due if plan.step == 'ct' else ''}")
    if summary.alert:
        rank = str(URGENCY["refer"])
    marks = (
        "Coughing up blood" if summary.alert else "",
        plan.overdue if plan else recommendation.overdue,
        "Plan has lapsed" if summary.plan and not plan else "",
        "New CT since the decision" if line["decision_is_old"] else "",
        f"{summary.not_assessed} not assessed" if summary.not_assessed else "",
        CHECK_UNIT if any(caution.startswith(CHECK_UNIT) for caution in scored.cautions) else "",
        "Read the reason" if summary.remarks else "",
    )
    line |= {
        "rank": rank,
        "headline": recommendation.headline,
        "ask": sentences(recommendation.ask, plan.statement if plan else ""),
        "category": f"{summary.category_mark}{summary.unless}" or None,
        "marks": [mark for mark in marks if mark],
    }
    if deciding:
        others = f", and {counted(len(summary.nodules) - 1, 'other')}" if len(summary.nodules) > 1 else ""
        line["nodule"] = deciding.description + others
    return line


def _scanned_since(sheet: Sheet, decided: str, scored: Scored) -> bool:
    try:
        day = read_date("MDT date", decided, month_first=sheet.mapping.month_first)
    except Unreadable:
        return False
    return any(row.day and row.day > day for row in scored.rows)
