"""A plan that is being typed. It is no part of the case until it is agreed."""

import re
from dataclasses import replace
from datetime import date, timedelta

from app.clinical.assess import Assessment, assess
from app.clinical.case import Case
from app.clinical.check import plan_after, run_check
from app.clinical.measures.dates import add_months
from app.clinical.plan import CLOSING, PLAN_INPUTS, REFERRALS, SCANS, Plan
from app.clinical.planning import accepting
from app.clinical.wording.figures import short_date
from app.entry.cases import NO_REASON, Site, checked
from app.entry.draft import Texts
from app.entry.problems import REQUIRED, Problem, Refusal
from app.entry.reading import Reading, spelt_out

PREFIX = "proposed_"
FIELDS = {name: PLAN_INPUTS[f"plan_{name}"] for name in ("step", "due", "reason")}
PROMPTLY = timedelta(days=28)  # for a referral
NOT_ELIGIBLE = "Not eligible for a screening CT"
INTERVAL = re.compile(r"(?:in )?(\d{1,3}) ?(d|days?|w|wks?|weeks?|m|mo|months?|y|yrs?|years?)", re.ASCII)


def read_proposal(texts: Texts, case: Case, site: Site) -> Reading:
    """Its case, if it has one, holds the plan as agreed now."""
    reading, typed = Reading(), {name: texts.get(PREFIX + name, "") for name in FIELDS}
    start = case.cts[-1] if case.cts and typed["step"] in SCANS else site.today
    plan = Plan(**reading.read(PREFIX, FIELDS, typed | {"due": _as_date(spelt_out(typed["due"], site.today), start)}))
    if plan.due and plan.due < site.today:
        reading.object_to(f"{PREFIX}due", "past", f"Plan due date, {short_date(plan.due)}, has passed.")
    if plan.due and plan.due > site.today + PROMPTLY and plan.step in ("mdt", *REFERRALS) and not plan.reason:
        reading.object_to(
            f"{PREFIX}reason", REQUIRED, f"Plan reason is needed for a wait of over {PROMPTLY.days} days."
        )
    if not reading.problems:
        try:
            reading.case = agreed_on(case, plan, site)
        except Refusal as refusal:
            for problem in refusal.problems:
                reading.object_to(f"{PREFIX}{problem.path[-1]}", problem.code, problem.message)
    return reading


def plan_to_accept(now: Assessment, site: Site) -> Plan | None:
    if not now.case.has_ct:
        return plan_after(run_check(now.case.participant, site.today), site.today)
    if now.case.participant.haemoptysis and now.recommendation.answer in ("ct", "none"):
        return Plan(step="clinic", due=site.today)
    return accepting(now.recommendation, now.background, site.today, site.profile.screening_months)


def agreed_on(case: Case, plan: Plan, site: Site) -> Case:
    now = assess(case, site.profile.policy)
    if not (plan.reason or "").strip():
        if _is_less_than_advised(plan, now, site):
            raise Refusal([Problem(("plan", "reason"), REQUIRED, NO_REASON)])
        if not case.has_ct and plan == plan_to_accept(now, site) == Plan(step="discharge"):
            plan = replace(plan, reason=NOT_ELIGIBLE)
    return checked(replace(case, plan=replace(plan, basis=now.basis)), site)


def _is_less_than_advised(plan: Plan, now: Assessment, site: Site) -> bool:
    """Than the nurse's check advises, or a plan that has lapsed. The recommendation itself is checked elsewhere."""
    not_a_referral = plan.step in (*SCANS, *CLOSING)
    if now.case.has_ct:
        return not_a_referral and bool(now.recommendation is not now.before_plan or now.case.participant.haemoptysis)
    advised = plan_to_accept(now, site)
    delays_urgent = bool(now.case.participant.haemoptysis and plan.due and plan.due > site.today)
    return advised is not None and advised.step == "clinic" and (not_a_referral or delays_urgent)


def _as_date(text: str, start: date) -> str:
    """A scan's interval counts from the latest CT, and any other from today."""
    if not (interval := INTERVAL.fullmatch(text.strip().lower())):
        return text
    count, unit = int(interval[1]), interval[2][0]
    if unit in "my":
        return short_date(add_months(start, count * (12 if unit == "y" else 1)))
    return short_date(start + timedelta(days=count * (7 if unit == "w" else 1)))
