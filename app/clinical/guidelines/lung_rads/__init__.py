"""The American College of Radiology's Lung-RADS."""

from app.clinical.guidelines.common.remarks import ABOUT_THE_ENTRY
from app.clinical.guidelines.common.rows import BENIGN_NOT_COUNTED, benign_not_counted
from app.clinical.guidelines.contract import Categories, Guideline
from app.clinical.guidelines.lung_rads import atypical, findings, first_scan, later_scans, rules, sizes, wording
from app.clinical.measures.facts import Background
from app.clinical.sources import Rule


def _why_not(case: Background) -> str:
    if case.incidental:
        return "It is for screening."
    return "It is not for someone who has had lung cancer." if case.person.previous_lung_cancer else ""


GUIDELINE = Guideline[findings.Findings](
    "lung_rads",
    "Lung-RADS",
    edition="v2022",
    citation="American College of Radiology. Lung-RADS v2022: assessment categories and notes. November 2022.",
    goes_by="goes by mean diameter, and leaves what is small or stable to annual screening",
    why_not=_why_not,
    asks=("other_finding", "benign_workup"),
    is_marked_benign=sizes.is_benign,
    examine=findings.examine,
    rows=rules.ROWS,
    schedule=findings.schedule,
    has_grown=lambda n: n.verdict.growth is not None,
    own_growth=wording.rise,
    terms=wording.terms,
    no_action=wording.ANNUAL,
    screening_months=wording.SCREENING_MONTHS,
    categories=Categories(
        wording.MANAGEMENT,
        clear_scan="1",
        place=wording.placement,
        reason=wording.category_reason,
        name="Lung-RADS",
        modifier=lambda case: "S" if case.other_finding else None,
        modifier_means="There is another significant finding (S), which needs its own follow-up.",
    ),
    when_limited=rules.WHEN_LIMITED,
    remarks=(*ABOUT_THE_ENTRY, *wording.REMARKS),
    cautions={BENIGN_NOT_COUNTED: benign_not_counted},
    scales=first_scan.SCALES,
    rules=(
        Rule("applies", "It is for screening and, by our reading, not after a lung cancer."),
        *(rule for part in (sizes, first_scan, later_scans, atypical, findings) for rule in part.RULES),
        Rule("modifier", "Another significant finding adds the modifier S, and changes no action."),
        Rule(
            "annual",
            f"Accepting no action plans the next round within {wording.SCREENING_MONTHS} months, even if the site’s "
            "rounds are further apart.",
            "our_reading",
        ),
    ),
    notes=(
        "Lung-RADS is a trade mark of the American College of Radiology, which has not endorsed this product.",
        "This version gives no risk of cancer for its categories. Its 2 mm³ for growth is within measurement error, "
        "and is not used.",
    ),
)
