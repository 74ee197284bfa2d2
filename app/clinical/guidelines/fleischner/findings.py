"""What the Fleischner rows read: the nodule's cell, its CTs that are left, and its growth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.clinical.guidelines.common.growth import GROWTH_MM, Examined, judge
from app.clinical.guidelines.contract import Rise
from app.clinical.guidelines.fleischner.schedule import (
    NOT_SOLID,
    SECOND_CT,
    SMALL,
    SMALL_BUT_SUSPICIOUS,
    SOLID,
    Cell,
    Column,
    column_of,
)
from app.clinical.measures.dates import is_done, remaining
from app.clinical.measures.facts import Facts, still_there
from app.clinical.measures.size import exact_mean_axis, is_marked_benign
from app.clinical.models.logistic import Risk
from app.clinical.nodule import Scan
from app.clinical.sources import Rule

RULES = (
    Rule(
        "multiple",
        "A solid nodule is multiple when the nodule count is above 1. A subsolid one is when another is entered, or "
        "some that are counted are not.",
        "our_reading",
    ),
    Rule("risk", "While the risk is unanswered, the high-risk row sets the action, and both are given.", "our_reading"),
    Rule(
        "months",
        "Months run from the first scan in the latest scan’s size column or a higher one. The schedule is the union "
        "of the cells of that scan and those after it.",
        "our_reading",
    ),
    Rule(
        "second_ct",
        "The optional CT at 18 to 24 months is scheduled while the nodule measures larger than when the months began.",
        "our_reading",
    ),
)


@dataclass(slots=True)
class Findings(Examined):
    column: Column
    since: Sequence[Scan]  # from the one that the months run from
    months: tuple[int, ...] = ()  # the whole schedule, done or not
    months_left: tuple[int, ...] = ()
    optional: tuple[int, ...] = ()  # those left
    if_low_risk: tuple[int, ...] = ()  # what would be left, where the risk is unanswered

    def done(self, months: int) -> bool:
        return is_done(months, self.since)

    @property
    def mean_rise(self) -> Rise | None:
        """Growth in the mean of both axes, from the earlier scan on which it was least."""
        *earlier, latest = self.facts.scans
        measured = [scan for scan in earlier if scan.short_axis_mm and latest.short_axis_mm]
        if not measured or self.facts.nodule.atypical:
            return None
        least = min(measured, key=exact_mean_axis)
        mm = exact_mean_axis(latest) - exact_mean_axis(least)
        return Rise(float(mm), least, "mean diameter") if mm >= GROWTH_MM else None

    @property
    def has_grown(self) -> bool:
        return bool(self.verdict.growth or self.mean_rise)


def examine(facts: Facts, risks: Mapping[str, Risk]) -> Findings:
    if facts.resolved or facts.nodule.atypical:
        return Findings(facts, judge(facts.pairs), SMALL, facts.scans)
    columns = list(map(column_of, facts.scans))
    since = facts.scans[next(place for place, column in enumerate(columns) if column >= columns[-1]) :]
    risk = facts.background.person.fleischner_risk
    months, optional = _schedule(facts, since, high_risk=risk != "low")
    found = Findings(facts, judge(facts.pairs), columns[-1], since, months, remaining(months, since))
    found.optional = remaining(optional, since)
    found.if_low_risk = found.months_left if risk else remaining(_schedule(facts, since, high_risk=False)[0], since)
    return found


def is_multiple(facts: Facts, scan: Scan) -> bool:
    """By today's number of nodules."""
    case = facts.background
    if scan.type == "solid":
        return case.nodule_count > 1
    subsolid = sum(latest.type in ("non_solid", "part_solid") for _, latest in still_there(case.nodules))
    return subsolid > 1 or case.not_assessed > 0


def _schedule(facts: Facts, since: Sequence[Scan], *, high_risk: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The months that are scheduled, and those that are optional."""
    cells = [_cell(facts, scan, high_risk=high_risk) for scan in since]
    months = {month for cell in cells for month in cell.months}
    if any(SECOND_CT in cell.optional for cell in cells) and _is_larger(since[-1], since[0]):
        months.add(SECOND_CT)
    return tuple(sorted(months)), tuple(sorted({month for cell in cells for month in cell.optional} - months))


def _cell(facts: Facts, scan: Scan, *, high_risk: bool) -> Cell:
    column, multiple = column_of(scan), is_multiple(facts, scan)
    if is_marked_benign(facts.nodule, scan):
        return Cell()
    if scan.type == "solid":
        return SOLID.get((column, multiple, high_risk), Cell())
    if column is SMALL and facts.nodule.suspicious and not multiple:
        return SMALL_BUT_SUSPICIOUS
    return NOT_SOLID[column, str(scan.type), multiple]


def _is_larger(latest: Scan, first: Scan) -> bool:
    if latest.volume_mm3 and first.volume_mm3:
        return latest.volume_mm3 > first.volume_mm3
    return bool(latest.long_axis_mm and first.long_axis_mm) and exact_mean_axis(latest) > exact_mean_axis(first)
