"""Examples of growth and of the definitions."""

from app.examples.cases import ground_glass, hers, one, part_solid, smooth, solid
from app.examples.situation import category, growth, recommended, under

SINCE = "days from 5 January 2021"
REFER, DISCUSS = "UKLS: Refer to the MDT.", "UKLS: Discuss with the MDT."

GROWTH = {
    "vdt": [
        growth(
            "Up 5% in three months",
            one(solid(120, 0), solid(126, 91)),
            f"Volume up 5.0% in 91 {SINCE}; VDT 1,293 days. UKLS: CT due 5 January 2022.",
        )
    ],
    "growth_by_volume": [
        growth(
            "Doubled in 399 days",
            one(solid(100, 0), solid(200, 399)),
            f"Volume up 100.0% in 399 {SINCE}; VDT 399 days. {REFER}",
        )
    ],
    "growth_exactly": [
        growth(
            "Up exactly a quarter",
            one(solid(80.4, 0), solid(100.5, 91)),
            f"Volume up 25.0% in 91 {SINCE}; VDT 283 days. {REFER}",
        )
    ],
    "every_pair": [
        growth(
            "Quiet for two years, then up 30%",
            one(solid(100, 0), solid(100, 730), solid(130, 821)),
            f"Volume up 30.0% in 821 {SINCE}; VDT 2,169 days. Volume up 30.0% in 91 days from 5 January 2023; "
            f"VDT 240 days. {REFER}",
        )
    ],
    "growth_by_long_axis": [
        growth(
            "Exactly 2 mm longer",
            one(solid(mm=6.2, day=0), solid(mm=8.2, day=365)),
            f"Long axis up 2.0 mm in 365 {SINCE}. {REFER}",
        )
    ],
    "growth_of_solid_part": [
        growth(
            "Only the solid part is larger",
            one(part_solid(9, 0, core=40), part_solid(9, 91, core=50)),
            f"Long axis unchanged in 91 {SINCE}. Solid part volume up 25.0% in 91 {SINCE}; VDT 283 days. {REFER}",
        )
    ],
    "growth_by_density": [
        growth(
            "Ground glass gains a solid part",
            one(ground_glass(6, 0), part_solid(6, 365, core_mm=1)),
            f"Long axis unchanged in 365 {SINCE}. Changed from non-solid to part-solid in 365 {SINCE}. {REFER}",
        )
    ],
    "slow_growth": [
        growth(
            "1.6 mm longer in a year",
            one(solid(mm=6, day=0), solid(mm=7.6, day=365)),
            f"Long axis up 1.6 mm in 365 {SINCE}. {DISCUSS}",
        )
    ],
    "comparable": [
        growth(
            "A volume, then only a diameter",
            one(solid(100, 0), solid(mm=6, day=91)),
            f"The scans share no measurement. {DISCUSS}",
        )
    ],
}

DEFINITIONS = {
    "mass": [
        under("ukls")("Ground glass of 30 mm", one(ground_glass(30, 0)), "CT due 5 April 2021."),
        under("ukls")("Ground glass of 30.1 mm", one(ground_glass(30.1, 0)), "Refer to the MDT."),
    ],
    "benign_feature": [
        category("A calcified mass", one(solid(mm=35, day=0), benign_feature="calcification"), "Category 4.")
    ],
    "lymph_node": [
        category(
            "A 6 mm lymph node", one(solid(mm=6, day=0), benign_feature="lymph_node", spiculated=None), "Category 1."
        ),
        category("A 10 mm lymph node", one(solid(mm=10, day=0), benign_feature="lymph_node"), "Category 4."),
    ],
    "new": [
        recommended(
            "Large, and first seen on the second CT",
            hers(smooth(solid(320, 0, 9)), ct_dates=["2020-01-05"]),
            "Refer to the MDT (BTS).",
        )
    ],
    "ct_done": [
        under("ukls")("Scanned 28 days early", one(solid(100, 0), solid(100, "2021-03-08")), "CT due 5 January 2022."),
        under("ukls")("Scanned 29 days early", one(solid(100, 0), solid(100, "2021-03-07")), "CT due 5 April 2021."),
    ],
}

SECTIONS = {"growth": GROWTH, "definitions": DEFINITIONS}
