"""Examples of every Lung-RADS cell, step and row."""

from app.clinical.planning import accepting
from app.clinical.wording.figures import long_date
from app.examples.cases import TODAY, Values, When, gone, ground_glass, hers, one, part_solid, scan, smooth, solid
from app.examples.guidelines.shared import CALCIFIED, DISCUSS, REFER
from app.examples.situation import ByCode, asking, in_cases, next_step, remarked_under, with_reason_under
from app.reporting.follow_up import sentences
from app.reporting.summary import Summary

row, remark = with_reason_under("lung_rads"), remarked_under("lung_rads")
graded = asking(lambda summary: sentences(f"{summary.category_text}.", next_step(summary.recommendation)))

ANNUAL = "Continue annual screening."
ONE, TWO = f"Lung-RADS 1. {ANNUAL}", f"Lung-RADS 2. {ANNUAL}"
THREE, FOUR_A = "Lung-RADS 3. CT due 5 July 2021.", "Lung-RADS 4A. CT due 5 April 2021."
FOUR_B, FOUR_X = f"Lung-RADS 4B. {REFER}", f"Lung-RADS 4X. {REFER}"
FOUR_A_AT_A_YEAR = "Lung-RADS 4A. CT due 5 April 2022."
AFTER_INFECTION = "CT due 5 February 2021 to 5 April 2021."
TO_CLEAR = f"{AFTER_INFECTION} Lung-RADS 0 is scanned at 1 to 3 months, for infection to clear."
BY_VOLUME = "By volume it has grown, which Lung-RADS does not count."


def across(mm: float, day: When = 0) -> Values:
    """A round solid nodule."""
    return solid(day=day, mm=mm, short_axis_mm=mm)


def _next_round(summary: Summary) -> str:
    plan = accepting(summary.assessment.recommendation, summary.assessment.background, TODAY, screening_months=24)
    return long_date(plan.due) if plan and plan.due else ""


CELLS: ByCode = {
    "bands:solid": [
        graded("Solid, 5.9 mm", one(across(5.9)), TWO),
        graded("Solid, 6 mm", one(across(6)), THREE),
        graded("Solid, 8 mm", one(across(8)), FOUR_A),
        graded("Solid, 15 mm", one(across(15)), FOUR_B),
    ],
    "bands:new_solid": [
        graded("New and solid, 3.9 mm", one(across(3.9), new=True), TWO),
        graded("New and solid, 4 mm", one(across(4), new=True), THREE),
        graded("New and solid, 6 mm", one(across(6), new=True), FOUR_A),
        graded("New and solid, 8 mm", one(across(8), new=True), FOUR_B),
    ],
    "bands:part_solid": [
        graded("Part-solid, 5.9 mm", one(part_solid(5.9, 0, core_mm=2)), TWO),
        graded("Part-solid, 6 mm", one(part_solid(6, 0, core_mm=2)), THREE),
    ],
    "bands:solid_part": [
        graded("A solid part of 6 mm", one(part_solid(12, 0, core_mm=6)), FOUR_A),
        graded("A solid part of 8 mm", one(part_solid(12, 0, core_mm=8)), FOUR_B),
    ],
    "bands:new_part_solid": [
        graded("New and part-solid, 5.9 mm", one(part_solid(5.9, 0, core_mm=2), new=True), THREE),
        graded("New and part-solid, 6 mm", one(part_solid(6, 0, core_mm=2), new=True), FOUR_A),
    ],
    "bands:new_solid_part": [graded("New, with 4 mm solid", one(part_solid(7, 0, core_mm=4), new=True), FOUR_B)],
    "bands:non_solid": [
        graded("Ground glass of 29.9 mm", one(ground_glass(29.9, 0)), TWO),
        graded("Ground glass of 30 mm", one(ground_glass(30, 0)), THREE),
    ],
    "benign_category": [graded("Large, but calcified", one(across(20), **CALCIFIED), ONE)],
    "part_solid": [graded("Wide, with 5.9 mm solid", one(part_solid(25, 0, core_mm=5.9)), THREE)],
    "mean": [graded("6 × 5.9 mm rounds to 6", one(solid(None, 0, 6, short_axis_mm=5.9)), THREE)],
    "no_mean": [graded("112.5 mm³ rounds to 113", one(solid(112.5, 0)), THREE)],
    "lymph_node": [
        graded("A lymph node of 11 × 7 mm", one(solid(None, 0, 11, short_axis_mm=7), benign_feature="lymph_node"), TWO)
    ],
}

