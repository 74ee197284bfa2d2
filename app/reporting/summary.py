"""An Assessment as the page, the report text and the printouts all show it, so that they cannot differ."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from app.clinical.assess import GUIDELINES, Assessment, NoduleAssessment
from app.clinical.case import INPUTS
from app.clinical.pathways.outcome import Outcome, Overall, Row
from app.clinical.risk.logistic import Risk
from app.reporting import charts, follow_up
from app.reporting import risk as risk_words
from app.reporting.category import category_why, placements_of
from app.reporting.cautions import QUALIFIERS, notices, pathway_caution, risk_caution
from app.reporting.growth import growth_text
from app.reporting.inputs import nodule_name, nodule_text, path_of


@dataclass(slots=True)
class FollowUp:
    guideline: str
    action: str
    headline: str
    timing: str
    overdue: str
    why: str
    row: Row[Any] | None

    @property
    def in_full(self) -> str:
        return ", ".join(filter(None, (self.headline, self.timing, self.overdue.lower())))


@dataclass(slots=True)
class Probability:
    risk: Risk
    name: str
    has_figure: bool
    headline: str
    why: str
    qualifier: str  # must go wherever the figure goes
    cautions: list[str]


@dataclass(slots=True)
class NoduleSummary:
    assessed: NoduleAssessment
    name: str
    description: str
    growth: str
    category: int | None
    category_why: str
    scale: charts.CategoryScale | None
    follow_ups: list[FollowUp]  # the leading guideline's first
    probabilities: list[Probability]
    notes: list[str]  # its cautions that are not at the top


@dataclass(slots=True)
class Summary:
    assessment: Assessment
    notices: list[str]
    follow_ups: list[FollowUp]
    category: int | None
    nodules: list[NoduleSummary]
    deciding: NoduleSummary | None
    highest: NoduleSummary | None  # the nodule that sets the category

    @property
    def unknown(self) -> list[str]:
        """The unanswered inputs behind the probabilities shown."""
        risks = [one.risk for nodule in self.nodules for one in nodule.probabilities]
        return list(dict.fromkeys([field for risk in risks for field in risk.needs]))

    @property
    def awaited(self) -> dict[str, str]:
        """The path and label of each answer that an undecided guideline is waiting for, unless nothing turns on it."""
        if self.follow_ups[0].action == "refer":
            return {}
        return {
            path_of(field, nodule.facts): INPUTS[field].label
            for nodule in self.assessment.nodules
            for outcome in nodule.pathways.values()
            for field in outcome.needs
        }


def summarise(assessment: Assessment, today: date) -> Summary:
    keys = sorted(GUIDELINES, key=lambda key: key != assessment.leading)
    leading, category = assessment.pathways[assessment.leading], assessment.pathways["ukls"].category
    nodules = [_nodule(nodule, keys, today, leading.action == "refer") for nodule in assessment.nodules]
    deciding = nodules[leading.deciding.state.facts.index] if leading.deciding else None
    highest = next((nodule for nodule in (deciding, *nodules) if nodule and nodule.category == category), None)
    follow_ups = []
    for key in keys:
        overall = assessment.pathways[key]
        follow_ups.append(_follow_up(key, overall, follow_up.overall_why(assessment, overall), today))
    return Summary(
        assessment, [notice.message for notice in notices(assessment)], follow_ups, category, nodules, deciding, highest
    )


def shown_risks(nodule: NoduleAssessment) -> list[Risk]:
    """Mayo overstates risk in screening, where it appears only inside Herder's working."""
    hidden = {"mayo": not nodule.facts.incidental, "herder": nodule.facts.nodule.pet_uptake is None}
    return [risk for key, risk in nodule.risks.items() if not hidden.get(key)]


def probability(risk: Risk) -> Probability:
    qualifier = " ".join(risk_caution(caution, risk) for caution in risk.cautions if caution in QUALIFIERS)
    cautions = [caution.message for caution in risk.cautions if caution not in QUALIFIERS]
    headline, why = risk_words.headline(risk), risk_words.why(risk)
    return Probability(risk, risk.model.name, risk_words.has_figure(risk), headline, why, qualifier, cautions)


def _follow_up(key: str, result: Outcome | Overall, why: str, today: date) -> FollowUp:
    outcome = result.deciding if isinstance(result, Overall) else result
    headline, timing = follow_up.headline(result), follow_up.timing(outcome)
    action, overdue = result.action or "needs_input", follow_up.overdue(outcome, today)
    return FollowUp(GUIDELINES[key].name, action, headline, timing, overdue, why, outcome.row if outcome else None)


def _nodule(nodule: NoduleAssessment, keys: list[str], today: date, referred: bool) -> NoduleSummary:
    facts, ukls, leading = nodule.facts, nodule.pathways["ukls"], nodule.pathways[keys[0]]
    notes = [pathway_caution(caution, leading) for caution in leading.cautions if referred or not caution.top]
    notes += [caution.message for caution in ukls.cautions if not caution.top and caution not in leading.cautions]
    return NoduleSummary(
        nodule,
        nodule_name(facts),
        nodule_text(facts.nodule, facts.latest),
        growth_text(facts, leading.state.verdict),
        ukls.category,
        category_why(ukls),
        charts.category_scale(placements_of(ukls)[-1]) if ukls.category else None,
        [_follow_up(key, nodule.pathways[key], follow_up.why(nodule.pathways[key]), today) for key in keys],
        [probability(risk) for risk in shown_risks(nodule)],
        notes,
    )
