"""Fills the API's public shapes from a Summary."""

from collections.abc import Sequence

from app import __version__
from app.clinical.check import pack_years
from app.clinical.measures.facts import Facts
from app.clinical.measures.spirometry import fev1_over_fvc
from app.clinical.sources import Caution
from app.reporting import eligibility
from app.reporting import risk as risk_words
from app.reporting.check import CheckSummary
from app.reporting.follow_up import FollowUp, sentences
from app.reporting.full_report import full_report_text
from app.reporting.inputs import path_of
from app.reporting.nodule_line import NoduleLine, Probability, category_reason
from app.reporting.plan import PlanLine
from app.reporting.report_text import report_text
from app.reporting.summary import Summary, needs_of
from app.web.responses import (
    AssessmentOut,
    CautionOut,
    EligibilityOut,
    GrowthOut,
    NoduleOut,
    OverallOut,
    PathwayOut,
    PlanOut,
    RiskOut,
)


def assessment_body(summary: Summary) -> AssessmentOut:
    person, leading = summary.case.participant, summary.pathways[summary.assessment.leading]
    recommendation = overall_body(summary.recommendation, summary)
    remarks = [Caution(code, f"{line.name}: {sentence}") for line, code, sentence in summary.remarks]
    remarks += [Caution("plan", summary.plan.statement)] if summary.plan else []
    remarks += [Caution("haemoptysis", summary.alert)] if summary.alert else []
    differs = summary.leading_alone or leading.action != summary.recommendation.action
    notice = Caution("recommendation_differs", f"Recommendation: {recommendation['explanation']}")
    return {
        "version": __version__,
        "reference": summary.case.reference,
        "guideline": summary.assessment.leading,
        "recommendation": recommendation,
        "plan": _plan(summary.plan) if summary.plan else None,
        "not_assessed": summary.not_assessed,
        "notices": _cautions([notice, *remarks] if differs else remarks),
        "fev1_fvc": fev1_over_fvc(person.fev1_l, person.fvc_l),
        "pathways": {key: overall_body(one, summary) for key, one in summary.pathways.items()},
        "nodules": list(map(_nodule, summary.nodules)),
        "report_text": report_text(summary),
        "full_report_text": full_report_text(summary),
    }


def eligibility_body(summary: CheckSummary) -> EligibilityOut:
    check, result = summary.check, summary.check.eligibility
    plain = check.outcome in ("book", "not_eligible", "needs_input")  # or `eligible` alone would mislead
    unbookable = [] if plain else [Caution(check.outcome, f"{summary.headline}. {summary.why}")]
    return {
        "version": __version__,
        "eligible": result.eligible,
        "explanation": f"{eligibility.HEADLINES[result.eligible]}. {eligibility.why(result)}",
        "cautions": _cautions([*unbookable, *result.cautions]),
        "needs": [path_of(field, None) for field in result.needs],
        "risks": {key: _risk(probability, None) for key, probability in summary.probabilities.items()},
        "check": {
            "outcome": check.outcome,
            "explanation": sentences(f"{summary.headline}.", summary.why, *summary.asides),
            "needs": [path_of(field, None) for field in check.needs],
            "ct_not_before": check.not_before,
            "pack_years": pack_years(summary.person),
            "note_text": summary.note,
        },
    }


def _plan(line: PlanLine) -> PlanOut:
    plan = line.agreed.plan
    return {
        "step": line.step,
        "due": plan.due,
        "reason": plan.reason,
        "basis": line.agreed.basis,
        "stands": line.stands,
    }


def _nodule(nodule: NoduleLine) -> NoduleOut:
    facts, growth = nodule.facts, nodule.growth

    def pathway(one: FollowUp) -> PathwayOut:
        return _pathway(one, sentences(one.reason, growth, one.remarks))

    return {
        "id": facts.nodule.id,
        "label": facts.nodule.label,
        "recommendation": pathway(nodule.recommendation),
        "risks": {key: _risk(probability, facts) for key, probability in nodule.risks.items()},
        "growth": _growth(facts) if len(facts.scans) > 1 else None,
        "pathways": {key: pathway(one) for key, one in nodule.pathways.items()},
    }


def _risk(probability: Probability, facts: Facts | None) -> RiskOut:
    risk = probability.risk
    return {
        "status": risk.status,
        "probability": risk.probability,
        "low": risk.low,
        "high": risk.high,
        "explanation": risk_words.explanation(risk),
        "source": risk.model.source,
        "cautions": _cautions(probability.cautions),
        "needs": [path_of(field, facts) for field in risk.needs],
    }


def _growth(facts: Facts) -> GrowthOut:
    volume = facts.pairs.headline
    return {"volume_change": volume.fraction if volume else None, "vdt_days": volume.vdt_days if volume else None}


def _pathway(follow_up: FollowUp, why: str) -> PathwayOut:
    outcome = follow_up.outcome
    step = outcome.step if outcome.status == "ok" else None
    schedule = step.schedule if step else None
    row = outcome.questions[0].row if outcome.questions else step.row if step else None
    return {
        "status": outcome.status,
        "guideline": outcome.guideline.key,
        "category": outcome.category if step else None,
        "action": step.action if step else None,
        "ct_months": list(schedule.months) if schedule else [] if step else None,
        "months_from": schedule.start if schedule else None,
        "next_ct_due": schedule.due if schedule else None,
        "next_ct_by": schedule.due_by if schedule else None,
        "at_least": follow_up.at_least,
        "at_least_due": None if step else follow_up.due,
        "rule": row.code if row else None,
        "explanation": sentences(follow_up.statement, why, category_reason(outcome)),
        "source": outcome.guideline.citation,
        "cautions": _cautions(outcome.cautions),
        "needs": list(needs_of(outcome)),
    }


def overall_body(follow_up: FollowUp, summary: Summary) -> OverallOut:
    deciding = summary.deciding_for(follow_up) if follow_up.outcome.status == "ok" else None
    return {
        **_pathway(follow_up, summary.why(follow_up)),
        "deciding_nodule": deciding.facts.index if deciding else None,
        "modifier": follow_up.outcome.modifier if follow_up.outcome.status == "ok" else None,
    }


def _cautions(cautions: Sequence[Caution]) -> list[CautionOut]:
    return [{"code": caution.code, "message": caution.message} for caution in cautions]