LATER_SCANS: ByCode = {
    "rise": [graded("Volumes alone: spheres of 5.0 and 6.6 mm", one(solid(65, 0), solid(150, 365)), FOUR_A_AT_A_YEAR)],
    "growth": [
        graded("Mean 6.8 to 8.4 mm", one(across(6.8), across(8.4, 182)), FOUR_B),
        graded(
            "Mean 6.8 to 8.3 mm is not growth, but is a larger size",
            one(across(6.8), across(8.3, 182)),
            "Lung-RADS 4A. CT due 6 October 2021.",
        ),
    ],
    "later_benign": [graded("A 4B that has gone", one(across(16), gone(91)), ONE)],
    "stays_4b": [graded("A 4B that has shrunk", one(across(16), across(7, 91)), FOUR_B)],
    "solid_grew": [
        graded("From 5 to 7.9 mm", one(across(5), across(7.9, 365)), FOUR_A_AT_A_YEAR),
        graded("From 5 to 8 mm", one(across(5), across(8, 365)), FOUR_B),
        graded("Ground glass has become solid", one(ground_glass(5, 0), across(5, 365)), FOUR_A_AT_A_YEAR),
    ],
    "solid_part_grew": [
        graded(
            "A new solid part of 3.9 mm", one(ground_glass(9, 0), part_solid(9, 365, core_mm=3.9)), FOUR_A_AT_A_YEAR
        ),
        graded("A solid part from 2 to 4 mm", one(part_solid(9, 0, core_mm=2), part_solid(9, 365, core_mm=4)), FOUR_B),
    ],
    "solid_part_crept": [
        graded(
            "A solid part up 0.9 mm a year",
            one(part_solid(9, 0, core_mm=2), part_solid(9, 365, core_mm=2.9), part_solid(9, 730, core_mm=3.8)),
            FOUR_B,
        )
    ],
    "whole_grew": [
        graded(
            "Part-solid, and only the whole is larger",
            one(part_solid(9, 0, core_mm=2), part_solid(11, 365, core_mm=2)),
            FOUR_A_AT_A_YEAR,
        ),
        graded("Ground glass from 9 to 11 mm", one(ground_glass(9, 0), ground_glass(11, 365)), TWO),
    ],
    "crept": [graded("Solid, and up 0.9 mm a year", one(across(4), across(4.9, 365), across(5.8, 730)), FOUR_B)],
    "crossed": [graded("From 5.5 to 6 mm", one(across(5.5), across(6, 365)), "Lung-RADS 3. CT due 5 July 2022.")],
    "stable": [
        graded("A 4A, unchanged at 3 months", one(across(9), across(9, 91)), "Lung-RADS 3. CT due 6 October 2021."),
        graded("A 3, unchanged at 6 months", one(across(7), across(7, 182)), TWO),
    ],
    "unchanged": [graded("A 3, scanned early", one(across(7), across(7, 91)), THREE)],
    "months": [
        graded(
            "Grown at a year, and unchanged 3 months later",
            one(across(5), across(7, 365), across(7, 455)),
            "Lung-RADS 3. CT due 5 October 2022.",
        )
    ],
}

FINDINGS: ByCode = {
    "airway": [
        graded("Subsegmental", one(scan(None, 0), atypical="airway_subsegmental"), TWO),
        graded("Segmental", one(scan(None, 0), atypical="airway_segmental"), FOUR_A),
        graded("Segmental, and still there", one(scan(None, 0), scan(None, 91), atypical="airway_segmental"), FOUR_B),
    ],
    "cyst": [
        graded("An atypical cyst", one(scan(None, 0), atypical="cyst"), FOUR_A),
        graded(
            "The cyst at 3 months",
            one(scan(None, 0), scan(None, 91), atypical="cyst"),
            "Lung-RADS 3. CT due 6 October 2021.",
        ),
        graded("Expanding", one(scan(None, 0), atypical="cyst_expanding"), THREE),
        graded("Growing", one(scan(None, 0), atypical="cyst_growing"), FOUR_B),
    ],
    "4x": [
        graded("6 mm, and spiculated", one(across(6), spiculated=True), FOUR_X),
        graded("5.9 mm, and spiculated", one(across(5.9), spiculated=True), TWO),
    ],
    "workup": [graded("A 4B with a benign biopsy", one(across(16), benign_workup=True), TWO)],
    "infection": [
        graded(
            "New at 9 mm, with infection",
            hers(smooth(across(9), new=True), ct_limitation="infection"),
            f"Lung-RADS 0. {AFTER_INFECTION}",
        )
    ],
    "modifier": [
        graded(
            "A clear scan, with another finding", hers(nodule_count=0, other_finding=True), f"Lung-RADS 1S. {ANNUAL}"
        )
    ],
    "applies": [
        row(
            "After lung cancer",
            one(across(7), person={"previous_lung_cancer": True}),
            "Does not apply. It is not for someone who has had lung cancer.",
        )
    ],
    "annual": [asking(_next_round)("A 2, where rounds are two years apart", one(across(5)), "5 January 2022")],
}

