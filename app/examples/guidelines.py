"""Examples of each guideline's rows, bands and remarks."""

from app.examples.cases import Values, gone, ground_glass, hers, one, part_solid, scan, smooth, solid
from app.examples.situation import ByCode, category, months_under, recommended, remarked_under, under, with_reason_under

REFER, DISCUSS, NONE = "Refer to the MDT.", "Discuss with the MDT.", "No further action."
AT_3_MONTHS, AT_12_MONTHS = "CT due 5 April 2021.", "CT due 5 January 2022."
CALCIFIED: Values = {"benign_feature": "calcification"}


def shared_by(key: str, nothing: str) -> ByCode:
    """The rows and remarks that both guidelines have. `nothing` is how this one words no action."""
    row, remark = with_reason_under(key), remarked_under(key)
    return {
        "resolved": [row("Gone at three months", one(solid(900, 0), gone(91)), f"{NONE} It has resolved.")],
        "atypical_mass": [
            row(
                "A 31 mm cyst",
                one(scan(None, 0, long_axis_mm=31), atypical="cyst"),
                f"{REFER} An atypical finding (cyst) of this size is a mass.",
            )
        ],
        "atypical": [
            row(
                "A nodule in a segmental airway",
                one(scan(None, 0), atypical="airway_segmental"),
                f"{DISCUSS} An atypical finding (segmental airway nodule) is outside the guideline.",
            )
        ],
        "benign_but_doubted": [
            row(
                "Calcified, and up by half in two years",
                one(solid(100, 0), solid(150, 730), **CALCIFIED),
                f"{DISCUSS} It is marked benign, but its volume is up 50.0%.",
            )
        ],
        "benign": [
            row(
                "Calcified, and up 30% in two years",
                one(solid(100, 0), solid(130, 730), **CALCIFIED),
                f"{NONE} It has a benign feature (calcification). Its change is within measurement error.",
            )
        ],
        "not_comparable": [
            row(
                "A volume, then only a diameter",
                one(solid(100, 0), solid(mm=6, day=91)),
                f"{DISCUSS} The latest scan cannot be compared with the first. It needs the volume, or the long axis, "
                "on both scans.",
            )
        ],
        "growth_diluted": [
            row(
                "Up 30% at three months, then flat",
                one(solid(100, 0), solid(130, 91), solid(132, 243)),
                f"{DISCUSS} It met the rule for growth on an earlier scan, and a later scan does not cancel that "
                "referral: review the scans together. Volume up 30.0% in 91 days from 5 January 2021; VDT 240 days.",
            )
        ],
        "sizes_disagree": [
            row(
                "The diameter typed as the volume",
                one(solid(12, 0, 12)),
                f"{DISCUSS} A volume of 12 mm³ is too small for a long axis of 12 mm: check the segmentation and both "
                "units.",
            )
        ],
        "taken_as_new": [
            remark(
                "First seen on the second CT",
                hers(smooth(solid(120, 0)), ct_dates=["2020-01-05"]),
                f"{AT_3_MONTHS} It is taken as new, because it is not on the CT of 5 January 2020.",
            )
        ],
        "slow_growth_so_far": [
            remark(
                "Up 30% in 200 days",
                one(solid(100, 0), solid(130, 200)),
                f"{AT_12_MONTHS} It has grown, but too little or too slowly to count as growth.",
            )
        ],
        "fast_but_small": [
            remark(
                "Up 22% in three months",
                one(solid(100, 0), solid(122, 91)),
                f"{AT_12_MONTHS} A VDT of 317 days is short, but under 25% more volume is not growth.",
            )
        ],
        "earlier_growth": [
            remark(
                "Up 40%, then back",
                one(solid(100, 0), solid(140, 91), solid(105, 200)),
                f"{AT_12_MONTHS} An earlier scan met the rule for growth, but the latest does not. Volume up 40.0% in "
                "91 days from 5 January 2021; VDT 187 days.",
            )
        ],
        "subsolid_volume": [
            remark(
                "Ground glass, doubled in volume but only 1.4 mm longer",
                one(ground_glass(7, 0, volume_mm3=100), ground_glass(8.4, 91, volume_mm3=200)),
                f"{AT_12_MONTHS} Its whole volume is up 100.0% from 5 January 2021, but a subsolid nodule is judged by "
                "diameter.",
            )
        ],
        "not_on_latest_ct": [
            remark(
                "Left off a later CT",
                hers(smooth(solid(120, 0)), ct_dates=["2021-04-06"]),
                f"{AT_3_MONTHS} It was not measured on the latest CT, of 6 April 2021.",
            )
        ],
        "may_be_ml": [
            remark(
                "A tiny volume alone",
                one(solid(2.5, 0)),
                f"{nothing} No diameter confirms the unit: 2.5 ml would be 2,500 mm³.",
            )
        ],
    }


