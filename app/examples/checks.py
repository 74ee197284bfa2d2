"""Examples of the nurse's check."""

from typing import Any

from app.clinical.check import plan_after, run_check
from app.examples.cases import Values
from app.examples.models import ex_smoker
from app.examples.situation import asking
from app.reporting.check import summarise_check
from app.reporting.plan import plan_headline
from app.reporting.summary import Summary

checked = asking(lambda summary: f"{summarise_check(summary.case, summary.today).headline}.")


def _first_plan(summary: Summary) -> str:
    plan = plan_after(run_check(summary.case.participant, summary.today), summary.today)
    return f"{plan_headline(plan)}." if plan else ""


proposed = asking(_first_plan)


def eligible(**answers: Any) -> Values:
    return ex_smoker(**{"haemoptysis": False, "symptoms": [], "exclusions": []} | answers)


SECTIONS = {
    "check": {
        "urgent_referral": [
            checked(
                "Coughing up blood, and too young for screening",
                eligible(haemoptysis=True, age=54),
                "Urgent suspected-cancer referral.",
            )
        ],
        "symptoms": [
            checked(
                "An unexplained cough", eligible(symptoms=["cough"]), "A clinician decides on an urgent chest X-ray."
            )
        ],
        "review": [
            checked("At 201 kg", eligible(weight_kg=201), "A clinician reviews before any CT."),
            checked("No symptom or exclusion", eligible(), "Book a CT."),
        ],
        "unanswered": [checked("Not asked about blood", eligible(haemoptysis=None), "More answers needed.")],
        "wait": [
            checked("Checked on 1 December 2026", eligible(last_chest_ct="2026-03-02"), "Book a CT from 2 March 2027.")
        ],
        "first_plan": [
            proposed(
                "Coughing up blood, on 1 December 2026",
                eligible(haemoptysis=True),
                "Clinic appointment due 1 December 2026.",
            ),
            proposed("With a cough", eligible(symptoms=["cough"]), "Clinic appointment due 8 December 2026."),
            proposed("Eligible", eligible(), "CT due 29 December 2026."),
            proposed("Too young", eligible(age=54), "Discharge."),
        ],
    }
}
