"""Why BTS advises what it does."""

from app.clinical.growth import SLOW_VDT_DAYS, Change
from app.clinical.pathways.bts import TREAT_ABOVE, BtsState, had_cancer
from app.clinical.pathways.bts_schedule import scale_of
from app.clinical.pathways.outcome import Outcome
from app.reporting.category import size_in_band
from app.reporting.figures import listed
from app.reporting.growth import growth_text
from app.reporting.risk import range_text

BIOPSY = "consider image-guided biopsy; excision and CT surveillance are options"
TREAT = "resection or non-surgical treatment"


def why_bts(outcome: Outcome) -> str:
    state = outcome.state
    assert isinstance(state, BtsState)
    reason = _reason(outcome.row.code, state) if outcome.action else _undecided(outcome.row.code, state)
    return f"{reason} {growth_text(state.facts, state.verdict)}".rstrip()


def _undecided(code: str, state: BtsState) -> str:
    risk = state.herder if code == "herder" else state.brock
    at_stake = {"herder": "referral", "pet_ct": "PET-CT"}.get(code, "discussion")
    so_far = f"; so far it is {range_text(risk)}" if risk.status == "ok" else ""
    return f"{risk.model.name} of 10% or more would mean {at_stake}{so_far}."


def _reason(code: str, state: BtsState) -> str:
    facts = state.facts
    match code:
        case "mass":
            return "At this size it is a mass, for the urgent cancer pathway."
        case "herder":
            return f"Herder is {range_text(state.herder)}. {_after_pet(state)}"
        case "small_growth":
            return "It has grown, but is still below the size that BTS follows."
        case "growth":
            return f"The nodule has grown: {_after_growth(state)}."
        case "large_and_new":
            return f"It is new, with {_size(state)}."
        case "pet_ct":
            return f"Brock is {range_text(state.brock)}, with {_size(state)}. From 10% that means PET-CT, then Herder."
        case "small_but_watched":
            previous = had_cancer(state)
            reason = "there was a previous cancer" if previous else "it is new" if facts.nodule.new else "it has grown"
            return f"It is below the size that BTS follows, but {reason}."
        case "small":
            return f"BTS does not follow a nodule with {_size(state)}."
        case "pet_ct_outstanding":
            return f"Brock is {range_text(state.brock)}, and a later scan does not cancel the PET-CT that it indicates."
        case "subsolid_high_risk":
            return f"It persists, and Brock is {range_text(state.brock)}: consider repeat CT, biopsy or treatment."
        case "ct_remains" if state.schedule[:1] != state.size.months[:1]:
            cause = "As a new nodule" if facts.nodule.new else "From its size on an earlier scan"
            return f"{cause}, its BTS schedule is {listed(state.schedule)} months."
        case "ct_remains":
            return f"With {_size(state)}{_deciding_risk(state)}, its BTS schedule is {listed(state.schedule)} months."
        case "slow_growth":
            return f"It has grown slowly: {_after_slow_growth(state.verdict.slow)}."
    return "Follow-up is complete, with no growth by the BTS rule."


def _size(state: BtsState) -> str:
    scale = scale_of(state.facts.latest)
    return size_in_band(scale, getattr(state.facts.latest, scale.field))


def _deciding_risk(state: BtsState) -> str:
    risk = state.brock if state.large_without_pet else state.herder
    return f" and {risk.model.name} {range_text(risk)}" if risk.status == "ok" else ""


def _after_pet(state: BtsState) -> str:
    assert state.herder.low is not None and state.herder.high is not None
    if state.herder.low > TREAT_ABOVE:
        return f"Above 70%: {TREAT}."
    return f"From 10% to 70%: {BIOPSY}." + (f" Above 70%: {TREAT}." if state.herder.high > TREAT_ABOVE else "")


def _after_growth(state: BtsState) -> str:
    assert state.verdict.growth is not None
    if state.verdict.growth.measure in ("density", "solid_volume", "solid_diameter"):
        return f"with a new or larger solid part, {TREAT} is favoured"
    if state.facts.latest.type == "solid":
        return "work it up by imaging, biopsy or resection"
    return f"consider {TREAT}, or CT within 6 months"


def _after_slow_growth(change: Change | None) -> str:
    volume = change and (change.pair.solid_volume or change.pair.volume)
    if not (change and volume and volume.vdt_days) or change.measure == "long_axis":
        return "consider more CT or biopsy"
    return "consider yearly CT or biopsy" if volume.vdt_days <= SLOW_VDT_DAYS else "consider discharge or more CT"
