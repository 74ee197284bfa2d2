"""Checks that involve more than one field, or today's date."""

from collections.abc import Iterator
from datetime import date, timedelta

from app.clinical.case import INPUTS, Case
from app.clinical.inputs import Day
from app.clinical.measures.dates import add_months
from app.clinical.measures.facts import count_not_benign
from app.clinical.measures.size import exact, sphere_diameter, sphere_volume
from app.clinical.nodule import Nodule, Scan
from app.clinical.participant import Participant
from app.clinical.plan import CLOSING, Plan
from app.entry.problems import REQUIRED, Problem

# Volume over that of the sphere on the long axis. In 6,859 LIDC-IDRI outlines it runs from 0.046 to 2.31.
PLAUSIBLE_FILL = (0.01, 8)
MEASUREMENTS = ("volume_mm3", "long_axis_mm", "short_axis_mm", "solid_volume_mm3", "solid_diameter_mm")
NO_SOLID_PART = "Solid part volume or diameter is needed."
DATE_LIMITS = f"CT date must be from {Day.earliest.year} to tomorrow."

FURTHEST_PLAN_YEARS = 10

Fault = tuple[str, str, str]  # field, code, message


def check_case(case: Case, today: date) -> list[Problem]:
    problems = [
        Problem(("participant", field), code, text) for field, code, text in _participant(case.participant, today)
    ]
    if case.plan:
        problems += [Problem(("plan", field), code, text) for field, code, text in _plan(case.plan, today)]
    for place, day in enumerate(case.ct_dates or ()):
        if not _is_possible(day, today):
            problems.append(Problem(("ct_dates", place), "out_of_range", DATE_LIMITS))
    for n, nodule in enumerate(case.nodules):
        problems += [Problem(("nodules", n, field), code, text) for field, code, text in _nodule(nodule, case)]
        for s, scan in enumerate(nodule.scans):
            for field, code, text in _scan(nodule, scan, today):
                problems.append(Problem(("nodules", n, "scans", s, field), code, text))
    if (
        case.nodule_count is not None
        and not problems
        and case.nodule_count < (entered := count_not_benign(case.nodules))
    ):
        message = f"Nodule count is less than the {entered} entered that are neither resolved nor benign."
        problems.append(Problem(("nodule_count",), "count_too_low", message))
    return problems


def _participant(person: Participant, today: date) -> Iterator[Fault]:
    if person.last_chest_ct and not _is_possible(person.last_chest_ct, today):
        yield "last_chest_ct", "out_of_range", f"Last chest CT must be from {Day.earliest.year} to tomorrow."
    if person.age and person.smoking_years and person.smoking_years >= person.age:
        yield "smoking_years", "not_below_age", "Smoking years must be less than the age."
    elif person.age and person.years_quit and exact(person.years_quit) + exact(person.smoking_years or 0) >= person.age:
        yield "years_quit", "not_below_age", "Years since stopping and smoking years must add up to less than the age."
    if person.fev1_l and person.fvc_l and person.fev1_l > person.fvc_l:
        yield "fev1_l", "swapped", "FEV1 cannot be above FVC. Were they swapped?"


def _plan(plan: Plan, today: date) -> Iterator[Fault]:
    if plan.step is None:
        yield "step", REQUIRED, "Plan step is needed."
    elif plan.step in CLOSING and plan.due:
        yield "due", "closing_with_date", "Plan due date must be blank for a step that ends the follow-up."
    elif plan.step not in CLOSING and not plan.due:
        yield "due", REQUIRED, "Plan due date is needed."
    elif plan.due and not Day.earliest <= plan.due <= add_months(today, 12 * FURTHEST_PLAN_YEARS):
        yield (
            "due",
            "out_of_range",
            f"Plan due date must be from {Day.earliest.year} to {FURTHEST_PLAN_YEARS} years on.",
        )


def _is_possible(day: date, today: date) -> bool:
    return Day.earliest <= day <= today + timedelta(days=1)


def _nodule(nodule: Nodule, case: Case) -> Iterator[Fault]:
    if nodule.id and [other.id for other in case.nodules].count(nodule.id) > 1:
        yield "id", "same_id", "Nodule ID is the same on two nodules."
    if nodule.atypical and nodule.benign_feature:
        yield "benign_feature", "benign_and_atypical", "Benign feature must be blank for an atypical finding."


