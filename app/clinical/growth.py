"""Measures pairs of scans and judges their growth. A pathway supplies only its doubling-time threshold."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from app.clinical.case import Scan
from app.clinical.schedule import day_of
from app.clinical.size import exact
from app.clinical.sources import Rule

GROWTH_FRACTION = 0.25
GROWTH_VDT_DAYS = 400
SLOW_VDT_DAYS = 600
GROWTH_MM = 2
SLOW_GROWTH_MM = 1.5
DENSITY = {"non_solid": 0, "part_solid": 1, "solid": 2}

RULES = (
    Rule("Volume doubling time (VDT) = days × ln 2 / ln(V2 / V1). A nodule that has not grown has none."),
    Rule("A solid nodule has grown when its volume is up 25% and its VDT is under 400 days."),
    Rule("Exactly 25% counts as growth.", "our_reading"),
    Rule(
        "The latest scan is compared with every earlier one, since a long quiet spell can hide recent growth.",
        "our_reading",
    ),
    Rule("Unless both scans are solid with a volume, growth is a long axis up 2 mm or more.", "our_reading"),
    Rule(
        "A part-solid nodule has also grown when its solid part is up 25% with a VDT under 400 days or, without both "
        "solid volumes, 2 mm or more in diameter.",
        "our_reading",
    ),
    Rule("Becoming more solid (non-solid to part-solid or solid, part-solid to solid) is growth.", "our_reading"),
    Rule(
        "Slow growth falls short of growth, with the volume or solid volume up 25% or more, or the long axis up more "
        "than 1.5 mm (2 mm or more where volumes decide).",
        "our_reading",
    ),
    Rule(
        "Two scans are not comparable if they share neither solid volumetry nor a long axis, or are both part-solid "
        "and share no measure of the solid part.",
        "our_reading",
    ),
)

IsFast = Callable[[float], bool]
Measure = Literal["volume", "long_axis", "solid_volume", "solid_diameter", "density"]


@dataclass(slots=True)
class VolumeChange:
    fraction: float
    vdt_days: float | None


@dataclass(slots=True)
class Pair:
    """What changed between two scans. A change is None where the two scans do not share that measure."""

    earlier: Scan
    later: Scan
    days: int
    volume: VolumeChange | None = None
    long_axis_mm: float | None = None
    solid_volume: VolumeChange | None = None
    solid_diameter_mm: float | None = None
    denser: bool = False

    @property
    def whole_comparable(self) -> bool:
        return self.volume is not None or self.long_axis_mm is not None

    @property
    def comparable(self) -> bool:
        if self.earlier.type == self.later.type == "part_solid":
            return self.whole_comparable and (self.solid_volume is not None or self.solid_diameter_mm is not None)
        return self.whole_comparable


@dataclass(slots=True)
class Change:
    """The pair and the measure behind a finding."""

    pair: Pair
    measure: Measure


@dataclass(slots=True)
class Verdict:
    growth: Change | None = None
    slow: Change | None = None
    fast_but_small: Change | None = None  # a short VDT with less than 25% growth
    earlier_growth: Change | None = None


@dataclass(slots=True)
class Growth:
    to_latest: list[Pair]  # every earlier scan against the latest, earliest first
    among_earlier: list[Pair]
    verdicts: dict[IsFast, Verdict] = field(default_factory=dict)

    @property
    def headline(self) -> Pair | None:
        for pair in self.to_latest:
            if pair.volume:
                return pair
        return None

    def judge(self, is_fast: IsFast) -> Verdict:
        if not self.to_latest:
            return NO_CHANGE
        if is_fast not in self.verdicts:
            self.verdicts[is_fast] = self._judge(is_fast)
        return self.verdicts[is_fast]

    def _judge(self, is_fast: IsFast) -> Verdict:
        verdict = Verdict()
        for pair in self.to_latest:
            if measure := _growth(pair, is_fast):
                # A solid part that has appeared or grown calls for firmer advice than size alone.
                if verdict.growth is None or (verdict.growth.measure == "long_axis" != measure):
                    verdict.growth = Change(pair, measure)
            elif measure := _slow_growth(pair):
                verdict.slow = verdict.slow or Change(pair, measure)
            elif measure := _fast_volume(pair, is_fast):
                verdict.fast_but_small = verdict.fast_but_small or Change(pair, measure)
        for pair in self.among_earlier:
            if measure := _growth(pair, is_fast):
                verdict.earlier_growth = Change(pair, measure)
                break
        return verdict


NO_CHANGE, NO_PAIRS = Verdict(), Growth([], [])


def under_400_days(vdt_days: float) -> bool:
    return vdt_days < GROWTH_VDT_DAYS


def measure_growth(scans: Sequence[Scan]) -> Growth:
    """Scans are in date order. A nodule that has resolved has nothing left to compare."""
    if len(scans) == 1 or scans[-1].resolved:
        return NO_PAIRS
    *earlier, latest = scans
    return Growth(
        [_pair(scan, latest) for scan in earlier],
        [_pair(scan, later) for index, later in enumerate(earlier) for scan in earlier[:index]],
    )


def _growth(pair: Pair, is_fast: IsFast) -> Measure | None:
    if pair.denser:
        return "density"
    if pair.solid_volume:
        if _up_a_quarter(pair.solid_volume) and _doubles_fast(pair.solid_volume, is_fast):
            return "solid_volume"
    elif (pair.solid_diameter_mm or 0) >= GROWTH_MM:
        return "solid_diameter"
    if pair.volume:
        return "volume" if _up_a_quarter(pair.volume) and _doubles_fast(pair.volume, is_fast) else None
    return "long_axis" if (pair.long_axis_mm or 0) >= GROWTH_MM else None


def _slow_growth(pair: Pair) -> Measure | None:
    if _up_a_quarter(pair.volume):
        return "volume"
    if _up_a_quarter(pair.solid_volume):
        return "solid_volume"
    longer_mm = pair.long_axis_mm or 0
    return "long_axis" if (longer_mm >= GROWTH_MM if pair.volume else longer_mm > SLOW_GROWTH_MM) else None


def _fast_volume(pair: Pair, is_fast: IsFast) -> Measure | None:
    if _doubles_fast(pair.volume, is_fast):
        return "volume"
    return "solid_volume" if _doubles_fast(pair.solid_volume, is_fast) else None


def _up_a_quarter(change: VolumeChange | None) -> bool:
    return change is not None and change.fraction >= GROWTH_FRACTION


def _doubles_fast(change: VolumeChange | None, is_fast: IsFast) -> bool:
    return change is not None and change.vdt_days is not None and is_fast(change.vdt_days)


def _pair(earlier: Scan, later: Scan) -> Pair:
    assert earlier.type and later.type
    pair = Pair(earlier, later, (day_of(later) - day_of(earlier)).days)
    pair.long_axis_mm = _length_change(earlier.long_axis_mm, later.long_axis_mm)
    pair.denser = DENSITY[later.type] > DENSITY[earlier.type]
    if earlier.type == later.type == "solid":
        pair.volume = _volume_change(earlier.volume_mm3, later.volume_mm3, pair.days)
    elif earlier.type == later.type == "part_solid":
        pair.solid_volume = _volume_change(earlier.solid_volume_mm3, later.solid_volume_mm3, pair.days)
        pair.solid_diameter_mm = _length_change(earlier.solid_diameter_mm, later.solid_diameter_mm)
    return pair


def _length_change(before: float | None, after: float | None) -> float | None:
    return None if before is None or after is None else float(exact(after) - exact(before))


def _volume_change(before: float | None, after: float | None, days: int) -> VolumeChange | None:
    if before is None or after is None:
        return None
    ratio = exact(after) / exact(before)
    doublings = math.log2(ratio)
    return VolumeChange(float(ratio - 1), days / doublings if doublings > 0 else None)