ROWS: ByCode = {
    "resolved": [row("Gone at three months", one(across(9), gone(91)), f"{ANNUAL} It has resolved.")],
    "4b_or_4x": [
        row("16 mm", one(across(16)), f"{REFER} Lung-RADS 4B calls for diagnostic CT, PET-CT or tissue sampling.")
    ],
    "spiculation": [
        graded(
            "7 mm, with spiculation unanswered",
            one(across(7), spiculated=None),
            "Lung-RADS 3, or 4X if spiculated. CT by 5 July 2021 at the latest. Spiculation will show whether it needs "
            "referral instead.",
        )
    ],
    "grown_since_workup": [
        row(
            "A benign biopsy, and then 3 mm larger",
            one(across(16), across(19, 365), benign_workup=True),
            f"{DISCUSS} Work-up showed it to be benign, but it has grown on the latest scan.",
        )
    ],
    "atypical_in_doubt": [
        row(
            "A cyst, 2 mm larger",
            one(scan(None, 0, long_axis_mm=12), scan(None, 91, long_axis_mm=14), atypical="cyst"),
            f"{DISCUSS} This atypical finding has become larger.",
        )
    ],
    "not_comparable": [
        row(
            "A volume, then only a diameter",
            one(solid(150, 0), across(6.6, 182)),
            f"{DISCUSS} The latest scan shares no measurement with the one before, so growth cannot be judged.",
        )
    ],
    "doubled": [
        row(
            "Ground glass from 8 to 16 mm",
            one(ground_glass(8, 0), ground_glass(16, 365)),
            f"{DISCUSS} A non-solid nodule that doubles in size is Lung-RADS’s own example of a 4X.",
        )
    ],
    "category_0": [
        row(
            "New, with infection",
            hers(smooth(across(7), new=True), ct_limitation="infection"),
            f"{TO_CLEAR} Without infection it would be 4A.",
        )
    ],
    "3_or_4a": [
        row("7 mm", one(across(7)), "CT due 5 July 2021. Lung-RADS 3 is scanned at 6 months."),
        row(
            "8 mm",
            one(across(8)),
            "CT due 5 April 2021. Lung-RADS 4A is scanned at 3 months. PET-CT is an option, as 8 mm or more is solid.",
        ),
    ],
    "grown_by_volume": [
        row(
            "From 60 to 90 mm³ in three months",
            one(solid(60, 0), solid(90, 91)),
            f"{DISCUSS} {BY_VOLUME} Volume up 50.0% in 91 days from 5 January 2021; VDT 156 days.",
        )
    ],
    "1_or_2": [row("5 mm", one(across(5)), f"{ANNUAL} Lung-RADS 2 needs nothing before the next annual screen.")],
    "limited_by_infection": [row("A 3, with infection", hers(smooth(across(7)), ct_limitation="infection"), TO_CLEAR)],
    "limited": [
        row(
            "A 3, with an earlier CT awaited",
            hers(smooth(across(7)), ct_limitation="prior_awaited"),
            f"{DISCUSS} Fetch the earlier CT.",
        )
    ],
    "taken_as_new": [
        remark(
            "First seen on the second CT",
            hers(smooth(across(7)), ct_dates=["2020-01-05"]),
            "CT due 5 April 2021. It is taken as new, because it is not on the CT of 5 January 2020.",
        )
    ],
    "not_on_latest_ct": [
        remark(
            "Left off a later CT",
            hers(smooth(across(7)), ct_dates=["2021-04-06"]),
            "CT due 5 July 2021. It was not measured on the latest CT, of 6 April 2021.",
        )
    ],
    "may_be_ml": [
        remark(
            "A tiny volume alone",
            one(solid(2.5, 0)),
            f"{ANNUAL} No diameter confirms the unit: 2.5 ml would be 2,500 mm³.",
        )
    ],
    "volume_growth": [
        remark(
            "From 320 to 410 mm³ in three months",
            one(solid(320, 0), solid(410, 91)),
            f"CT due 6 October 2021. {BY_VOLUME} Volume up 28.1% in 91 days from 5 January 2021; VDT 255 days.",
        )
    ],
}

EXAMPLES = in_cases(CELLS | LATER_SCANS | FINDINGS | ROWS, guideline="lung_rads")
