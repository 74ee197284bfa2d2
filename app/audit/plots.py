"""Geometry for the ROC and calibration plots, which share one square frame."""

import math
from dataclasses import dataclass

from scipy import special

from app.audit.findings import Figures
from app.reporting.charts import round_step

LEFT, BOTTOM, SIDE = 56, 250, 236


@dataclass(slots=True)
class Plot:
    ticks: list[tuple[float, float, str]]  # x, y, label
    line: str = ""
    points: tuple[tuple[float, float, float, float], ...] = ()  # x, y, and the y of each end of its interval


def roc_plot(model: Figures) -> Plot:
    return Plot(_ticks(0.25, 4), line=" ".join(f"{_x(x)},{_y(y)}" for x, y in model["roc"]))


def calibration_plot(model: Figures) -> Plot:
    groups = [
        (one["expected"] / one["n"], one["observed"] / one["n"], *_exact_interval(one)) for one in model["groups"]
    ]
    highest = max(max(group) for group in groups)
    step = round_step(highest / 5)
    steps = math.ceil(highest / step)
    top = step * steps
    return Plot(
        _ticks(step, steps), points=tuple((_x(x / top), _y(y / top), _y(a / top), _y(b / top)) for x, y, a, b in groups)
    )


def _exact_interval(group: Figures) -> tuple[float, float]:
    """Clopper-Pearson, 95%."""
    events, others = group["observed"], group["n"] - group["observed"]
    low = special.betaincinv(events, others + 1, 0.025) if events else 0
    return float(low), float(special.betaincinv(events + 1, others, 0.975) if others else 1)


def _ticks(step: float, steps: int) -> list[tuple[float, float, str]]:
    return [(_x(i / steps), _y(i / steps), f"{100 * step * i:g}%") for i in range(steps + 1)]


def _x(fraction: float) -> float:
    return round(LEFT + SIDE * fraction, 1)


def _y(fraction: float) -> float:
    return round(BOTTOM - SIDE * fraction, 1)
