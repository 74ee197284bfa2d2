"""From the nodules' results to the participant's, for a guideline or for the recommendation. All our reading."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.clinical.guidelines.contract import Guideline, Row, Unknown, WhenLimited
from app.clinical.guidelines.outcome import Outcome, Question, Step, first_match, known_step, still_open
from app.clinical.measures.facts import Background
from app.clinical.measures.size import sphere_diameter
from app.clinical.sources import Rule

LIMITATIONS = {
    "prior_awaited": "An earlier CT is awaited, so the latest cannot be fully read.",
    "incomplete": "The latest CT is incomplete, so it cannot be fully read.",
    "infection": "Infection means that the latest CT cannot be fully read.",
}

RULES = (
    Rule(
        "participant",
        "The participant gets the highest category and the most urgent action among their nodules. An undated scan "
        "ranks as if it were on the case’s latest CT.",
        "our_reading",
    ),
    Rule(
        "deciding",
        "Among equally urgent nodules the deciding one is, in this order: dated; with more CTs left; not "
        "resolved; a mass; growing; the larger; the first entered.",
        "our_reading",
    ),
    Rule(
        "not_entered",
        "If every nodule entered is resolved or benign, but the nodule count says that there are others, the answer is "
        "to enter those, and never no action. Otherwise every output says how many were not assessed.",
        "our_reading",
    ),
)

CLEAR_SCAN = Row[Background](
    "clear_scan",
    "No nodule is entered, and the nodule count is 0",
    applies=lambda case: case.clear_scan,
    action="none",
    reason=lambda case: "The scan is clear.",
    standing="our_reading",
)
CT_LIMITATION = Row[Background](
    "ct_limitation",
    "Nothing else calls for action, but the latest CT cannot be fully read",
    applies=lambda case: case.ct_limitation is not None,
    action="discuss",
    reason=lambda case: LIMITATIONS[str(case.ct_limitation)],
    standing="our_reading",
)
NO_NODULE = Question(
    Unknown(["nodules"], "follow-up", "Enter a nodule, or a nodule count of 0 for a clear scan."),
    headline="Needs a nodule",
)
NOT_ENTERED = Question(
    Unknown(["nodules"], "follow-up", "The nodule count includes nodules that are not entered. Enter any that matter."),
    headline="Needs the other nodules",
)


def combine(guideline: Guideline[Any], outcomes: Sequence[Outcome], background: Background) -> Outcome:
    """`outcomes` has one result for each nodule. `guideline` speaks for a case that has none."""
    if why_not := guideline.why_not(background):
        return Outcome(guideline, why_not=why_not)
    outcome = _from_nodules(guideline, outcomes, background)
    if guideline.when_limited and background.ct_limitation:
        outcome = _limited(outcome, guideline.when_limited, background)
    modifier = guideline.categories.modifier(background) if guideline.categories else None
    return replace(outcome, modifier=modifier) if modifier else outcome


def _limited(outcome: Outcome, limited: WhenLimited, background: Background) -> Outcome:
    row, _ = first_match(limited.rows, background)
    step = Step(
        row, background, outcome.guideline, schedule=limited.schedule(background) if row.action == "ct" else None
    )
    step = min(filter(None, (outcome.step, step)), key=lambda one: one.urgency)
    return replace(
        outcome, step=step, category=outcome.category if outcome.category in limited.unless else limited.category
    )


def _from_nodules(guideline: Guideline[Any], outcomes: Sequence[Outcome], background: Background) -> Outcome:
    if CLEAR_SCAN.applies(background):
        category = guideline.categories.clear_scan if guideline.categories else None
        return Outcome(guideline, Step(CLEAR_SCAN, background, guideline), category=category)
    if not outcomes:
        return Outcome(guideline, questions=[NOT_ENTERED if background.not_assessed else NO_NODULE])
    outcome = outcomes[0] if len(outcomes) == 1 else _most_urgent(outcomes)
    if outcome.answer == "none" and background.not_assessed and all(map(_is_gone_or_benign, outcomes)):
        return replace(outcome, questions=[NOT_ENTERED])
    return outcome


def allow_for_limitation(recommendation: Outcome, background: Background) -> Outcome:
    known = recommendation.step
    if CT_LIMITATION.applies(background) and (known is None or known.action == "none"):
        return replace(recommendation, step=Step(CT_LIMITATION, background))
    return recommendation


def _is_gone_or_benign(outcome: Outcome) -> bool:
    return outcome.facts is not None and (outcome.facts.resolved or outcome.facts.benign)


def _most_urgent(outcomes: Sequence[Outcome]) -> Outcome:
    in_precedence = sorted(outcomes, key=_precedence)
    deciding = min(in_precedence, key=lambda outcome: outcome.urgency)
    known = min(map(known_step, (deciding, *in_precedence)), key=lambda step: step.urgency)
    questions = still_open([question for outcome in in_precedence for question in outcome.questions], known)
    categories = deciding.guideline.categories
    category = categories.highest([outcome.category for outcome in outcomes]) if categories else None
    return replace(deciding, step=known, questions=questions, category=category)


def _precedence(outcome: Outcome) -> tuple[float, ...]:
    """Sorts first the nodule that decides among equally urgent ones."""
    schedule, facts = known_step(outcome).schedule if outcome.answer == "ct" else None, outcome.facts
    assert facts is not None
    return (
        facts.latest.date is None,
        -len(schedule.months) if schedule else 0,
        facts.resolved,
        not facts.mass,
        not outcome.guideline.has_grown(outcome.findings),
        -(facts.latest.long_axis_mm or sphere_diameter(facts.latest.volume_mm3 or 0)),
    )
