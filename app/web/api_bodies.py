"""Fills the API's public shapes from an Assessment."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from app import __version__
from app.clinical.assess import GUIDELINES, MODELS, Assessment
from app.clinical.eligibility import Eligibility
from app.clinical.facts import Facts
from app.clinical.risk.logistic import Risk
from app.clinical.spirometry import fev1_over_fvc
from app.entry.problems import Problem, dotted
from app.reporting import eligibility
from app.reporting import risk as risk_words
from app.reporting.cautions import pathway_caution, risk_caution, top_cautions
from app.reporting.inputs import nodule_name, path_of
from app.reporting.report_text import report_text
from app.reporting.summary import FollowUp, NoduleSummary, Summary, summarise
from app.web.responses import (
    AssessmentOut,
    EligibilityOut,
    GrowthOut,
    NoduleOut,
    NodulePathwayOut,
    OverallOut,
    RefusalOut,
    RiskOut,
)

CATEGORIES: dict[int | None, Literal["1", "2", "3", "4"] | None] = {None: None, 1: "1", 2: "2", 3: "3", 4: "4"}


def assessment_body(assessment: Assessment, today: date) -> AssessmentOut:
    summary, person = summarise(assessment, today), assessment.case.participant
    nodules = list(map(_nodule, summary.nodules))
    return {
        "version": __version__,
        "reference": assessment.case.reference,
        "guideline": assessment.leading,
        "notices": [{"code": notice.code, "message": notice.message} for notice in summary.notices],
        "fev1_fvc": fev1_over_fvc(person.fev1_l, person.fvc_l),
        "pathways": {one.key: _overall(summary, one, nodules) for one in summary.follow_ups},
        "nodules": nodules,
        "report_text": report_text(summary),
    }


def eligibility_body(result: Eligibility) -> EligibilityOut:
    return {
        "version": __version__,
        "eligible": result.eligible,
        "explanation": f"{eligibility.HEADLINES[result.eligible]}. {eligibility.why(result)}",
        "cautions": [{"code": caution.code, "message": caution.message} for caution in result.cautions],
        "needs": [path_of(field, None) for field in result.needs],
        "risks": {key: risk_body(risk) for key, risk in result.risks.items()},
    }


def risk_body(risk: Risk, facts: Facts | None = None) -> RiskOut:
    body: RiskOut = {
        "status": risk.status,
        "probability": risk.probability,
        "low": risk.low,
        "high": risk.high,
        "explanation": risk_words.explanation(risk),
        "source": risk.model.source,
        "cautions": [],
        "needs": [],
    }
    for caution in risk.cautions:
        body["cautions"].append({"code": caution.code, "message": risk_caution(caution, risk)})
    for field in risk.needs:
        body["needs"].append(path_of(field, facts))
    return body


def refusal_body(problems: Sequence[Problem]) -> RefusalOut:
    return {"errors": [{"path": dotted(one.path), "code": one.code, "message": one.message} for one in problems]}


def _nodule(nodule: NoduleSummary) -> NoduleOut:
    facts, risks = nodule.assessed.facts, nodule.assessed.risks
    return {
        "label": facts.nodule.label,
        "risks": {key: risk_body(risks[key], facts) for key in MODELS},
        "growth": _growth(facts) if len(facts.scans) > 1 else None,
        "pathways": {one.key: _pathway(nodule, one) for one in nodule.follow_ups},
    }


def _growth(facts: Facts) -> GrowthOut:
    pair = facts.growth.headline
    volume = pair.volume if pair else None
    return {"volume_change": volume.fraction if volume else None, "vdt_days": volume.vdt_days if volume else None}


def _pathway(nodule: NoduleSummary, follow_up: FollowUp) -> NodulePathwayOut:
    outcome = nodule.assessed.pathways[follow_up.key]
    category = f"{nodule.category_why} " if outcome.category else ""
    return {
        "status": "ok" if outcome.action else "needs_input",
        "category": CATEGORIES[outcome.category],
        "action": outcome.action,
        "ct_months": list(outcome.ct_months) if outcome.action else None,
        "next_ct_due": outcome.next_ct_due,
        "rule": outcome.row.code,
        "explanation": f"{follow_up.in_full}. {category}{follow_up.why}",
        "source": GUIDELINES[follow_up.key].source,
        "cautions": [{"code": one.code, "message": pathway_caution(one, outcome)} for one in outcome.cautions],
        "needs": [path_of(field, outcome.state.facts) for field in outcome.needs],
    }


def _overall(summary: Summary, follow_up: FollowUp, nodules: list[NoduleOut]) -> OverallOut:
    assessment, key = summary.assessment, follow_up.key
    overall = assessment.pathways[key]
    body: OverallOut = {
        "status": "ok" if overall.action else "needs_input",
        "category": CATEGORIES[overall.category],
        "action": overall.action,
        "ct_months": [] if overall.action else None,
        "next_ct_due": None,
        "deciding_nodule": None,
        "explanation": follow_up.why,
        "source": overall.guideline.source,
        "cautions": [{"code": one.code, "message": one.message} for one in top_cautions(assessment, key)],
        "needs": [],
    }
    if overall.deciding is None:
        body["needs"] = [] if overall.action else ["nodules"]
        return body
    facts = overall.deciding.state.facts
    deciding = nodules[facts.index]["pathways"][key]
    body["ct_months"], body["next_ct_due"] = deciding["ct_months"], deciding["next_ct_due"]
    body["explanation"] = (f"{nodule_name(facts)} decides. " if len(nodules) > 1 else "") + deciding["explanation"]
    if overall.action:
        body["deciding_nodule"] = facts.index
    else:
        body["needs"] = list(dict.fromkeys(path for nodule in nodules for path in nodule["pathways"][key]["needs"]))
    return body
