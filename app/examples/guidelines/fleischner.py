"""Examples of every Fleischner cell and row."""

from app.examples.cases import Values, ground_glass, hers, one, part_solid, smooth, solid
from app.examples.guidelines.shared import DISCUSS, NONE, REFER, shared_by
from app.examples.situation import ByCode, asking, in_cases, remarked_under, under, with_reason_under
from app.reporting.follow_up import sentences
from app.reporting.summary import Summary

row, step = with_reason_under("fleischner"), under("fleischner")


def _cts(summary: Summary) -> str:
    own = summary.pathways["fleischner"]
    return sentences(own.terms or f"{own.headline}.", own.remarks)


cell = asking(_cts)
AT_6, AT_18 = "CT due 5 July 2021 to 5 January 2022.", "CT due 5 July 2022 to 5 January 2023."
WORK_UP = "Refer for PET-CT, biopsy or resection."
YEARLY, LATER_OPTIONAL = "CT at 3 to 6, 12, 24, 36, 48 and 60 months.", "CT at 24 and 48 months is optional."
SECOND_OPTIONAL, TWELVE_OPTIONAL = "CT at 18 to 24 months is optional.", f"{NONE} CT at 12 months is optional."


def at_risk(risk: str, *scans: Values, count: int | None = None) -> Values:
    return hers(smooth(*scans), person={"fleischner_risk": risk}, **{"nodule_count": count} if count else {})


def one_of_two(scan: Values) -> Values:
    return hers(smooth(scan), nodule_count=2)


CELLS: ByCode = {
    "small_solid": [
        cell("Single, at low risk", at_risk("low", solid(99, 0)), NONE),
        cell("Single, at high risk", at_risk("high", solid(99, 0)), TWELVE_OPTIONAL),
        cell("Multiple, at low risk", at_risk("low", solid(99, 0), count=2), NONE),
        cell("Multiple, at high risk", at_risk("high", solid(99, 0), count=2), TWELVE_OPTIONAL),
    ],
    "middle_solid": [
        cell("Single, at low risk", at_risk("low", solid(100, 0)), f"CT at 6 to 12 months. {SECOND_OPTIONAL}"),
        cell("Single, at high risk", at_risk("high", solid(100, 0)), "CT at 6 to 12 and 18 to 24 months."),
        cell(
            "Multiple, at low risk", at_risk("low", solid(250, 0), count=2), f"CT at 3 to 6 months. {SECOND_OPTIONAL}"
        ),
        cell("Multiple, at high risk", at_risk("high", solid(250, 0), count=2), "CT at 3 to 6 and 18 to 24 months."),
    ],
    "small_subsolid": [
        cell("Ground glass", one(ground_glass(5, 0)), NONE),
        cell("Part-solid", one(part_solid(5, 0, core_mm=2)), NONE),
        cell("Suspicious ground glass", one(ground_glass(5, 0), suspicious=True), f"{NONE} {LATER_OPTIONAL}"),
        cell(
            "Suspicious and part-solid", one(part_solid(5, 0, core_mm=2), suspicious=True), f"{NONE} {LATER_OPTIONAL}"
        ),
        cell("Multiple ground glass", one_of_two(ground_glass(5, 0)), f"CT at 3 to 6 months. {LATER_OPTIONAL}"),
        cell("Multiple part-solid", one_of_two(part_solid(5, 0, core_mm=2)), f"CT at 3 to 6 months. {LATER_OPTIONAL}"),
    ],
    "non_solid": [
        cell("Single", one(ground_glass(6, 0)), "CT at 6 to 12, 30 to 36 and 54 to 60 months."),
        cell("Multiple", one_of_two(ground_glass(6, 0)), "CT at 3 to 6, 30 to 36 and 54 to 60 months."),
    ],
    "part_solid": [
        cell("Single, 7 mm", one(part_solid(7, 0, core_mm=3)), YEARLY),
        cell("Multiple", one_of_two(part_solid(7, 0, core_mm=3)), YEARLY),
    ],
    "bands:solid": [cell("Just over 250 mm³", one(solid(251, 0)), DISCUSS)],
    "bands:solid_no_volume": [cell("8.5 mm rounds to 9", one(solid(mm=8.5, day=0)), DISCUSS)],
    "bands:subsolid": [cell("5.4 mm rounds to 5", one(ground_glass(5.4, 0)), NONE)],
    "size": [
        cell("5.6 mm, at low risk", at_risk("low", solid(mm=5.6, day=0)), f"CT at 6 to 12 months. {SECOND_OPTIONAL}")
    ],
    "volume": [cell("6 mm, but 95 mm³", at_risk("low", solid(95, 0, 6)), NONE)],
    "multiple": [
        cell(
            "Ground glass beside a tiny solid nodule is single",
            hers(smooth(ground_glass(6, 0)), smooth(solid(20, 0, 3.5))),
            "CT at 6 to 12, 30 to 36 and 54 to 60 months.",
        )
    ],
    "risk": [
        cell(
            "With the risk unanswered",
            one(solid(150, 0)),
            "CT at 6 to 12 and 18 to 24 months. That at 18 to 24 months is optional if the risk is low.",
        )
    ],
    "months": [
        remarked_under("fleischner")(
            "From 95 to 105 mm³ in a year",
            one(solid(95, 0), solid(105, 365)),
            "CT due 5 July 2022 to 5 January 2023.",
        )
    ],
    "second_ct": [
        cell(
            "From 200 to 210 mm³, at low risk", at_risk("low", solid(200, 0), solid(210, 182)), "CT at 18 to 24 months."
        )
    ],
    "optional_ct": [
        cell(
            "Small, with the risk unanswered",
            one(solid(60, 0)),
            f"{NONE} CT at 12 months is optional if the risk is high.",
        )
    ],
    "applies": [
        row(
            "Aged 34",
            one(solid(150, 0), person={"age": 34, "smoking_years": 10}),
            "Does not apply. It is not for anyone under 35.",
        )
    ],
}

