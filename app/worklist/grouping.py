"""Joins rows into participants and nodules, wherever they stand, and settles the values that they share."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from app.clinical.case import INPUTS
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.clinical.participant import PARTICIPANT_INPUTS
from app.clinical.plan import PLAN_INPUTS
from app.worklist.mapping import EACH_ROW
from app.worklist.rows import CASE, NODULE, SCAN, WHERE_SEEN, Row, Sheet

CHANGES_WITH_TIME = {
    *PARTICIPANT_INPUTS,
    *PLAN_INPUTS,
    "spiculated",
    "pet_uptake",
    "suspicious",
    "atypical",
    "nodule_count",
    "ct_limitation",
}
CHANGES_WITH_TIME -= {"sex", "ethnicity"}
NOT_A_FINDING = ("date", *WHERE_SEEN)
# A blank among identifiers usually means "as above". Guessing either way could hide a nodule's growth.
NO_PARTICIPANT_ID = "participant_id is blank, though other rows have one. Fill it in on every row."
NO_NODULE_ID = "nodule_id is blank, though this participant’s other rows have one. Fill it in on every row."


def participants(sheet: Sheet) -> list[list[int]]:
    """The positions of each participant's rows, in order of first appearance."""
    groups: dict[str | int, list[int]] = {}
    for position, cells in enumerate(sheet.table.rows):
        if position not in sheet.table.unscored:
            groups.setdefault(sheet.identity(cells, "participant_id") or position, []).append(position)
    return list(groups.values())


def nodules(sheet: Sheet, rows: Sequence[Row]) -> list[list[Row]]:
    """A row with nothing about a nodule holds history alone."""
    names, assumed = [sheet.identity(row.cells, "nodule_id") for row in rows], sheet.assumed.get("nodule_id")
    # Beside another nodule's identifier, a blank could be either nodule.
    blank_means = assumed if assumed != EACH_ROW and set(names) <= {"", assumed} else None
    groups: dict[str | int, list[Row]] = {}
    for row, name in zip(rows, names, strict=True):
        if name or describes_a_nodule(row):
            groups.setdefault(name or blank_means or row.position, []).append(row)
    if any(names) and assumed != EACH_ROW:
        for key, group in groups.items():
            if isinstance(key, int):
                group[0].errors.append(NO_NODULE_ID)
    return list(groups.values())


def clear_cts(rows: Sequence[Row], groups: Sequence[Sequence[Row]]) -> dict[date, list[Row]]:
    """The CTs that are listed in ct_dates, or are a dated row with no nodule, and the rows that give each."""
    scans = {row for group in groups for row in group}
    days: dict[date, list[Row]] = {}
    for row in rows:
        for day in (*row.values[CASE].get("ct_dates", ()), None if row in scans else row.day):
            if day:
                days.setdefault(day, []).append(row)
    return days


def where_it_counts(rows: Sequence[Row], name: str) -> Sequence[Row]:
    """For what changes with time, the rows of the latest scan."""
    days = [row.day for row in rows if row.day]
    if name in CHANGES_WITH_TIME and days and len(days) == len(rows):
        latest = max(days)
        return [row for row in rows if row.day == latest]
    return rows


def rows_that_count(rows: Sequence[Row], level: int, name: str) -> Sequence[Row]:
    return where_it_counts([row for row in rows if name in row.values[level]], name)


def merge(rows: Sequence[Row], level: int) -> dict[str, Any]:
    """A value that is contradicted or unreadable is unknown, and its rows are refused."""
    merged = dict(rows[0].values[level])
    if len(rows) == 1:
        return merged
    differing = {}
    for row in rows:
        if row.values[level] != merged:
            for name, value in row.values[level].items():
                if merged.setdefault(name, value) != value:
                    differing[name] = True
    differing.pop("ct_dates", None)  # each row's add to the others'
    for name in differing:
        counted = rows_that_count(rows, level, name)
        merged[name] = counted[0].values[level][name]
        if any(row.values[level][name] != merged[name] for row in counted):
            del merged[name]
            whose = "nodule" if level == NODULE else "participant"
            for row in counted:
                row.errors.append(f"{INPUTS[name].label} differs between this {whose}’s rows.")
    for row in rows:
        for name in row.unreadable:
            merged.pop(name, None)
    return merged


def describes_a_nodule(row: Row) -> bool:
    """A date, or a column of unticked boxes, does not."""
    scan = row.values[SCAN].items()
    if any(row.values[NODULE].values()) or any(value for name, value in scan if name not in NOT_A_FINDING):
        return True
    return any(name in NODULE_INPUTS or name in SCAN_INPUTS for name in row.unreadable)
