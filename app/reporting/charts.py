"""Geometry for the pictures. Templates only place what is worked out here."""

import math
from dataclasses import dataclass, replace

from app.clinical.guidelines.common.growth import GROWTH_MM, GROWTH_VDT_DAYS
from app.clinical.guidelines.contract import Placement
from app.clinical.measures.bands import Scale
from app.clinical.measures.dates import day_of
from app.clinical.measures.facts import Facts
from app.clinical.wording.figures import measured, short_date
from app.clinical.wording.names import unit_of

SCALE_WIDTH, RISK_SCALE_ENDS = 212, 0.5
BAR_WIDTH, BAR_REACH = 160, math.log(10)  # a bar runs from ×0.1 to ×10
LEFT, RIGHT, TOP, BOTTOM = 56, 500, 26, 190
DATE_LABEL_WIDTH = 78


@dataclass(slots=True)
class CategoryScale:
    bands: list[tuple[str, int, int, str]]  # category, x, width, the limit at its right edge
    category: str
    marker: int | None
    unit: str


@dataclass(slots=True)
class GrowthChart:
    title: str
    points: list[tuple[float, float, str]]  # x, y, the date where there is room for it
    line: str
    threshold: str
    threshold_name: str
    ticks: list[tuple[float, str]]


def category_scale(placement: Placement) -> CategoryScale | None:
    """Bands are drawn equally wide, and the marker is to scale within its own."""
    scale = placement.scale
    if scale is None:
        return None
    width, limits = SCALE_WIDTH // len(scale.bands), _limits(scale)
    index = scale.bands.index(scale.band_of(placement.size))
    start = limits[index - 1] if index else 0
    along = (placement.size - start) / ((limits[index] or 4 * start) - start)
    marker = round(index * width + 6 + min(along, 1) * (width - 14))
    return replace(empty_scale(scale), category=placement.category, marker=marker)


def empty_scale(scale: Scale[str]) -> CategoryScale:
    width, limits = SCALE_WIDTH // len(scale.bands), _limits(scale)
    bands = [(band.grade, i * width, width, f"{limits[i] or ''}") for i, band in enumerate(scale.bands)]
    return CategoryScale(bands, "", None, unit_of(scale))


def risk_x(probability: float) -> int:
    return round(SCALE_WIDTH * min(probability / RISK_SCALE_ENDS, 1))


def _limits(scale: Scale[str]) -> list[float]:
    return [band.below or band.up_to or 0 for band in scale.bands]


def factor_bar(low: float, high: float) -> tuple[int, int, str]:
    """x, width and kind. A known answer runs from ×1; an unknown one covers its range."""
    one, other = (_bar_x(1), _bar_x(high)) if low == high else (_bar_x(low), _bar_x(high))
    return min(one, other), max(abs(other - one), 1), "open" if low != high else "up" if high > 1 else "down"


def growth_chart(facts: Facts) -> GrowthChart | None:
    """Volume against the 400-day doubling curve or, where volumes do not decide, long axis against 2 mm more."""
    by_volume = facts.pairs.headline is not None
    sizes = [(scan, scan.volume_mm3 if by_volume else scan.long_axis_mm) for scan in facts.scans]
    series = [(scan, size) for scan, size in sizes if size and (scan.type == "solid" or not by_volume)]
    if len(series) < 2 or facts.nodule.atypical:
        return None
    start, first = day_of(series[0][0]), series[0][1]
    span = (day_of(series[-1][0]) - start).days
    largest = max(size for _, size in series)
    if by_volume:
        # After years the curve is far above the nodule, so it is drawn only until it leaves the chart.
        reach = min(span, GROWTH_VDT_DAYS * math.log2(2 * largest / first))
        threshold = [(reach * i / 8, first * 2 ** (reach * i / 8 / GROWTH_VDT_DAYS)) for i in range(9)]
    else:
        threshold = [(0, first + GROWTH_MM), (span, first + GROWTH_MM)]
    step = round_step(max(largest, threshold[-1][1]) / 4)
    steps = math.ceil(max(largest, threshold[-1][1]) / step)

    def place(days: float, size: float) -> tuple[float, float]:
        x, y = LEFT + 12 + (RIGHT - LEFT - 24) * days / span, BOTTOM - (BOTTOM - TOP) * size / step / steps
        return round(x, 1), round(y, 1)

    points, labelled = [], -math.inf
    for scan, size in series:
        x, y = place((day_of(scan) - start).days, size)
        has_room = scan is series[-1][0] or labelled + DATE_LABEL_WIDTH <= x <= RIGHT - 12 - DATE_LABEL_WIDTH
        labelled = x if has_room else labelled
        points.append((x, y, short_date(day_of(scan)) if has_room else ""))
    return GrowthChart(
        "Volume, mm³" if by_volume else "Long axis, mm",
        points,
        " ".join(f"{x},{y}" for x, y, _ in points),
        " ".join("{},{}".format(*place(*point)) for point in threshold),
        f"Doubling in {GROWTH_VDT_DAYS} days" if by_volume else f"{GROWTH_MM} mm larger",
        [(place(0, step * i)[1], measured(step * i, "")) for i in range(steps + 1)],
    )


def _bar_x(odds_ratio: float) -> int:
    return round(BAR_WIDTH / 2 * (1 + max(-1, min(1, math.log(odds_ratio) / BAR_REACH))))


def round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= at_least)


def spark(facts: Facts) -> list[tuple[float, float]]:
    """A nodule's sizes as points in a box of 52 by 32. Doubling always rises by half the height."""
    by_volume = facts.pairs.headline is not None
    sizes = [(scan, scan.volume_mm3 if by_volume else (scan.long_axis_mm or 0) ** 3) for scan in facts.scans]
    series = [(scan, size) for scan, size in sizes if size]
    if len(series) < 2:
        return []
    start, first = day_of(series[0][0]), series[0][1]
    span = max((day_of(series[-1][0]) - start).days, 365)
    return [
        (
            round(4 + 44 * (day_of(scan) - start).days / span, 1),
            round(min(29, max(3, 23 - 16 * math.log2(size / first))), 1),
        )
        for scan, size in series
    ]
