"""One nodule of a summary: its result, growth, category and probabilities, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from app.clinical.assess import NoduleAssessment
from app.clinical.guidelines import GUIDELINES
from app.clinical.guidelines.common.wording import growth_text
from app.clinical.guidelines.outcome import Outcome
from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import Risk
from app.clinical.sources import Caution
from app.clinical.wording.figures import listed
from app.reporting import risk as risk_words
from app.reporting.follow_up import FollowUp, sentences
from app.reporting.inputs import earlier_scans_text, nodule_name, nodule_text
from app.reporting.trend import Trend, trend_of


@dataclass(slots=True)
class Probability:
    risk: Risk
    qualifier: Caution | None = None  # must go wherever the figure goes

    @property
    def name(self) -> str:
        return self.risk.model.name

    @property
    def has_figure(self) -> bool:
        return risk_words.has_figure(self.risk)

    @property
    def headline(self) -> str:
        return risk_words.headline(self.risk)

    @property
    def in_100(self) -> str:
        return risk_words.in_100(self.risk.probability) if self.risk.probability is not None else ""

    @property
    def why(self) -> str:
        return risk_words.why(self.risk)

    @property
    def cautions(self) -> list[Caution]:
        return [self.qualifier, *self.risk.cautions] if self.qualifier else self.risk.cautions


@dataclass
class NoduleLine:
    assessed: NoduleAssessment
    recommendation: FollowUp
    graded: Outcome  # by the guideline whose category is shown
    risks: dict[str, Probability]

    @cached_property
    def pathways(self) -> dict[str, FollowUp]:
        return {key: FollowUp(self.assessed.pathway(key), self.recommendation.today) for key in GUIDELINES}

    @property
    def facts(self) -> Facts:
        return self.assessed.facts

    @property
    def name(self) -> str:
        return nodule_name(self.facts)

    @property
    def description(self) -> str:
        return nodule_text(self.facts)

    @property
    def growth(self) -> str:
        if self.facts.nodule.atypical:  # no rule judges its growth, so the reader must
            return earlier_scans_text(self.facts)
        return growth_text(self.assessed)

    @cached_property
    def trend(self) -> Trend | None:
        return trend_of(self.assessed)

    @property
    def why(self) -> str:
        return sentences(self.recommendation.reason, self.recommendation.remarks)

    @property
    def category(self) -> str | None:
        return self.graded.category

    @property
    def unless(self) -> str:
        """As in ", or 4X if spiculated"."""
        placement = self.graded.placement if self.graded.questions else None
        return f", or {placement.unless}" if placement and placement.unless else ""

    @property
    def category_why(self) -> str:
        return category_reason(self.graded)

    @property
    def category_cautions(self) -> list[Caution]:
        return self.graded.cautions

    @property
    def probabilities(self) -> list[Probability]:
        """Mayo overstates risk in screening, where it appears only in Herder's working."""
        left_out = {"mayo": not self.facts.background.incidental, "herder": self.facts.nodule.pet_uptake is None}
        return [probability for key, probability in self.risks.items() if not left_out.get(key)]

    @property
    def cautions(self) -> list[Caution]:
        """On every figure shown."""
        return [*self.category_cautions, *(caution for one in self.probabilities for caution in one.cautions)]


def by_remark(remarks: Sequence[tuple[str, NoduleLine]]) -> dict[str, list[NoduleLine]]:
    """So that what is true of several nodules is said once."""
    grouped: dict[str, list[NoduleLine]] = {}
    for said, line in remarks:
        if said:
            grouped.setdefault(said, []).append(line)
    return grouped


def names_of(lines: Sequence[NoduleLine]) -> str:
    return lines[0].name if len(lines) == 1 else f"Nodules {listed([line.facts.index + 1 for line in lines])}"


def category_reason(outcome: Outcome) -> str:
    categories = outcome.guideline.categories
    return categories.reason(outcome.findings) if categories and outcome.facts else ""
