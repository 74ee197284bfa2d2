"""What one scan's measurements mean: spheres, masses and benign features."""

import math
from collections.abc import Sequence
from decimal import Decimal

from app.clinical.case import Nodule, Scan
from app.clinical.sources import Caution, Rule

MASS_MM, MASS_MM3 = 30, 14_137
LYMPH_NODE_MM, LYMPH_NODE_MM3 = 10, 500
MAY_BE_ML_BELOW = 15

RULES = (
    Rule(
        f"A mass has a long axis above {MASS_MM} mm or, with no long axis, a volume above {MASS_MM3:,} mm³.",
        "our_reading",
    ),
    Rule("A nodule with fat or a benign pattern of calcification is benign."),
    Rule(
        "A benign feature counts only on a solid scan that is not a mass. A lymph node must also not be spiculated, "
        f"and be under {LYMPH_NODE_MM} mm (with no long axis, at most {LYMPH_NODE_MM3} mm³).",
        "our_reading",
    ),
    Rule("A lymph node is smooth by definition, so it counts when spiculation is unanswered.", "our_reading"),
)

BENIGN_NOT_COUNTED = Caution(
    "benign_feature_not_counted",
    "The benign feature does not count, so the ordinary rules apply. It needs a solid nodule that is not a mass; "
    "a lymph node must also be under 10 mm and not spiculated.",
)
LYMPH_NODE_TAKEN_AS_SMOOTH = Caution(
    "lymph_node_taken_as_smooth",
    "Spiculation is unanswered. A lymph node counts as benign only if it is smooth.",
)
MAY_BE_ML = Caution(
    "volume_may_be_ml",
    "Check the unit of a volume under 15 mm³: 2.5 ml would be 2,500 mm³. A diameter beside it would confirm it.",
    top=True,
)


def exact(number: float) -> Decimal:
    """The decimal as it was typed, so that 6.2 to 8.2 mm is exactly 2 mm."""
    return Decimal(repr(number))


def sphere_volume(diameter_mm: float) -> float:
    return math.pi / 6 * diameter_mm**3


def sphere_diameter(volume_mm3: float) -> float:
    return math.cbrt(volume_mm3 * 6 / math.pi)


def mean_axis(scan: Scan) -> float:
    assert scan.long_axis_mm is not None
    return (scan.long_axis_mm + (scan.short_axis_mm or scan.long_axis_mm)) / 2


def is_mass(long_axis_mm: float | None, volume_mm3: float | None) -> bool:
    if long_axis_mm is not None:
        return long_axis_mm > MASS_MM
    return volume_mm3 is not None and volume_mm3 > MASS_MM3


def is_marked_benign(nodule: Nodule, scan: Scan) -> bool:
    if nodule.benign_feature is None or scan.resolved or scan.type != "solid":
        return False
    if nodule.benign_feature != "lymph_node":
        return not is_mass(scan.long_axis_mm, scan.volume_mm3)
    if nodule.spiculated:
        return False
    if scan.long_axis_mm is not None:
        return scan.long_axis_mm < LYMPH_NODE_MM
    return scan.volume_mm3 is not None and scan.volume_mm3 <= LYMPH_NODE_MM3


def may_be_ml(scans: Sequence[Scan]) -> bool:
    """Whether any volume is very small, with no diameter to confirm it."""
    for scan in scans:
        if scan.long_axis_mm is None and scan.volume_mm3 and scan.volume_mm3 < MAY_BE_ML_BELOW:
            return True
        if scan.solid_diameter_mm is None and scan.solid_volume_mm3 and scan.solid_volume_mm3 < MAY_BE_ML_BELOW:
            return True
    return False
