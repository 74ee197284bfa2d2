"""How a nodule has changed, in the few words that fit its row and its line of the report."""

from dataclasses import dataclass
from typing import Literal

from app.clinical.guidelines.common.growth import GROWTH_FRACTION, GROWTH_MM, Change, Examined
from app.clinical.guidelines.common.wording import MEASURES, doubling_time, headline_changes, signed_change
from app.clinical.nodule import Scan

Word = Literal["growing", "slow growth", "stable", "stable in diameter", "smaller", "not comparable", "not judged"]


@dataclass(slots=True)
class Trend:
    word: Word
    earlier: Scan
    change: Change | None = None

    @property
    def has_grown(self) -> bool:
        return self.word in ("growing", "slow growth")

    @property
    def measure(self) -> str:
        return MEASURES.get(self.change.measure, "") if self.change else ""

    @property
    def amount(self) -> str:
        return signed_change(self.change) if self.change else ""

    @property
    def vdt(self) -> str:
        days = self.change.vdt_days if self.change else None
        return f"VDT {doubling_time(days)}" if days else ""


def trend_of(examined: Examined) -> Trend | None:
    facts, verdict = examined.facts, examined.verdict
    if len(facts.scans) == 1:
        return None
    if not facts.pairs.to_latest:  # resolved or atypical
        return Trend("not judged", facts.scans[-2 if facts.resolved else 0])
    if change := verdict.growth or verdict.slow:
        return Trend("growing" if verdict.growth else "slow growth", change.pair.earlier, change)
    if not facts.pairs.to_latest[0].comparable:
        return Trend("not judged" if facts.benign else "not comparable", facts.scans[0])
    if change := verdict.fast_but_small:
        return Trend("stable", change.pair.earlier, change)
    changes = headline_changes(examined)
    volumes = (pair.whole_volume for pair in facts.pairs.to_latest)
    if any(volume and volume.fraction >= GROWTH_FRACTION for volume in volumes):  # subsolid, so volume does not decide
        return Trend("stable in diameter", changes[0].pair.earlier, changes[0])
    return Trend("smaller" if all(map(_is_smaller, changes)) else "stable", changes[0].pair.earlier, changes[0])


def _is_smaller(change: Change) -> bool:
    """By as much as would be growth. This chooses a word, never an action."""
    return change.volume.fraction <= -GROWTH_FRACTION if change.volume else (change.mm or 0) <= -GROWTH_MM
