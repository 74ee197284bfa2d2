"""One participant's rows, read together: whether they are one person, their age, and whatever is assumed."""

import math
import re
from collections.abc import Sequence
from datetime import date
from itertools import chain, pairwise

from app.clinical.measures.dates import age_on
from app.clinical.plan import PLAN_INPUTS
from app.entry.problems import Unreadable
from app.entry.small_sizes import UNITS, size_to_confirm
from app.worklist import grouping
from app.worklist.mapping import EACH_ROW
from app.worklist.rows import CASE, LEVELS, NODULE, PERSON, SCAN, Row, Sheet, bare_size

TWO_PEOPLE = "{} between this participant’s rows, so they may be two people under one identifier."
REPEAT = "This row repeats row {}. Delete it or, if it is another nodule, give each a nodule_id."
NO_BIRTH = (date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1))  # what databases write for unknown
TITLES = {"mr", "mrs", "ms", "miss", "dr"}
CHECK_UNIT = "Check the unit"
UNKNOWN_BIRTH = "The date of birth could not be read, and is not used."
AGE_FROM_BIRTH = "The age is worked out from the date of birth, and is not the one in the age column."


def read_participant(sheet: Sheet, positions: Sequence[int]) -> tuple[list[Row], list[list[Row]]]:
    """The rows, and those of each nodule."""
    rows = [sheet.read(position) for position in positions]
    if sheet.table.traits.has_ids and not sheet.identity(rows[0].cells, "participant_id"):
        rows[0].errors.append(grouping.NO_PARTICIPANT_ID)
    births = dates_of_birth(sheet, rows)
    if len(rows) > 1 and (conflict := _why_two_people(sheet, rows, births)):
        for row in rows:
            row.errors.append(TWO_PEOPLE.format(conflict))
    elif births and any(row.day for row in rows):
        _age_from(births.pop(), rows)
    groups = grouping.nodules(sheet, _without_repeats(sheet, rows))
    _forget_earlier_cts(rows, groups)
    if "plan_step" in sheet.columns.index:
        _keep_latest_plan(rows)
    _stay_new(groups)
    _mark_small_sizes(sheet, groups)
    if sheet.assumed:
        _assume(sheet, rows, groups)
    return rows, groups


def dates_of_birth(sheet: Sheet, rows: Sequence[Row]) -> set[date]:
    births = set()
    for row in rows if "date_of_birth" in sheet.columns.index else ():
        try:
            births.add(sheet.read_cell("date_of_birth", sheet.text(row.cells, "date_of_birth")))
        except Unreadable:
            row.cautions.append(UNKNOWN_BIRTH)
    return births - {None, *NO_BIRTH}


def _why_two_people(sheet: Sheet, rows: Sequence[Row], births: set[date]) -> str:
    if len(births) > 1:
        return "The date of birth differs"
    return _age_falls(rows) or ("" if births else _name_differs(sheet, rows))


def _name_differs(sheet: Sheet, rows: Sequence[Row]) -> str:
    if "name" not in sheet.columns.index:
        return ""
    return "The name differs" if names_differ([sheet.identifier(row.cells, "name") for row in rows]) else ""


def names_differ(names: Sequence[str]) -> bool:
    """Any word in common is enough, as names are written in many ways."""
    return any(one.isdisjoint(other) for one, other in pairwise(filter(None, map(_forms_of, names))))


def _forms_of(name: str) -> set[str]:
    """Each word, all of them run together, and the initials."""
    words = [word for word in re.findall(r"\w+", name.casefold()) if word not in TITLES]
    return {form for form in (*words, "".join(words), "".join(word[0] for word in words)) if len(form) > 1}


def _age_falls(rows: Sequence[Row]) -> str:
    ages = sorted({(row.day, row.values[PERSON]["age"]) for row in rows if row.day and "age" in row.values[PERSON]})
    return "The age falls as time passes" if any(later < earlier for (_, earlier), (_, later) in pairwise(ages)) else ""


