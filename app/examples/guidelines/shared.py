"""Examples of the rows and remarks that guidelines share."""

from app.examples.cases import Values, gone, ground_glass, hers, one, scan, smooth, solid
from app.examples.situation import ByCode, remarked_under, with_reason_under

REFER, DISCUSS, NONE = "Refer to the MDT.", "Discuss with the MDT.", "No further action."
AT_3_MONTHS, AT_12_MONTHS = "CT due 5 April 2021.", "CT due 5 January 2022."
CALCIFIED: Values = {"benign_feature": "calcification"}


def shared_by(key: str, nothing: str, cts: tuple[str, ...] = (AT_3_MONTHS, AT_12_MONTHS, AT_12_MONTHS)) -> ByCode:
    """How this guideline words no action, and a middling nodule's CT as of day 0, day 91 and day 200."""
    at_first, at_91_days, at_200_days = cts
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
                f"{at_first} It is taken as new, because it is not on the CT of 5 January 2020.",
            )
        ],
        "slow_growth_so_far": [
            remark(
                "Up 30% in 200 days",
                one(solid(100, 0), solid(130, 200)),
                f"{at_200_days} It has grown, but too little or too slowly to count as growth.",
            )
        ],
        "fast_but_small": [
            remark(
                "Up 22% in three months",
                one(solid(100, 0), solid(122, 91)),
                f"{at_91_days} A VDT of 317 days is short, but under 25% more volume is not growth.",
            )
        ],
        "earlier_growth": [
            remark(
                "Up 40%, then back",
                one(solid(100, 0), solid(140, 91), solid(105, 200)),
                f"{at_200_days} An earlier scan met the rule for growth, but the latest does not. Volume up 40.0% in "
                "91 days from 5 January 2021; VDT 187 days.",
            )
        ],
        "subsolid_volume": [
            remark(
                "Ground glass, doubled in volume but only 1.4 mm longer",
                one(ground_glass(7, 0, volume_mm3=100), ground_glass(8.4, 91, volume_mm3=200)),
                f"{at_91_days} Its whole volume is up 100.0% from 5 January 2021, but a subsolid nodule is judged by "
                "diameter.",
            )
        ],
        "not_on_latest_ct": [
            remark(
                "Left off a later CT",
                hers(smooth(solid(120, 0)), ct_dates=["2021-04-06"]),
                f"{at_first} It was not measured on the latest CT, of 6 April 2021.",
            )
        ],
        "may_be_ml": [
            remark(
                "A tiny volume alone",
                one(solid(2.5, 0), person={"fleischner_risk": "low"}),
                f"{nothing} No diameter confirms the unit: 2.5 ml would be 2,500 mm³.",
            )
        ],
    }
