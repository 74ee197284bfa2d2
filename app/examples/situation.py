"""A named case, which answer to read from it, and what that answer must say."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from app.clinical.eligibility import check_eligibility
from app.examples.cases import Values
from app.reporting import eligibility, risk
from app.reporting.follow_up import FollowUp, sentences
from app.reporting.summary import Summary


@dataclass
class Situation:
    name: str
    values: Values
    answer: str
    read: Callable[[Summary], str]


Asked = Callable[[str, Values, str], Situation]  # from a name, a case and its answer
ByCode = dict[str, list[Situation]]


def asking(read: Callable[[Summary], str]) -> Asked:
    return lambda name, values, answer: Situation(name, values, answer, read)


def in_cases(by_code: ByCode, person: Values | None = None, **entries: Any) -> ByCode:
    """With the same further entries in each."""

    def filled(values: Values) -> Values:
        return values | entries | {"participant": values["participant"] | (person or {})}

    return {code: [replace(one, values=filled(one.values)) for one in each] for code, each in by_code.items()}


def next_step(follow_up: FollowUp) -> str:
    return sentences(f"{follow_up.headline}.", follow_up.ask)


def _recommendation(summary: Summary) -> str:
    follow_up, several = summary.recommendation, len(summary.nodules) > 1
    deciding = f"{summary.deciding.name} decides." if summary.deciding and several else ""
    return sentences(f"{follow_up.headline} ({follow_up.basis}).", follow_up.ask, deciding, summary.about_case)


def under(key: str) -> Asked:
    return asking(lambda summary: next_step(summary.pathways[key]))


def with_reason_under(key: str) -> Asked:
    return asking(lambda summary: sentences(next_step(summary.pathways[key]), summary.pathways[key].reason))


def remarked_under(key: str) -> Asked:
    return asking(lambda summary: sentences(next_step(summary.pathways[key]), summary.pathways[key].remarks))


def months_under(key: str) -> Asked:
    def months(summary: Summary) -> str:
        schedule = summary.pathways[key].schedule
        return f"CT at {', '.join(map(str, schedule.months))} months." if schedule else "No CT."

    return asking(months)


def scored_by(key: str) -> Asked:
    def figure(summary: Summary) -> str:
        probability = summary.nodules[0].risks[key]
        return sentences(f"{probability.name}: {probability.headline}.", probability.risk.why_not)

    return asking(figure)


def screened_by(key: str) -> Asked:
    return asking(lambda summary: risk.headline(check_eligibility(summary.case.participant).risks[key]))


recommended = asking(_recommendation)
category = asking(lambda summary: f"Category {summary.category}.")
growth = asking(lambda summary: sentences(summary.nodules[0].growth, f"UKLS: {next_step(summary.pathways['ukls'])}"))
offered = asking(lambda summary: f"{eligibility.HEADLINES[check_eligibility(summary.case.participant).eligible]}.")
