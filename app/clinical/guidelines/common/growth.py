"""Judges whether a nodule has grown. Guidelines differ only on a doubling time that is exactly on the limit."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from app.clinical.measures.change import Pair, Pairs, VolumeChange
from app.clinical.measures.facts import Facts
from app.clinical.sources import Rule

GROWTH_FRACTION = 0.25
GROWTH_VDT_DAYS = 400
GROWTH_MM = 2
SLOW_GROWTH_MM = 1.5

RULES = (
    Rule(
        "growth_by_volume",
        f"A solid nodule has grown when its volume is up {GROWTH_FRACTION:.0%} and its VDT is under "
        f"{GROWTH_VDT_DAYS} days.",
    ),
    Rule("growth_exactly", f"Exactly {GROWTH_FRACTION:.0%} counts as growth.", "our_reading"),
    Rule(
        "every_pair",
        "The latest scan is compared with every earlier one, since a long quiet spell can hide recent growth.",
        "our_reading",
    ),
    Rule(
        "growth_by_long_axis",
        f"Unless both scans are solid with a volume, growth is a long axis up {GROWTH_MM} mm or more.",
        "our_reading",
    ),
    Rule(
        "growth_of_solid_part",
        f"A part-solid nodule has also grown when its solid part is up {GROWTH_FRACTION:.0%} with a VDT under "
        f"{GROWTH_VDT_DAYS} days or, without both solid volumes, {GROWTH_MM} mm or more in diameter.",
        "our_reading",
    ),
    Rule(
        "growth_by_density",
        "Becoming more solid (non-solid to part-solid or solid, part-solid to solid) is growth.",
        "our_reading",
    ),
    Rule(
        "slow_growth",
        f"Slow growth falls short of growth, with the volume or solid volume up {GROWTH_FRACTION:.0%} or more, or the "
        f"long axis up more than {SLOW_GROWTH_MM} mm ({GROWTH_MM} mm or more where volumes decide).",
        "our_reading",
    ),
    Rule(
        "comparable",
        "Two scans are not comparable if they share neither solid volumetry nor a long axis, or are both part-solid "
        "and share no measure of the solid part.",
        "our_reading",
    ),
)

Measure = Literal["volume", "long_axis", "solid_volume", "solid_diameter", "density"]
VOLUMES: tuple[Measure, ...] = ("volume", "solid_volume")
Within = Callable[[float, float], bool]  # compares a doubling time with the limit


@dataclass(slots=True)
class Change:
    """The pair and the measure behind a finding."""

    pair: Pair
    measure: Measure

    @property
    def volume(self) -> VolumeChange | None:
        return {"volume": self.pair.volume, "solid_volume": self.pair.solid_volume}.get(self.measure)

    @property
    def mm(self) -> float | None:
        return {"long_axis": self.pair.long_axis_mm, "solid_diameter": self.pair.solid_diameter_mm}.get(self.measure)

    @property
    def vdt_days(self) -> float | None:
        return self.volume.vdt_days if self.volume else None


@dataclass(slots=True)
class Verdict:
    growth: Change | None = None
    slow: Change | None = None
    fast_but_small: Change | None = None  # a short VDT, with too little change to be growth
    earlier_growth: Change | None = None


@dataclass(slots=True)
class Examined:
    """The findings that the shared rows read. A guideline adds its own."""

    facts: Facts
    verdict: Verdict


def judge(pairs: Pairs, within: Within = operator.lt) -> Verdict:
    if within not in pairs.judged:
        pairs.judged[within] = _judge(pairs, within) if pairs.to_latest else Verdict()
    verdict: Verdict = pairs.judged[within]
    return verdict


def growth_by_volume(pairs: Pairs) -> Change | None:
    """Of a solid nodule or a solid part, whatever else has changed."""
    changes = (Change(pair, measure) for pair in pairs.to_latest for measure in VOLUMES)
    return next((one for one in changes if _up_enough(one.volume) and _doubles_fast(one.volume, operator.lt)), None)


def _judge(pairs: Pairs, within: Within) -> Verdict:
    grown, slow, fast_but_small = [], [], []
    for pair in pairs.to_latest:
        if measure := _growth(pair, within):
            grown.append(Change(pair, measure))
        elif measure := _slow_growth(pair):
            slow.append(Change(pair, measure))
        elif measure := _fast_volume(pair, within):
            fast_but_small.append(Change(pair, measure))
    earlier = (Change(pair, measure) for pair in pairs.among_earlier if (measure := _growth(pair, within)))
    return Verdict(
        # A solid part that has appeared or grown calls for firmer advice than size alone.
        growth=min(grown, key=lambda change: change.measure == "long_axis", default=None),
        slow=min(slow, key=lambda change: change.vdt_days or math.inf, default=None),
        fast_but_small=next(iter(fast_but_small), None),
        earlier_growth=next(earlier, None),
    )


def _growth(pair: Pair, within: Within) -> Measure | None:
    if pair.denser:
        return "density"
    if pair.solid_volume:
        if _up_enough(pair.solid_volume) and _doubles_fast(pair.solid_volume, within):
            return "solid_volume"
    elif pair.solid_diameter_mm and pair.solid_diameter_mm >= GROWTH_MM:
        return "solid_diameter"
    if pair.volume:
        return "volume" if _up_enough(pair.volume) and _doubles_fast(pair.volume, within) else None
    return "long_axis" if pair.long_axis_mm and pair.long_axis_mm >= GROWTH_MM else None


def _slow_growth(pair: Pair) -> Measure | None:
    if _up_enough(pair.volume):
        return "volume"
    if _up_enough(pair.solid_volume):
        return "solid_volume"
    if pair.long_axis_mm is None:
        return None
    longer = pair.long_axis_mm >= GROWTH_MM if pair.volume else pair.long_axis_mm > SLOW_GROWTH_MM
    return "long_axis" if longer else None


def _fast_volume(pair: Pair, within: Within) -> Measure | None:
    if _doubles_fast(pair.volume, within):
        return "volume"
    return "solid_volume" if _doubles_fast(pair.solid_volume, within) else None


def _up_enough(change: VolumeChange | None) -> bool:
    return change is not None and change.fraction >= GROWTH_FRACTION


def _doubles_fast(change: VolumeChange | None, within: Within) -> bool:
    return change is not None and change.vdt_days is not None and within(change.vdt_days, GROWTH_VDT_DAYS)
