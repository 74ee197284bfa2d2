"""The British Thoracic Society's 2015 pathway. Its thresholds belong to Brock and Herder, never to UKLS."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from app.clinical import sources
from app.clinical.facts import Facts
from app.clinical.growth import GROWTH_VDT_DAYS
from app.clinical.pathways import common
from app.clinical.pathways.bts_schedule import LARGE, SMALL, SUBSOLID, Size, schedule_of, size_of
from app.clinical.pathways.outcome import Guideline, Outcome, Row, State, Undecided, first_match
from app.clinical.risk.brock import CENTRAL_COUNT, at_central_count
from app.clinical.risk.logistic import Risk
from app.clinical.schedule import is_done, remaining
from app.clinical.sources import Caution, Rule

INVESTIGATE_FROM = 0.10
TREAT_ABOVE = 0.70


@dataclass(slots=True)
class BtsState(State):
    size: Size
    brock: Risk
    herder: Risk
    large_without_pet: bool

    def done(self, months: int) -> bool:
        return is_done(months, self.facts.scans)


def reaches_10_percent(risk: Risk) -> bool | Undecided:
    answer = risk.reaches(INVESTIGATE_FROM)
    return Undecided(risk.needs) if answer is None else answer


def _herder_reaches_10_percent(n: BtsState) -> bool | Undecided:
    if n.facts.nodule.pet_uptake is None:
        return False
    answer = reaches_10_percent(n.herder)
    refers_for_growth_anyway = n.verdict.growth and n.size is not SMALL
    return False if type(answer) is Undecided and refers_for_growth_anyway else answer


def had_cancer(n: BtsState) -> bool | None:
    return n.facts.person.previous_cancer or n.facts.person.previous_lung_cancer


def _solid_grew_by_diameter(n: BtsState) -> bool:
    return n.facts.latest.type == "solid" and n.verdict.growth is not None and n.verdict.growth.measure == "long_axis"


IF_SUBSOLID = ("for a subsolid nodule", lambda n: n.facts.latest.type != "solid")
BY_DIAMETER = ("for a solid nodule, by the 2 mm rule", _solid_grew_by_diameter)

ROWS: tuple[Row[Any], ...] = (
    common.RESOLVED,
    common.BENIGN_BUT_DOUBTED,
    common.BENIGN,
    Row("mass", "A mass", "refer", "second_hand", lambda n: n.facts.mass),
    Row(
        "herder",
        "PET done, and Herder is 10% or more",
        "refer",
        "published",
        _herder_reaches_10_percent,
        ours=IF_SUBSOLID,
    ),
    Row(
        "small_growth", "Growth, still small", "discuss", "our_reading", lambda n: n.verdict.growth and n.size is SMALL
    ),
    Row("growth", "Growth", "refer", "published", lambda n: n.verdict.growth, ours=BY_DIAMETER),
    Row(
        "large_and_new",
        "Large and new, with no PET and no 3-month CT yet",
        "refer",
        "our_reading",
        lambda n: n.large_without_pet and not n.done(3) and n.facts.nodule.new,
    ),
    Row(
        "pet_ct",
        "Large, with no PET and no 3-month CT yet, and Brock is 10% or more",
        "refer",
        "published",
        lambda n: n.large_without_pet and not n.done(3) and reaches_10_percent(n.brock),
    ),
    common.NOT_COMPARABLE,
    Row(
        "small_but_watched",
        "No CT is scheduled, but there is previous cancer, or the nodule is new or growing slowly",
        "discuss",
        "published",
        lambda n: not n.schedule and (had_cancer(n) or n.facts.nodule.new or n.verdict.slow),
        ours=("without a previous cancer", lambda n: not had_cancer(n)),
    ),
    Row("small", "No CT is scheduled", "none", "published", lambda n: not n.schedule),
    Row(
        "pet_ct_outstanding",
        "Large, with no PET, before the 24-month point, and Brock is 10% or more",
        "discuss",
        "our_reading",
        lambda n: n.large_without_pet and not n.done(24) and reaches_10_percent(n.brock),
    ),
    Row(
        "subsolid_high_risk",
        "Subsolid band, 3-month CT done, and Brock is 10% or more",
        "discuss",
        "published",
        lambda n: n.size is SUBSOLID and n.done(3) and reaches_10_percent(n.brock),
    ),
    Row("ct_remains", "A scheduled CT remains", "ct", "published", lambda n: n.months_left),
    Row("slow_growth", "Slow growth", "discuss", "published", lambda n: n.verdict.slow),
    Row("complete", "Otherwise: discharge", "none", "published", lambda n: True, ours=IF_SUBSOLID),
)

RULES = (
    Rule("The recommendations were read in a reprint, and the flowcharts only in other accounts.", "second_hand"),
    Rule("Growth needs 25% more volume as well as the VDT, and a VDT of exactly 400 days counts.", "second_hand"),
    Rule("Exactly 10% reaches the threshold.", "second_hand"),
    Rule("Discussing a small nodule after a previous cancer follows the December 2015 correction."),
    Rule(
        "A row that needs a probability decides only when the whole range lies on one side of 10%. Otherwise it asks "
        "for the missing answers, though an undecided Herder never holds back a referral for growth.",
        "our_reading",
    ),
    Rule(
        "This is BTS 2015, not the NHS Lung Cancer Screening Programme’s protocol, which could not be checked.",
        "our_reading",
    ),
)

CANCER_HISTORY_UNKNOWN = Caution(
    "cancer_history_unknown",
    "Previous cancer is unanswered. If there was one, BTS would discuss this nodule.",
    top=True,
)
COUNT_LOWERS_BROCK = Caution(
    "count_keeps_brock_low", "Only the nodule count keeps Brock under 10%, the level for PET-CT under BTS.", top=True
)


def up_to_400_days(vdt_days: float) -> bool:
    return vdt_days <= GROWTH_VDT_DAYS


def follow_up(facts: Facts, risks: Mapping[str, Risk]) -> Outcome:
    size = size_of(facts.latest)
    schedule, verdict = schedule_of(facts, size), facts.growth.judge(up_to_400_days)
    months_left, large_without_pet = remaining(schedule, facts.scans), size is LARGE and not facts.nodule.pet_uptake
    state = BtsState(facts, verdict, schedule, months_left, size, risks["brock"], risks["herder"], large_without_pet)
    outcome = first_match(ROWS, state)
    outcome.cautions = common.shared_cautions(outcome)
    if outcome.row.code == "small" and facts.person.previous_cancer is None:
        outcome.cautions.append(CANCER_HISTORY_UNKNOWN)
    if facts.nodule_count > CENTRAL_COUNT and outcome.action != "refer" and _count_keeps_brock_low(state):
        outcome.cautions.append(COUNT_LOWERS_BROCK)
    return outcome


def _count_keeps_brock_low(n: BtsState) -> bool:
    if not n.large_without_pet or reaches_10_percent(n.brock) is not False:
        return False
    return reaches_10_percent(at_central_count(n.brock)) is not False


GUIDELINE = Guideline("BTS", sources.BTS, ROWS, follow_up)
