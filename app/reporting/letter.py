"""The participant's page, in words for a reading age of about 11."""

from dataclasses import dataclass, field

from app.clinical.models import ukls
from app.clinical.wording.figures import listed, long_date
from app.reporting.follow_up import FollowUp
from app.reporting.risk import range_text
from app.reporting.summary import NoduleLine, Probability, Summary

MOST_PLACED = 3  # with more spots than this, a list of places is no help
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
    findings: list[str] = field(default_factory=list)
    reassurance: str = ""
    chances: list[str] = field(default_factory=list)


def letter(summary: Summary, *, with_probability: bool) -> Letter:
    if not summary.is_settled:
        return _under_review(summary)
    present = [nodule for nodule in summary.nodules if not nodule.facts.resolved]
    scored = [one for nodule in present for one in nodule.probabilities if one.risk.status != "not_applicable"]
    all_low = all(one.risk.high is not None and one.risk.high < ukls.LOW_PROBABILITY for one in scored)
    chances = list(map(_chance, _highest_by_model(scored))) if with_probability and summary.is_untroubled else []
    if chances and len(present) > 1:
        chances.insert(0, "This is for the spot with the highest chance.")
    return Letter(
        *_what_happens_next(summary),
        waiting=summary.recommendation.action == "ct",
        findings=_findings(summary, present),
        reassurance="Lung nodules are common. Most are not cancer."
        if summary.is_untroubled and present and all_low
        else "",
        chances=chances,
    )


def _under_review(summary: Summary) -> Letter:
    if summary.recommendation.action == "refer":
        steps = ["They will tell you what tests you need next.", "It is very important that you go when they ask you."]
        return Letter("We are sending your scan to a team of lung experts now", steps, waiting=True)
    steps = ["They will then tell you the next step. You may need another test soon."]
    return Letter("Your care team needs to look at your scan again", steps, waiting=True)


def _what_happens_next(summary: Summary) -> tuple[str, list[str]]:
    if schedule := summary.recommendation.schedule:
        steps = ["The scan will show if anything has changed. Please come, even if you feel well."]
        steps += ["You may need more scans after that."] if len(schedule.months) > 1 else []
        return _ct_headline(summary.recommendation, schedule.months[0]), steps
    steps = [] if summary.case.setting == "incidental" else ["If you are asked to a lung check again, please go."]
    return "We do not plan another scan for this", steps


def _ct_headline(ct: FollowUp, months: int) -> str:
    if ct.due is None:
        return f"You need another CT scan, {months} months after this one"
    if ct.overdue:
        return f"You need another CT scan now. It was due on {long_date(ct.due)}"
    return f"You need another CT scan, around {long_date(ct.due)}"


def _highest_by_model(scored: list[Probability]) -> list[Probability]:
    """One nodule's figure must not pass for the person's, so a model speaks only if it can for them all."""
    by_model: dict[str, list[Probability]] = {}
    for one in scored:
        by_model.setdefault(one.name, []).append(one)
    complete = [group for group in by_model.values() if all(map(_can_be_told, group))]
    return [max(group, key=lambda one: one.risk.probability or 0) for group in complete]


def _can_be_told(one: Probability) -> bool:
    """Never the UKLS probability, a range, or a figure for someone outside the model's population."""
    return one.risk.model is not ukls.MODEL and one.risk.probability is not None and not one.cautions


def _chance(one: Probability) -> str:
    in_100 = round(100 * (one.risk.probability or 0))
    people = f"about {in_100}" if in_100 else "less than 1"
    return f"The {one.name} tool gives {range_text(one.risk)}. That is {people} in every 100 people like you."


def _findings(summary: Summary, present: list[NoduleLine]) -> list[str]:
    count = len(present) + summary.not_assessed
    if not count:
        return ["What we saw before has gone." if summary.nodules else "We did not see any spots that need a check."]
    spots = "a spot on your lung" if count == 1 else f"{count} spots on your lungs"
    findings = [f"Your scan shows {spots}. A spot like this is called a nodule."]
    if summary.not_assessed:
        findings.append(f"This plan is based on {len(present)} of them, and not the other {summary.not_assessed}.")
    lobes = [nodule.facts.nodule.lobe for nodule in present if nodule.facts.nodule.lobe]
    if len(lobes) == count <= MOST_PLACED:
        places = listed([f"the {place}" for place in dict.fromkeys(PLACES[lobe] for lobe in lobes)])
        findings.append(f"{'It is' if count == 1 else 'They are'} in {places}.")
    return findings
