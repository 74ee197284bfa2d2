"""The participant's letter after the nurse's check. It says what the nurse said."""

from datetime import timedelta

from app.clinical.participant import Participant
from app.entry.cases import Site
from app.reporting.check import CheckSummary
from app.reporting.letters.letter import Letter

URGENTLY = timedelta(days=2)


def letter_after_check(summary: CheckSummary, site: Site) -> Letter:
    headline, *steps = summary.to_say
    urgent = summary.check.outcome in ("urgent_referral", "symptoms")
    waits = {"not_eligible": None, "wait": summary.check.not_before}
    hear_by = site.today + URGENTLY if urgent else waits.get(summary.check.outcome, site.contact_by)
    smoking = about_smoking(summary.person)
    return Letter("Your lung health check", headline, steps, hear_by, about_smoking=smoking, urgent=urgent)


def about_smoking(person: Participant) -> str:
    if person.smoking_years == 0 or person.years_quit:
        return ""
    if person.cessation_offer == "accepted":
        return "You asked for help to stop smoking. Call us if you do not hear about this."
    return "If you smoke, it is never too late to stop. Ask us or your GP for help."
