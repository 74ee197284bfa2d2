"""Examples of UKLS's rows, bands and remarks."""

from app.examples.cases import ground_glass, one, part_solid, solid
from app.examples.guidelines.shared import AT_3_MONTHS, AT_12_MONTHS, CALCIFIED, DISCUSS, NONE, REFER, shared_by
from app.examples.situation import category, months_under, recommended, remarked_under, with_reason_under

ukls = with_reason_under("ukls")
EXAMPLES = shared_by("ukls", NONE) | {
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
