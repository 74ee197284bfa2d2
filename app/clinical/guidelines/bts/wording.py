"""The longer BTS reasons, and what else BTS has to say about a nodule."""

from app.clinical.guidelines.bts.findings import INVESTIGATE_FROM, TREAT_ABOVE, WATCH_UP_TO_VDT_DAYS, Findings
from app.clinical.guidelines.bts.schedule import is_followed_as_new, scale_of
from app.clinical.guidelines.common.wording import doubling_time
from app.clinical.guidelines.contract import Remark
from app.clinical.models.brock import CENTRAL_COUNT, at_central_count
from app.clinical.models.logistic import Risk
from app.clinical.wording.figures import listed, percent_range
from app.clinical.wording.names import size_in_band

BIOPSY = "consider image-guided biopsy; excision and CT surveillance are options"
TREAT = "resection or non-surgical treatment"
INVESTIGATE, TREAT_LEVEL = f"{INVESTIGATE_FROM:.0%}", f"{TREAT_ABOVE:.0%}"


def risk_is(risk: Risk) -> str:
    return f"{risk.model.name} is {_figure(risk)}"


def size(n: Findings) -> str:
    scale = scale_of(n.facts.latest)
    return size_in_band(scale, getattr(n.facts.latest, scale.field))


def undecided(risk: Risk) -> str:
    so_far = f"; so far it is {_figure(risk)}" if risk.status == "ok" else ""
    return f"BTS needs to know whether {risk.model.name} reaches {INVESTIGATE}{so_far}."


def herder_reason(n: Findings) -> str:
    may_be_higher = f" Above {TREAT_LEVEL}: {TREAT}." if n.herder.high and n.herder.high > TREAT_ABOVE else ""
    return f"{risk_is(n.herder)}. From {INVESTIGATE} to {TREAT_LEVEL}: {BIOPSY}.{may_be_higher}"


def schedule_reason(n: Findings) -> str:
    if n.months[:1] == n.size.months[:1]:
        risk = n.brock if n.large_without_pet else n.herder
        cause = f"With {size(n)}" + (f" and {risk.model.name} {_figure(risk)}" if risk.status == "ok" else "")
    else:
        cause = "As a new nodule" if is_followed_as_new(n.facts) else "From its size on an earlier scan"
    return f"{cause}, its BTS schedule is {listed(n.months)} months."


def slow_doubling(n: Findings) -> str:
    assert n.slow_vdt_days is not None
    return f"It has grown slowly, with a VDT of {doubling_time(n.slow_vdt_days, WATCH_UP_TO_VDT_DAYS)}"


def discharge(n: Findings) -> str:
    return "Discharge" if n.facts.background.incidental else "Return to routine screening"


def _figure(risk: Risk) -> str:
    assert risk.low is not None and risk.high is not None
    return percent_range(risk.low, risk.high, risk.model.thresholds)


def _cancer_history_unknown(n: Findings) -> str:
    if n.months or n.facts.benign or n.facts.background.person.had_any_cancer is not None:
        return ""
    return "If there has been a previous cancer, BTS would discuss it."


def _count_keeps_brock_low(n: Findings) -> str:
    if n.facts.background.nodule_count <= CENTRAL_COUNT or not n.large_without_pet:
        return ""
    if n.brock.reaches(INVESTIGATE_FROM) is False and at_central_count(n.brock).reaches(INVESTIGATE_FROM) is not False:
        return f"Only the nodule count keeps Brock under {INVESTIGATE}, the level for PET-CT."
    return ""


REMARKS = (
    Remark[Findings](
        "cancer_history_unknown",
        "The nodule is too small to follow, and previous cancer is unanswered",
        _cancer_history_unknown,
        beside=("none", "ct"),
    ),
    Remark[Findings](
        "count_keeps_brock_low",
        f"A nodule count above {CENTRAL_COUNT} is all that keeps a large nodule’s Brock under {INVESTIGATE}",
        _count_keeps_brock_low,
    ),
)
