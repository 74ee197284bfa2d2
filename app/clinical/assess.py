"""The one call behind every interface: facts, then risks, then each guideline, then the recommendation."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.clinical.case import Case
from app.clinical.guidelines import GUIDELINES
from app.clinical.guidelines.common.growth import Examined, judge
from app.clinical.guidelines.outcome import Outcome, follow_up
from app.clinical.measures.facts import Background, Facts, count_not_benign, count_not_calcified, gather_facts
from app.clinical.models import brock, herder, mayo, ukls
from app.clinical.models.logistic import Risk
from app.clinical.overall import allow_for_limitation, combine
from app.clinical.planning import Agreed, agreed_at, allow_for_lapse, basis_of, judge_plan
from app.clinical.policy import Policy
from app.clinical.recommendation import recommend

MODELS = {"ukls": ukls.score, "brock": brock.score, "mayo": mayo.score, "herder": herder.score}


@dataclass(slots=True)
class NoduleAssessment(Examined):
    risks: Mapping[str, Risk]
    recommendation: Outcome
    _as_gathered: Facts
    _pathways: dict[str, Outcome]

    def pathway(self, key: str) -> Outcome:
        """One that does not bind is worked out only if it is asked for."""
        if key not in self._pathways:
            self._pathways[key] = follow_up(GUIDELINES[key], self._as_gathered, self.risks)
        return self._pathways[key]


@dataclass(slots=True)
class Assessment:
    case: Case
    background: Background
    chosen: str  # by the case or the site
    leading: str  # the same, unless it does not apply
    nodules: list[NoduleAssessment]
    before_plan: Outcome  # the recommendation, but for a plan that has lapsed
    recommendation: Outcome
    agreed: Agreed | None = None

    @property
    def basis(self) -> str:
        """For a plan that is agreed now."""
        return basis_of(self.before_plan, [nodule.recommendation for nodule in self.nodules], self.background)

    def pathway(self, key: str) -> Outcome:
        """One guideline's own result for the participant."""
        return combine(GUIDELINES[key], [nodule.pathway(key) for nodule in self.nodules], self.background)


def assess(case: Case, policy: Policy) -> Assessment:
    background = _background(case)
    chosen = case.guideline or policy.usual_for(case.setting)
    leading = policy.backstop if GUIDELINES[chosen].why_not(background) else chosen
    backstops = [policy.backstop] if leading in policy.backed else []
    nodules = [
        _assess_nodule(gather_facts(index, nodule, background), leading, backstops)
        for index, nodule in enumerate(case.nodules)
    ]
    recommendation = combine(GUIDELINES[leading], [nodule.recommendation for nodule in nodules], background)
    recommendation = allow_for_limitation(recommendation, background)
    assessment = Assessment(case, background, chosen, leading, nodules, recommendation, recommendation)
    if case.plan:
        now, day = assessment.basis, agreed_at(case.plan, background.cts)
        if day and any(ct > day for ct in background.cts):
            basis = assess(case.as_of(day), policy).basis
        else:
            basis = now if day else case.plan.basis or now
        assessment.agreed = judge_plan(case.plan, basis, now, recommendation, case.participant)
        assessment.recommendation = allow_for_lapse(recommendation, assessment.agreed)
    return assessment


def risks_alone(case: Case) -> list[Mapping[str, Risk]]:
    """For nodules that lack a solid part's size, which only the guidelines need."""
    background = _background(case)
    return [_risks(gather_facts(index, nodule, background)) for index, nodule in enumerate(case.nodules)]


def _risks(facts: Facts) -> Mapping[str, Risk]:
    risks: dict[str, Risk] = {}
    for key, score in MODELS.items():
        risks[key] = score(facts, risks)  # a model may build on one above it
    return risks


def _background(case: Case) -> Background:
    counted = case.nodule_count
    return Background(
        case.participant,
        incidental=case.setting == "incidental",
        cts=case.cts,
        ct_limitation=case.ct_limitation,
        nodule_count=count_not_benign(case.nodules) if counted is None else counted,
        not_assessed=max(counted - count_not_calcified(case.nodules), 0) if counted else 0,
        clear_scan=counted == 0 and not case.nodules,
        other_finding=bool(case.other_finding),
        nodules=case.nodules,
    )


def _assess_nodule(facts: Facts, leading: str, backstops: list[str]) -> NoduleAssessment:
    risks = _risks(facts)
    binding = {key: follow_up(GUIDELINES[key], facts, risks) for key in (leading, *backstops)}
    examined = Examined(binding[leading].facts or facts, judge(facts.pairs))  # benign as the leading one has it
    recommendation = recommend(examined, binding[leading], [binding[key] for key in backstops])
    return NoduleAssessment(examined.facts, examined.verdict, risks, recommendation, facts, binding)
