"""One participant's rows into the calculator's form, and the corrected case back into those rows."""

from collections.abc import Sequence
from datetime import date

from app.clinical.case import MOST_NODULES, Case
from app.clinical.inputs import Entered, Text
from app.clinical.nodule import MOST_SCANS, Scan
from app.clinical.plan import PLAN_INPUTS, Plan
from app.entry.case_file import nodule_ids
from app.entry.cases import Site, plan_by_column
from app.entry.draft import CASE_FIELDS, Draft, NoduleDraft, Texts, laid_out
from app.entry.numbers import AXES
from app.entry.problems import Unreadable
from app.entry.reading import read_draft
from app.entry.small_sizes import size_to_confirm, with_unit
from app.entry.typed import as_typed
from app.worklist import grouping
from app.worklist.headings import DECISION_COLUMNS
from app.worklist.people import read_participant
from app.worklist.rows import CASE, LEVELS, NODULE, PERSON, SCAN, TOO_MANY_CELLS, Row, Sheet
from app.worklist.scoring import score_sheet

FORM_FIELDS = (CASE_FIELDS, *LEVELS[PERSON:])  # by level; CT dates are the form's columns
FIX_IN_FILE = "A row has more cells than the header. Correct it in your spreadsheet, and open that again."


def draft_from_rows(sheet: Sheet, name: str = "") -> Draft:
    """Whatever could not be read, or is contradicted, arrives as text that the form will question."""
    rows, groups = _read_all(sheet)
    groups += [[row] for row in rows if grouping.describes_a_nodule(row) and not any(row in group for group in groups)]
    if any(grouping.NO_NODULE_ID in row.errors for row in rows):
        raise Unreadable("not_in_form", "A row has no nodule ID. Choose Identifiers, and give it one first.")
    if any(TOO_MANY_CELLS in row.errors for row in rows):
        raise Unreadable("not_in_form", FIX_IN_FILE)
    if len(groups) > MOST_NODULES or any(len(group) > MOST_SCANS for group in groups):
        raise Unreadable("too_many", "This case has more nodules or scans than the form holds. Correct it in the file.")
    if any("ct_dates" in row.unreadable for row in rows):
        raise Unreadable("not_in_form", "The form cannot read this case’s CT dates. Correct them in the file.")
    places: dict[Row, tuple[str, int]] = {}  # a date, and which of a nodule's scans on that date
    for group in groups:
        days = [_texts(sheet, [row], SCAN).get("date", "") for row in group]
        places |= {row: (days[i], days[:i].count(days[i])) for i, row in enumerate(group)}
    dated = {(as_typed(day), 0): day for day in grouping.clear_cts(rows, groups)}
    dated |= {place: row.day or date.max for row, place in places.items()}
    cts = {place: ct for ct, place in enumerate(sorted(dated, key=dated.__getitem__))}
    nodules = []
    for group in groups:
        nodule = NoduleDraft(_texts(sheet, group, NODULE) | {"row": str(group[0].position)})
        if 0 < len(own_id := sheet.identifier(group[0].cells, "nodule_id")) <= Text.longest:
            nodule.texts["id"] = own_id
        for row in group:
            texts = _texts(sheet, [row], SCAN) | {"row": str(row.position)}
            if (size := size_to_confirm(row.values[SCAN])) and size not in row.unreadable:
                texts[size] = with_unit(size, texts[size])  # as the list has scored it
            nodule.scans[cts[places[row]]] = {field: text for field, text in texts.items() if field != "date"}
        nodules.append(nodule)
    return laid_out(
        {"reference": name[: Text.longest], "from_list": "yes"} | _texts(sheet, rows, CASE),
        _texts(sheet, rows, PERSON),
        [day for day, _ in cts],
        nodules,
    )


def save_draft(sheet: Sheet, draft: Draft, name: str, site: Site) -> None:
    reading = read_draft(draft, site)
    if reading.case is None:
        raise Unreadable("not_valid", f"Not saved. {next(iter(reading.problems.values())).message}")
    if reading.case.reference == name[: Text.longest] and not sheet.last_text(sheet.table.rows, "reference"):
        reading.case.reference = None  # the form was given it, and the file need not say it
    before = _recommended(sheet, site)
    write_case(sheet, reading.case, name, _origins(draft, reading.cts))
    age = grouping.merge(_read_all(sheet)[0], PERSON).get("age")
    if "date_of_birth" in sheet.columns.index and age != reading.case.participant.age:
        raise Unreadable("age_from_birth", f"Not saved. Age must be {age}, which the file’s date of birth gives.")
    if _recommended(sheet, site) != before:
        _reopen_decision(sheet)


