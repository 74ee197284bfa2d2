"""What is to be done next. A receiver may act on any request, so where nothing is to be done there is none."""

from datetime import date

from app.clinical.plan import CLOSING
from app.reporting.fhir.conclusion import lapsed_plan
from app.reporting.fhir.elements import SNOMED, Json, concept, element, notes
from app.reporting.follow_up import FollowUp, sentences
from app.reporting.plan import PlanLine
from app.reporting.summary import Summary

LOW_DOSE_CT = "713548006"


def service_requests(summary: Summary, subject: Json, conclusion: Json) -> list[Json]:
    if summary.plan and summary.plan.step == "died":  # even if lapsed: a change to the case does not undo a death
        return []
    shared = {
        "resourceType": "ServiceRequest",
        "status": "draft",
        "subject": subject,
        "authoredOn": summary.today.isoformat(),
        "reasonReference": [conclusion],
    }
    plan = summary.standing_plan
    next_step = _planned(plan, summary) if plan else _recommended(summary)
    return [shared | request for request in (_urgent_referral(summary), next_step) if request]


def _urgent_referral(summary: Summary) -> Json | None:
    """A request of its own, since it holds whatever happens about the nodules."""
    return {"intent": "proposal", "priority": "urgent", "code": concept(summary.alert)} if summary.alert else None


def _planned(plan: PlanLine, summary: Summary) -> Json | None:
    if plan.step in CLOSING:
        return None
    # Beside a plan that differs, the recommendation's reason would argue for something else.
    why = summary.why(summary.recommendation) if summary.has_findings and not plan.agreed.differs else ""
    return element(
        intent="plan",
        # The screening programme books its own rounds, and a coded one could be booked twice.
        code=concept(plan.headline, SNOMED, LOW_DOSE_CT if plan.step == "ct" else None),
        occurrenceDateTime=_day(plan.due),
        reasonCode=[concept(sentences(plan.statement, why))],
        note=notes(summary.alert, summary.category_text),
    )


def _recommended(summary: Summary) -> Json | None:
    follow_up = summary.recommendation
    if not summary.has_findings or follow_up.action in ("none", "not_applicable"):
        return None
    return element(
        intent="proposal",
        # While an answer is awaited it may yet be a referral, so even "CT at the latest" is not coded as a CT.
        code=concept(follow_up.headline, SNOMED, LOW_DOSE_CT if follow_up.action == "ct" else None),
        **_occurrence(follow_up),
        reasonCode=[concept(summary.why(follow_up))],
        note=notes(summary.alert, follow_up.statement, summary.category_text, lapsed_plan(summary)),
    )


def _occurrence(follow_up: FollowUp) -> Json:
    schedule = follow_up.schedule
    if schedule is None or schedule.due is None:
        return {}
    if follow_up.at_least:
        return {"occurrencePeriod": {"end": _day(schedule.due)}}
    if schedule.due_by:
        return {"occurrencePeriod": {"start": _day(schedule.due), "end": _day(schedule.due_by)}}
    return {"occurrenceDateTime": _day(schedule.due)}


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None
