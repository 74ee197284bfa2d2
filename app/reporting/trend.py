"""How a nodule has changed, in the few words that fit its row and its line of the report."""

from dataclasses import dataclass
from typing import Literal

from app.clinical.assess import NoduleAssessment
from app.clinical.guidelines.common.growth import GROWTH_FRACTION, GROWTH_MM, Change, Examined
from app.clinical.guidelines.common.wording import MEASURES, changes_in, doubling_time, headline_changes, signed_change
from app.clinical.guidelines.contract import Rise
from app.clinical.nodule import Scan

Word = Literal["growing", "slow growth", "stable", "stable in diameter", "smaller", "not comparable", "not judged"]


@dataclass(slots=True)
class Trend:
    word: Word
    earlier: Scan
    change: Change | None = None
    rise: Rise | None = None  # in place of a change, by the deciding guideline's own measure

    @property
    def has_grown(self) -> bool:
        return self.word in ("growing", "slow growth")

    @property
    def measure(self) -> str:
        return MEASURES.get(self.change.measure, "") if self.change else ""

    @property
    def amount(self) -> str:
        if self.rise:
            return f"+{self.rise.mm:g} mm in {self.rise.measure}"
        return signed_change(self.change) if self.change else ""

    @property
    def vdt(self) -> str:
        days = self.change.vdt_days if self.change else None
        return f"VDT {doubling_time(days)}" if days else ""


def trend_of(nodule: NoduleAssessment) -> Trend | None:
    """A guideline with its own rule for growth may find some where the shared rule does not."""
    trend, outcome = _by_shared_rule(nodule), nodule.recommendation
    if trend and trend.word != "growing" and (rise := outcome.guideline.own_growth(outcome.findings)):
        return Trend("slow growth" if rise.is_slow else "growing", rise.since, rise=rise)
    if trend and trend.change and outcome.guideline.has_grown(outcome.findings):
        trend.word = "growing"
    return trend


def _by_shared_rule(examined: Examined) -> Trend | None:
    facts, verdict = examined.facts, examined.verdict
    if len(facts.scans) == 1:
        return None
    if not facts.pairs.to_latest:  # resolved or atypical
        return Trend("not judged", facts.scans[-2])
    if change := verdict.growth or verdict.slow:
        return Trend("growing" if verdict.growth else "slow growth", change.pair.earlier, change)
    if not facts.pairs.to_latest[0].comparable:
        return Trend("not judged" if facts.benign else "not comparable", facts.scans[0])
    if change := verdict.fast_but_small:
        return Trend("stable", change.pair.earlier, change)
    changes, last = headline_changes(examined), facts.pairs.to_latest[-1]
    if all(map(_is_smaller, changes)):
        if not (last.whole_comparable and any(map(_is_up, changes_in(last)))):
            return Trend("smaller", changes[0].pair.earlier, changes[0])
        changes = changes_in(last)  # having shrunk, it is on its way back
    change = changes[-1] if _is_up(changes[-1]) else changes[0]  # a larger solid part matters more than the whole
    volumes = (pair.whole_volume for pair in facts.pairs.to_latest)  # these do not decide for a subsolid nodule
    swollen = any(volume and volume.fraction >= GROWTH_FRACTION for volume in volumes)
    return Trend("stable in diameter" if swollen else "stable", change.pair.earlier, change)


def _is_up(change: Change) -> bool:
    return (change.volume.fraction if change.volume else change.mm or 0) > 0


def _is_smaller(change: Change) -> bool:
    """By as much as would be growth. This chooses a word, never an action."""
    return change.volume.fraction <= -GROWTH_FRACTION if change.volume else (change.mm or 0) <= -GROWTH_MM
