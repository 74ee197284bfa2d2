"""What one scan's measurements mean: spheres, masses and benign features."""

import math
from decimal import Decimal

from app.clinical.nodule import Nodule, Scan
from app.clinical.sources import Rule

MASS_MM, MASS_MM3 = 30, 14_137
LYMPH_NODE_MM, LYMPH_NODE_MM3 = 10, 500
# A size this small, with no other to confirm it, may have been meant in ml or cm.
MAY_BE_ML_BELOW, MAY_BE_CM_UP_TO = 15, 3

RULES = (
    Rule(
        "mass",
        f"A mass has a long axis above {MASS_MM} mm or, with no long axis, a volume above {MASS_MM3:,} mm³.",
        "our_reading",
    ),
    Rule(
        "benign_feature",
        "A nodule is marked benign when it has fat, benign calcification or the look of a lymph node, on a scan that "
        "is solid and not a mass.",
        "our_reading",
    ),
    Rule(
        "lymph_node",
        f"A lymph node counts only under {LYMPH_NODE_MM} mm (with no long axis, up to {LYMPH_NODE_MM3} mm³), and not "
        "if it is spiculated. Choosing it says that the nodule is smooth, so spiculation need not be answered.",
        "our_reading",
    ),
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


def exact_mean_axis(scan: Scan) -> Decimal:
    assert scan.long_axis_mm is not None
    return (exact(scan.long_axis_mm) + exact(scan.short_axis_mm or scan.long_axis_mm)) / 2


def is_mass(scan: Scan) -> bool:
    if scan.long_axis_mm is not None:
        return scan.long_axis_mm > MASS_MM
    return scan.volume_mm3 is not None and scan.volume_mm3 > MASS_MM3


def is_marked_benign(nodule: Nodule, scan: Scan) -> bool:
    if nodule.benign_feature is None or scan.resolved or scan.type != "solid":
        return False
    if nodule.benign_feature != "lymph_node":
        return not is_mass(scan)
    if nodule.spiculated:
        return False
    if scan.long_axis_mm is not None:
        return scan.long_axis_mm < LYMPH_NODE_MM
    return scan.volume_mm3 is not None and scan.volume_mm3 <= LYMPH_NODE_MM3


def unconfirmed_small_volume(scan: Scan) -> float | None:
    """A volume, of the whole or the solid part, that is very small and has no diameter beside it."""
    for volume, diameter in ((scan.volume_mm3, scan.long_axis_mm), (scan.solid_volume_mm3, scan.solid_diameter_mm)):
        if volume and volume < MAY_BE_ML_BELOW and diameter is None:
            return volume
    return None
