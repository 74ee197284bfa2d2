"""What Lung-RADS does about a category. The first row that matches sets the action."""

from app.clinical.guidelines.common.rows import RESOLVED
from app.clinical.guidelines.contract import Row, Unknown, WhenLimited
from app.clinical.guidelines.lung_rads.findings import Findings, after_infection
from app.clinical.guidelines.lung_rads.later_scans import CT_MONTHS, GROWTH_OVER_MM, GROWTH_WITHIN_MONTHS
from app.clinical.guidelines.lung_rads.wording import AFTER_INFECTION, WORK_UP, spiculation_decides, volume_growth
from app.clinical.measures.facts import Background

ASK_SPICULATION = Unknown(["spiculated"], "referral", "If it is spiculated, it is Lung-RADS 4X.")
STEPPED = ("2", "3", "4A")


def _atypical_in_doubt(n: Findings) -> bool:
    finding = n.facts.nodule.atypical
    return finding is not None and (n.facts.mass or (n.has_risen and finding != "cyst_expanding"))


ROWS: tuple[Row[Findings], ...] = (
    RESOLVED,
    Row[Findings](
        "4b_or_4x",
        "It is 4B or 4X",
        applies=lambda n: n.category in ("4B", "4X"),
        action="refer",
        reason=lambda n: f"Lung-RADS {n.category} calls for {WORK_UP}.",
        standing="published",
    ),
    Row[Findings](
        "spiculation",
        "Spiculation is unanswered, and would make it 4X",
        applies=lambda n: ASK_SPICULATION if spiculation_decides(n) else False,
        action="refer",
        reason=lambda n: ASK_SPICULATION.why,
        standing="our_reading",
    ),
    Row[Findings](
        "grown_since_workup",
        "Work-up showed it to be benign, but it has grown on the latest scan",
        applies=lambda n: n.is_cleared and n.course.growth is not None,
        action="discuss",
        reason=lambda n: "Work-up showed it to be benign, but it has grown on the latest scan.",
        standing="our_reading",
    ),
    Row[Findings](
        "atypical_in_doubt",
        f"It is an airway nodule or a cyst, and is a mass or (unless expanding) is up more than {GROWTH_OVER_MM} mm",
        applies=_atypical_in_doubt,
        action="discuss",
        reason=lambda n: f"This atypical finding {'is the size of a mass' if n.facts.mass else 'has become larger'}.",
        standing="our_reading",
    ),
    Row[Findings](
        "not_comparable",
        "It is 2, 3 or 4A, and the latest scan is not comparable with the one before",
        applies=lambda n: n.category in STEPPED and n.is_not_comparable,
        action="discuss",
        reason=lambda n: "The latest scan shares no measurement with the one before, so growth cannot be judged.",
        standing="our_reading",
    ),
    Row[Findings](
        "doubled",
        f"It is 2, 3 or 4A, and its long axis doubled on a non-solid scan, within {GROWTH_WITHIN_MONTHS} months or "
        "since the scan before",
        applies=lambda n: n.category in STEPPED and n.has_doubled,
        action="discuss",
        reason=lambda n: "A non-solid nodule that doubles in size is Lung-RADS’s own example of a 4X.",
        standing="our_reading",
    ),
    Row[Findings](
        "category_0",
        "It is 0, for infection",
        applies=lambda n: n.category == "0",
        action="ct",
        reason=lambda n: f"Lung-RADS 0 is scanned at {AFTER_INFECTION}, for infection to clear.",
        standing="published",
    ),
    Row[Findings](
        "3_or_4a",
        "It is 3 or 4A",
        applies=lambda n: n.category in CT_MONTHS,
        action="ct",
        reason=lambda n: f"Lung-RADS {n.category} is scanned at {CT_MONTHS[n.category]} months.",
        standing="published",
    ),
    Row[Findings](
        "grown_by_volume",
        "It is 1 or 2, but its solid volume meets UKLS’s rule for growth",
        applies=lambda n: volume_growth(n) != "",
        action="discuss",
        reason=volume_growth,
        standing="our_reading",
    ),
    Row[Findings](
        "1_or_2",
        "It is 1 or 2",
        applies=lambda n: True,
        action="none",
        reason=lambda n: f"Lung-RADS {n.category} needs nothing before the next annual screen.",
        standing="published",
    ),
)

WHEN_LIMITED = WhenLimited(
    "0",
    unless=("4B", "4X"),
    schedule=after_infection,
    rows=(
        Row[Background](
            "limited_by_infection",
            "Infection limits the latest CT",
            applies=lambda case: case.ct_limitation == "infection",
            action="ct",
            reason=lambda case: f"Lung-RADS 0 is scanned at {AFTER_INFECTION}, for infection to clear.",
            standing="published",
        ),
        Row[Background](
            "limited",
            "An earlier CT is awaited, or the latest is incomplete",
            applies=lambda case: True,
            action="discuss",
            reason=lambda case: (
                "Complete the imaging." if case.ct_limitation == "incomplete" else "Fetch the earlier CT."
            ),
            standing="published",
        ),
    ),
)
