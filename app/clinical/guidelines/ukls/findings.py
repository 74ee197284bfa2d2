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
    category: str  # the latest
    highest: str
    months_left: tuple[int, ...]


def examine(facts: Facts, risks: Mapping[str, Risk]) -> Findings:
    if facts.resolved or facts.nodule.atypical:
        return Findings(facts, judge(facts.pairs), [], "", "", ())
    placements = [categorise(facts.nodule, scan) for scan in facts.scans]
    highest = max([placement.category for placement in placements])
    months_left = remaining(CT_MONTHS[highest], facts.scans)
    return Findings(facts, judge(facts.pairs), placements, placements[-1].category, highest, months_left)
