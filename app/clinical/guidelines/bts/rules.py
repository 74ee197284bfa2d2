"""BTS follow-up. The first row that matches sets the action."""

from app.clinical.guidelines.bts import wording
from app.clinical.guidelines.bts.findings import (
    FIRST_CT_MONTHS,
    INVESTIGATE_FROM,
    NEW_WATCHED_MONTHS,
    PET_OWED_MONTHS,
    TREAT_ABOVE,
    WATCH_UP_TO_VDT_DAYS,
    Findings,
)
from app.clinical.guidelines.bts.schedule import SMALL, SUBSOLID
from app.clinical.guidelines.bts.wording import INVESTIGATE, TREAT, TREAT_LEVEL, risk_is
from app.clinical.guidelines.common.doubts import DOUBTS
from app.clinical.guidelines.common.growth import GROWTH_FRACTION, GROWTH_MM, GROWTH_VDT_DAYS, Measure
from app.clinical.guidelines.common.rows import OPENING_ROWS
from app.clinical.guidelines.contract import Extension, Row, Unknown
from app.clinical.models.logistic import Risk
from app.clinical.sources import Rule

RULES = (
    Rule(
        "growth_limits",
        f"Growth needs {GROWTH_FRACTION:.0%} more volume as well as the VDT, and a VDT of exactly {GROWTH_VDT_DAYS} "
        "days counts.",
        "second_hand",
    ),
    Rule(
        "whole_range",
        f"A row that needs a probability decides only when the whole range lies on one side of {INVESTIGATE}. "
        "Otherwise it asks for the missing answers, unless a later row refers anyway.",
        "our_reading",
    ),
)


def reaches_threshold(risk: Risk, at_stake: str) -> bool | Unknown:
    reached = risk.reaches(INVESTIGATE_FROM)
    return Unknown(risk.needs, at_stake, wording.undecided(risk)) if reached is None else reached


def _grew_by(n: Findings, *measures: Measure) -> bool:
    return n.verdict.growth is not None and n.verdict.growth.measure in measures


IF_SUBSOLID = Extension[Findings](
    "Applying it to a subsolid nodule is our reading.", lambda n: n.facts.latest.type != "solid"
)
BY_LONG_AXIS = Extension[Findings](
    f"Counting {GROWTH_MM} mm as growth in a solid nodule is our reading.", lambda n: _grew_by(n, "long_axis")
)

