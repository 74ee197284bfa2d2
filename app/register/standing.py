"""Where a person stands: whether their plan has lapsed, their state, and what could be accepted for them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Literal, get_args

from app.clinical.case import Case
from app.clinical.check import plan_after, run_check
from app.clinical.guidelines.outcome import URGENCY
from app.clinical.measures.dates import LEEWAY
from app.clinical.plan import Plan
from app.clinical.planning import is_before_any_ct
from app.clinical.wording.figures import in_sentence
from app.entry.cases import Site
from app.entry.proposal import plan_to_accept
from app.register.record import Appointment, Record, RecordedPlan
from app.reporting.check import HEADLINES, CheckSummary, summarise_check
from app.reporting.summary import Summary, summarise

State = Literal["needs_review", "overdue", "due_soon", "waiting", "closed"]
STATES: tuple[State, ...] = get_args(State)
SOON = timedelta(days=28)
ROUTINE_STEPS = ("ct", "screening", "discharge")
CASE_CHANGED = "The recommendation, or what it rests on, changed."


@dataclass
class Standing:
    record: Record
    site: Site

    @cached_property
    def summary(self) -> Summary:
        summary = summarise(self.record.case_on(self.site.today), self.site)
        summary.has_outside_doubt = any(self.record.outcomes.values()) or (
            self.plan is None and bool(self.record.doubt or self._lapsed_plan_may_matter(summary))
        )
        return summary

    @cached_property
    def check(self) -> CheckSummary | None:
        """Until there is a CT, the nurse's check takes the recommendation's place."""
        return None if self.record.case.has_ct else summarise_check(self.summary.case, self.site.today)

    @property
    def plan(self) -> RecordedPlan | None:
        """The one that stands."""
        plan = self.record.plan
        return plan if plan and not plan.lapsed else None

    @property
    def state(self) -> State:
        if self.plan is None:
            return "needs_review"
        if self.plan.due is None:
            return "closed"
        if self.plan.due < self.site.today:
            return "overdue"
        return "due_soon" if self.plan.due <= self.site.today + SOON else "waiting"

    @property
    def advice(self) -> str:
        if self.check:
            return self.check.headline
        headline = self.summary.recommendation.headline
        return f"{HEADLINES['urgent_referral']}, and {in_sentence(headline)}" if self.summary.alert else headline

    @cached_property
    def proposed(self) -> Plan | None:
        return plan_to_accept(self.summary.assessment, self.site)

    @property
    def urgency(self) -> int:
        """Of the review that is owed. The most urgent is 0."""
        if self.summary.alert or any(self.record.outcomes.values()):
            return URGENCY["refer"]
        if self.check and self.proposed:
            return URGENCY["discuss" if self.proposed.step == "clinic" else "ct" if self.proposed.due else "none"]
        return self.summary.recommendation.outcome.urgency[0]

    @property
    def is_for_mdt(self) -> bool:
        if self.plan:
            return self.plan.step == "mdt"
        recommendation = self.summary.recommendation
        return (recommendation.at_least or recommendation.action) in ("discuss", "refer")

    @property
    def is_routine(self) -> bool:
        summary = self.summary
        if self.plan or summary.has_outside_doubt or summary.is_in_doubt or summary.alert or summary.symptoms:
            return False
        return self.proposed is not None and self.proposed.step in ROUTINE_STEPS

    @property
    def to_cancel(self) -> list[Appointment]:
        booked = (one for one in self.record.appointments if one.status == "booked")
        return [one for one in booked if one.for_earlier_plan or self.state == "closed"]

    @property
    def has_missed(self) -> bool:
        """Their last appointment for this plan, with no other booked."""
        kept = [one for one in self.record.appointments if not one.for_earlier_plan and one.status != "cancelled"]
        missed = bool(kept) and max(kept, key=lambda one: one.day).status == "missed"
        return missed and not self.record.bookings and self.state != "closed"

    def _lapsed_plan_may_matter(self, summary: Summary) -> bool:
        """Whether it could be more urgent than what is recommended now."""
        plan, case = self.record.plan, self.record.case
        if plan is None or plan.step in ("screening", "discharge"):
            return False
        if plan.step != "ct" or plan.due is None:
            return True
        was_done = case.has_ct if is_before_any_ct(plan.basis) else any(day >= plan.due - LEEWAY for day in case.cts)
        return not was_done and (summary.recommendation.due or date.max) > plan.due


def after_change(before: Record | None, after: Record, site: Site, otherwise: str = CASE_CHANGED) -> Standing:
    """With the plan marked as lapsed if the change, or today's rules, have overtaken it."""
    standing = Standing(after, site)
    if standing.plan is None or after.died_on:
        return standing
    if why := _overtaken(before, after, site) if before and before.plan == after.plan else "":
        return Standing(lapse(after, why), site)
    return standing if standing.summary.standing_plan else Standing(lapse(after, otherwise), site)


def lapse(record: Record, why: str) -> Record:
    plan = record.plan
    return replace(record, plan=replace(plan, lapsed=why)) if plan and not (plan.lapsed or plan.died_on) else record


def _overtaken(before: Record, after: Record, site: Site) -> str:
    was, now = before.case, after.case
    if set(now.cts) - set(was.cts) or (now.has_findings and not was.has_findings):
        return "A CT was added."
    if any(cancer and not before.outcomes.get(nodule) for nodule, cancer in after.outcomes.items()):
        return "A cancer was recorded."
    if _symptoms(now) - _symptoms(was):
        return "A symptom was reported."
    if not now.has_ct and _first_step(before, site) != _first_step(after, site):
        return "The outcome of the check changed."
    return ""


def _symptoms(case: Case) -> set[str]:
    return {*(case.participant.symptoms or ()), *["haemoptysis"] * bool(case.participant.haemoptysis)}


def _first_step(record: Record, site: Site) -> Plan | None:
    return plan_after(run_check(record.case_on(site.today).participant, site.today), site.today)
