"""Fleischner follow-up. The first row that matches sets the action."""

from dataclasses import replace

from app.clinical.guidelines.common.doubts import DOUBTS
from app.clinical.guidelines.common.growth import GROWTH_MM, Examined
from app.clinical.guidelines.common.rows import MASS, OPENING_ROWS
from app.clinical.guidelines.common.wording import length_change, why_growth
from app.clinical.guidelines.contract import Row, Unknown
from app.clinical.guidelines.fleischner.findings import Findings
from app.clinical.guidelines.fleischner.schedule import LARGE, SMALL, solid_part_mm
from app.clinical.guidelines.fleischner.wording import described
from app.clinical.measures.dates import is_done
from app.clinical.measures.size import is_mass

SOLID_PART_OVER_MM, PERSISTENT_SOLID_PART_MM = 8, 6
FIRST_CT_MONTHS, LARGE_STABLE_MONTHS, NEW_WATCHED_MONTHS = 3, 24, 12
WORK_UP = "PET-CT, biopsy or resection"


def _is_worrying_part_solid(n: Findings) -> bool | Unknown:
    nodule = n.facts.nodule
    if n.facts.latest.type != "part_solid" or n.column is SMALL:
        return False
    if nodule.suspicious or nodule.spiculated is not None:
        return bool(nodule.suspicious or nodule.spiculated)
    return Unknown(["spiculated"], WORK_UP, "A part-solid nodule of this size is referred if it is spiculated.")


def _why_grown(n: Findings) -> str:
    if n.verdict.growth:
        return why_growth(n.verdict.growth)
    assert n.mean_rise is not None
    return f"It is growing: the mean of its axes is {length_change(n.mean_rise.mm)}, and {GROWTH_MM} mm counts."


def _was_more_worrying(n: Findings) -> bool:
    earlier = n.facts.scans[:-1]
    had_solid_part = any(solid_part_mm(scan) >= PERSISTENT_SOLID_PART_MM for scan in earlier)
    return any(map(is_mass, earlier)) or (had_solid_part and n.done(FIRST_CT_MONTHS))


def _referral(n: Examined) -> str:
    return f"Refer for {WORK_UP}"


ROWS: tuple[Row[Findings], ...] = (
    *OPENING_ROWS,
    replace(MASS, headline=_referral),
    Row[Findings](
        "large_solid_part",
        f"Its solid part is over {SOLID_PART_OVER_MM} mm",
        applies=lambda n: solid_part_mm(n.facts.latest) > SOLID_PART_OVER_MM,
        action="refer",
        reason=lambda n: f"Its solid part is over {SOLID_PART_OVER_MM} mm.",
        headline=_referral,
        standing="published",
    ),
    Row[Findings](
        "worrying_part_solid",
        "It is part-solid, not small, and spiculated or suspicious",
        applies=_is_worrying_part_solid,
        action="refer",
        reason=lambda n: f"It is part-solid and {'spiculated' if n.facts.nodule.spiculated else 'marked suspicious'}.",
        headline=_referral,
        standing="our_reading",
    ),
    Row[Findings](
        "solid_part_persists",
        f"Its solid part is {PERSISTENT_SOLID_PART_MM} mm or more, and the CT at {FIRST_CT_MONTHS} months is done",
        applies=lambda n: solid_part_mm(n.facts.latest) >= PERSISTENT_SOLID_PART_MM and n.done(FIRST_CT_MONTHS),
        action="refer",
        reason=lambda n: f"A solid part of {PERSISTENT_SOLID_PART_MM} mm or more that persists is highly suspicious.",
        standing="our_reading",
    ),
    Row[Findings](
        "small_growth",
        f"It is small, but has grown, or the mean of its axes is up {GROWTH_MM} mm",
        applies=lambda n: n.has_grown and n.column is SMALL,
        action="discuss",
        reason=lambda n: f"{_why_grown(n)} It is still small.",
        standing="our_reading",
    ),
    Row[Findings](
        "growth",
        f"It has grown, or the mean of its axes is up {GROWTH_MM} mm",
        applies=lambda n: n.has_grown,
        action="refer",
        reason=_why_grown,
        standing="our_reading",
    ),
    *DOUBTS,
    Row[Findings](
        "was_more_worrying",
        f"An earlier scan was a mass or, once the CT at {FIRST_CT_MONTHS} months is done, had a solid part of "
        f"{PERSISTENT_SOLID_PART_MM} mm or more",
        applies=_was_more_worrying,
        action="discuss",
        reason=lambda n: "It, or its solid part, was larger on an earlier scan: review the scans together.",
        standing="our_reading",
    ),
    Row[Findings](
        "large_solid",
        f"It is solid and large, single or not, and has had no CT at {LARGE_STABLE_MONTHS} months",
        applies=lambda n: n.column is LARGE and not n.done(LARGE_STABLE_MONTHS),
        action="discuss",
        reason=lambda n: f"{described(n)} Consider CT at {FIRST_CT_MONTHS} months, PET-CT or tissue sampling.",
        standing="our_reading",
    ),
    Row[Findings](
        "ct_remains",
        "A scheduled CT has not been done yet",
        applies=lambda n: n.months_left != (),
        action="ct",
        reason=described,
        standing="published",
    ),
    Row[Findings](
        "slow_growth",
        "No CT remains, but it has grown slowly",
        applies=lambda n: n.verdict.slow is not None,
        action="discuss",
        reason=lambda n: "It has grown slowly, and no CT is scheduled.",
        standing="our_reading",
    ),
    Row[Findings](
        "new",
        f"It is new, has no schedule, and has had no CT {NEW_WATCHED_MONTHS} months after its first",
        applies=lambda n: n.facts.new and not n.months and not is_done(NEW_WATCHED_MONTHS, n.facts.scans),
        action="discuss",
        reason=lambda n: "It is new, and Fleischner would not follow it.",
        standing="our_reading",
    ),
    Row[Findings](
        "no_ct",
        "It needs no CT, or its CTs are done",
        applies=lambda n: True,
        action="none",
        reason=lambda n: (
            "Follow-up is complete." if n.months or n.column is LARGE else f"{described(n)} It needs no routine CT."
        ),
        standing="published",
    ),
)