def _recommended(sheet: Sheet, site: Site) -> tuple[object, ...]:
    scored = next(score_sheet(sheet, site))
    schedule = scored.summary.recommendation.schedule
    return scored.action, scored.summary.recommendation.at_least, schedule and (schedule.due, schedule.months[0])


def _reopen_decision(sheet: Sheet) -> None:
    """A decision on the case as it was must not pass for one on the case as it is."""
    decision, notes, day = (sheet.last_text(sheet.table.rows, name) for name in DECISION_COLUMNS)
    if decision:
        notes = f"Before the recommendation changed: {decision}{day and f', {day}'}. {notes}".rstrip()
        for cells in sheet.table.rows:
            for name, text in zip(DECISION_COLUMNS, (None, notes, None), strict=True):
                sheet.write(cells, name, text)


def _origins(draft: Draft, cts: Sequence[Sequence[int]]) -> list[tuple[str, list[str]]]:
    """For each nodule of a draft, the row that it came from, and the row that each of its scans came from."""
    return [
        (nodule.texts.get("row", ""), [nodule.scans.get(ct, {}).get("row", "") for ct in own])
        for nodule, own in zip(draft.nodules, cts, strict=False)
    ]


def write_case(sheet: Sheet, case: Case, name_if_none: str, origins: Sequence[tuple[str, list[str]]] = ()) -> None:
    """Makes the sheet, which holds one participant, say what the case says. Cells that already do are untouched."""
    table, (before, were) = sheet.table, _read_all(sheet)
    participant_id = sheet.identifier(table.rows[0], "participant_id") if table.rows else ""
    # These belong to the person, and the row that held them may go.
    carried = {name: sheet.last_text(table.rows, name) or None for name in (*DECISION_COLUMNS, "name", "date_of_birth")}
    old = {str(row.position): row for row in before}
    had_nodules = {row for row in before if grouping.describes_a_nodule(row) or sheet.identity(row.cells, "nodule_id")}
    groups: list[list[list[str]]] = []
    for n, nodule in enumerate(case.nodules):
        sources = origins[n][1] if origins else [""] * len(nodule.scans)
        groups.append([old[source].cells if source in old else _new_row(sheet) for source in sources])
    kept = {id(cells) for group in groups for cells in group} | {
        id(row.cells) for row in before if row not in had_nodules
    }
    names = [sheet.identifier(old[source].cells, "nodule_id") if source in old else "" for source, _ in origins]
    names = names or [nodule.id or "" for nodule in case.nodules]
    for (source, _), group in zip(origins, groups, strict=False):
        _hand_on_outcome(sheet, [row.cells for nodule in were for row in nodule if old.get(source) in nodule], group)
    pairs = [pair for pair in zip(table.rows, table.numbers, strict=True) if id(pair[0]) in kept]
    table.rows, table.numbers = [cells for cells, _ in pairs], [number for _, number in pairs]
    if not table.rows:
        _new_row(sheet)

    needs_names = any(names) or any(len(group) > 1 for group in groups) or len(groups) > max(len(were), 1)
    for nodule, group, name in zip(case.nodules, groups, nodule_ids(names), strict=True):
        for scan, cells in zip(nodule.scans, group, strict=True):
            if needs_names and not sheet.identifier(cells, "nodule_id"):
                sheet.write(cells, "nodule_id", name)
            _part_axes(sheet, cells, scan)
            _write_answers(sheet, [cells], SCAN, scan)
        _write_answers(sheet, group, NODULE, nodule)
    for name, text in carried.items():
        if text and not sheet.last_text(table.rows, name):
            sheet.write(table.rows[0], name, text)
    _write_clear_cts(sheet, case)
    _write_answers(sheet, table.rows, PERSON, case.participant)
    if before and case.participant.age != grouping.merge(before, PERSON).get("age"):
        _forget_greater_ages(sheet, case.participant.age)
    _write_answers(sheet, table.rows, CASE, case)
    _write_plan(sheet, case.plan)
    for cells in table.rows:
        if (len(table.rows) > 1 or not origins) and not sheet.identifier(cells, "participant_id"):
            sheet.write(cells, "participant_id", participant_id or name_if_none)


