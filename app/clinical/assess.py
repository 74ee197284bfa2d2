"""The one call behind the form, the API, the command line and worklists: growth, then risks, then pathways."""

from dataclasses import dataclass

from app.clinical.case import Case
from app.clinical.facts import Facts, gather_facts
from app.clinical.pathways import bts
from app.clinical.pathways import ukls as ukls_pathway
from app.clinical.pathways.outcome import Outcome, Overall, combine
from app.clinical.risk import brock, herder, mayo, ukls
from app.clinical.risk.logistic import Risk

# In order: a model may read those before it.
MODELS = {"ukls": ukls.score, "brock": brock.score, "mayo": mayo.score, "herder": herder.score}
GUIDELINES = {"ukls": ukls_pathway.GUIDELINE, "bts": bts.GUIDELINE}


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

    def more_pressing(self) -> list[Overall]:
        """Other guidelines that are more urgent than the leading one, or might be once they are answered."""
        leading = self.pathways[self.leading].deciding
        return [
            other
            for other in self.pathways.values()
            if leading and other.deciding and other.deciding.urgency < leading.urgency
        ]


def assess(case: Case) -> Assessment:
    nodules = [_assess_nodule(facts) for facts in gather_facts(case)]
    pathways = {}
    for key, guideline in GUIDELINES.items():
        outcomes = [nodule.pathways[key] for nodule in nodules]
        pathways[key] = combine(guideline, outcomes, clear_scan=case.nodule_count == 0)
    return Assessment(case, nodules, pathways, case.guideline or "ukls")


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
