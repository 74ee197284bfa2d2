"""UKLS follow-up. It reads size, type and growth, and never a probability or the history."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from app.clinical import sources
from app.clinical.facts import Facts
from app.clinical.growth import under_400_days
from app.clinical.pathways import common
from app.clinical.pathways.outcome import Guideline, Outcome, Row, State, first_match
from app.clinical.pathways.ukls_category import CT_MONTHS, Placement, categorise, category_cautions
from app.clinical.risk.logistic import Risk
from app.clinical.schedule import remaining
from app.clinical.sources import Caution, Rule

PERSISTS_FROM_MM = 5
CATEGORY = attrgetter("category")


@dataclass(slots=True)
class UklsState(State):
    placements: list[Placement]  # one for each scan on which the nodule is present
    category: int  # the latest
    highest: int


def _subsolid_persists(n: UklsState) -> bool:
    return n.facts.latest.type != "solid" and (n.facts.latest.long_axis_mm or 0) >= PERSISTS_FROM_MM


def _beyond_table_1(n: UklsState) -> bool:
    scale = n.placements[-1].scale
    return len(n.facts.scans) > 1 or (scale is not None and scale.standing != "published")


BEYOND_TABLE_1 = ("after the first scan, or where a diameter stands in for a volume", _beyond_table_1)

ROWS: tuple[Row[Any], ...] = (
    common.RESOLVED,
    common.BENIGN_BUT_DOUBTED,
    common.BENIGN,
    Row("category_4", "Now category 4", "refer", "published", lambda n: n.category == 4, ours=BEYOND_TABLE_1),
    Row("earlier_category_4", "Category 4 on an earlier scan", "refer", "our_reading", lambda n: n.highest == 4),
    Row("mass", "Now a mass", "refer", "our_reading", lambda n: n.facts.mass),
    Row(
        "category_1",
        "Now category 1, whatever its growth",
        "none",
        "published",
        lambda n: n.category == 1,
        ours=BEYOND_TABLE_1,
    ),
    Row("growth", "Growth", "refer", "our_reading", lambda n: n.verdict.growth),
    common.NOT_COMPARABLE,
    Row("ct_remains", "A scheduled CT remains", "ct", "published", lambda n: n.months_left, ours=BEYOND_TABLE_1),
    Row("slow_growth", "Slow growth", "discuss", "our_reading", lambda n: n.verdict.slow),
    Row(
        "subsolid_persists", "A subsolid nodule of 5 mm or more persists", "discuss", "our_reading", _subsolid_persists
    ),
    Row("complete", "Otherwise: follow-up is complete", "none", "our_reading", lambda n: True),
)

RULES = (Rule("The schedule is that of the highest category on any of the nodule’s scans.", "our_reading"),)

NEW_NODULE = Caution("new_nodule", "It is new, and UKLS has no rule for new nodules.", top=True)
SPICULATED = Caution("spiculation_ignored", "It is spiculated, which UKLS ignores.", top=True)
PET_UPTAKE = Caution("pet_ignored", "It shows uptake on PET, which UKLS ignores.", top=True)
GROWING_CATEGORY_1 = Caution("growing_category_1", "It meets the rule for growth, but is still category 1.", top=True)


def follow_up(facts: Facts, risks: Mapping[str, Risk]) -> Outcome:
    nodule = facts.nodule
    placements = [categorise(nodule, scan) for scan in facts.scans if not scan.resolved]
    category, highest = placements[-1].category, max(map(CATEGORY, placements))
    schedule, verdict = CT_MONTHS[highest], facts.growth.judge(under_400_days)
    outcome = first_match(
        ROWS, UklsState(facts, verdict, schedule, remaining(schedule, facts.scans), placements, category, highest)
    )
    if facts.latest.resolved:
        return outcome
    outcome.category = category
    outcome.cautions = common.shared_cautions(outcome) + category_cautions(placements[-1], facts.latest)
    if outcome.action == "refer":
        return outcome
    if verdict.growth and outcome.action == "none":
        outcome.cautions.append(GROWING_CATEGORY_1)
    if nodule.new:
        outcome.cautions.append(NEW_NODULE)
    if nodule.spiculated:
        outcome.cautions.append(SPICULATED)
    if nodule.pet_uptake not in (None, "absent"):
        outcome.cautions.append(PET_UPTAKE)
    return outcome


GUIDELINE = Guideline("UKLS", sources.UKLS, ROWS, follow_up, clear_scan_category=1)
