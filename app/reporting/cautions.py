"""Cautions in words, and which of them go above the result."""

from dataclasses import dataclass

from app.clinical.assess import Assessment
from app.clinical.pathways import bts, common
from app.clinical.pathways.outcome import Outcome, Overall
from app.clinical.risk.logistic import Risk
from app.clinical.risk.ukls import HIGH_WITHOUT_REFERRAL, LOW_BESIDE_OTHER_REFERRAL, LOW_BESIDE_REFERRAL
from app.clinical.sources import Caution
from app.reporting import follow_up
from app.reporting.growth import change_text
from app.reporting.inputs import in_sentence, named, nodule_name
from app.reporting.risk import drivers

QUALIFIERS = (LOW_BESIDE_OTHER_REFERRAL, LOW_BESIDE_REFERRAL, HIGH_WITHOUT_REFERRAL)
CHANGE_BEHIND = {
    common.SLOW_GROWTH: "slow",
    common.FAST_BUT_SMALL: "fast_but_small",
    common.EARLIER_GROWTH: "earlier_growth",
}
ADVICE = {"refer": "referral to the MDT", "discuss": "discussion with the MDT"}


@dataclass(slots=True)
class Worded:
    code: str
    message: str


def pathway_caution(caution: Caution, outcome: Outcome) -> str:
    if caution not in CHANGE_BEHIND:
        return caution.message
    return f"{caution.message} {change_text(getattr(outcome.state.verdict, CHANGE_BEHIND[caution]))}"


def risk_caution(caution: Caution, risk: Risk) -> str:
    if caution is HIGH_WITHOUT_REFERRAL and (raised := drivers(risk)):
        return f"The UKLS probability is 10% or more, driven by {raised}. {caution.message}"
    return caution.message


def top_cautions(assessment: Assessment, guideline: str) -> list[Worded]:
    """Those that could change the participant's action. Nothing outranks a referral, so it has none."""
    if assessment.pathways[guideline].action == "refer":
        return []
    worded = []
    for nodule in assessment.nodules:
        outcome = nodule.pathways[guideline]
        for caution in outcome.cautions:
            if caution.top:
                name = f"{nodule_name(nodule.facts)}: " if len(assessment.nodules) > 1 else ""
                worded.append(Worded(caution.code, name + pathway_caution(caution, outcome)))
    return worded


def notices(assessment: Assessment) -> list[Worded]:
    """Everything that goes above the result: the other guideline if it is more pressing, then the top cautions."""
    worded = [_disagreement(assessment, other) for other in assessment.more_pressing()]
    worded += top_cautions(assessment, assessment.leading)
    action = assessment.pathways[assessment.leading].action
    if assessment.leading != "bts" and action != "refer":
        # BTS's own doubts matter here too. Cancer history does only when it is all that stands before a discharge.
        doubts = [bts.COUNT_LOWERS_BROCK.code, *([bts.CANCER_HISTORY_UNKNOWN.code] if action == "none" else [])]
        worded += [one for one in top_cautions(assessment, "bts") if one.code in doubts]
    return worded


def _disagreement(assessment: Assessment, other: Overall) -> Worded:
    outcome, name = other.deciding, other.guideline.name
    assert outcome is not None
    subject = f" for {in_sentence(nodule_name(outcome.state.facts))}" if len(assessment.nodules) > 1 else ""
    if outcome.action is None:
        message = f"{name} needs {named(outcome.needs)} to decide{subject}. {follow_up.why(outcome)}"
        return Worded("other_guideline_needs_input", message)
    advice = "PET-CT" if outcome.row.code == "pet_ct" else ADVICE.get(outcome.action) or follow_up.headline(outcome)
    message = f"{name} advises {advice}{subject}, which is more urgent. {follow_up.why(outcome)}"
    return Worded("other_guideline_more_urgent", message)
