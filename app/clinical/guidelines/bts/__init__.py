"""The British Thoracic Society's pathway."""

from app.clinical.guidelines.bts import rules, schedule, wording
from app.clinical.guidelines.bts.findings import Findings, examine
from app.clinical.guidelines.common.remarks import REMARKS
from app.clinical.guidelines.common.rows import BENIGN_NOT_COUNTED, benign_not_counted
from app.clinical.guidelines.contract import Guideline
from app.clinical.measures.dates import Schedule

GUIDELINE = Guideline[Findings](
    "bts",
    "BTS",
    edition="2015",
    citation="Callister MEJ, et al. Thorax 2015;70 Suppl 2:ii1, with its December 2015 correction.",
    goes_by="goes by volume and growth, and by the Brock risk once a nodule is large",
    examine=examine,
    rows=rules.ROWS,
    schedule=lambda n: Schedule(n.months_left, n.facts.scans[0].date),
    has_grown=lambda n: n.verdict.growth is not None,
    remarks=(*REMARKS, *wording.REMARKS),
    cautions={BENIGN_NOT_COUNTED: benign_not_counted},
    scales=schedule.SCALES,
    rules=(*schedule.RULES, *rules.RULES),
    notes=(
        "The recommendations were read in a reprint, and the flowcharts only in other accounts. That exactly "
        f"{wording.INVESTIGATE} reaches the threshold is also second-hand.",
        "This is not the NHS Lung Cancer Screening Programme’s protocol, which could not be checked.",
    ),
)