def _age_from(born: date, rows: Sequence[Row]) -> None:
    for row in rows:
        written = row.values[PERSON].pop("age", None)
        if day := row.day:
            age = row.values[PERSON]["age"] = age_on(born, day)
            row.cautions += [AGE_FROM_BIRTH] if written and abs(written - age) > 1 else []


def _without_repeats(sheet: Sheet, rows: Sequence[Row]) -> Sequence[Row]:
    """A row pasted twice would be counted as two nodules."""
    if len(rows) == 1 or sheet.assumed.get("nodule_id") == EACH_ROW:
        return rows
    firsts: dict[tuple[str, ...], Row] = {}
    for row in rows:
        first = firsts.setdefault(tuple(row.cells), row)
        if first is not row and grouping.describes_a_nodule(row):
            row.errors.append(REPEAT.format(sheet.table.numbers[first.position]))
    return list(firsts.values())


def _forget_earlier_cts(rows: Sequence[Row], groups: Sequence[Sequence[Row]]) -> None:
    """An earlier CT's limitation is not the latest's, and nor is a count that was made before some nodules came."""
    latest = max([row.day or date.min for row in rows])
    for row in rows:
        if row.values[CASE] and row.day and row.day < latest:
            row.values[CASE].pop("ct_limitation", None)
            if row.values[CASE].get("nodule_count", math.inf) < max(len(groups), 1):
                del row.values[CASE]["nodule_count"]


def _keep_latest_plan(rows: Sequence[Row]) -> None:
    """With no basis, a plan dates from the first CT on whose row it stands, or else from the first of all."""
    planned = [row for row in rows if "plan_step" in row.values[CASE]]
    if not (latest := grouping.where_it_counts(planned, "plan_step")):
        return
    plans = {row: [row.values[CASE].get(name) for name in PLAN_INPUTS] for row in planned}
    since = [row.day for row in planned if plans[row] == plans[latest[0]]]
    for row in rows:
        if row not in latest and row.day and latest[0].day and row.day < latest[0].day:
            for name in PLAN_INPUTS:
                row.values[CASE].pop(name, None)
    days = list(filter(None, since if all(since) else (row.day for row in rows)))
    if days and not any("plan_basis" in row.values[CASE] for row in rows):
        latest[0].values[CASE]["plan_basis"] = min(days).isoformat()


def _stay_new(groups: Sequence[Sequence[Row]]) -> None:
    """Trackers mark a nodule as new on its first scan, and as not new on the later ones."""
    for group in groups:
        if len(group) > 1 and all(row.day for row in group):
            first, *later = sorted(group, key=lambda row: row.day or date.min)
            for row in later if first.values[NODULE].get("new") else ():
                row.values[NODULE].pop("new", None)


def _mark_small_sizes(sheet: Sheet, groups: Sequence[Sequence[Row]]) -> None:
    """The form would ask. A whole column of them raises a question, but one alone is usually just small."""
    for row in chain.from_iterable(groups):
        if (size := size_to_confirm(row.values[SCAN])) and bare_size(text := sheet.text(row.cells, size)):
            own, other = UNITS[size]
            stated = size in sheet.columns.unit or ":" in sheet.columns.answered.get(sheet.columns.index[size], "")
            row.cautions += [] if stated else [f"{CHECK_UNIT}: {text} is read as {own}, and not as {other}."]


def _assume(sheet: Sheet, rows: list[Row], groups: list[list[Row]]) -> None:
    """Only where none of the rows that could give a value does."""
    scans = [[row] for group in groups for row in group if not row.values[SCAN].get("resolved")]
    for level, wholes in ((CASE, [rows]), (PERSON, [rows]), (NODULE, groups), (SCAN, scans)):
        for name in sheet.assumed.keys() & LEVELS[level].keys():
            for whole in wholes:
                if not any(name in row.values[level] or name in row.unreadable for row in whole):
                    whole[0].values[level][name] = sheet.assumed[name]