def _part_axes(sheet: Sheet, cells: list[str], scan: Scan) -> None:
    """A cell such as 12 x 9 cannot have one half corrected."""
    if AXES.fullmatch(sheet.text(cells, "long_axis_mm")):
        was = next(row for row in _read_all(sheet)[0] if row.cells is cells).values[SCAN]
        if (was.get("long_axis_mm"), was.get("short_axis_mm")) != (scan.long_axis_mm, scan.short_axis_mm):
            sheet.write(cells, "long_axis_mm", None)


def _forget_greater_ages(sheet: Sheet, age: int | None) -> None:
    """Or a corrected age would make its owner look like two people."""
    for row in _read_all(sheet)[0]:
        if age and row.values[PERSON].get("age", 0) > age:
            sheet.write(row.cells, "age", None)


def _write_clear_cts(sheet: Sheet, case: Case) -> None:
    """Takes out the dates of CTs that have been removed, and lists those that no row has."""
    (rows, groups), wanted = _read_all(sheet), set(case.cts)
    for day, given_by in grouping.clear_cts(rows, groups).items():
        for row in given_by:
            if day not in wanted and row.day == day:
                sheet.write(row.cells, "date", None)
    missing = wanted.difference(*([row.day, *row.values[CASE].get("ct_dates", ())] for row in rows))
    for row in rows:
        listed = row.values[CASE].get("ct_dates", [])
        kept = [day for day in listed if day in wanted] + (sorted(missing) if row is rows[0] else [])
        if kept != listed:
            sheet.write(row.cells, "ct_dates", kept or None)


def _write_plan(sheet: Sheet, plan: Plan | None) -> None:
    """Whole, on the latest CT's rows, so that no part of an earlier plan can pass for this one's."""
    rows, wanted = _read_all(sheet)[0], plan_by_column(plan)
    was = grouping.merge(rows, CASE)
    changed = [name for name in PLAN_INPUTS if was.get(name) != wanted.get(name)]
    if changed in ([], ["plan_basis"]):
        for row in grouping.rows_that_count(rows, CASE, "plan_step") if changed else ():
            sheet.write(row.cells, "plan_basis", wanted.get("plan_basis"))
        return
    latest = grouping.where_it_counts(rows, "plan_step") if plan else []
    for row in rows:
        if row in latest or not plan or not sheet.text(row.cells, "plan_step") or PLAN_INPUTS.keys() & row.unreadable:
            for name in PLAN_INPUTS:
                sheet.write(row.cells, name, wanted.get(name) if row in latest else None)


def _hand_on_outcome(sheet: Sheet, before: Sequence[list[str]], now: Sequence[list[str]]) -> None:
    """A nodule's outcome outlives the scan whose row held it."""
    if (outcome := sheet.last_text(before, "cancer")) and not sheet.last_text(now, "cancer"):
        sheet.write(now[-1], "cancer", outcome)


def _read_all(sheet: Sheet) -> tuple[list[Row], list[list[Row]]]:
    return read_participant(sheet, range(len(sheet.table.rows))) if sheet.table.rows else ([], [])


def _new_row(sheet: Sheet) -> list[str]:
    sheet.table.rows.append([""] * len(sheet.table.header))
    sheet.table.numbers.append(max(sheet.table.numbers, default=0))
    return sheet.table.rows[-1]


def _texts(sheet: Sheet, rows: Sequence[Row], level: int) -> Texts:
    texts = {}
    for name in FORM_FIELDS[level]:
        unit = sheet.columns.unit.get(name, "")
        unreadable = [f"{sheet.text(row.cells, name)} {unit}".rstrip() for row in rows if name in row.unreadable]
        given = [as_typed(row.values[level][name]) for row in grouping.rows_that_count(rows, level, name)]
        if unreadable or given:
            texts[name] = " or ".join(dict.fromkeys(unreadable + given))
    return texts


def _write_answers(sheet: Sheet, group: Sequence[list[str]], level: int, entered: Entered) -> None:
    wanted = set(map(id, group))
    rows = [row for row in _read_all(sheet)[0] if id(row.cells) in wanted]
    for name, declared in FORM_FIELDS[level].items():
        if name in PLAN_INPUTS:
            continue
        value, counted = getattr(entered, name), grouping.rows_that_count(rows, level, name)
        same = [value, False] if value is None and declared.kind == "tick" else [value]
        wrong = [row for row in rows if name in row.unreadable]
        if any(row.values[level][name] not in same for row in counted) or (value is not None and not counted):
            # An earlier scan's age stays as it was recorded, unless clearing the latest would uncover it.
            wrong += rows if value is None else grouping.where_it_counts(rows, name)
        for row in wrong:
            sheet.write(row.cells, name, value)
