"""The two doors to a valid Case: strictly typed JSON, and values that have been read from text."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import ValidationError

from app.clinical.case import Case
from app.entry.checks import check_case
from app.entry.problems import Problem, Refusal, from_pydantic

MOST_PROBLEMS = 100


@dataclass(frozen=True, slots=True)
class Site:
    """What a case needs to know about where and when it is entered."""

    today: date
    guideline: str = "ukls"


def case_from_json(body: bytes | str, site: Site, model: type[Case] = Case) -> Case:
    try:
        case = model.model_validate_json(body)
    except ValidationError as error:
        raise Refusal(_problems(error)) from None
    return _checked(case, site)


def case_from_values(values: Mapping[str, Any], site: Site) -> Case:
    try:
        case = Case.model_validate(values)
    except ValidationError as error:
        raise Refusal(_problems(error)) from None
    return _checked(case, site)


def _checked(case: Case, site: Site) -> Case:
    if problems := check_case(case, site.today):
        raise Refusal(problems)
    if case.guideline is None:
        case.guideline = site.guideline
    return case


def _problems(error: ValidationError) -> list[Problem]:
    return [from_pydantic(detail) for detail in error.errors(include_url=False)[:MOST_PROBLEMS]]
