"""The participant's letter after a scan."""

from datetime import date

from app.clinical.models import ukls
from app.clinical.wording.figures import listed, long_date
from app.entry.cases import Site
from app.reporting.check import TO_SAY
from app.reporting.letters.after_check import URGENTLY, about_smoking
from app.reporting.letters.letter import Letter
from app.reporting.nodule_line import NoduleLine, Probability
from app.reporting.plan import PlanLine
from app.reporting.risk import range_text
from app.reporting.summary import Summary

MOST_PLACED = 3  # with more spots than this, a list of places is no help
PLACES = {
    "RUL": "top of your right lung",
    "RML": "middle of your right lung",
    "RLL": "lower part of your right lung",
    "LUL": "top of your left lung",
    "lingula": "middle of your left lung",
    "LLL": "lower part of your left lung",
}
NO_SCAN = "We do not plan another scan for this"
WHY_SCAN = "The scan will show if anything has changed. Please come, even if you feel well."
WE_WILL_BOOK = "We will be in touch with a date. It is very important that you go."
OTHER_FINDING = "The scan also shows something else that needs a check. Please ask your GP about it."
OTHER_STEPS = {
    "pet_ct": ("You need a different kind of scan, called a PET-CT", WE_WILL_BOOK),
    "biopsy": ("You need a test called a biopsy", "A doctor takes a tiny piece of the spot to look at.", WE_WILL_BOOK),
    "clinic": ("You need to see a lung doctor in clinic", WE_WILL_BOOK),
    "treatment": ("The lung team would like to talk with you about treatment", WE_WILL_BOOK),
    "cancer_service": ("The team that is treating you will plan your next steps", "Please go when they ask you."),
    "declined": ("You have told us that you do not want more checks", "You can change your mind at any time. Call us."),
    "moved": ("You have moved, so we will not book your next check", "Please show this letter to your new GP soon."),
}
SUBJECT = "Your lung scan"
REFERRED = (
    "We are sending your scan to a team of lung experts now",
    "They will tell you what tests you need next. It is very important that you go when they ask you.",
)
UNDER_REVIEW = (
    "Your care team needs to look at your scan again",
    "They will then tell you the next step. You may need another test soon.",
)


def letter_after_scan(summary: Summary, site: Site, *, with_probability: bool = False) -> Letter:
    """It follows a plan that stands, and otherwise the recommendation."""
    letter = _for_step(summary, site, with_probability=with_probability)
    if summary.other_finding and not summary.is_under_review:
        letter.findings.append(OTHER_FINDING)
    letter.about_smoking = about_smoking(summary.case.participant)
    if summary.alert:
        headline, *urgent = TO_SAY["urgent_referral"]
        # A step that is owed still stands. One that ends the follow-up is not given at all.
        owed = [f"There is one more step. {letter.headline}."] if letter.hear_by and not summary.is_under_review else []
        return Letter(SUBJECT, headline, [*urgent, *owed], site.today + URGENTLY, urgent=True)
    return letter


def _for_step(summary: Summary, site: Site, *, with_probability: bool) -> Letter:
    plan, action = summary.standing_plan, summary.action
    present = [nodule for nodule in summary.nodules if not nodule.facts.resolved]
    found = _findings(summary, present) if present else []
    if plan and plan.step in OTHER_STEPS:
        headline, *steps = OTHER_STEPS[plan.step]
        steps += [f"We aim for this to be by {long_date(plan.due)}."] if plan.due and not plan.overdue else []
        hear_by = min(site.contact_by, max(plan.due, site.today + URGENTLY)) if plan.due else None
        return Letter(SUBJECT, headline, steps, hear_by, found)
    if summary.is_under_review:
        return Letter(SUBJECT, UNDER_REVIEW[0], [UNDER_REVIEW[1]], site.contact_by)
    if plan and plan.step == "mdt":
        headline, *steps = REFERRED if action == "refer" else UNDER_REVIEW
        return Letter(SUBJECT, headline, steps, site.contact_by, found if action == "refer" else [])
    scored = [one for nodule in present for one in nodule.probabilities if one.risk.status != "not_applicable"]
    all_low = all(one.risk.high is not None and one.risk.high < ukls.LOW_PROBABILITY for one in scored)
    untroubled = summary.is_untroubled and not (plan and plan.agreed.differs)
    chances = list(map(_chance, _highest_by_model(scored))) if with_probability and untroubled else []
    if chances and len(present) > 1:
        chances.insert(0, "This is for the spot with the highest chance.")
    due, reassures = plan.due if plan else summary.recommendation.due, action == "none" and untroubled and all_low
    return Letter(
        SUBJECT,
        *(_as_agreed(plan) if plan else _as_recommended(summary)),
        hear_by=_hear_about_ct_by(due, site) if action == "ct" else None,
        findings=_findings(summary, present),
        reassurance="Lung nodules are common. Most are not cancer." if reassures and present else "",
        chances=chances,
    )


def _hear_about_ct_by(due: date | None, site: Site) -> date:
    """In time for it still to be booked."""
    return max(site.contact_by, due - (site.contact_by - site.today)) if due else site.contact_by


def _as_agreed(plan: PlanLine) -> tuple[str, list[str]]:
    if plan.step == "ct" and plan.due:
        return _ct_on(plan.due, overdue=bool(plan.overdue)), [WHY_SCAN]
    if plan.due is None:
        return NO_SCAN, []
    when = "now" if plan.overdue else f"around {long_date(plan.due)}"
    return NO_SCAN, [f"Your next lung check is due {when}. Please go."]


def _as_recommended(summary: Summary) -> tuple[str, list[str]]:
    ct = summary.recommendation
    if schedule := ct.schedule:
        undated = f"You need another CT scan, {schedule.months[0]} months after this one"
        more = ["You may need more scans after that."] if len(schedule.months) > 1 else []
        return _ct_on(ct.due, overdue=bool(ct.overdue)) if ct.due else undated, [WHY_SCAN, *more]
    steps = [] if summary.case.setting == "incidental" else ["If you are asked to a lung check again, please go."]
    return NO_SCAN, steps


def _ct_on(due: date, *, overdue: bool) -> str:
    return f"You need another CT scan{' now. It was due on' if overdue else ', around'} {long_date(due)}"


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
    if any(nodule.trend and nodule.trend.word == "growing" for nodule in present):
        findings.append(f"{'It' if count == 1 else 'At least one'} has grown since an earlier scan.")
    return findings
