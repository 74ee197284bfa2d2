"""Scores one participant's rows through the same entry and assess code as the form."""

import contextlib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.clinical.assess import Assessment, NoduleAssessment, assess
from app.clinical.case import INPUTS, Case
from app.clinical.inputs import Number
from app.clinical.size import is_mass
from app.entry.cases import Site, case_from_values
from app.entry.numbers import read_number
from app.entry.problems import Problem, Refusal, Unreadable
from app.worklist import grouping
from app.worklist.rows import CASE, NODULE, PERSON, SCAN, Row, Sheet

NODULE_INCOMPLETE = "Not scored, because another row of this nodule is refused."
NOTHING_TO_SCORE = "The row has no nodule and no history."
MASS = "Its size is that of a mass, which needs referral now."
BATCH = 30


@dataclass(slots=True)
class ScoredNodule:
    rows: list[Row]
    latest: Row
    assessed: NoduleAssessment


@dataclass(slots=True)
class Scored:
    rows: list[Row]
    assessment: Assessment
    nodules: list[ScoredNodule]
    refused: bool

    @property
    def action(self) -> str:
        """With a row refused the case is incomplete, and only a referral still stands."""
        action = self.assessment.pathways[self.assessment.leading].action or "needs_input"
        return action if action == "refer" or not self.refused else ""


@dataclass(slots=True)
class _Entered:
    rows: list[Row]
    case: Case
    whole: list[list[Row]]  # each of the case's nodules: all its rows,
    good: list[list[Row]]  # and those that became scans


def score_sheet(sheet: Sheet, site: Site) -> Iterator[Scored]:
    """Each stage takes a batch at a time, which keeps its code in the processor's cache."""
    people, has_ids = grouping.participants(sheet), grouping.has_participant_ids(sheet)
    for start in range(0, len(people), BATCH):
        read = [list(map(sheet.read, positions)) for positions in people[start : start + BATCH]]
        entered = [_enter(sheet, rows, site, has_ids) for rows in read]
        assessments = [assess(one.case) for one in entered]
        yield from [_scored(sheet, *pair) for pair in zip(entered, assessments, strict=True)]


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
    while True:  # each refusal sets aside at least one scan or value
        whole, good, values["nodules"] = [], [], []
        for group, own in zip(groups, features, strict=True):
            if kept := [row for row in group if not row.errors]:
                whole.append(group)
                good.append(kept)
                values["nodules"].append({**own, "scans": [row.values[SCAN] for row in kept]})
        try:
            return _Entered(rows, case_from_values(values, site), whole, good)
        except Refusal as refusal:
            for problem in refusal.problems:
                _refuse(problem, rows, values, whole, good)


def _scored(sheet: Sheet, entered: _Entered, assessment: Assessment) -> Scored:
    scored = Scored(entered.rows, assessment, [], refused=False)
    for whole, good, assessed in zip(entered.whole, entered.good, assessment.nodules, strict=True):
        if len(good) == len(whole) or assessed.pathways[assessment.leading].action == "refer":
            latest = good[0] if len(good) == 1 else good[assessed.facts.latest_as_sent]
            scored.nodules.append(ScoredNodule(whole, latest, assessed))
        else:
            for row in good:
                row.errors.append(NODULE_INCOMPLETE)
    for row in entered.rows:
        if row.errors:
            scored.refused = True
            row.errors += [MASS] if _is_mass(sheet, row) else []
    return scored


def _refuse(
    problem: Problem, rows: Sequence[Row], values: dict[str, Any], whole: list[list[Row]], good: list[list[Row]]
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
        case ("participant", str(name)):
            at_fault = grouping.giving(rows, PERSON, name)
            values["participant"].pop(name, None)
        case (str(name),) if name != "nodules":
            at_fault = grouping.giving(rows, CASE, name)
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
    return is_mass(sizes.get("long_axis_mm"), sizes.get("volume_mm3"))
