"""Scores one participant's rows through the same entry and assess code as the form."""

import contextlib
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from app.clinical.case import INPUTS, Case
from app.clinical.inputs import Number
from app.clinical.measures.size import is_mass
from app.clinical.nodule import Scan
from app.entry.cases import Site, case_from_values
from app.entry.numbers import read_number
from app.entry.problems import Problem, Refusal, Unreadable
from app.reporting.summary import NoduleLine, Summary, summarise
from app.worklist import grouping
from app.worklist.rows import CASE, NODULE, PERSON, SCAN, Row, Sheet

NODULE_INCOMPLETE = "Not scored, because another row of this nodule is refused."
NOTHING_TO_SCORE = "The row has no nodule and no history."
MASS = "Its size is that of a mass, which needs referral now."


@dataclass(slots=True)
class ScoredNodule:
    rows: list[Row]
    latest: Row
    line: NoduleLine


@dataclass(slots=True)
class Scored:
    rows: list[Row]
    summary: Summary
    nodules: list[ScoredNodule]
    refused: bool

    @property
    def action(self) -> str:
        """With a row refused the case is incomplete, and only a referral still stands."""
        action = self.summary.recommendation.action
        return action if action == "refer" or not self.refused else ""


@dataclass(slots=True)
class _Entered:
    rows: list[Row]
    case: Case
    whole: list[list[Row]]  # each of the case's nodules: all its rows,
    good: list[list[Row]]  # and those that became scans


def score_sheet(sheet: Sheet, site: Site) -> Iterator[Scored]:
    has_ids = grouping.has_participant_ids(sheet)
    for positions in grouping.participants(sheet):
        entered = _enter(sheet, list(map(sheet.read, positions)), site, has_ids)
        yield _scored(sheet, entered, summarise(entered.case, site))


def _enter(sheet: Sheet, rows: list[Row], site: Site, has_ids: bool) -> _Entered:
    """The case that is left once every refused row is set aside."""
    if has_ids and not sheet.identifier(rows[0].cells, "participant_id"):
        rows[0].errors.append(grouping.NO_PARTICIPANT_ID)
    groups = grouping.nodules(sheet, rows)
    values, person = grouping.merge(rows, CASE), grouping.merge(rows, PERSON)
    features = [grouping.merge(group, NODULE) for group in groups]
    if not (groups or person or "nodule_count" in values or rows[0].errors):
        rows[0].errors.append(NOTHING_TO_SCORE)
    values["participant"] = person
    cts = grouping.clear_cts(rows, groups)
    while True:  # each refusal sets aside at least one scan or value
        whole, good, values["nodules"] = [], [], []
        values["ct_dates"] = [day for day, given_by in cts.items() if not any(row.errors for row in given_by)] or None
        for group, own in zip(groups, features, strict=True):
            if kept := [row for row in group if not row.errors]:
                whole.append(group)
                good.append(kept)
                # A nodule must not pass for new because its first scan was refused.
                partial = {"new": False} if len(kept) < len(group) else {}
                values["nodules"].append({**partial, **own, "scans": [row.values[SCAN] for row in kept]})
        try:
            return _Entered(rows, case_from_values(values, site), whole, good)
        except Refusal as refusal:
            for problem in refusal.problems:
                _refuse(problem, rows, values, whole, good, cts)


def _scored(sheet: Sheet, entered: _Entered, summary: Summary) -> Scored:
    scored = Scored(entered.rows, summary, [], refused=False)
    for whole, good, line in zip(entered.whole, entered.good, summary.nodules, strict=True):
        if len(good) == len(whole) or line.recommendation.action == "refer":
            scored.nodules.append(ScoredNodule(whole, good[line.facts.latest_as_sent], line))
        else:
            for row in good:
                row.errors.append(NODULE_INCOMPLETE)
    for row in entered.rows:
        if row.errors:
            scored.refused = True
            row.errors += [MASS] if _is_mass(sheet, row) else []
    return scored


def _refuse(
    problem: Problem,
    rows: Sequence[Row],
    values: dict[str, Any],
    whole: list[list[Row]],
    good: list[list[Row]],
    cts: Mapping[date, list[Row]],
) -> None:
    message = problem.message
    at_fault: Sequence[Row]
    match problem.path:
        case ("nodules", int(n), "scans", int(s), _):
            at_fault = [good[n][s]]
            if problem.code == "resolved_not_last" and len(good[n]) < len(whole[n]):
                message = NODULE_INCOMPLETE
        case ("nodules", int(n), *_):
            at_fault = good[n]
        case ("ct_dates", int(place)):
            at_fault = cts[values["ct_dates"][place]]
        case ("participant", str(name)):
            at_fault = grouping.rows_that_count(rows, PERSON, name)
            values["participant"].pop(name, None)
        case (str(name),) if name not in ("nodules", "ct_dates"):
            at_fault = grouping.rows_that_count(rows, CASE, name)
            if problem.code == "count_too_low" and not set(at_fault) & set(grouping.where_it_counts(rows, name)):
                at_fault = []  # it was an earlier scan's count
            values.pop(name, None)
        case _:
            at_fault = list(rows)
    for row in at_fault:
        row.errors.append(message)


def _is_mass(sheet: Sheet, row: Row) -> bool:
    """A size that is too large to accept, or is written as 45 x 30, is no less a mass."""
    sizes = dict(row.values[SCAN])
    for name in {"long_axis_mm", "volume_mm3"}.intersection(row.unreadable):
        number, text = INPUTS[name], re.split("[x×]", sheet.text(row.cells, name))[0]
        assert isinstance(number, Number)
        with contextlib.suppress(Unreadable):
            sizes[name] = read_number(name, replace(number, high=math.inf), text, unit=sheet.columns.unit.get(name, ""))
    return is_mass(Scan(**sizes))
