"""Growth in words."""

from collections.abc import Sequence

from app.clinical.guidelines.common.growth import (
    GROWTH_FRACTION,
    GROWTH_MM,
    GROWTH_VDT_DAYS,
    SLOW_GROWTH_MM,
    Change,
    Examined,
    Measure,
)
from app.clinical.measures.change import Pair
from app.clinical.measures.dates import day_of
from app.clinical.wording.figures import counted, long_date, rounded
from app.clinical.wording.names import answer_text

MEASURES = {
    "volume": "Volume",
    "solid_volume": "Solid part volume",
    "long_axis": "Long axis",
    "solid_diameter": "Solid part",
}


def volume_change(fraction: float, limits: Sequence[float] = (GROWTH_FRACTION,)) -> str:
    return _up_or_down(fraction, rounded(abs(fraction), 1, (0, *limits), 100) + "%")


def length_change(mm: float) -> str:
    return _up_or_down(mm, rounded(abs(mm), 1, (0, SLOW_GROWTH_MM, GROWTH_MM)) + " mm")


def doubling_time(days: float, limit: float = GROWTH_VDT_DAYS) -> str:
    return rounded(days, 0, (0, limit)) + " days"


def change_text(change: Change) -> str:
    pair = change.pair
    since = f"in {counted(pair.days, 'day')} from {long_date(day_of(pair.earlier))}"
    if change.measure == "density":
        return (
            f"Changed from {answer_text('type', pair.earlier.type)} to {answer_text('type', pair.later.type)} {since}."
        )
    if change.volume:
        doubling = f"VDT {doubling_time(change.vdt_days)}" if change.vdt_days else "no doubling time"
        return f"{MEASURES[change.measure]} {volume_change(change.volume.fraction)} {since}; {doubling}."
    assert change.mm is not None
    return f"{MEASURES[change.measure]} {length_change(change.mm)} {since}."


def signed_change(change: Change) -> str:
    """As in +5.0% or −1.0 mm, and nothing where there is no change to count."""
    words = volume_change(change.volume.fraction) if change.volume else length_change(change.mm or 0)
    return "" if words == "unchanged" else words.replace("up ", "+").replace("down ", "−")


def why_growth(change: Change) -> str:
    """One sentence, with the threshold that it passed."""
    pair, days = change.pair, counted(change.pair.days, "day")
    if change.measure == "density":
        return f"It is growing: it has become {answer_text('type', pair.later.type)} in {days}."
    rise = f"It is growing: its {MEASURES[change.measure].lower()} is"
    if change.volume and change.vdt_days:
        doubling = f"a doubling time of {doubling_time(change.vdt_days)}, under the {GROWTH_VDT_DAYS}-day threshold"
        return f"{rise} {volume_change(change.volume.fraction)} in {days}, {doubling}."
    return f"{rise} {length_change(change.mm or 0)} in {days}, and {GROWTH_MM} mm counts as growth."


def headline_changes(examined: Examined) -> list[Change]:
    """Against the earliest scan that shares a volume with the latest, or else any measure."""
    pairs = examined.facts.pairs.to_latest
    comparable = [pair for pair in pairs if pair.volume] or [pair for pair in pairs if pair.whole_comparable]
    return changes_in(comparable[0]) if comparable else []


def changes_in(pair: Pair) -> list[Change]:
    return [Change(pair, measure) for measure in _measures(pair)]


def growth_text(examined: Examined) -> str:
    """The headline change, and the pair behind the verdict if that is another."""
    if not examined.facts.pairs.to_latest:
        return ""
    changes = headline_changes(examined)
    finding = examined.verdict.growth or examined.verdict.slow
    if finding and finding not in changes:
        changes.append(finding)
    return " ".join(map(change_text, changes)) or "The scans share no measurement."


def what_would_compare(pair: Pair) -> str:
    if pair.whole_comparable:
        return "the solid part’s volume, or its diameter, on both scans"
    if pair.earlier.type == pair.later.type == "solid":
        return "the volume, or the long axis, on both scans"
    return "the long axis on both scans"


def _measures(pair: Pair) -> list[Measure]:
    whole: Measure = "volume" if pair.volume else "long_axis"
    if pair.solid_volume:
        return [whole, "solid_volume"]
    return [whole] if pair.solid_diameter_mm is None else [whole, "solid_diameter"]


def _up_or_down(change: float, amount: str) -> str:
    return "unchanged" if change == 0 else f"{'up' if change > 0 else 'down'} {amount}"
