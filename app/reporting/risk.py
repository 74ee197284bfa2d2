"""A model's probability in words."""

import math
from dataclasses import dataclass

from app.clinical.case import INPUTS
from app.clinical.models.logistic import Between, Contribution, Risk
from app.clinical.models.ukls import ESTIMATED_VOLUME, HIGH_WITHOUT_REFERRAL, LOW_PROBABILITY
from app.clinical.sources import Caution
from app.clinical.wording import figures
from app.clinical.wording.figures import in_sentence
from app.clinical.wording.names import NAMES, answer_text, named

WIDEST_USEFUL_RANGE = 0.20
DRIVERS = NAMES | {
    "smoking_years": "smoking",
    "long_axis_mm": "size",
    "emphysema_on_ct": "emphysema",
    "years_quit": "recent smoking",
    "alpha": "age",
    "mayo": "the Mayo probability",
}


@dataclass(slots=True)
class Factor:
    name: str
    answer: str
    effect: str
    low: float
    high: float


def range_text(risk: Risk) -> str:
    assert risk.low is not None and risk.high is not None
    return figures.percent_range(risk.low, risk.high, risk.model.thresholds)


def has_figure(risk: Risk) -> bool:
    """A range wider than 20 percentage points tells nobody anything, so it stays in the working."""
    return risk.low is not None and risk.high is not None and risk.high - risk.low <= WIDEST_USEFUL_RANGE


def headline(risk: Risk) -> str:
    if has_figure(risk):
        return range_text(risk) + (" (estimated)" if ESTIMATED_VOLUME in risk.cautions else "")
    return f"Needs {named(risk.needs)}" if risk.needs else "Not applicable"


def in_100(probability: float) -> str:
    shown = round(100 * probability, 1)
    return f"about {min(math.floor(shown + 0.5), 99)} in 100" if shown >= 0.5 else "under 1 in 100"


def why(risk: Risk) -> str:
    """One sentence to stand under the headline."""
    if risk.status != "ok":
        return risk.why_not
    if risk.needs:
        kind = (
            "A range over the unanswered, not a confidence interval"
            if has_figure(risk)
            else "Its range is too wide to be useful"
        )
        return f"{kind}. Answering {NAMES[risk.needs[0]]} would narrow it most."
    raised = drivers(risk)
    return f"Raised most by {raised}." if raised else "Nothing raises it much above the reference."


def explanation(risk: Risk) -> str:
    if risk.status == "not_applicable":
        return f"{risk.model.name} does not apply. {risk.why_not}"
    if risk.status == "needs_input":
        return f"{risk.model.name} needs {named(risk.needs)}."
    if not risk.needs:
        return f"{risk.model.name} gives {range_text(risk)}. {why(risk)}"
    return (
        f"{risk.model.name} gives {range_text(risk)} over every possible answer to {named(risk.needs)}; this is not "
        f"a confidence interval. Answering {NAMES[risk.needs[0]]} would narrow it most."
    )


def with_drivers(qualifier: Caution, risk: Risk) -> Caution:
    if qualifier is HIGH_WITHOUT_REFERRAL and (raised := drivers(risk)):
        lead = f"The UKLS probability is {LOW_PROBABILITY:.0%} or more, driven by {raised}."
        return Caution(qualifier.code, f"{lead} {qualifier.message}")
    return qualifier


def drivers(risk: Risk) -> str:
    return figures.listed([DRIVERS.get(term.field) or in_sentence(term.name) for term in risk.drivers()])


def factors(risk: Risk) -> list[Factor]:
    """Those that differ from the reference, the strongest first."""
    moved = [part for part in risk.contributions() if (part.low, part.high) != (1, 1)]
    moved.sort(key=lambda part: -max(abs(math.log(part.low)), abs(math.log(part.high))))
    return [Factor(_name(part), _answer(part), _effect(part), part.low, part.high) for part in moved]


def _name(part: Contribution) -> str:
    return part.term.name or INPUTS[part.term.field].label


def _answer(part: Contribution) -> str:
    field, answer = part.term.field, part.answer
    if isinstance(answer, Between) and field == "mayo":
        return figures.percent_range(answer.low, answer.high)
    if answer is None or isinstance(answer, Between):
        return "unknown"
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, str) and field == "smoking_years":
        return answer  # a band
    if part.term.name:
        return part.term.shown_as.format(answer)
    return answer_text(field, round(answer, 2) if isinstance(answer, float) else answer)


def _effect(part: Contribution) -> str:
    low, high = figures.times(part.low), figures.times(part.high)
    return low if low == high else f"{low} to {high}"
