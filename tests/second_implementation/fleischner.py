"""Fleischner 2017 for one nodule."""

from collections import namedtuple

from .findings import ct_done, cts_left, is_benign, is_mass, mean_of_axes, read_scans, round_half_up, sphere_diameter
from .growth import doubts, overall_change
from .pathways import shared_rows
from .results import Result

SMALL, MIDDLE, LARGE = range(3)
COLUMN_NAMES = ("small", "middle", "large")

# The month that opens each scheduled CT's window. Optional CTs are in no schedule, and nor is a Row 7 cell.
SCHEDULES = {
    "solid_single_low_small": [],
    "solid_single_low_middle": [6],
    "solid_single_low_large": [],
    "solid_single_high_small": [],
    "solid_single_high_middle": [6, 18],
    "solid_single_high_large": [],
    "solid_multiple_low_small": [],
    "solid_multiple_low_middle": [3],
    "solid_multiple_low_large": [],
    "solid_multiple_high_small": [],
    "solid_multiple_high_middle": [3, 18],
    "solid_multiple_high_large": [],
    "non_solid_single_small": [],
    "non_solid_single_middle": [6, 30, 54],
    "part_solid_single_small": [],
    "part_solid_single_middle": [3, 12, 24, 36, 48, 60],
    "non_solid_multiple_small": [3],
    "non_solid_multiple_middle": [3, 30, 54],
    "part_solid_multiple_small": [3],
    "part_solid_multiple_middle": [3, 12, 24, 36, 48, 60],
}
OPTIONAL_AT_18 = ("solid_single_low_middle", "solid_multiple_low_middle")
WINDOW_ENDS = {3: 6, 6: 12, 18: 24, 30: 36, 54: 60}

# A single scan that rows 7, 8 or 10 take from the table is named for its cell.
FLEISCHNER_ROWS = {*SCHEDULES, *range(1, 11), "8_measures_larger", "3_needs_input", "atypical", "not_applicable"}

Context = namedtuple("Context", "risk solid_multiple subsolid_multiple")


def applies(case):
    person = case.get("participant") or {}
    under_35 = person.get("age") is not None and person["age"] < 35
    excluded = any(person.get(name) for name in ("immunocompromised", "previous_cancer", "previous_lung_cancer"))
    return case.get("setting") == "incidental" and not under_35 and not excluded


def read_context(case, count):
    today = [(nodule, read_scans(nodule)[-1]) for nodule in case["nodules"]]
    present = [(nodule, scan) for nodule, scan in today if not scan.resolved]
    subsolid = sum(scan.type in ("part_solid", "non_solid") for _, scan in present)
    calcified = sum(nodule.get("benign_feature") == "calcification" and is_benign(nodule, s) for nodule, s in present)
    risk = (case.get("participant") or {}).get("fleischner_risk") or "high"
    return Context(risk, count > 1, subsolid > 1 or count > len(present) - calcified)


def column(scan):
    if scan.type == "solid" and scan.volume:
        return SMALL if scan.volume < 100 else MIDDLE if scan.volume <= 250 else LARGE
    if not scan.long:  # A calcified or fatty nodule may have no size at all.
        return SMALL
    size = round_half_up(mean_of_axes(scan), "1")
    return SMALL if size < 6 else MIDDLE if size <= 8 or scan.type != "solid" else LARGE


def solid_part(scan):
    """In whole mm, and zero unless the scan is part-solid."""
    if scan.type != "part_solid":
        return 0
    return round_half_up(scan.solid_diameter or sphere_diameter(scan.solid_volume), "1")


def cell(scan, context):
    size = COLUMN_NAMES[column(scan)]
    if scan.type == "solid":
        return f"solid_{'multiple' if context.solid_multiple else 'single'}_{context.risk}_{size}"
    return f"{scan.type}_{'multiple' if context.subsolid_multiple else 'single'}_{size}"


def counted_scans(scans):
    """The scan that the months run from, and those after it."""
    return scans[next(index for index, scan in enumerate(scans) if column(scan) >= column(scans[-1])) :]


def measures_larger(old, new):
    if old.volume and new.volume:
        return new.volume > old.volume
    return bool(old.long and new.long) and mean_of_axes(new) > mean_of_axes(old)


def mean_is_up_2_mm(scans):
    latest = scans[-1]
    return any(old.short and latest.short and mean_of_axes(latest) - mean_of_axes(old) >= 2 for old in scans[:-1])


def rows_4_to_10(nodule, scans, context):
    *earlier, latest = scans
    counted = counted_scans(scans)
    change = overall_change(scans, "ukls")
    if solid_part(latest) >= 6 and ct_done(counted, 3):
        return 4, "refer"
    if change.growth or mean_is_up_2_mm(scans):
        return 5, "discuss" if column(latest) == SMALL else "refer"
    if doubts(scans, "ukls") or any(is_mass(old) or (ct_done(counted, 3) and solid_part(old) >= 6) for old in earlier):
        return 6, "discuss"
    if column(latest) == LARGE and not ct_done(counted, 24):
        return 7, "discuss"

    cells = [cell(scan, context) for scan in counted if not is_benign(nodule, scan)]
    schedule = {months for name in cells for months in SCHEDULES[name]}
    added = {18} if any(name in OPTIONAL_AT_18 for name in cells) and measures_larger(counted[0], latest) else set()
    if left := cts_left(counted, schedule | added):
        return 8 if left == cts_left(counted, schedule) else "8_measures_larger", "ct", left
    if change.slow or (nodule["new"] and not schedule and not ct_done(scans, 12)):
        return 9, "discuss"
    return 10, "none"


def fleischner(case, nodule, scans, count):
    if not applies(case):
        return Result("fleischner", "not_applicable", "not_applicable")
    if match := shared_rows(nodule, scans, "ukls"):  # Rows 1 and 2, an atypical finding, and row 3's mass.
        return Result("fleischner", *match)
    latest = scans[-1]
    part_solid_from_6 = latest.type == "part_solid" and column(latest) == MIDDLE
    if solid_part(latest) > 8 or (part_solid_from_6 and (nodule.get("spiculated") or nodule.get("suspicious"))):
        return Result("fleischner", 3, "refer")

    context = read_context(case, count)
    result = Result("fleischner", *rows_4_to_10(nodule, scans, context))
    if part_solid_from_6 and nodule.get("spiculated") is None and result.action != "refer":
        return Result("fleischner", "3_needs_input", "needs_input", at_least=result.action)
    if len(scans) == 1 and result.row in (7, 8, 10):
        result = result._replace(row=cell(latest, context))
    if result.months:
        return result._replace(months_from=counted_scans(scans)[0].date, by_months=WINDOW_ENDS.get(result.months[0]))
    return result
