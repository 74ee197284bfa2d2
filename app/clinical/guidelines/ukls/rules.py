"""UKLS follow-up. The first row that matches sets the action."""

from app.clinical.guidelines.common.doubts import DOUBTS, sizes_disagree
from app.clinical.guidelines.common.rows import MASS, OPENING_ROWS
from app.clinical.guidelines.common.wording import why_growth
from app.clinical.guidelines.contract import Extension, Row
from app.clinical.guidelines.ukls.category import CT_MONTHS, TRIAL_MONTHS
from app.clinical.guidelines.ukls.findings import Findings
from app.clinical.guidelines.ukls.hand_over import is_smooth_and_long_stable, is_stable
from app.clinical.sources import Rule
from app.clinical.wording.figures import listed

PERSISTS_FROM_MM = 5

RULES = (Rule("schedule", "The schedule is that of the highest category on any of the nodule’s scans.", "our_reading"),)


def _beyond_table_1(n: Findings) -> bool:
    scale = n.placements[-1].scale
    return len(n.placements) > 1 or (scale is not None and scale.standing != "published")


def _is_category_1(n: Findings) -> bool:
    return n.category == "1" and not sizes_disagree(n.facts.latest)


def _subsolid_persists(n: Findings) -> bool:
    latest = n.facts.latest
    return latest.type != "solid" and latest.long_axis_mm is not None and latest.long_axis_mm >= PERSISTS_FROM_MM


BEYOND_TABLE_1 = Extension[Findings](
    "Applying it after the first scan, or to a diameter in place of a volume, is our reading.", _beyond_table_1
)

ROWS: tuple[Row[Findings], ...] = (
    *OPENING_ROWS,
    MASS,
    Row[Findings](
        "category_4",
        "It is category 4",
        applies=lambda n: n.category == "4",
        action="refer",
        reason=lambda n: "A category 4 nodule is referred at once.",
        standing="published",
        where="Table 1",
        extension=BEYOND_TABLE_1,
        hands_over=is_smooth_and_long_stable,
    ),
    Row[Findings](
        "earlier_category_4",
        "It was category 4 on an earlier scan",
        applies=lambda n: n.highest == "4",
        action="refer",
        reason=lambda n: "It was category 4 on an earlier scan, and that referral stands.",
        standing="our_reading",
        hands_over=is_smooth_and_long_stable,
    ),
    Row[Findings](
        "growing_category_1",
        "It is category 1 and its sizes agree, but it has grown",
        applies=lambda n: _is_category_1(n) and n.verdict.growth is not None,
        action="discuss",
        reason=lambda n: "It has grown, though it is only category 1.",
        standing="our_reading",
    ),
    Row[Findings](
        "category_1",
        "It is category 1 and its sizes agree",
        applies=_is_category_1,
        action="none",
        reason=lambda n: "A category 1 nodule needs no follow-up.",
        standing="published",
        where="Table 1",
        extension=BEYOND_TABLE_1,
    ),
    Row[Findings](
        "growth",
        "It has grown",
        applies=lambda n: n.verdict.growth is not None,
        action="refer",
        reason=lambda n: "It has grown.",
        alone=lambda n: why_growth(n.verdict.growth) if n.verdict.growth else "",
        standing="our_reading",
    ),
    *DOUBTS,
    Row[Findings](
        "ct_remains",
        "A scheduled CT has not been done yet",
        applies=lambda n: n.months_left != (),
        action="ct",
        reason=lambda n: f"Category {n.highest} is scanned at {listed(CT_MONTHS[n.highest])} months.",
        standing="published",
        where="Table 1",
        extension=BEYOND_TABLE_1,
    ),
    Row[Findings](
        "slow_growth",
        "Its CTs are done, but it has grown slowly",
        applies=lambda n: n.verdict.slow is not None,
        action="discuss",
        reason=lambda n: f"It has grown slowly, and UKLS follow-up stops at {TRIAL_MONTHS} months.",
        standing="our_reading",
    ),
    Row[Findings](
        "subsolid_persists",
        f"Its CTs are done, but it is still subsolid and {PERSISTS_FROM_MM} mm or more",
        applies=_subsolid_persists,
        action="discuss",
        reason=lambda n: f"A subsolid nodule persists, and UKLS follow-up stops at {TRIAL_MONTHS} months.",
        standing="our_reading",
        hands_over=is_stable,
    ),
    Row[Findings](
        "complete",
        "Its CTs are done, and it has not grown",
        applies=lambda n: True,
        action="none",
        reason=lambda n: "Follow-up is complete, and the latest scan does not meet the rule for growth.",
        standing="our_reading",
    ),
)
