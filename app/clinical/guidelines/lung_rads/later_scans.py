"""How each later scan, in date order, moves the category. The first rule that matches applies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.clinical.guidelines.contract import Placement
from app.clinical.guidelines.lung_rads.first_scan import categorise, rank
from app.clinical.guidelines.lung_rads.sizes import (
    Diameters,
    Size,
    Tenths,
    are_comparable,
    rise,
    solid_size,
    whole_size,
)
from app.clinical.measures.dates import LEEWAY, add_months, day_of, is_done
from app.clinical.measures.facts import Facts
from app.clinical.nodule import Scan
from app.clinical.sources import Rule

GROWTH_OVER_MM, GROWTH_WITHIN_MONTHS = 1.5, 12
GROWN_SOLID_4B_MM, GROWN_SOLID_PART_4B_MM = 8, 4
CT_MONTHS = {"3": 6, "4A": 3}
STEPS_DOWN_TO = {"4A": "3", "3": "2"}

GROWTH = Rule(
    "growth",
    f"Growth is a rise of more than {GROWTH_OVER_MM} mm within {GROWTH_WITHIN_MONTHS} months. We also count one from "
    "the scan just before, whatever the gap, and look back only as far as the last growth. Slow growth is that rise "
    "from the earliest such scan.",
    "our_reading",
)
BENIGN = Rule("later_benign", "On a later scan, first: resolved, or benign by calcification or fat, is 1.")
STAYS_4B = Rule("stays_4b", "Else a 4B stays 4B.")
SOLID_GREW = Rule(
    "solid_grew",
    f"Else a solid nodule that has grown is 4A, or 4B from {GROWN_SOLID_4B_MM} mm. So, by our reading, is one that was "
    "subsolid on the scan before.",
)
SOLID_PART_GREW = Rule(
    "solid_part_grew", f"Else a solid part that is new or has grown is 4A, or 4B from {GROWN_SOLID_PART_4B_MM} mm."
)
SOLID_PART_CREPT = Rule(
    "solid_part_crept", "Else slow growth of a solid part is 4B, where the source says “may be”.", "our_reading"
)
WHOLE_GREW = Rule(
    "whole_grew",
    "Else a subsolid nodule that has grown takes its baseline category, and at least 4A if it is part-solid.",
    "our_reading",
)
CREPT = Rule(
    "crept", "Else slow growth of a solid or part-solid nodule is 4B, where the source says “may be”.", "our_reading"
)
CROSSED = Rule("crossed", "Else a baseline category higher than any earlier scan’s is taken.")
STABLE = Rule(
    "stable",
    f"Else it is stable if it is comparable with the scan before, and this is no more than {LEEWAY.days} days before "
    "the CT that was due: 4A becomes 3, and 3 becomes 2.",
    "our_reading",
)
UNCHANGED = Rule("unchanged", "Otherwise the category is unchanged, and its CT is still due.", "our_reading")
RULES = (
    *(GROWTH, BENIGN, STAYS_4B, SOLID_GREW, SOLID_PART_GREW, SOLID_PART_CREPT, WHOLE_GREW, CREPT, CROSSED, STABLE),
    UNCHANGED,
    Rule("months", "Months run from the scan that set the category. Growth or a new size never lowers it."),
)


@dataclass(slots=True)
class Growth:
    rule: Rule
    category: str
    rise_mm: float | None  # none, where it has become more solid
    since: Scan


@dataclass(slots=True)
class Course:
    """A nodule's category as of one scan."""

    category: str
    set_on: Scan
    highest: str
    placement: Placement | None = None  # where a size gave it
    size: Size | None = None
    rule: Rule | None = None  # none on a first scan
    was: str = ""
    growth: Growth | None = None  # on this scan, even if it was already 4B

    def then(self, rule: Rule, category: str, set_on: Scan | None = None) -> "Course":
        return Course(
            category, set_on or self.set_on, max(self.highest, category, key=rank), rule=rule, was=self.category
        )


