"""A named case, which answer to read from it, and what that answer must say."""

from collections.abc import Callable
from dataclasses import dataclass

from app.clinical.eligibility import check_eligibility
from app.reporting import eligibility, risk
from app.reporting.follow_up import sentences
from tests.cases import WOMAN, case, nodule

PERSON = WOMAN | {"age": 66}
FEATURES = {"lobe": "RUL", "spiculated": False}
USUAL_CASE = (
    "a woman of 66 in screening who smoked for 40 years, has an FVC of 3 L and answers no to the rest of the history. "
    "Her nodule is in the right upper lobe and is not spiculated"
)


@dataclass
class Situation:
    name: str
    values: dict
    answer: str
    read: Callable


def smooth(*scans, **features):
    return nodule(*scans, **FEATURES | features)


def hers(*nodules, person=None, **rest):
    return case(*nodules, person=PERSON | (person or {}), **rest)


def one(*scans, person=None, **features):
    return hers(smooth(*scans, **features), person=person)


def asking(read):
    return lambda name, values, answer: Situation(name, values, answer, read)


def _step(follow_up):
    return sentences(f"{follow_up.headline}.", follow_up.ask)


def _recommendation(summary):
    follow_up, several = summary.recommendation, len(summary.nodules) > 1
    deciding = f"{summary.deciding.name} decides." if several else ""
    return sentences(f"{follow_up.headline} ({follow_up.basis}).", follow_up.ask, deciding, summary.about_case)


def under(key):
    return asking(lambda summary: _step(summary.pathways[key]))


def with_reason_under(key):
    return asking(lambda summary: sentences(_step(summary.pathways[key]), summary.pathways[key].reason))


def remarked_under(key):
    return asking(lambda summary: sentences(_step(summary.pathways[key]), summary.pathways[key].remarks))


def months_under(key):
    def months(summary):
        schedule = summary.pathways[key].schedule
        return f"CT at {', '.join(map(str, schedule.months))} months." if schedule else "No CT."

    return asking(months)


def scored_by(key):
    def figure(summary):
        probability = summary.nodules[0].risks[key]
        return sentences(f"{probability.name}: {probability.headline}.", probability.risk.why_not)

    return asking(figure)


def screened_by(key):
    return asking(lambda summary: risk.headline(check_eligibility(summary.case.participant).risks[key]))


recommended = asking(_recommendation)
category = asking(lambda summary: f"Category {summary.category}.")
growth = asking(lambda summary: sentences(summary.nodules[0].growth, f"UKLS: {_step(summary.pathways['ukls'])}"))
offered = asking(lambda summary: f"{eligibility.HEADLINES[check_eligibility(summary.case.participant).eligible]}.")
