"""Growth in words."""

from app.clinical.facts import Facts
from app.clinical.growth import Change, Measure, Pair, Verdict
from app.clinical.schedule import day_of
from app.reporting import figures
from app.reporting.inputs import TYPES


def change_text(change: Change) -> str:
    pair, measure = change.pair, change.measure
    since = f"in {figures.counted(pair.days, 'day')} from {figures.long_date(day_of(pair.earlier))}"
    if measure == "density":
        return f"Changed from {TYPES[str(pair.earlier.type)]} to {TYPES[str(pair.later.type)]} {since}."
    if measure in ("long_axis", "solid_diameter"):
        name, mm = (
            ("Long axis", pair.long_axis_mm) if measure == "long_axis" else ("Solid part", pair.solid_diameter_mm)
        )
        return f"{name} {figures.length_change(mm or 0)} {since}."
    name, volume = ("Volume", pair.volume) if measure == "volume" else ("Solid part volume", pair.solid_volume)
    assert volume is not None
    doubling = f"VDT {figures.doubling_time(volume.vdt_days)}" if volume.vdt_days else "no doubling time"
    return f"{name} {figures.volume_change(volume.fraction)} {since}; {doubling}."


def growth_text(facts: Facts, verdict: Verdict) -> str:
    """The headline change, and the pair behind the verdict if that is another."""
    pairs = facts.growth.to_latest
    if not pairs:
        return ""
    pair = facts.growth.headline or next((pair for pair in pairs if pair.whole_comparable), None)
    changes = [Change(pair, measure) for measure in _measures(pair)] if pair else []
    finding = verdict.growth or verdict.slow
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
