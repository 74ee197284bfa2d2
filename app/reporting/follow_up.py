"""What happens next, when, and why."""

from datetime import date

from app.clinical.pathways.bts import BtsState
from app.clinical.pathways.outcome import Action, Outcome
from app.clinical.pathways.ukls import UklsState
from app.reporting.bts_reasons import why_bts
from app.reporting.figures import counted, listed, long_date
from app.reporting.growth import change_text, growth_text, what_would_compare
from app.reporting.inputs import named

ACTIONS = {"refer": "Refer to the MDT", "discuss": "Discuss with the MDT", "none": "No further action"}
NO_NODULES: dict[Action | None, tuple[str, str]] = {
    "none": (ACTIONS["none"], "The scan is clear."),
    None: ("Needs a nodule", "Enter a nodule, or a nodule count of 0 for a clear scan."),
}


def headline(outcome: Outcome) -> str:
    if outcome.action is None:
        return f"Needs {named(outcome.needs)}"
    if outcome.row.code == "pet_ct":
        return "Refer for PET-CT"
    if isinstance(outcome.state, BtsState) and outcome.row.code in ("small", "complete"):
        return "Discharge" if outcome.state.facts.incidental else "Return to routine screening"
    if outcome.action != "ct":
        return ACTIONS[outcome.action]
    if outcome.next_ct_due:
        return f"CT due {long_date(outcome.next_ct_due)}"
    return f"CT at {outcome.ct_months[0]} months"


def timing(outcome: Outcome) -> str:
    """What follows the headline of a CT."""
    if outcome.action != "ct":
        return ""
    first, *later = outcome.ct_months
    parts = [f"{first} months from baseline"] if outcome.next_ct_due else []
    if later:
        parts.append(f"then at {listed(later)} months")
    return ", ".join(parts)


def overdue(outcome: Outcome, today: date) -> str:
    if outcome.next_ct_due is None or outcome.next_ct_due >= today:
        return ""
    return f"Overdue by {counted((today - outcome.next_ct_due).days, 'day')}"


def why(outcome: Outcome) -> str:
    facts, verdict = outcome.state.facts, outcome.state.verdict
    match outcome.row.code:
        case "resolved":
            return "The nodule has resolved."
        case "benign":
            return "The nodule has a benign feature."
        case "benign_but_doubted":
            change, uptake = verdict.growth or verdict.slow, facts.nodule.pet_uptake
            doubt = "is spiculated." if facts.nodule.spiculated else f"shows {uptake} uptake on PET."
            return f"The nodule is marked benign, but {f'has grown. {change_text(change)}' if change else doubt}"
        case "not_comparable":
            missing = what_would_compare(facts.growth.to_latest[0])
            return f"The latest scan cannot be compared with the first. It needs {missing}."
    return why_bts(outcome) if isinstance(outcome.state, BtsState) else _why_ukls(outcome)


def _why_ukls(outcome: Outcome) -> str:
    state = outcome.state
    assert isinstance(state, UklsState)
    growth = growth_text(state.facts, state.verdict)
    match outcome.row.code:
        case "category_4":
            return f"A category 4 nodule is referred at once. {growth}".rstrip()
        case "earlier_category_4":
            return f"It was category 4 on an earlier scan, and that referral stands. {growth}"
        case "mass":
            return "At this size it is a mass, not a nodule."
        case "category_1":
            return "A category 1 nodule needs no follow-up."
        case "growth":
            return f"The nodule has grown. {growth}"
        case "ct_remains":
            return f"Category {state.highest} is scanned at {listed(state.schedule)} months. {growth}".rstrip()
        case "slow_growth":
            return f"It has grown slowly, and UKLS follow-up stops at 12 months. {growth}"
        case "subsolid_persists":
            return "A subsolid nodule of 5 mm or more persists. UKLS stopped at 12 months; BTS would go on."
    return f"Follow-up is complete, with no growth by the UKLS rule. {growth}"
