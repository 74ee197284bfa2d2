"""What changed between each pair of a nodule's scans. Whether that is growth is for a guideline to say."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from app.clinical.measures.dates import day_of
from app.clinical.measures.size import exact
from app.clinical.nodule import Scan
from app.clinical.sources import Rule

DENSITY = {"non_solid": 0, "part_solid": 1, "solid": 2}

RULES = (Rule("vdt", "Volume doubling time (VDT) = days × ln 2 / ln(V2 / V1). A nodule that has not grown has none."),)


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

    @property
    def headline(self) -> VolumeChange | None:
        return next((pair.volume for pair in self.to_latest if pair.volume), None)


def compare_scans(scans: Sequence[Scan]) -> Pairs:
    """Scans are in date order."""
    *earlier, latest = scans
    return Pairs(
        [_pair(scan, latest) for scan in earlier],
        [_pair(scan, later) for index, later in enumerate(earlier) for scan in earlier[:index]],
    )


def length_change(before: float | None, after: float | None) -> float | None:
    return None if before is None or after is None else float(exact(after) - exact(before))


def volume_change(before: float | None, after: float | None, days: int) -> VolumeChange | None:
    if before is None or after is None:
        return None
    ratio = exact(after) / exact(before)
    doublings = math.log2(ratio)
    return VolumeChange(float(ratio - 1), days / doublings if doublings > 0 else None)


def _pair(earlier: Scan, later: Scan) -> Pair:
    assert earlier.type and later.type
    days, denser = (day_of(later) - day_of(earlier)).days, DENSITY[later.type] > DENSITY[earlier.type]
    pair = Pair(earlier, later, days, length_change(earlier.long_axis_mm, later.long_axis_mm), denser)
    if earlier.type == later.type == "solid":
        pair.volume = volume_change(earlier.volume_mm3, later.volume_mm3, days)
    elif earlier.type == later.type == "part_solid":
        pair.solid_volume = volume_change(earlier.solid_volume_mm3, later.solid_volume_mm3, days)
        pair.solid_diameter_mm = length_change(earlier.solid_diameter_mm, later.solid_diameter_mm)
    return pair
