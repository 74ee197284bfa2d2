"""Whether to offer a screening CT. The second entry point, beside assess."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.clinical.models import llp, plco
from app.clinical.models.logistic import Risk
from app.clinical.participant import Participant
from app.clinical.sources import Caution, Rule

YOUNGEST, OLDEST = 55, 74
THRESHOLDS = {"llp_v2": 0.025, "plco_m2012": 0.0151}

RULES = (
    Rule(
        "criteria",
        f"England’s programme offers CT to ever-smokers aged {YOUNGEST} to {OLDEST} with either LLPv2 of "
        f"{THRESHOLDS['llp_v2']:.1%} or more, or PLCOm2012 of {THRESHOLDS['plco_m2012']:.2%} or more.",
        "second_hand",
    ),
    Rule("whole_range", "A model decides only when its whole range lies on one side of its threshold.", "our_reading"),
)
NOTES = ("The UKLS trial recruited at ages 50 to 75, with LLPv2 of 5% or more.",)

RESTS_ON_WIDER_TERM = Caution(
    "rests_on_lung_disease",
    "This rests on bronchitis, COPD or tuberculosis counting in LLPv2 as pneumonia does, which is our reading.",
)

Eligible = Literal["yes", "no", "needs_input"]
Reason = Literal["age", "never_smoker", "never_smoker_with_cigarettes", "risk"]


@dataclass(slots=True)
class Eligibility:
    eligible: Eligible
    reason: Reason
    risks: dict[str, Risk]
    needs: Sequence[str]
    cautions: list[Caution]


def check_eligibility(person: Participant) -> Eligibility:
    risks = {"llp_v2": llp.score(person), "plco_m2012": plco.score(person)}
    if person.age is not None and not YOUNGEST <= person.age <= OLDEST:
        return Eligibility("no", "age", risks, (), [])
    if person.smoking_years == 0:
        reason: Reason = "never_smoker_with_cigarettes" if person.cigarettes_per_day else "never_smoker"
        return Eligibility("no", reason, risks, (), [])
    if reached := reaching(risks):
        with_pneumonia_alone = {**risks["llp_v2"].answers, "lung_disease": bool(person.pneumonia)}
        rests_on_it = reached == ["llp_v2"] and not reaching({"llp_v2": llp.MODEL.score(with_pneumonia_alone, [])})
        return Eligibility("yes", "risk", risks, (), [RESTS_ON_WIDER_TERM] if rests_on_it else [])
    undecided = [risk for key, risk in risks.items() if risk.reaches(THRESHOLDS[key]) is None]
    needs = list(dict.fromkeys(field for risk in undecided for field in risk.needs))
    return Eligibility("needs_input" if undecided else "no", "risk", risks, needs, [])


def reaching(risks: dict[str, Risk]) -> list[str]:
    return [key for key, risk in risks.items() if risk.reaches(THRESHOLDS[key])]
