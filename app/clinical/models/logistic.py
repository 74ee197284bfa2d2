"""Turns a model's terms and a person's answers into a probability, a range and each term's contribution."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from app.clinical.sources import Caution, Rule

Status = Literal["ok", "needs_input", "not_applicable"]
Span = tuple[float, float]  # the lowest and highest log odds that an answer can add
Z_95 = 1.96
NOTABLE_PUSH = math.log(1.2)

RULES = (
    Rule(
        "range",
        "Unanswered questions give a range: the lowest and highest probability over every possible answer. "
        "It is not a confidence interval.",
        "our_reading",
    ),
    Rule("latest_scan", "Each nodule is scored on its latest scan.", "our_reading"),
)

PREVIOUS_LUNG_CANCER = Caution("previous_lung_cancer", "People with previous lung cancer were in no model’s study.")


class Between(NamedTuple):
    """A derived value that is known only within limits, until the named inputs are answered."""

    low: float
    high: float
    needs: Sequence[str]


@dataclass(frozen=True)
class Beta:
    """One line of the publication's table."""

    label: str
    value: float
    se: float | None = None

    @property
    def odds_ratio(self) -> float:
        return math.exp(self.value)

    @property
    def interval(self) -> Span:
        assert self.se is not None
        return math.exp(self.value - Z_95 * self.se), math.exp(self.value + Z_95 * self.se)


class Term:
    """How one input moves the log odds. Its contribution is measured against the reference participant's push."""

    field: str
    betas: Sequence[Beta]
    name = shown_as = ""
    reference_push: float
    span: Callable[[Any], Span]


class Slope(Term):
    """β × (transform(answer) − centre). An unanswered one covers the `unknown` limits."""

    def __init__(
        self,
        field: str,
        beta: Beta,
        *,
        reference: float | None = None,  # the centre, unless given
        centre: float = 0,
        transform: Callable[[float], float] | None = None,
        unknown: Span | None = None,
        name: str = "",  # these two describe a derived value, which has no input to do it
        shown_as: str = "",
    ) -> None:
        self.field, self.betas, self.name, self.shown_as = field, [beta], name, shown_as
        slope = beta.value

        def span(answer: Any) -> Span:
            if answer is None or type(answer) is Between:
                limits = answer or unknown
                assert limits is not None
                one, other = span(limits[0])[0], span(limits[1])[0]
                return (one, other) if one < other else (other, one)
            push = slope * ((transform(answer) if transform else answer) - centre)
            return push, push

        self.span, self.reference_push = span, span(centre if reference is None else reference)[0]


class Levels(Term):
    """A β for some answers and 0 for the rest. `either` lists answers that stand for one of several others."""

    def __init__(
        self,
        field: str,
        betas: Mapping[Any, Beta],
        *,
        zero: Sequence[Any],
        either: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.field, self.betas, self.reference_push = field, list(dict.fromkeys(betas.values())), 0
        pushes = dict.fromkeys(zero, 0.0) | {answer: beta.value for answer, beta in betas.items()}
        meanings = {answer: [answer] for answer in pushes} | {None: list(pushes)} | dict(either or {})
        spans = {
            answer: (min(pushes[one] for one in possible), max(pushes[one] for one in possible))
            for answer, possible in meanings.items()
        }
        self.span = spans.__getitem__


def if_yes(field: str, beta: Beta) -> Levels:
    return Levels(field, {True: beta}, zero=[False])


@dataclass(slots=True)
class Contribution:
    """How many times one answer multiplies the odds, against the model's reference."""

    term: Term
    answer: Any
    low: float
    high: float


@dataclass(slots=True)
class Risk:
    model: "Model"
    status: Status
    low: float | None
    high: float | None
    needs: Sequence[str]  # inputs, the one that matters most first
    cautions: list[Caution]
    answers: Mapping[str, Any]
    why_not: str = ""

    @property
    def probability(self) -> float | None:
        return self.low if self.low == self.high else None

    def reaches(self, threshold: float) -> bool | None:
        """None unless the whole range lies on one side."""
        if self.low is None or self.high is None or self.low < threshold <= self.high:
            return None
        return self.low >= threshold

    def contributions(self) -> list[Contribution]:
        contributions = []
        for term in self.model.terms:
            answer = self.answers[term.field]
            (low, high), reference = term.span(answer), term.reference_push
            contributions.append(Contribution(term, answer, _odds(low - reference), _odds(high - reference)))
        return contributions

    def drivers(self) -> list[Term]:
        """The three terms, at most, that surely raise the odds most against the reference."""
        raised = {}
        for term in self.model.terms:
            push = term.span(self.answers[term.field])[0] - term.reference_push
            if push > NOTABLE_PUSH:
                raised[term] = push
        return sorted(raised, key=raised.__getitem__, reverse=True)[:3]


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    _: KW_ONLY
    source: str
    population: str
    reference: str  # the terms' reference answers, in words
    thresholds: tuple[float, ...]  # probabilities at which some rule or wording changes
    intercept: Beta
    terms: Sequence[Term]
    notes: Sequence[str] = ()  # on its source, for the methods page

    def score(self, answers: Mapping[str, Any], cautions: list[Caution]) -> Risk:
        lowest = highest = self.intercept.value
        unanswered = []
        for term in self.terms:
            low, high = term.span(answers[term.field])
            lowest += low
            highest += high
            if low != high:
                unanswered.append((low - high, term.field))
        if not unanswered:
            probability = logistic(lowest)
            return Risk(self, "ok", probability, probability, (), cautions, answers)
        needs: list[str] = []
        for _, field in sorted(unanswered):
            answer = answers[field]
            needs += answer.needs if type(answer) is Between else (field,)
        return Risk(self, "ok", logistic(lowest), logistic(highest), needs, cautions, answers)

    def needs_input(self, **required: object) -> Risk:
        needs = [field for field, answer in required.items() if answer is None]
        return Risk(self, "needs_input", None, None, needs, [], {})

    def not_applicable(self, why_not: str) -> Risk:
        return Risk(self, "not_applicable", None, None, (), [], {}, why_not)

    @cached_property
    def reference_probability(self) -> float:
        return logistic(self.intercept.value + sum(term.reference_push for term in self.terms))


def logistic(log_odds: float) -> float:
    odds = _odds(log_odds)
    return odds / (1 + odds)


def _odds(log_odds: float) -> float:
    # Valid inputs can overflow exp() either way. The probability is at its end long before these caps.
    return math.exp(700 if log_odds > 700 else -700 if log_odds < -700 else log_odds)
