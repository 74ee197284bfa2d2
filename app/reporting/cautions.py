"""Cautions in words, and which of them go above the result."""

from dataclasses import dataclass

from app.clinical.assess import Assessment
from app.clinical.pathways import common
from app.clinical.pathways.outcome import Outcome
from app.clinical.risk.logistic import Risk
from app.clinical.risk.ukls import HIGH_WITHOUT_REFERRAL, LOW_BESIDE_REFERRAL
from app.clinical.sources import Caution
from app.reporting.growth import change_text
from app.reporting.inputs import nodule_name
from app.reporting.risk import drivers

QUALIFIERS = (LOW_BESIDE_REFERRAL, HIGH_WITHOUT_REFERRAL)


@dataclass(slots=True)
class Worded:
    code: str
    message: str


def pathway_caution(caution: Caution, outcome: Outcome) -> str:
    verdict = outcome.state.verdict
    change = {
        common.SLOW_GROWTH: verdict.slow,
        common.FAST_BUT_SMALL: verdict.fast_but_small,
        common.EARLIER_GROWTH: verdict.earlier_growth,
    }.get(caution)
    return f"{caution.message} {change_text(change)}" if change else caution.message


def risk_caution(caution: Caution, risk: Risk) -> str:
    if caution is HIGH_WITHOUT_REFERRAL and (raised := drivers(risk)):
        return f"This figure is driven by {raised}. {caution.message}"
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
