"""A plan that is being typed. It is no part of the case until it is agreed."""

import re
from dataclasses import replace
from datetime import date, timedelta

from app.clinical.assess import assess
from app.clinical.case import Case
from app.clinical.measures.dates import add_months
from app.clinical.plan import PLAN_INPUTS, REFERRALS, SCANS, Plan
from app.clinical.wording.figures import short_date
from app.entry.cases import Site, checked
from app.entry.draft import Texts
from app.entry.problems import REQUIRED, Refusal
from app.entry.reading import Reading, spelt_out

PREFIX = "proposed_"
FIELDS = {name: PLAN_INPUTS[f"plan_{name}"] for name in ("step", "due", "reason")}
PROMPTLY = timedelta(days=28)  # for a referral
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


def agreed_on(case: Case, plan: Plan, site: Site) -> Case:
    basis = assess(replace(case, plan=None), site.profile.policy).basis
    return checked(replace(case, plan=replace(plan, basis=basis)), site)


def _as_date(text: str, start: date) -> str:
    """A scan's interval counts from the latest CT, and any other from today."""
    if not (interval := INTERVAL.fullmatch(text.strip().lower())):
        return text
    count, unit = int(interval[1]), interval[2][0]
    if unit in "my":
        return short_date(add_months(start, count * (12 if unit == "y" else 1)))
    return short_date(start + timedelta(days=count * (7 if unit == "w" else 1)))
