"""An Assessment as the page, the API, the report text and the printouts all show it, so that they cannot differ."""

from dataclasses import dataclass, replace
from datetime import date

from app.clinical.assess import GUIDELINES, Assessment, NoduleAssessment
from app.clinical.case import INPUTS
from app.clinical.pathways.outcome import Outcome
from app.clinical.risk.logistic import Risk
from app.reporting import charts, follow_up
from app.reporting import risk as risk_words
from app.reporting.category import category_why, placements_of
from app.reporting.cautions import QUALIFIERS, Worded, notices, pathway_caution, risk_caution
from app.reporting.growth import growth_text
from app.reporting.inputs import nodule_name, nodule_text, path_of

LEADING_FIRST = {leading: [leading, *(key for key in GUIDELINES if key != leading)] for leading in GUIDELINES}


@dataclass(slots=True)
class FollowUp:
    key: str
    guideline: str
    outcome: Outcome | None  # None where there are no nodules
    action: str
    headline: str
    timing: str
    overdue: str
    in_full: str
    why: str


@dataclass(slots=True)
class Probability:
    risk: Risk
    name: str
    has_figure: bool
    headline: str
    qualifier: str  # must go wherever the figure goes
    cautions: list[str]

    @property
    def why(self) -> str:
        return risk_words.why(self.risk)


@dataclass(slots=True)
class NoduleSummary:
    assessed: NoduleAssessment
    name: str
    description: str
    growth: str
    category: int | None
    category_why: str
    follow_ups: list[FollowUp]  # the leading guideline's first
    probabilities: list[Probability]
    notes: list[str]  # its cautions that are not at the top

    @property
    def scale(self) -> charts.CategoryScale | None:
        return charts.category_scale(placements_of(self.assessed.pathways["ukls"])[-1]) if self.category else None


@dataclass(slots=True)
class Summary:
    assessment: Assessment
    notices: list[Worded]
    follow_ups: list[FollowUp]
    category: int | None
    nodules: list[NoduleSummary]
    deciding: NoduleSummary | None

    @property
    def highest(self) -> NoduleSummary | None:
        """The nodule that sets the category."""
        return next((one for one in (self.deciding, *self.nodules) if one and one.category == self.category), None)

    @property
    def unknown(self) -> list[str]:
        """The unanswered inputs behind the probabilities shown."""
        return [*{field: 0 for nodule in self.nodules for one in nodule.probabilities for field in one.risk.needs}]

    @property
    def awaited(self) -> dict[str, str]:
        """The path and label of each answer that an undecided guideline is waiting for, unless nothing turns on it."""
        if self.follow_ups[0].action == "refer":
            return {}
        return {
            path_of(field, nodule.facts): INPUTS[field].label
            for nodule in self.assessment.nodules
            for key, outcome in nodule.pathways.items()
            for field in outcome.needs
            if self.assessment.pathways[key].action is None
        }


def summarise(assessment: Assessment, today: date) -> Summary:
    keys, leading = LEADING_FIRST[assessment.leading], assessment.pathways[assessment.leading]
    nodules = [_nodule(nodule, keys, today, leading.action == "refer") for nodule in assessment.nodules]
    follow_ups = []
    for place, key in enumerate(keys):
        overall = assessment.pathways[key]
        if overall.deciding is None:
            headline, why = follow_up.NO_NODULES[overall.action]
            action = overall.action or "needs_input"
            follow_ups.append(FollowUp(key, overall.guideline.name, None, action, headline, "", "", headline, why))
        else:
            nodule = nodules[overall.deciding.state.facts.index]
            own = nodule.follow_ups[place]
            follow_ups.append(replace(own, why=f"{nodule.name} decides. {own.why}") if len(nodules) > 1 else own)
    deciding = nodules[leading.deciding.state.facts.index] if leading.deciding else None
    return Summary(assessment, notices(assessment), follow_ups, assessment.pathways["ukls"].category, nodules, deciding)


def shown_risks(nodule: NoduleAssessment) -> list[Risk]:
    shown = [nodule.risks["ukls"], nodule.risks["brock"]]
    if nodule.facts.incidental:  # Mayo overstates risk in screening, where it appears only in Herder's working
        shown.append(nodule.risks["mayo"])
    if nodule.facts.nodule.pet_uptake:
        shown.append(nodule.risks["herder"])
    return shown


def probability(risk: Risk) -> Probability:
    shown = Probability(risk, risk.model.name, risk_words.has_figure(risk), risk_words.headline(risk), "", [])
    for caution in risk.cautions:
        if caution in QUALIFIERS:
            shown.qualifier = risk_caution(caution, risk)
        else:
            shown.cautions.append(caution.message)
    return shown


def _follow_up(key: str, outcome: Outcome, today: date) -> FollowUp:
    headline, timing, overdue = (
        follow_up.headline(outcome),
        follow_up.timing(outcome),
        follow_up.overdue(outcome, today),
    )
    in_full = headline + (timing and f", {timing}") + (overdue and f", {overdue.lower()}")
    action, why = outcome.action or "needs_input", follow_up.why(outcome)
    return FollowUp(key, GUIDELINES[key].name, outcome, action, headline, timing, overdue, in_full, why)


def _nodule(nodule: NoduleAssessment, keys: list[str], today: date, referred: bool) -> NoduleSummary:
    facts, ukls, leading = nodule.facts, nodule.pathways["ukls"], nodule.pathways[keys[0]]
    notes = [pathway_caution(caution, leading) for caution in leading.cautions if referred or not caution.top]
    if leading is not ukls:
        notes += [caution.message for caution in ukls.cautions if not caution.top and caution not in leading.cautions]
    return NoduleSummary(
        nodule,
        nodule_name(facts),
        nodule_text(facts.nodule, facts.latest),
        growth_text(facts, leading.state.verdict),
        ukls.category,
        category_why(ukls),
        [_follow_up(key, nodule.pathways[key], today) for key in keys],
        list(map(probability, shown_risks(nodule))),
        notes,
    )