ROWS: ByCode = {
    "mass": [row("31 mm", one(solid(mm=31, day=0)), f"{WORK_UP} At this size it is a mass, not a nodule.")],
    "large_solid_part": [
        row("15 mm, with 9 mm solid", one(part_solid(15, 0, core_mm=9)), f"{WORK_UP} Its solid part is over 8 mm.")
    ],
    "worrying_part_solid": [
        row(
            "7 mm, and spiculated",
            one(part_solid(7, 0, core_mm=3), spiculated=True),
            f"{WORK_UP} It is part-solid and spiculated.",
        )
    ],
    "solid_part_persists": [
        row(
            "6 mm solid, at three months",
            one(part_solid(12, 0, core_mm=6), part_solid(12, 91, core_mm=6)),
            f"{REFER} A solid part of 6 mm or more that persists is highly suspicious.",
        )
    ],
    "small_growth": [step("Doubled, to 90 mm³", one(solid(45, 0), solid(90, 91)), DISCUSS)],
    "growth": [
        step("Up 40% in three months", one(solid(100, 0), solid(140, 91)), REFER),
        row(
            "From 8 × 4 to 9 × 7 mm",
            one(solid(None, 0, 8, short_axis_mm=4), solid(None, 365, 9, short_axis_mm=7)),
            f"{REFER} It is growing: the mean of its axes is up 2.0 mm, and 2 mm counts.",
        ),
    ],
    "was_more_worrying": [
        row(
            "A solid part of 7 mm, and then 4",
            one(part_solid(12, 0, core_mm=7), part_solid(12, 91, core_mm=4)),
            f"{DISCUSS} It, or its solid part, was larger on an earlier scan: review the scans together.",
        )
    ],
    "large_solid": [
        row(
            "Solid, 9 mm",
            one(solid(mm=9, day=0)),
            f"{DISCUSS} It is solid, single, and counts as 9 mm (over 8 mm). Consider CT at 3 months, PET-CT or tissue "
            "sampling.",
        )
    ],
    "ct_remains": [
        row(
            "Solid, 7 mm, at high risk",
            at_risk("high", solid(mm=7, day=0)),
            f"{AT_6} It is solid, single, and counts as 7 mm (6 to 8 mm). CT at 6 to 12 and 18 to 24 months.",
        )
    ],
    "slow_growth": [
        row(
            "Small, and up 30% in a year",
            one(solid(50, 0), solid(65, 365)),
            f"{DISCUSS} It has grown slowly, and no CT is scheduled.",
        )
    ],
    "new": [
        row("Small, but new", one(solid(50, 0), new=True), f"{DISCUSS} It is new, and Fleischner would not follow it.")
    ],
    "no_ct": [row("Unchanged at 18 months", one(solid(150, 0), solid(150, 546)), f"{NONE} Follow-up is complete.")],
}

EXAMPLES = in_cases(
    shared_by("fleischner", NONE, (AT_6, AT_6, AT_18)) | CELLS | ROWS,
    guideline="fleischner",
    setting="incidental",
    person={"immunocompromised": False},
)