ROWS: tuple[Row[Findings], ...] = (
    *OPENING_ROWS,
    Row[Findings](
        "mass",
        "It is a mass",
        applies=lambda n: n.facts.mass,
        action="refer",
        reason=lambda n: "At this size it is a mass, for the urgent cancer pathway.",
        standing="second_hand",
    ),
    Row[Findings](
        "herder_treat",
        f"It has had PET, and Herder is above {TREAT_LEVEL}, which calls for {TREAT}",
        applies=lambda n: n.herder.low is not None and n.herder.low > TREAT_ABOVE,
        action="refer",
        reason=lambda n: f"{risk_is(n.herder)}. Above {TREAT_LEVEL}: {TREAT}.",
        standing="published",
        extension=IF_SUBSOLID,
    ),
    Row[Findings](
        "herder",
        f"It has had PET, and Herder is {INVESTIGATE} or more, at which biopsy is considered",
        applies=lambda n: n.had_pet and reaches_threshold(n.herder, "referral"),
        action="refer",
        reason=wording.herder_reason,
        standing="published",
        extension=IF_SUBSOLID,
    ),
    Row[Findings](
        "small_growth",
        "It has grown, but is still small",
        applies=lambda n: n.verdict.growth is not None and n.size is SMALL,
        action="discuss",
        reason=lambda n: "It has grown, but is still below the size that BTS follows.",
        standing="our_reading",
    ),
    Row[Findings](
        "solid_part_growth",
        "It has a new or larger solid part",
        applies=lambda n: _grew_by(n, "density", "solid_volume", "solid_diameter"),
        action="refer",
        reason=lambda n: f"It has a new or larger solid part, so {TREAT} is favoured.",
        standing="published",
    ),
    Row[Findings](
        "ground_glass_growth",
        f"It is subsolid, and is {GROWTH_MM} mm or more larger",
        applies=lambda n: n.verdict.growth is not None and n.facts.latest.type != "solid",
        action="refer",
        reason=lambda n: f"It has grown: consider {TREAT}, or CT within 6 months.",
        standing="published",
    ),
    Row[Findings](
        "growth",
        "It is solid, and has grown",
        applies=lambda n: n.verdict.growth is not None,
        action="refer",
        reason=lambda n: "It has grown: work it up by imaging, biopsy or resection.",
        standing="published",
        extension=BY_LONG_AXIS,
    ),
    Row[Findings](
        "large_and_new",
        f"It is large and new, and has had neither PET nor its {FIRST_CT_MONTHS}-month CT",
        applies=lambda n: n.large_without_pet and not n.done(FIRST_CT_MONTHS) and n.facts.new,
        action="refer",
        reason=lambda n: f"It is new, with {wording.size(n)}.",
        standing="our_reading",
    ),
    Row[Findings](
        "pet_ct",
        f"It is large, has had neither PET nor its {FIRST_CT_MONTHS}-month CT, and Brock is {INVESTIGATE} or more",
        applies=lambda n: n.large_without_pet and not n.done(FIRST_CT_MONTHS) and reaches_threshold(n.brock, "PET-CT"),
        action="refer",
        headline=lambda n: "Refer for PET-CT",
        reason=lambda n: f"{risk_is(n.brock)}, with {wording.size(n)}. From {INVESTIGATE}: PET-CT, then Herder.",
        standing="published",
    ),
    *DOUBTS,
    Row[Findings](
        "small_after_cancer",
        "It is too small to follow, but there has been a previous cancer of any kind",
        applies=lambda n: not n.months and n.facts.background.person.had_any_cancer is True,
        action="discuss",
        reason=lambda n: "It is below the size that BTS follows, but there was a previous cancer.",
        standing="published",
        where="December 2015 correction",
    ),
    Row[Findings](
        "small_slow_growth",
        "It is too small to follow, but has grown slowly",
        applies=lambda n: not n.months and n.verdict.slow is not None,
        action="discuss",
        reason=lambda n: "It is below the size that BTS follows, but has grown slowly.",
        standing="our_reading",
    ),
    Row[Findings](
        "small_and_new",
        f"It is too small to follow, but is new and has not had a CT at {NEW_WATCHED_MONTHS} months",
        applies=lambda n: not n.months and n.facts.new and not n.done(NEW_WATCHED_MONTHS),
        action="discuss",
        reason=lambda n: "It is below the size that BTS follows, but it is new.",
        standing="our_reading",
    ),
    Row[Findings](
        "small",
        "It is too small to follow",
        applies=lambda n: not n.months,
        action="none",
        headline=wording.discharge,
        reason=lambda n: f"BTS does not follow a nodule with {wording.size(n)}.",
        standing="published",
    ),
    Row[Findings](
        "pet_ct_outstanding",
        f"It is large, has had neither PET nor a CT at {PET_OWED_MONTHS} months, and Brock is {INVESTIGATE} or more",
        applies=lambda n: n.large_without_pet and not n.done(PET_OWED_MONTHS) and reaches_threshold(n.brock, "PET-CT"),
        action="discuss",
        reason=lambda n: f"{risk_is(n.brock)}, and a later scan does not cancel the PET-CT that this indicates.",
        standing="our_reading",
    ),
    Row[Findings](
        "subsolid_high_risk",
        f"It is in the subsolid band at or after its {FIRST_CT_MONTHS}-month CT, and Brock is {INVESTIGATE} or more",
        applies=lambda n: (
            n.size is SUBSOLID and n.done(FIRST_CT_MONTHS) and reaches_threshold(n.brock, "an MDT view on biopsy")
        ),
        action="discuss",
        reason=lambda n: f"It persists, and {risk_is(n.brock)}: consider repeat CT, biopsy or treatment.",
        standing="published",
    ),
    Row[Findings](
        "ct_remains",
        "A scheduled CT has not been done yet",
        applies=lambda n: n.months_left != (),
        action="ct",
        reason=wording.schedule_reason,
        standing="published",
    ),
    Row[Findings](
        "slow_growth",
        f"Its CTs are done, but it has grown slowly with a VDT of up to {WATCH_UP_TO_VDT_DAYS} days, which calls for "
        "yearly CT or biopsy",
        applies=lambda n: n.slow_vdt_days is not None and n.slow_vdt_days <= WATCH_UP_TO_VDT_DAYS,
        action="discuss",
        reason=lambda n: f"{wording.slow_doubling(n)}: consider yearly CT or biopsy.",
        standing="published",
    ),
    Row[Findings](
        "very_slow_growth",
        f"Its CTs are done, but it has grown slowly with a VDT above {WATCH_UP_TO_VDT_DAYS} days, which allows "
        "discharge or more CT",
        applies=lambda n: n.slow_vdt_days is not None,
        action="discuss",
        reason=lambda n: f"{wording.slow_doubling(n)}: consider discharge or more CT.",
        standing="published",
    ),
    Row[Findings](
        "slow_growth_by_long_axis",
        "Its CTs are done, but its long axis has grown slowly",
        applies=lambda n: n.verdict.slow is not None,
        action="discuss",
        reason=lambda n: "Its long axis has grown slowly: consider more CT or biopsy.",
        standing="our_reading",
    ),
    Row[Findings](
        "complete",
        "Its CTs are done, and it has not grown",
        applies=lambda n: True,
        action="none",
        headline=wording.discharge,
        reason=lambda n: "Follow-up is complete, and the latest scan does not meet the rule for growth.",
        standing="published",
        extension=IF_SUBSOLID,
    ),
)
