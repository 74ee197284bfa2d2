"""What the UKLS rows read: size, type and growth, and never a probability or the history."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.clinical.guidelines.common.growth import Examined, judge
from app.clinical.guidelines.contract import Placement
from app.clinical.guidelines.ukls.category import CT_MONTHS, categorise
from app.clinical.measures.dates import remaining
from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import Risk


@dataclass(slots=True)
class Findings(Examined):
    placements: list[Placement]  # one for each scan; none if the nodule is resolved or atypical

    @property
    def category(self) -> str:
        return self.placements[-1].category

    @property
    def highest(self) -> str:
        return max(placement.category for placement in self.placements)

    @property
    def months_left(self) -> tuple[int, ...]:
        return remaining(CT_MONTHS[self.highest], self.facts.scans)


def examine(facts: Facts, risks: Mapping[str, Risk]) -> Findings:
    scans = [] if facts.resolved or facts.nodule.atypical else facts.scans
    return Findings(facts, judge(facts.pairs), [categorise(facts.nodule, scan) for scan in scans])
