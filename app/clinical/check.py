"""The nurse's whole check: symptoms and exclusions around eligibility. The first rule that matches is the outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from app.clinical.eligibility import Eligibility, check_eligibility
from app.clinical.measures.dates import add_months
from app.clinical.participant import HEAVIEST_KG, Participant
from app.clinical.plan import Plan
from app.clinical.sources import Rule

MONTHS_BETWEEN_CTS = 12
CIGARETTES_IN_A_PACK = 20
CLINIC_WITHIN, FIRST_CT_WITHIN = timedelta(days=7), timedelta(days=28)

NOTES = ("The lists are from Macmillan’s summary of NICE NG12, and from NHS services’ own pages.",)
RULES = (
    Rule(
        "urgent_referral",
        "Coughing up blood needs an urgent suspected-cancer referral, and does not wait for screening.",
        "second_hand",
    ),
    Rule(
        "symptoms",
        "With any other listed symptom, a clinician decides on an urgent chest X-ray, and the check goes on.",
        "second_hand",
    ),
    Rule(
        "review",
        f"With any exclusion, or a weight over {HEAVIEST_KG} kg, a clinician reviews before a CT is booked.",
        "our_reading",
    ),
    Rule(
        "unanswered",
        "Nobody is told to book or to wait until symptoms and exclusions are answered, or that they need no scan until "
        "symptoms are.",
        "our_reading",
    ),
    Rule(
        "wait",
        f"Someone eligible who has had a chest CT within {MONTHS_BETWEEN_CTS} months waits until "
        f"{MONTHS_BETWEEN_CTS} months after it.",
        "second_hand",
    ),
    Rule(
        "first_plan",
        "In the register, the check proposes the plan until there is a CT: a clinic appointment today for blood, or "
        f"within {CLINIC_WITHIN.days} days for a symptom or a review; else a CT within {FIRST_CT_WITHIN.days} days, or "
        "when the wait ends; else discharge.",
        "our_reading",
    ),
)

Outcome = Literal["urgent_referral", "symptoms", "review", "needs_input", "not_eligible", "wait", "book"]


@dataclass(slots=True)
class Check:
    outcome: Outcome
    eligibility: Eligibility
    exclusions: Sequence[str]
    needs: Sequence[str]  # whatever the outcome, since the check goes on
    not_before: date | None  # for a CT


def run_check(person: Participant, today: date) -> Check:
    eligibility, exclusions = check_eligibility(person), person.all_exclusions
    lists = ["haemoptysis", "symptoms"] + ([] if eligibility.eligible == "no" else ["exclusions"])
    needs = [*(name for name in lists if getattr(person, name) is None), *eligibility.needs]
    year_on = add_months(person.last_chest_ct, MONTHS_BETWEEN_CTS) if person.last_chest_ct else today
    matches: dict[Outcome, object] = {
        "urgent_referral": person.haemoptysis,
        "symptoms": person.symptoms,
        "review": exclusions,
        "needs_input": needs or eligibility.eligible == "needs_input",
        "not_eligible": eligibility.eligible == "no",
        "wait": year_on > today,
        "book": True,
    }
    outcome = next(outcome for outcome, matched in matches.items() if matched)
    return Check(outcome, eligibility, exclusions, needs, year_on if outcome == "wait" else None)


def pack_years(person: Participant) -> float | None:
    """These are recorded, and are in no model."""
    if person.smoking_years and person.cigarettes_per_day:
        return person.cigarettes_per_day / CIGARETTES_IN_A_PACK * person.smoking_years
    return 0 if person.smoking_years == 0 else None


def plan_after(check: Check, today: date) -> Plan | None:
    """What the check proposes, for someone who has had no CT yet."""
    return {
        "urgent_referral": Plan(step="clinic", due=today),
        "symptoms": Plan(step="clinic", due=today + CLINIC_WITHIN),
        "review": Plan(step="clinic", due=today + CLINIC_WITHIN),
        "needs_input": None,
        "not_eligible": Plan(step="discharge"),
        "wait": Plan(step="ct", due=check.not_before),
        "book": Plan(step="ct", due=today + FIRST_CT_WITHIN),
    }[check.outcome]
