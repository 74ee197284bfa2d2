"""What an agreed plan means beside the recommendation, and when it lapses. All of it is our reading."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from app.clinical.guidelines.contract import Action, Row
from app.clinical.guidelines.outcome import URGENCY, Outcome, Step
from app.clinical.inputs import ISO_DATE
from app.clinical.measures.dates import add_months
from app.clinical.measures.facts import Background
from app.clinical.participant import Participant
from app.clinical.plan import REFERRALS, SCANS, Plan
from app.clinical.sources import Rule

MDT_WITHIN = timedelta(days=7)
UNKNOWN_BASIS = "unknown"  # matches no case, so its plan has lapsed
LAPSED = "x"  # ends a basis that must never match again

RULES = (
    Rule(
        "reason",
        "A clinician may accept the recommendation, or replace it with a step and its date. A plan needs a reason if "
        "it is less urgent than the recommendation, or plans nothing while an answer is missing.",
        "our_reading",
    ),
    Rule(
        "lapse",
        "A plan lapses when a CT or a PET result is added, or when any nodule’s action, due date or category changes.",
        "our_reading",
    ),
    Rule(
        "lapse_when_worse",
        "It also lapses when a nodule that is already referred turns out to be a mass, growing, spiculated or "
        "suspicious.",
        "our_reading",
    ),
    Rule(
        "no_basis",
        "A plan that comes with no record of what it was agreed on is taken as agreed on the case as it is, unless it "
        "is for a scan and there has been a CT since its due date.",
        "our_reading",
    ),
)


@dataclass(frozen=True, slots=True)
class Pace:
    """An action and, for a CT, the first and last days on which it is on time."""

    action: Action
    due: date | None = None
    by: date | None = None

    def is_faster_than(self, other: "Pace") -> bool:
        """Against an undated CT nobody can tell, so the answer is yes."""
        if self.action == other.action == "ct":
            last_day = self.by or self.due
            return last_day is None or other.due is None or last_day < other.due
        return URGENCY[self.action] < URGENCY[other.action]


@dataclass(slots=True)
class Agreed:
    plan: Plan
    basis: str
    action: Action
    stands: bool
    differs: bool  # from the recommendation
    needs_reason: bool
    was_more_urgent: bool  # than the recommendation that it was agreed beside


LAPSED_OVERRIDE = Row[Agreed](
    "lapsed_override",
    "A plan that was more urgent than its recommendation has lapsed",
    applies=lambda agreed: not agreed.stands and agreed.was_more_urgent,
    action="discuss",
    reason=lambda agreed: "A clinician wanted more than was recommended, and that plan has lapsed: agree another.",
    standing="our_reading",
)


def basis_of(recommendation: Outcome, of_nodules: Sequence[Outcome], background: Background) -> str:
    """The recommendation, and a digest of all that a plan lapses on. Saved cases hold this, so it must not change."""
    pace = _pace(recommendation)
    findings = [*map(str, background.cts), str(recommendation.answer), *sorted(map(_what_matters, of_nodules))]
    return f"{pace.action}/{pace.due or ''}/{_digest(findings)}"


def lapsed_for_good(basis: str) -> str:
    """It matches no case, but still says what was recommended."""
    return basis.removesuffix(LAPSED) + LAPSED


def agreed_at(plan: Plan, cts: Sequence[date]) -> date | None:
    """For a plan with no full basis, the last day whose CTs it can have been agreed on, if that is known."""
    if plan.basis and ISO_DATE.fullmatch(plan.basis):
        return _day(plan.basis)
    if not plan.basis and plan.step in SCANS and plan.due and any(day >= plan.due for day in cts):
        return plan.due - timedelta(days=1)
    return None


def judge_plan(plan: Plan, basis: str, basis_now: str, recommendation: Outcome, person: Participant) -> Agreed:
    now, then = _pace(recommendation), _recorded_in(basis)
    planned = Pace(_action(plan, then), plan.due)
    slower = now.is_faster_than(planned) or (bool(recommendation.questions) and planned.action == "none")
    stands = basis == basis_now
    differs = slower or planned.is_faster_than(now) or bool(recommendation.questions)
    overrode = planned.is_faster_than(then) and not (is_before_any_ct(basis) and _follows_a_check(plan, person))
    return Agreed(plan, basis, planned.action, stands, differs, stands and slower, overrode)


def is_before_any_ct(basis: str) -> bool:
    return basis.removesuffix(LAPSED) == f"none//{_digest(['needs_input'])}"


def allow_for_lapse(recommendation: Outcome, agreed: Agreed) -> Outcome:
    if LAPSED_OVERRIDE.applies(agreed) and _pace(recommendation).action in ("ct", "none"):
        return replace(recommendation, step=Step(LAPSED_OVERRIDE, agreed))
    return recommendation


def accepting(recommendation: Outcome, background: Background, today: date, screening_months: int) -> Plan | None:
    """There is nothing to accept while an answer is missing, or a CT has no date."""
    match recommendation.answer:
        case "refer" | "discuss":
            return Plan(step="mdt", due=today + MDT_WITHIN)
        case "ct" if due := _pace(recommendation).due:
            return Plan(step="ct", due=due)
        case "none" if background.incidental:
            return Plan(step="discharge")
        case "none":
            months = min(screening_months, recommendation.guideline.screening_months or screening_months)
            return Plan(step="screening", due=add_months(max(background.cts, default=today), months))
    return None


def _digest(findings: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(findings).encode()).hexdigest()[:16]


def _follows_a_check(plan: Plan, person: Participant) -> bool:
    for_a_clinician = person.haemoptysis or person.symptoms or person.all_exclusions
    return plan.step == "ct" or (plan.step == "clinic" and bool(for_a_clinician))


def _action(plan: Plan, recommended: Pace) -> Action:
    if plan.step == "mdt":
        return "refer" if recommended.action == "refer" else "discuss"
    return "refer" if plan.step in REFERRALS else "ct" if plan.step == "ct" else "none"


def _pace(outcome: Outcome) -> Pace:
    """While an answer is missing, the least that will be needed."""
    step = outcome.step
    if step and step.schedule:
        return Pace("ct", step.schedule.due, step.schedule.due_by)
    return Pace(step.action if step else "none")


def _what_matters(nodule: Outcome) -> str:
    assert nodule.step and nodule.facts
    schedule = nodule.step.schedule
    when = schedule and (schedule.due or schedule.months[0])
    entered = nodule.facts.nodule
    # Nothing is more urgent than a referral, so there a worse finding would otherwise change nothing.
    worse = (nodule.facts.mass, nodule.guideline.has_grown(nodule.findings), entered.spiculated, entered.suspicious)
    signs = "".join("y" if sign else "n" for sign in worse) if nodule.answer == "refer" else ""
    return f"{nodule.answer}/{nodule.step.action}/{when}/{nodule.category}/{entered.pet_uptake}{signs}"


def _recorded_in(basis: str) -> Pace:
    """What cannot be read counts as no action, so that any plan for something was the more urgent."""
    match basis.split("/"):
        case ["refer", _, _]:
            return Pace("refer")
        case ["discuss", _, _]:
            return Pace("discuss")
        case ["ct", due, _]:
            return Pace("ct", _day(due))
    return Pace("none")


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
