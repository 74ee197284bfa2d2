"""Examples of BTS's rows, bands and remarks."""

from app.examples.cases import ground_glass, hers, one, part_solid, smooth, solid
from app.examples.guidelines.shared import AT_3_MONTHS, DISCUSS, REFER, shared_by
from app.examples.situation import months_under, remarked_under, under, with_reason_under

bts, bts_months, ROUTINE = with_reason_under("bts"), months_under("bts"), "Return to routine screening."
TOO_SMALL, TREAT = "It is below the size that BTS follows, but", "resection or non-surgical treatment"
EXAMPLES = shared_by("bts", ROUTINE) | {
    "mass": [
        bts("31 mm", one(solid(mm=31, day=0)), f"{REFER} At this size it is a mass, for the urgent cancer pathway.")
    ],
    "herder_treat": [
        bts(
            "25 mm, with intense uptake",
            one(solid(mm=25, day=0), pet_uptake="intense"),
            f"{REFER} Herder is 91.2%. Above 70%: {TREAT}.",
        )
    ],
    "herder": [
        bts(
            "10 mm, with moderate uptake",
            one(solid(mm=10, day=0), pet_uptake="moderate"),
            f"{REFER} Herder is 64.8%. From 10% to 70%: consider image-guided biopsy; excision and CT surveillance are "
            "options.",
        )
    ],
    "small_growth": [
        bts(
            "Doubled, to just under 80 mm³",
            one(solid(40, 0), solid(79, 91)),
            f"{DISCUSS} It has grown, but is still below the size that BTS follows.",
        )
    ],
    "solid_part_growth": [
        bts(
            "Ground glass gains a solid part",
            one(ground_glass(6, 0), part_solid(6, 91, core_mm=2)),
            f"{REFER} It has a new or larger solid part, so {TREAT} is favoured.",
        )
    ],
    "ground_glass_growth": [
        bts(
            "Ground glass, 2 mm larger",
            one(ground_glass(6, 0), ground_glass(8, 91)),
            f"{REFER} It has grown: consider {TREAT}, or CT within 6 months.",
        )
    ],
    "growth": [
        bts(
            "Up 40% in three months",
            one(solid(100, 0), solid(140, 91)),
            f"{REFER} It has grown: work it up by imaging, biopsy or resection.",
        )
    ],
    "large_and_new": [
        bts(
            "New, with Brock under 10%",
            one(solid(320, 0, 9), new=True),
            f"{REFER} It is new, with volume 320 mm³ (300 mm³ or more).",
        )
    ],
    "pet_ct": [
        bts(
            "10 mm at baseline",
            one(solid(mm=10, day=0)),
            "Refer for PET-CT. Brock is 11.5%, with long axis 10 mm (8 mm or more). From 10%: PET-CT, then Herder.",
        )
    ],
    "small_after_cancer": [
        bts(
            "Small, after lung cancer",
            one(solid(40, 0), person={"previous_lung_cancer": True}),
            f"{DISCUSS} {TOO_SMALL} there was a previous cancer.",
        )
    ],
    "small_slow_growth": [
        bts(
            "Small, and up 25% in a year", one(solid(40, 0), solid(50, 365)), f"{DISCUSS} {TOO_SMALL} has grown slowly."
        )
    ],
    "small_and_new": [bts("New, and under 30 mm³", one(solid(20, 0), new=True), f"{DISCUSS} {TOO_SMALL} it is new.")],
    "small": [
        bts(
            "Just under 80 mm³",
            one(solid(79, 0)),
            f"{ROUTINE} BTS does not follow a nodule with volume 79 mm³ (under 80 mm³).",
        )
    ],
    "pet_ct_outstanding": [
        bts(
            "A CT was done in place of PET-CT",
            one(solid(300, 0, 10), solid(300, 91, 10)),
            f"{DISCUSS} Brock is 11.5%, and a later scan does not cancel the PET-CT that this indicates.",
        )
    ],
    "subsolid_high_risk": [
        bts(
            "Ground glass of 12 mm, at three months",
            one(ground_glass(12, 0), ground_glass(12, 91)),
            f"{DISCUSS} It persists, and Brock is 15.5%: consider repeat CT, biopsy or treatment.",
        )
    ],
    "ct_remains": [
        bts(
            "Large, with Brock under 10%",
            one(solid(320, 0, 9)),
            f"{AT_3_MONTHS} With volume 320 mm³ (300 mm³ or more) and Brock 8.9%, its BTS schedule is 3 and 12 months.",
        )
    ],
    "slow_growth": [
        bts(
            "Doubled in 600 days",
            one(solid(100, 0), solid(200, 600)),
            f"{DISCUSS} It has grown slowly, with a VDT of 600 days: consider yearly CT or biopsy.",
        )
    ],
    "very_slow_growth": [
        bts(
            "Doubled in 601 days",
            one(solid(100, 0), solid(200, 601)),
            f"{DISCUSS} It has grown slowly, with a VDT of 601 days: consider discharge or more CT.",
        )
    ],
    "slow_growth_by_long_axis": [
        bts(
            "1.8 mm longer in two years",
            one(solid(mm=5, day=0), solid(mm=6.8, day=730)),
            f"{DISCUSS} Its long axis has grown slowly: consider more CT or biopsy.",
        )
    ],
    "complete": [
        bts(
            "Unchanged at a year",
            one(solid(100, 0), solid(100, 365)),
            f"{ROUTINE} Follow-up is complete, and the latest scan does not meet the rule for growth.",
        )
    ],
    "bands:solid": [bts_months("At the foot of the middle band", one(solid(80, 0)), "CT at 3, 12 months.")],
    "bands:solid_no_volume": [bts_months("Just under 5 mm", one(solid(mm=4.9, day=0)), "No CT.")],
    "bands:subsolid": [bts_months("At the foot of the band", one(ground_glass(5, 0)), "CT at 3, 12, 24, 48 months.")],
    "schedule": [bts_months("Middle, then small", one(solid(90, 0), solid(60, 91)), "CT at 12 months.")],
    "new_schedule": [bts_months("New, at 30 mm³", one(solid(30, 0), new=True), "CT at 3, 12 months.")],
    "without_volumetry": [bts_months("5 mm, with no volume", one(solid(mm=5, day=0)), "CT at 12, 24 months.")],
    "growth_limits": [under("bts")("Doubled in exactly 400 days", one(solid(100, 0), solid(200, 400)), REFER)],
    "whole_range": [
        under("bts")(
            "Brock is 8.9% to 17.4%, because spiculation is unanswered",
            one(solid(320, 0, 9), spiculated=None),
            "CT by 5 April 2021 at the latest. Spiculation will show whether it needs PET-CT instead.",
        )
    ],
    "cancer_history_unknown": [
        remarked_under("bts")(
            "Small, with the history incomplete",
            one(solid(40, 0), person={"previous_cancer": None}),
            f"{ROUTINE} If there has been a previous cancer, BTS would discuss it.",
        )
    ],
    "count_keeps_brock_low": [
        remarked_under("bts")(
            "12 mm, and one of twelve",
            hers(smooth(solid(400, 0, 12)), nodule_count=12),
            f"{AT_3_MONTHS} Only the nodule count keeps Brock under 10%, the level for PET-CT.",
        )
    ],
}
