"""Lung-RADS v2022 for one nodule. The categories sort as text: 0, 1, 2, 3, 4A, 4B, 4X."""

from collections import namedtuple
from fractions import Fraction

from .findings import ct_done, is_mass
from .lung_rads_sizes import (
    has_growth,
    has_risen,
    has_slow_growth,
    is_comparable,
    is_marked_benign,
    non_solid_has_doubled,
    solid_part_reaches,
    solid_part_rise,
    whole_reaches,
    whole_rise,
)
from .results import Result

ACTIONS = {"1": "none", "2": "none", "3": "ct", "4A": "ct", "4B": "refer", "4X": "refer"}
CT_MONTHS = {"3": 6, "4A": 3}
STEP_DOWN = {"4A": "3", "3": "2"}
ATYPICAL = {
    "airway_subsegmental": "2",
    "airway_segmental": "4A",
    "cyst": "4A",
    "cyst_expanding": "3",
    "cyst_growing": "4B",
}

LUNG_RADS_ROWS = {
    *(f"solid_{state}_{category}" for state in ("baseline", "new") for category in ("2", "3", "4A", "4B")),
    *(f"part_solid_baseline_{category}" for category in ("2", "3", "4A", "4B")),
    *(f"part_solid_new_{category}" for category in ("3", "4A", "4B")),
    *("non_solid_2", "non_solid_3", "benign_1", "benign_2"),
    *range(1, 11),
    *(f"step_{step}" for step in range(1, 6)),
    *ATYPICAL,
    *("airway_segmental_persists", "cyst_steps_down", "atypical_discussed", "category_0", "not_applicable"),
}

# Where the scans leave a nodule. `since` is the scan that set the category, and `highest` is over all its scans.
Course = namedtuple("Course", "row category since highest growing")


def applies(case):
    return case.get("setting") != "incidental" and not (case.get("participant") or {}).get("previous_lung_cancer")


def first_scan_cell(nodule, scan, state):
    """The name of the table's line, and the category."""
    if is_marked_benign(nodule, scan):
        return "benign", "2" if nodule["benign_feature"] == "lymph_node" else "1"
    if scan.type == "non_solid":
        return "non_solid", "3" if whole_reaches(scan, 30) else "2"
    line = f"{scan.type}_{state}"
    if line == "solid_baseline":
        tests = {"4B": whole_reaches(scan, 15), "4A": whole_reaches(scan, 8), "3": whole_reaches(scan, 6)}
    elif line == "solid_new":
        tests = {"4B": whole_reaches(scan, 8), "4A": whole_reaches(scan, 6), "3": whole_reaches(scan, 4)}
    elif line == "part_solid_baseline":
        tests = {"4B": solid_part_reaches(scan, 8), "4A": solid_part_reaches(scan, 6), "3": whole_reaches(scan, 6)}
    else:
        tests = {"4B": solid_part_reaches(scan, 4), "4A": whole_reaches(scan, 6), "3": True}
    return line, next((category for category, holds in tests.items() if holds), "2")


def baseline_category(nodule, scan):
    return first_scan_cell(nodule, scan, "baseline")[1]


def rows_3_to_7(nodule, scan, for_whole, for_solid_part):
    """The first of these rows to match and its category, given the earlier scans to compare with."""
    before = for_whole[-1]
    growth = has_growth(whole_rise, for_whole, scan)
    if scan.type == "solid" and (growth or before.type != "solid"):
        return 3, "4B" if whole_reaches(scan, 8) else "4A"
    if scan.type == "part_solid" and (has_growth(solid_part_rise, for_solid_part, scan) or before.type == "non_solid"):
        return 4, "4B" if solid_part_reaches(scan, 4) else "4A"
    if has_slow_growth(solid_part_rise, for_solid_part, scan):
        return 5, "4B"
    if growth:
        baseline = baseline_category(nodule, scan)
        return 6, max("4A", baseline) if scan.type == "part_solid" else baseline
    if scan.type != "non_solid" and has_slow_growth(whole_rise, for_whole, scan):
        return 7, "4B"
    return None


def due_ct_is_done(category, since, scan):
    return category in CT_MONTHS and ct_done([since, scan], CT_MONTHS[category])


