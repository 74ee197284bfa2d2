"""Scores one participant's rows through the same entry and assess code as the form."""

import contextlib
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from app.clinical.assess import risks_alone
from app.clinical.case import INPUTS, Case
from app.clinical.inputs import Number
from app.clinical.measures.size import is_mass
from app.clinical.models.logistic import Risk
from app.clinical.nodule import Scan
from app.clinical.plan import PLAN_INPUTS
from app.clinical.planning import UNKNOWN_BASIS
from app.entry.cases import CASE_ADAPTER, Site, case_from_values, with_plan_nested
from app.entry.checks import NO_SOLID_PART
from app.entry.numbers import read_number
from app.entry.problems import Problem, Refusal, Unreadable, may_be_a_code
from app.reporting.nodule_line import NoduleLine
from app.reporting.summary import Summary, summarise
from app.worklist import grouping
from app.worklist.people import read_participant
from app.worklist.rows import CASE, NODULE, PERSON, PLAN_NOT_USED, SCAN, Row, Sheet

NODULE_INCOMPLETE = "Not scored, because another row of this nodule is refused."
NOTHING_TO_SCORE = "The row has no nodule and no history."
AT_ONCE = 20
MASS = "Its size is that of a mass, which needs referral now."


@dataclass(slots=True)
class ScoredNodule:
    rows: list[Row]
    latest: Row
    line: NoduleLine

    @property
    def risks(self) -> Mapping[str, Risk]:
        return self.line.assessed.risks


@dataclass(slots=True)
class RisksOnly:
    """A nodule that lacks only its solid part. No model needs that, but its follow-up does."""

    rows: list[Row]
    latest: Row
    risks: Mapping[str, Risk]


@dataclass(slots=True)
class Scored:
    rows: list[Row]
    summary: Summary
    nodules: list[ScoredNodule]
    without_follow_up: list[RisksOnly]
    refused: bool

    @property
    def cautions(self) -> list[str]:
        """On how its rows were read."""
        return list(dict.fromkeys([caution for row in self.rows for caution in row.cautions]))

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
    without_follow_up: list[RisksOnly]


def score_sheet(sheet: Sheet, site: Site) -> Iterator[Scored]:
    for some in score_in_stages(sheet, site):
        yield from some


def score_in_stages(sheet: Sheet, site: Site) -> Iterator[list[Scored]]:
    """Taking each stage for several people at once keeps its code in the processor's cache, which is much quicker."""
    people = grouping.participants(sheet)
    for start in range(0, len(people), AT_ONCE):
        read = [read_participant(sheet, positions) for positions in people[start : start + AT_ONCE]]
        entered = [_enter(rows, groups, site) for rows, groups in read]
        summaries = [summarise(one.case, site) for one in entered]
        yield [_scored(sheet, one, summary) for one, summary in zip(entered, summaries, strict=True)]


def _enter(rows: list[Row], groups: list[list[Row]], site: Site) -> _Entered:
    """The case that is left once every refused row is set aside."""
    values, person = with_plan_nested(grouping.merge(rows, CASE)), grouping.merge(rows, PERSON)
    features = [grouping.merge(group, NODULE) for group in groups]
    if not (groups or person or "nodule_count" in values or rows[0].errors):
        rows[0].errors.append(NOTHING_TO_SCORE)
    values["participant"] = person
    if "plan" in values and any(PLAN_INPUTS.keys() & row.unreadable for row in rows):
        del values["plan"]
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
        if "plan" in values and any(row.errors for row in rows):
            values["plan"]["basis"] = UNKNOWN_BASIS  # a refused row may be a later CT
        try:
            case = case_from_values(values, site)
        except Refusal as refusal:
            for problem in refusal.problems:
                _refuse(problem, rows, values, whole, good, cts)
        else:
            return _Entered(rows, case, whole, good, _risks_only(values, groups, features))


def _risks_only(values: dict[str, Any], groups: list[list[Row]], features: list[dict[str, Any]]) -> list[RisksOnly]:
    if not any(NO_SOLID_PART in row.errors for group in groups for row in group):
        return []
    usable = [
        pair
        for pair in zip(groups, features, strict=True)
        if all(set(row.errors) <= {NO_SOLID_PART} for row in pair[0])
    ]
    nodules = [{**own, "scans": [row.values[SCAN] for row in group]} for group, own in usable]
    return [
        RisksOnly(group, max(group, key=lambda row: row.day or date.min), risks)
        for (group, _), risks in zip(
            usable, risks_alone(CASE_ADAPTER.validate_python(values | {"nodules": nodules})), strict=True
        )
        if any(row.errors for row in group)
    ]


def _scored(sheet: Sheet, entered: _Entered, summary: Summary) -> Scored:
    scored = Scored(entered.rows, summary, [], entered.without_follow_up, refused=False)
    for whole, good, line in zip(entered.whole, entered.good, summary.nodules, strict=True):
        line.facts.nodule.id = sheet.identifier(whole[0].cells, "nodule_id") or None  # of any length, unlike the input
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
        case ("plan", *_):  # the recommendation does not depend on it, and must not be hidden by it
            at_fault = []
            rows[0].cautions.append(PLAN_NOT_USED.format(message))
            values.pop("plan", None)
        case (str(name),) if name not in ("nodules", "ct_dates"):
            at_fault = grouping.rows_that_count(rows, CASE, name)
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
            size = read_number(name, replace(number, high=math.inf), text, unit=sheet.columns.unit.get(name, ""))
            sizes |= {} if may_be_a_code(number, size) else {name: size}
    return is_mass(Scan(**sizes))
