"""The Fleischner Society's guideline for incidental nodules."""

from app.clinical.guidelines.common.remarks import REMARKS
from app.clinical.guidelines.common.rows import BENIGN_NOT_COUNTED, benign_not_counted
from app.clinical.guidelines.contract import Guideline
from app.clinical.guidelines.fleischner import findings, rules, schedule, wording
from app.clinical.measures.dates import Schedule
from app.clinical.sources import Rule

GUIDELINE = Guideline[findings.Findings](
    "fleischner",
    "Fleischner",
    edition="2017",
    citation="MacMahon H, et al. Radiology 2017;284:228.",
    goes_by="goes by rounded size, the number of nodules and your judgement of risk",
    why_not=wording.why_not,
    asks=("fleischner_risk", "immunocompromised"),
    examine=findings.examine,
    rows=rules.ROWS,
    schedule=lambda n: Schedule(n.months_left, n.since[0].date, schedule.WINDOWS),
    has_grown=lambda n: n.verdict.growth is not None,
    own_growth=lambda n: n.mean_rise,
    terms=wording.terms,
    remarks=(*REMARKS, *wording.REMARKS),
    cautions={BENIGN_NOT_COUNTED: benign_not_counted},
    scales=schedule.SCALES,
    rules=(
        Rule(
            "applies",
            f"It is for incidental nodules, and not under age {wording.YOUNGEST}, when immunocompromised or with a "
            "known cancer, which we take as any ever. The result says which of those it assumes.",
        ),
        *schedule.RULES,
        *findings.RULES,
    ),
    notes=(
        "High risk is 5% or more, in the clinician’s judgement. The paper has no rule for growth, so ours is used.",
    ),
)