ukls = with_reason_under("ukls")
UKLS = shared_by("ukls", NONE) | {
    "mass": [
        ukls("Ground glass of 31 mm", one(ground_glass(31, 0)), f"{REFER} At this size it is a mass, not a nodule.")
    ],
    "category_4": [ukls("Just over 500 mm³", one(solid(501, 0)), f"{REFER} A category 4 nodule is referred at once.")],
    "earlier_category_4": [
        ukls(
            "Category 4, then smaller",
            one(solid(600, 0), solid(400, 91)),
            f"{REFER} It was category 4 on an earlier scan, and that referral stands.",
        )
    ],
    "growing_category_1": [
        ukls(
            "Ground glass that has become a tiny solid nodule",
            one(ground_glass(4, 0), solid(12, 365)),
            f"{DISCUSS} It has grown, though it is only category 1.",
        )
    ],
    "category_1": [ukls("A tiny nodule", one(solid(10, 0, 3)), f"{NONE} A category 1 nodule needs no follow-up.")],
    "growth": [ukls("Up 40% in three months", one(solid(100, 0), solid(140, 91)), f"{REFER} It has grown.")],
    "ct_remains": [
        ukls("Category 2 at baseline", one(solid(30, 0)), f"{AT_12_MONTHS} Category 2 is scanned at 12 months."),
        ukls("Category 3 at baseline", one(solid(120, 0)), f"{AT_3_MONTHS} Category 3 is scanned at 3 and 12 months."),
    ],
    "slow_growth": [
        ukls(
            "Up 40% in a year",
            one(solid(100, 0), solid(140, 365)),
            f"{DISCUSS} It has grown slowly, and UKLS follow-up stops at 12 months.",
        )
    ],
    "subsolid_persists": [
        ukls(
            "Ground glass, unchanged at a year",
            one(ground_glass(5, 0), ground_glass(5, 365)),
            f"{DISCUSS} A subsolid nodule persists, and UKLS follow-up stops at 12 months.",
        )
    ],
    "complete": [
        ukls(
            "Unchanged at a year",
            one(solid(100, 0), solid(100, 365)),
            f"{NONE} Follow-up is complete, and the latest scan does not meet the rule for growth.",
        )
    ],
    "bands:solid": [category("At the top of a band", one(solid(500, 0)), "Category 3.")],
    "bands:solid_no_volume": [category("At the foot of a band", one(solid(mm=10, day=0)), "Category 4.")],
    "bands:pleural": [category("Its volume is not used", one(solid(200, 0, 10), pleural=True), "Category 4.")],
    "bands:subsolid": [category("At the foot of a band", one(ground_glass(5, 0)), "Category 3.")],
    "bands:solid_part": [category("A large solid part", one(part_solid(18, 0, core=501)), "Category 4.")],
    "bands:solid_part_no_volume": [category("A wide solid part", one(part_solid(18, 0, core_mm=10)), "Category 4.")],
    "benign_category": [category("Large, but calcified", one(solid(900, 0), **CALCIFIED), "Category 1.")],
    "gaps": [category("Between 49 and 50 mm³", one(solid(49.5, 0)), "Category 2.")],
    "part_solid": [category("Wide, with a tiny solid part", one(part_solid(9, 0, core_mm=2)), "Category 3.")],
    "beyond_table": [category("Ground glass of 20 mm", one(ground_glass(20, 0)), "Category 3.")],
    "schedule": [months_under("ukls")("Category 3, then 2", one(solid(60, 0), solid(40, 30)), "CT at 3, 12 months.")],
    "hands_over_subsolid": [
        recommended(
            "Ground glass, unchanged at a year",
            one(ground_glass(6, 0), ground_glass(6, 365)),
            "CT due 5 January 2023 (BTS).",
        )
    ],
    "hands_over_category_4": [
        recommended(
            "Stable by volume at two years",
            one(solid(600, 0, 11), solid(600, 730, 11)),
            "Return to routine screening (BTS).",
        ),
        recommended(
            "Stable by diameter at two years",
            one(solid(mm=11, day=0), solid(mm=11, day=730)),
            "Refer to the MDT (UKLS).",
        ),
    ],
    "long_axis_category_4": [
        remarked_under("ukls")(
            "Long and thin",
            one(solid(200, 0, 10)),
            f"{AT_3_MONTHS} Its long axis alone would be UKLS category 4, but volume decides.",
        )
    ],
    "spiculation_would_settle": [
        remarked_under("ukls")(
            "Stable at two years",
            one(solid(600, 0), solid(600, 730), spiculated=None),
            f"{REFER} It has long been stable: if it is not spiculated, the UKLS referral no longer applies.",
        )
    ],
}

bts, bts_months, ROUTINE = with_reason_under("bts"), months_under("bts"), "Return to routine screening."
TOO_SMALL, TREAT = "It is below the size that BTS follows, but", "resection or non-surgical treatment"
BTS = shared_by("bts", ROUTINE) | {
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

SECTIONS = {"ukls": UKLS, "bts": BTS}
