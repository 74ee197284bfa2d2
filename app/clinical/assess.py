"""The one call behind the form, the API, the command line and worklists: growth, then risks, then pathways."""

from dataclasses import dataclass

from app.clinical.case import Case
from app.clinical.facts import Facts, gather_facts
from app.clinical.pathways import ukls as ukls_pathway
from app.clinical.pathways.outcome import Outcome, Overall, combine
from app.clinical.risk import ukls
from app.clinical.risk.logistic import Risk

# In order: a model may read those before it.
MODELS = {"ukls": ukls.score}
GUIDELINES = {"ukls": ukls_pathway.GUIDELINE}


@dataclass(slots=True)
class NoduleAssessment:
    facts: Facts
    risks: dict[str, Risk]
    pathways: dict[str, Outcome]


@dataclass(slots=True)
class Assessment:
    case: Case
    nodules: list[NoduleAssessment]
    pathways: dict[str, Overall]
    leading: str


def assess(case: Case) -> Assessment:
    nodules = [_assess_nodule(facts) for facts in gather_facts(case)]
    pathways = {}
    for key, guideline in GUIDELINES.items():
        outcomes = [nodule.pathways[key] for nodule in nodules]
        pathways[key] = combine(guideline, outcomes, clear_scan=case.nodule_count == 0)
    return Assessment(case, nodules, pathways, "ukls")


def _assess_nodule(facts: Facts) -> NoduleAssessment:
    risks: dict[str, Risk] = {}
    for key, score in MODELS.items():
        risks[key] = score(facts, risks)
    pathways, referred = {}, False
    for key, guideline in GUIDELINES.items():
        pathways[key] = outcome = guideline.follow_up(facts, risks)
        referred = referred or outcome.action == "refer"
    ukls.qualify(risks["ukls"], referred=referred)
    return NoduleAssessment(facts, risks, pathways)
