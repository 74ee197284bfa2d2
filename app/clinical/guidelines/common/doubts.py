"""Findings that leave the answer in doubt. Each is discussed, and its reason says what would settle it."""

from app.clinical.guidelines.common.growth import Examined
from app.clinical.guidelines.common.wording import change_text, what_would_compare
from app.clinical.guidelines.contract import Row
from app.clinical.measures.size import sphere_volume
from app.clinical.nodule import Scan
from app.clinical.wording.names import answer_text

DISAGREE_FROM_MM = 8
LEAST_FILL = 0.10  # of the sphere on the long axis


def sizes_disagree(scan: Scan) -> bool:
    if scan.type != "solid" or scan.long_axis_mm is None or scan.volume_mm3 is None:
        return False
    return scan.long_axis_mm >= DISAGREE_FROM_MM and scan.volume_mm3 < LEAST_FILL * sphere_volume(scan.long_axis_mm)


def _diluted_reason(n: Examined) -> str:
    assert n.verdict.earlier_growth is not None
    return (
        "It met the rule for growth on an earlier scan, and a later scan does not cancel that referral: review the "
        f"scans together. {change_text(n.verdict.earlier_growth)}"
    )


NOT_COMPARABLE = Row[Examined](
    "not_comparable",
    "The latest scan is not comparable with the first",
    applies=lambda n: any(not pair.comparable for pair in n.facts.pairs.to_latest[:1]),
    action="discuss",
    reason=lambda n: (
        f"The latest scan cannot be compared with the first. It needs {what_would_compare(n.facts.pairs.to_latest[0])}."
    ),
    standing="our_reading",
)
GROWTH_DILUTED = Row[Examined](
    "growth_diluted",
    "There is slow growth now, and an earlier scan met the rule for growth",
    applies=lambda n: n.verdict.slow is not None and n.verdict.earlier_growth is not None,
    action="discuss",
    reason=_diluted_reason,
    standing="our_reading",
)
SIZES_DISAGREE = Row[Examined](
    "sizes_disagree",
    f"It is solid and {DISAGREE_FROM_MM} mm or more, but its volume is under {LEAST_FILL:.0%} of a sphere that wide",
    applies=lambda n: sizes_disagree(n.facts.latest),
    action="discuss",
    reason=lambda n: (
        f"A volume of {answer_text('volume_mm3', n.facts.latest.volume_mm3)} is too small for a long axis of "
        f"{answer_text('long_axis_mm', n.facts.latest.long_axis_mm)}: check the segmentation and both units."
    ),
    standing="our_reading",
)
DOUBTS = (NOT_COMPARABLE, GROWTH_DILUTED, SIZES_DISAGREE)
