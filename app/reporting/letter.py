"""The participant's page, in words for a reading age of about 11."""

from dataclasses import dataclass
from datetime import date

from app.clinical.pathways.outcome import Outcome
from app.clinical.risk.logistic import Risk
from app.clinical.risk.ukls import LOW_PROBABILITY
from app.reporting.figures import listed, long_date
from app.reporting.risk import range_text
from app.reporting.summary import NoduleSummary, Probability, Summary

PLACES = {
    "RUL": "top of your right lung",
    "RML": "middle of your right lung",
    "RLL": "lower part of your right lung",
    "LUL": "top of your left lung",
    "lingula": "middle of your left lung",
    "LLL": "lower part of your left lung",
}


@dataclass(slots=True)
class Letter:
    headline: str
    next_steps: list[str]
    waiting: bool  # the participant should expect to hear from someone
    findings: list[str]
    reassurance: str
    chances: list[str]
    settled: bool
    withheld: bool  # a figure was asked for, and left out


def letter(summary: Summary, today: date, *, with_probability: bool) -> Letter:
    assessment = summary.assessment
    action = assessment.pathways[assessment.leading].action
    settled = action is not None and not assessment.more_pressing()
    calm = settled and action in ("none", "ct") and not summary.notices
    present = [nodule for nodule in summary.nodules if not nodule.assessed.facts.latest.resolved]
    scored = [one for nodule in present for one in nodule.probabilities if one.risk.status != "not_applicable"]
    all_low = all((one.risk.low or 0) < LOW_PROBABILITY for one in scored)
    asked = _highest_by_model(scored) if with_probability else []
    # Beside a referral or a doubt, a low figure would read as reassurance.
    shown = [risk for risk in asked if calm or (risk.low or 0) >= LOW_PROBABILITY]
    chances = list(map(_chance, shown))
    if chances and len(present) > 1:
        chances.insert(0, "This is for the spot with the highest chance.")
    return Letter(
        *_what_happens_next(summary, today, settled=settled),
        waiting=not settled or action != "none",
        findings=_findings(summary, present),
        reassurance="Lung nodules are common. Most are not cancer." if calm and present and all_low else "",
        chances=chances,
        settled=settled,
        withheld=with_probability and len(shown) < len({one.name for one in scored}),
    )


def _what_happens_next(summary: Summary, today: date, *, settled: bool) -> tuple[str, list[str]]:
    assessment, action = summary.assessment, summary.follow_ups[0].action
    outcomes = [nodule.pathways[assessment.leading] for nodule in assessment.nodules]
    next_ct = min((one for one in outcomes if one.action == "ct"), key=lambda one: one.urgency, default=None)
    if action == "refer":
        steps = ["They will tell you what tests you need next.", "It is very important that you go when they ask you."]
        return "We are sending your scan to a team of lung experts now", steps
    if action == "discuss" or not settled:
        steps = ["They will then tell you the next step. You may need another test soon."]
        steps += [f"You will need a CT scan as well. {_when(next_ct, today)}"] if next_ct else []
        return "Your care team needs to look at your scan again", steps
    if next_ct:
        steps = ["The scan will show if anything has changed. Please come, even if you feel well."]
        steps += ["You may need more scans after that."] if len(next_ct.ct_months) > 1 else []
        return _ct_headline(next_ct, today), steps
    steps = [] if assessment.case.setting == "incidental" else ["If you are asked to a lung check again, please go."]
    return "We do not plan another scan for this", steps


def _highest_by_model(scored: list[Probability]) -> list[Risk]:
    """One nodule's figure must not pass for the person's, so a model speaks only if it has a figure for them all."""
    by_model: dict[str, list[Probability]] = {}
    for one in scored:
        by_model.setdefault(one.name, []).append(one)
    complete = [group for group in by_model.values() if all(one.has_figure for one in group)]
    return [max((one.risk for one in group), key=lambda risk: risk.high or 0) for group in complete]


def _chance(risk: Risk) -> str:
    low, high = (min(round(100 * (bound or 0)), 99) for bound in (risk.low, risk.high))
    if low:
        people = f"about {low}" if low == high else f"{low} to {high}"
    else:
        people = f"up to {high}" if high else "less than 1"
    return f"The {risk.model.name} tool gives {range_text(risk)}. That is {people} in every 100 people like you."


def _ct_headline(outcome: Outcome, today: date) -> str:
    if outcome.next_ct_due is None:
        return f"You need another CT scan, {outcome.ct_months[0]} months after this one"
    if outcome.next_ct_due < today:
        return f"You need another CT scan now. It was due on {long_date(outcome.next_ct_due)}"
    return f"You need another CT scan, around {long_date(outcome.next_ct_due)}"


def _when(outcome: Outcome, today: date) -> str:
    if outcome.next_ct_due is None:
        return f"It is due within {outcome.ct_months[0]} months."
    return "It is due now." if outcome.next_ct_due < today else f"It is due by {long_date(outcome.next_ct_due)}."


def _findings(summary: Summary, present: list[NoduleSummary]) -> list[str]:
    count = max(len(present), summary.assessment.case.nodule_count or 0)
    if not count:
        return ["What we saw before has gone." if summary.nodules else "We did not see any spots that need a check."]
    facts = [nodule.assessed.facts for nodule in present]
    name = "" if any(one.mass for one in facts) else " A spot like this is called a nodule."
    findings = [f"Your scan shows {'a spot on your lung' if count == 1 else f'{count} spots on your lungs'}.{name}"]
    places = list(dict.fromkeys(PLACES[one.nodule.lobe] for one in facts if one.nodule.lobe))
    if places and count <= 3 and count == sum(bool(one.nodule.lobe) for one in facts):
        findings.append(f"{'It is' if count == 1 else 'They are'} in {listed([f'the {place}' for place in places])}.")
    if any(outcome.state.verdict.growth for nodule in present for outcome in nodule.assessed.pathways.values()):
        findings.append(f"{'It' if count == 1 else 'At least one'} has grown or changed since an earlier scan.")
    return findings
