"""Whether to offer a scan, in words."""

from app.clinical.eligibility import OLDEST, THRESHOLDS, YOUNGEST, Eligibility, reaching
from app.reporting.figures import listed
from app.reporting.inputs import named
from app.reporting.risk import range_text

HEADLINES = {
    "yes": "Offer a CT scan",
    "no": "Does not meet the criteria for a scan",
    "needs_input": "More answers needed",
}
PERIODS = {"llp_v2": "5 years", "plco_m2012": "6 years"}


def threshold_text(key: str) -> str:
    return f"{THRESHOLDS[key] * 100:g}%"


def why(result: Eligibility) -> str:
    if result.reason == "age":
        return f"Screening is offered from age {YOUNGEST} to {OLDEST}."
    if result.reason == "never_smoker":
        return "Screening is offered only to people who have smoked."
    if result.eligible == "needs_input":
        return f"The answer turns on {named(result.needs)}."
    side = "at or above" if result.eligible == "yes" else "under"
    parts = [
        f"{result.risks[key].model.name} is {range_text(result.risks[key])}, {side} {threshold_text(key)}"
        for key in reaching(result.risks) or result.risks
    ]
    return f"{listed(parts)}." + (f" They have smoked, and are aged {YOUNGEST} to {OLDEST}." if side != "under" else "")
