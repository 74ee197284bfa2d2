"""The one call behind the form, the API, the command line and worklists: growth, then risks, then pathways."""

from dataclasses import dataclass

from app.clinical.case import Case
from app.clinical.facts import Facts, gather_facts
from app.clinical.pathways import bts
from app.clinical.pathways import ukls as ukls_pathway
from app.clinical.pathways.outcome import Outcome, Overall, combine
from app.clinical.risk import brock, herder, mayo, ukls
from app.clinical.risk.logistic import Risk

MODELS = {"ukls": ukls.score, "brock": brock.score, "mayo": mayo.score, "herder": herder.score}
GUIDELINES = {"ukls": ukls_pathway.GUIDELINE, "bts": bts.GUIDELINE}


class Risks(dict[str, Risk]):
    """A nodule's risks. Each model is scored when it is first asked for, since a worklist seldom needs them all."""

    __slots__ = ("facts",)
    facts: Facts

    def __missing__(self, key: str) -> Risk:
        risk = self[key] = MODELS[key](self.facts, self)
        return risk


@dataclass(slots=True)
class NoduleAssessment:
    facts: Facts
    risks: Risks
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
        others = [other for key, other in self.pathways.items() if key != self.leading]
        return [other for other in others if leading and other.deciding and other.deciding.outranks(leading)]


def assess(case: Case) -> Assessment:
    leading = case.guideline or "ukls"
    nodules = [_assess_nodule(facts, leading) for facts in gather_facts(case)]
    pathways = {}
    for key, guideline in GUIDELINES.items():
        outcomes = [nodule.pathways[key] for nodule in nodules]
        pathways[key] = combine(guideline, outcomes, clear_scan=case.nodule_count == 0)
    return Assessment(case, nodules, pathways, leading)


def _assess_nodule(facts: Facts, leading: str) -> NoduleAssessment:
    risks = Risks()
    risks.facts = facts
    pathways, referred = {}, False
    for key, guideline in GUIDELINES.items():
        pathways[key] = outcome = guideline.follow_up(facts, risks)
        referred = referred or outcome.action == "refer"
    ukls.qualify(risks["ukls"], referred=pathways[leading].action == "refer", referred_by_any=referred)
    return NoduleAssessment(facts, risks, pathways)