def ordinary_course(nodule, scans):
    line, category = first_scan_cell(nodule, scans[0], "new" if nodule["new"] else "baseline")
    row, since, highest, match = f"{line}_{category}", scans[0], category, None
    whole_from = solid_part_from = 0
    for index, scan in enumerate(scans[1:], 1):
        if scan.resolved or baseline_category(nodule, scan) == "1":
            row, category, since, match = 1, "1", scan, None
            continue
        baseline = baseline_category(nodule, scan)
        match = rows_3_to_7(nodule, scan, scans[whole_from:index], scans[solid_part_from:index])
        if category == "4B":
            row = 2
        elif match:
            row, category, since = match[0], max(category, match[1]), scan
        elif all(baseline > baseline_category(nodule, old) for old in scans[:index]):
            row, category, since = 8, max(category, baseline), scan
        elif is_comparable(scans[index - 1], scan) and due_ct_is_done(category, since, scan):
            row, category, since = 9, STEP_DOWN[category], scan
        else:
            row = 10
        if row in (3, 4, 6):
            whole_from = index
        if row in (3, 4):
            solid_part_from = index
        highest = max(highest, category)
    return Course(row, category, since, highest, growing=bool(match))


def atypical_course(nodule, scans):
    row = finding = nodule["atypical"]
    category, since = ATYPICAL[finding], scans[0]
    if scans[-1].resolved:
        row, category = 1, "1"
    elif finding == "airway_segmental" and ct_done(scans, 3):
        row, category = "airway_segmental_persists", "4B"
    elif finding == "cyst_expanding":
        since = scans[-1]
    elif finding == "cyst":
        for scan in scans[1:]:
            if due_ct_is_done(category, since, scan):
                row, category, since = "cyst_steps_down", STEP_DOWN[category], scan
    return Course(row, category, since, max(category, ATYPICAL[finding]), growing=False)


def volume_has_grown(scans):
    """UKLS's rule for growth, on the volume of two solid scans or the solid volume of two part-solid ones."""
    latest = scans[-1]
    for old in scans[:-1]:
        if old.type == latest.type == "solid":
            before, now = old.volume, latest.volume
        else:
            before, now = old.solid_volume, latest.solid_volume
        days = (latest.date - old.date).days
        if before and now and now / before >= Fraction(5, 4) and (now / before) ** 400 > 2**days:
            return True
    return False


def reason_to_discuss(nodule, scans, result):
    """The row that turns the result into `discuss`, if any does."""
    latest = scans[-1]
    if latest.resolved or result.action not in ("none", "ct"):
        return None
    if nodule.get("atypical"):
        risen = any(has_risen(whole_rise, old, latest) for old in scans[:-1])
        return "atypical_discussed" if is_mass(latest) or (risen and nodule["atypical"] != "cyst_expanding") else None
    not_comparable = len(scans) > 1 and not is_comparable(scans[-2], latest)
    if result.category in ("2", "3", "4A") and (not_comparable or non_solid_has_doubled(scans)):
        return "step_4"
    return "step_5" if result.action == "none" and volume_has_grown(scans) else None


def category_0(limitation, latest_ct):
    if limitation == "infection":
        return Result("lung_rads", "category_0", "ct", (1,), "0", months_from=latest_ct, by_months=3)
    return Result("lung_rads", "category_0", "discuss", category="0")


def lung_rads(case, nodule, scans, latest_ct):
    if not applies(case):
        return Result("lung_rads", "not_applicable", "not_applicable")
    latest = scans[-1]
    course = (atypical_course if nodule.get("atypical") else ordinary_course)(nodule, scans)
    row, category = course.row, course.category

    could_be_4x = course.highest >= "3" and category != "1"
    if could_be_4x and (nodule.get("spiculated") or nodule.get("suspicious")):
        row, category = "step_1", "4X"
    if nodule.get("benign_workup") and category in ("4B", "4X"):
        row, category = "step_2", "2"

    action = "discuss" if row == "step_2" and course.growing else ACTIONS[category]
    months = (CT_MONTHS[category],) if action == "ct" else ()
    result = Result("lung_rads", row, action, months, category, months_from=course.since.date)
    if reason := reason_to_discuss(nodule, scans, result):
        result = result._replace(row=reason, action="discuss", months=())

    may_be_infection = case.get("ct_limitation") == "infection" and nodule["new"] and len(scans) == 1
    if may_be_infection and category != "4X" and not is_mass(latest):
        result = category_0("infection", latest_ct)

    # Step 3 comes last, since its `at_least` is all of the above. It takes in a 0, which spiculation would make 4X.
    excused = nodule.get("atypical") or nodule.get("benign_workup") or is_marked_benign(nodule, latest)
    if could_be_4x and nodule.get("spiculated") is None and result.action != "refer" and not excused:
        return result._replace(row="step_3", action="needs_input", months=(), at_least=result.action)
    return result
