"""The UK Lung Cancer Screening trial's categories and follow-up."""

from app.clinical.guidelines.common.remarks import REMARKS
from app.clinical.guidelines.common.rows import BENIGN_NOT_COUNTED, benign_not_counted
from app.clinical.guidelines.contract import Categories, Guideline
from app.clinical.guidelines.ukls import category, hand_over, rules, wording
from app.clinical.guidelines.ukls.findings import Findings, examine
from app.clinical.measures.dates import Schedule
from app.clinical.sources import MARCUS_2019

GUIDELINE = Guideline[Findings](
    "ukls",
    "UKLS",
    edition="2019",
    citation=MARCUS_2019,
    goes_by="goes by volume and growth, whatever the risk",
    examine=examine,
    rows=rules.ROWS,
    schedule=lambda n: Schedule(n.months_left, n.facts.scans[0].date),
    has_grown=lambda n: n.verdict.growth is not None,
    categories=Categories(
        wording.MANAGEMENT,
        clear_scan="1",
        place=lambda n: n.placements[-1] if n.placements else None,
        reason=wording.category_reason,
    ),
    remarks=(*REMARKS, *wording.REMARKS),
    cautions={BENIGN_NOT_COUNTED: benign_not_counted, wording.BEYOND_TABLE: wording.is_beyond_table},
    scales=category.SCALES,
    rules=(*category.RULES, *rules.RULES, *hand_over.RULES),
    notes=(
        "It was read in the authors’ manuscript, which lacks Figure 1, the care pathway.",
        f"It has no rule for new nodules, spiculation or PET, and stops at {category.TRIAL_MONTHS} months.",
    ),
)