def follow(facts: Facts, scans: Sequence[Diameters]) -> Course:
    """`scans` are needed only if there are several."""
    placement, size = categorise(facts.nodule, facts.scans[0], new=facts.new)
    course = Course(placement.category, facts.scans[0], placement.category, placement, size)
    baselines = [categorise(facts.nodule, one.scan) for one in scans]
    whole_from = solid_from = 0
    for place in range(1, len(scans)):
        scan, (baseline, size) = scans[place].scan, baselines[place]
        growth = _growth(scans[whole_from : place + 1], scans[solid_from : place + 1], baseline.category)
        if baseline.category == "1":
            course = course.then(BENIGN, "1", scan)
        elif course.category == "4B":
            course = course.then(STAYS_4B, "4B")
        elif growth:
            course = course.then(growth.rule, max(course.category, growth.category, key=rank), scan)
            whole_from = place if growth.rule in (SOLID_GREW, SOLID_PART_GREW, WHOLE_GREW) else whole_from
            solid_from = place if growth.rule in (SOLID_GREW, SOLID_PART_GREW) else solid_from
        elif all(rank(baseline.category) > rank(earlier.category) for earlier, _ in baselines[:place]):
            course = course.then(CROSSED, max(course.category, baseline.category, key=rank), scan)
            course.placement, course.size = (baseline, size) if course.category == baseline.category else (None, None)
        else:
            course = step_down(course, scan, is_comparable=are_comparable(scans[place - 1], scans[place]))
        course.growth = growth
    return course


def step_down(course: Course, scan: Scan, *, is_comparable: bool = True) -> Course:
    if is_comparable and is_done(CT_MONTHS.get(course.category, 0), [course.set_on, scan]):
        return course.then(STABLE, STEPS_DOWN_TO.get(course.category, course.category), scan)
    return course.then(UNCHANGED, course.category)


def _growth(for_whole: Sequence[Diameters], for_solid_part: Sequence[Diameters], baseline: str) -> Growth | None:
    """Each ends with the scan in question."""
    scan, before = for_whole[-1].scan, for_whole[-2].scan
    grew, crept = _rises(for_whole, lambda one: one.whole)
    part_grew, part_crept = _rises(for_solid_part, lambda one: one.solid_part)
    if scan.type == "solid" and (grew or before.type != "solid"):
        return Growth(
            SOLID_GREW, "4B" if whole_size(scan).reaches(GROWN_SOLID_4B_MM) else "4A", *grew or (None, before)
        )
    if scan.type == "part_solid" and (part_grew or before.type == "non_solid"):
        category = "4B" if solid_size(scan).reaches(GROWN_SOLID_PART_4B_MM) else "4A"
        return Growth(SOLID_PART_GREW, category, *part_grew or (None, before))
    if part_crept:
        return Growth(SOLID_PART_CREPT, "4B", *part_crept)
    if grew:
        return Growth(WHOLE_GREW, max(baseline, "4A", key=rank) if scan.type == "part_solid" else baseline, *grew)
    return Growth(CREPT, "4B", *crept) if crept and scan.type != "non_solid" else None


Rise = tuple[float, Scan]  # in mm, and from which scan


def _rises(scans: Sequence[Diameters], measures: Callable[[Diameters], Tenths]) -> tuple[Rise | None, Rise | None]:
    """The rise that is growth, and the one that is slow growth."""
    *earlier, latest = scans
    rises = [(mm, one.scan) for one in earlier if (mm := rise(measures(one), measures(latest))) is not None]
    large = [one for one in rises if one[0] > GROWTH_OVER_MM]
    grew = (one for one in reversed(large) if is_recent(one[1], earlier[-1].scan, latest.scan))
    return next(grew, None), large[0] if large and large[0] is rises[0] else None


def is_recent(earlier: Scan, before: Scan, scan: Scan) -> bool:
    """`before` is the scan just before `scan`."""
    return earlier is before or day_of(scan) <= add_months(day_of(earlier), GROWTH_WITHIN_MONTHS)