def _scan(nodule: Nodule, scan: Scan, today: date) -> Iterator[Fault]:
    if scan.date and not _is_possible(scan.date, today):
        yield "date", "out_of_range", DATE_LIMITS
    elif len(nodule.scans) > 1 and scan.date is None:
        yield "date", REQUIRED, "CT date is needed, to measure growth between scans."
    elif len(nodule.scans) > 1 and [other.date for other in nodule.scans].count(scan.date) > 1:
        yield "date", "same_date", "CT date is the same on two scans of one nodule."
    if scan.resolved:
        yield from _resolved(nodule, scan)
    elif not nodule.atypical:
        yield from _missing(nodule, scan)
    if scan.long_axis_mm or scan.short_axis_mm or scan.solid_volume_mm3 or scan.solid_diameter_mm:
        yield from _sizes_that_disagree(scan)


def _resolved(nodule: Nodule, scan: Scan) -> Iterator[Fault]:
    later = [other for other in nodule.scans if other.date and scan.date and other.date > scan.date]
    if later or len(nodule.scans) == 1:
        yield "resolved", "resolved_not_last", "Resolved can only be ticked on the last of several scans."
    for field in MEASUREMENTS:
        if getattr(scan, field) is not None:
            yield field, "resolved_with_size", f"{INPUTS[field].label} must be blank when the nodule has resolved."


def _missing(nodule: Nodule, scan: Scan) -> Iterator[Fault]:
    if scan.type is None:
        yield "type", REQUIRED, "Type is needed: solid, part-solid or non-solid."
        return
    if scan.type == "part_solid" and scan.solid_volume_mm3 is None and scan.solid_diameter_mm is None:
        yield "solid_volume_mm3", REQUIRED, NO_SOLID_PART
    if scan.long_axis_mm is not None:
        return
    if scan.type != "solid":
        yield "long_axis_mm", REQUIRED, "Long axis is needed when subsolid."
    elif nodule.benign_feature in ("calcification", "fat"):
        return
    elif nodule.pleural:
        yield "long_axis_mm", REQUIRED, "Long axis is needed when pleural."
    elif scan.volume_mm3 is None:
        yield "volume_mm3", REQUIRED, "Volume or long axis is needed."


def _sizes_that_disagree(scan: Scan) -> Iterator[Fault]:
    volume, long_axis, short_axis = scan.volume_mm3, scan.long_axis_mm, scan.short_axis_mm
    solid_volume, solid_diameter = scan.solid_volume_mm3, scan.solid_diameter_mm
    if short_axis and not long_axis:
        yield "long_axis_mm", REQUIRED, "Long axis is needed beside a short axis."
    if short_axis and long_axis and short_axis > long_axis:
        yield "short_axis_mm", "swapped", "Short axis cannot be above the long axis. Were they swapped?"
    if volume and long_axis:
        yield from _not_one_nodule("volume_mm3", volume, "long axis", long_axis)
    if scan.type in ("solid", "non_solid"):
        for field, size in (("solid_volume_mm3", solid_volume), ("solid_diameter_mm", solid_diameter)):
            if size:
                yield field, "not_part_solid", f"{INPUTS[field].label} is only for a part-solid nodule."
    elif solid_volume and volume and solid_volume > volume:
        yield "solid_volume_mm3", "part_above_whole", "Solid part volume cannot be above the whole nodule’s."
    elif solid_diameter and long_axis and solid_diameter > long_axis:
        yield "solid_diameter_mm", "part_above_whole", "Solid part diameter cannot be above the long axis."
    elif solid_volume and solid_diameter:
        yield from _not_one_nodule("solid_volume_mm3", solid_volume, "solid diameter", solid_diameter)
    elif solid_volume and long_axis and solid_volume / sphere_volume(long_axis) > PLAUSIBLE_FILL[1]:
        yield "solid_volume_mm3", "part_above_whole", "Solid part volume cannot fit in a nodule of this long axis."


def _not_one_nodule(field: str, volume: float, axis: str, diameter: float) -> Iterator[Fault]:
    if not PLAUSIBLE_FILL[0] <= volume / sphere_volume(diameter) <= PLAUSIBLE_FILL[1]:
        message = (
            f"{INPUTS[field].label} and {axis} cannot be one nodule: this volume is a sphere of "
            f"{sphere_diameter(volume):.1f} mm. Check both units."
        )
        yield field, "sizes_disagree", message
