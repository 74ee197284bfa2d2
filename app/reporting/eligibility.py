"""Whether to offer a scan, in words."""

from app.clinical.eligibility import OLDEST, THRESHOLDS, YOUNGEST, Eligibility, reaching
from app.clinical.wording.figures import listed
from app.clinical.wording.names import named
from app.reporting.risk import range_text

HEADLINES = {
    "yes": "Eligible for a CT",
    "no": "Not eligible for a CT",
    "needs_input": "Eligibility needs more answers",
}
ONLY_SMOKERS = "Screening is offered only to people who have smoked."
PERIODS = {"llp_v2": "5 years", "plco_m2012": "6 years"}


def threshold_text(key: str) -> str:
    return f"{THRESHOLDS[key] * 100:g}%"


def why(result: Eligibility) -> str:
    if result.reason == "age":
        return f"Screening is offered from age {YOUNGEST} to {OLDEST}."
    if result.reason == "never_smoker":
        return ONLY_SMOKERS
    if result.reason == "never_smoker_with_cigarettes":
        return f"{ONLY_SMOKERS} Cigarettes a day is given too: check which answer is right."
    if result.eligible == "needs_input":
        return f"The answer turns on {named(result.needs)}."
    side = "at or above" if result.eligible == "yes" else "under"
    parts = [
        f"{result.risks[key].model.name} is {range_text(result.risks[key])}, {side} {threshold_text(key)}"
        for key in reaching(result.risks) or result.risks
    ]
    if result.eligible == "no":
        return f"{listed(parts)}."
    return f"{listed(parts)}. They have smoked, and are aged {YOUNGEST} to {OLDEST}."
