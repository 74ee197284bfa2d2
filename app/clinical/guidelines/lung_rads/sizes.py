"""How Lung-RADS measures a nodule, and how much it has risen between two scans."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP

from app.clinical.measures.size import exact, exact_mean_axis, is_marked_benign, is_mass, sphere_diameter
from app.clinical.nodule import Nodule, Scan
from app.clinical.sources import Rule
from app.clinical.wording.figures import listed

EQUIVALENT_MM3 = {4: 34, 6: 113, 8: 268, 10: 524, 15: 1767, 30: 14_137}  # by diameter, as the table prints them
LYMPH_NODE_MM = 10

RULES = (
    Rule("mean", "Size is the mean of the two axes, rounded half up to 0.1 mm."),
    Rule(
        "no_mean",
        "Without both axes, size is the volume to the nearest mm³, and failing that the long axis. The solid part is "
        "its diameter, or else its volume. "
        f"{listed([f'{mm} mm is {volume:,} mm³' for mm, volume in EQUIVALENT_MM3.items()])}.",
        "our_reading",
    ),
    Rule(
        "rise",
        "A rise is taken on the first of these that both scans have: the mean of the axes, the diameter of the "
        "volume’s sphere, or the long axis. Two part-solid scans also need a measure of the solid part in common.",
        "our_reading",
    ),
    Rule("lymph_node", f"A lymph node counts as benign under {LYMPH_NODE_MM} mm by this size, so 11 × 7 mm does."),
)

Tenths = tuple[int | None, ...]  # of a millimetre, by each way of measuring in turn


@dataclass(slots=True)
class Size:
    value: float
    measure: str

    @property
    def is_volume(self) -> bool:
        return self.measure.endswith("volume")

    def reaches(self, mm: int) -> bool:
        return self.value >= (EQUIVALENT_MM3[mm] if self.is_volume else mm)


def whole_size(scan: Scan) -> Size:
    if scan.long_axis_mm and scan.short_axis_mm:
        return Size(_mean(scan) / 10, "mean diameter")
    if scan.volume_mm3:
        return Size(_rounded(scan.volume_mm3), "volume")
    return Size(_rounded(scan.long_axis_mm or 0, places=1) / 10, "long axis")


def solid_size(scan: Scan) -> Size:
    """Of a part-solid nodule's solid part."""
    if scan.solid_diameter_mm:
        return Size(_rounded(scan.solid_diameter_mm, places=1) / 10, "solid part")
    return Size(_rounded(scan.solid_volume_mm3 or 0), "solid part volume")


def is_benign(nodule: Nodule, scan: Scan) -> bool:
    if nodule.benign_feature != "lymph_node":
        return is_marked_benign(nodule, scan)
    is_smooth_and_solid = scan.type == "solid" and not (scan.resolved or nodule.spiculated or is_mass(scan))
    return is_smooth_and_solid and not whole_size(scan).reaches(LYMPH_NODE_MM)


class Diameters:
    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        mean = _mean(scan) if scan.long_axis_mm and scan.short_axis_mm else None
        self.long_axis = _tenths(scan.long_axis_mm)
        self.whole: Tenths = (mean, _sphere(scan.volume_mm3), self.long_axis)
        self.solid_part: Tenths = (_tenths(scan.solid_diameter_mm), _sphere(scan.solid_volume_mm3))


def rise(earlier: Tenths, later: Tenths) -> float | None:
    """In mm, if they share a measure."""
    return next(((now - was) / 10 for was, now in zip(earlier, later, strict=True) if was and now), None)


def are_comparable(earlier: Diameters, later: Diameters) -> bool:
    if earlier.scan.type == later.scan.type == "part_solid" and rise(earlier.solid_part, later.solid_part) is None:
        return False
    return rise(earlier.whole, later.whole) is not None


def _rounded(size: float, places: int = 0) -> int:
    return int(exact(size).scaleb(places).to_integral_value(ROUND_HALF_UP))


def _tenths(mm: float | None) -> int | None:
    return _rounded(mm, places=1) if mm else None


def _mean(scan: Scan) -> int:
    return int(exact_mean_axis(scan).scaleb(1).to_integral_value(ROUND_HALF_UP))


def _sphere(volume_mm3: float | None) -> int | None:
    return math.floor(10 * sphere_diameter(volume_mm3) + 0.5) if volume_mm3 else None
