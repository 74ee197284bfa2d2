"""The one rounding rule, and how every figure is written."""

from collections.abc import Mapping, Sequence
from datetime import date

from app.clinical.measures.spirometry import LOW_RATIO

# Not strftime, whose names follow the server's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def rounded(value: float, places: int, thresholds: Sequence[float] = (), scale: int = 1) -> str:
    """Adds digits until the figure shown is on the same side of every threshold as the true one."""
    scaled = value * scale
    for threshold in thresholds:
        limit = threshold * scale
        if value != threshold and abs(scaled - limit) < 1:
            limit = round(limit, 9)
            while places < 12 and (round(scaled, places) - limit) * (value - threshold) <= 0:
                places += 1
    return f"{scaled:,.{places}f}"


def percent(probability: float, thresholds: Sequence[float] = ()) -> str:
    if probability < 0.001:
        return "<0.1%"
    if probability > 0.999:
        return ">99.9%"
    return rounded(probability, 1, thresholds, 100) + "%"


def percent_range(low: float, high: float, thresholds: Sequence[float] = ()) -> str:
    lowest = percent(low, thresholds)
    highest = lowest if low == high else percent(high, thresholds)
    return lowest if lowest == highest else f"{lowest} to {highest}"


def lung_ratio(ratio: float) -> str:
    return f"FEV1/FVC {rounded(ratio, 2, (LOW_RATIO,))}" + (f", below {LOW_RATIO:.2f}" if ratio < LOW_RATIO else "")


def times(odds_ratio: float) -> str:
    if odds_ratio > 1000:
        return "over ×1,000"
    return "under ×0.01" if odds_ratio < 0.01 else f"×{odds_ratio:.{2 if odds_ratio < 2 else 1}f}"


def measured(value: float, unit: str) -> str:
    """A measurement is never rounded: it is shown as it was entered."""
    return f"{value:,.12g} {unit}".rstrip()


def long_date(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def short_date(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]} {day.year}"


def listed(items: Sequence[object]) -> str:
    if len(items) < 2:
        return str(items[0]) if items else ""
    return f"{', '.join(map(str, items[:-1]))} and {items[-1]}"


def months_text(month: int, windows: Mapping[int, int]) -> str:
    return f"{month} to {windows[month]}" if month in windows else str(month)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_sentence(label: str) -> str:
    return label if label[:2].isupper() else label[0].lower() + label[1:]


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
