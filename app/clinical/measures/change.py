"""What changed between each pair of a nodule's scans. Whether that is growth is for a guideline to say."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from app.clinical.measures.dates import day_of
from app.clinical.measures.size import exact
from app.clinical.nodule import Scan
from app.clinical.sources import Rule

DENSITY = {"non_solid": 0, "part_solid": 1, "solid": 2}

RULES = (Rule("vdt", "Volume doubling time (VDT) = days × ln 2 / ln(V2 / V1). A nodule that has not grown has none."),)


class Sizes:
    """A scan's measurements, as the decimals that were typed."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.volume, self.long_axis, self.solid_volume, self.solid_diameter = [
            exact_if_known(size)
            for size in (scan.volume_mm3, scan.long_axis_mm, scan.solid_volume_mm3, scan.solid_diameter_mm)
        ]


@dataclass(slots=True)
class VolumeChange:
    fraction: float
    vdt_days: float | None


@dataclass(slots=True)
class Pair:
    """A change is None where the two scans do not share that measure."""

    earlier: Scan
    later: Scan
    days: int
    long_axis_mm: float | None
    denser: bool
    volume: VolumeChange | None = None
    solid_volume: VolumeChange | None = None
    solid_diameter_mm: float | None = None

    @property
    def whole_volume(self) -> VolumeChange | None:
        """Whatever the type."""
        return volume_change(Sizes(self.earlier).volume, Sizes(self.later).volume, self.days)

    @property
    def whole_comparable(self) -> bool:
        return self.volume is not None or self.long_axis_mm is not None

    @property
    def comparable(self) -> bool:
        if self.earlier.type == self.later.type == "part_solid":
            return self.whole_comparable and (self.solid_volume is not None or self.solid_diameter_mm is not None)
        return self.whole_comparable


@dataclass(slots=True)
class Pairs:
    to_latest: Sequence[Pair] = ()  # every earlier scan against the latest, the earliest first
    among_earlier: Sequence[Pair] = ()
    judged: dict[object, Any] = field(default_factory=dict)  # by rule, since several guidelines and a model share one

    @property
    def headline(self) -> VolumeChange | None:
        return next((pair.volume for pair in self.to_latest if pair.volume), None)


def compare_scans(scans: Sequence[Scan]) -> Pairs:
    """Scans are in date order."""
    *earlier, latest = map(Sizes, scans)
    return Pairs(
        [_pair(scan, latest) for scan in earlier],
        [_pair(scan, later) for index, later in enumerate(earlier) for scan in earlier[:index]],
    )


def exact_if_known(size: float | None) -> Decimal | None:
    return None if size is None else exact(size)


def length_change(before: Decimal | None, after: Decimal | None) -> float | None:
    return None if before is None or after is None else float(after - before)


def volume_change(before: Decimal | None, after: Decimal | None, days: int) -> VolumeChange | None:
    if before is None or after is None:
        return None
    ratio = after / before
    doublings = math.log2(ratio)
    return VolumeChange(float(ratio - 1), days / doublings if doublings > 0 else None)


def _pair(before: Sizes, after: Sizes) -> Pair:
    earlier, later = before.scan, after.scan
    assert earlier.type and later.type
    days, denser = (day_of(later) - day_of(earlier)).days, DENSITY[later.type] > DENSITY[earlier.type]
    pair = Pair(earlier, later, days, length_change(before.long_axis, after.long_axis), denser)
    if earlier.type == later.type == "solid":
        pair.volume = volume_change(before.volume, after.volume, days)
    elif earlier.type == later.type == "part_solid":
        pair.solid_volume = volume_change(before.solid_volume, after.solid_volume, days)
        pair.solid_diameter_mm = length_change(before.solid_diameter, after.solid_diameter)
    return pair
