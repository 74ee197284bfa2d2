"""The two doors to a valid Case: strictly typed JSON, and values that have been read from text."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from app.clinical.case import Case
from app.clinical.inputs import Number
from app.entry.checks import check_case
from app.entry.problems import Problem, Refusal, from_pydantic

MOST_PROBLEMS = 100
FORMAT_VERSION = 1


@dataclass(kw_only=True)
class SavedCase(Case):
    """A case. A saved case file may be sent as it is."""

    format_version: Annotated[int | None, Number("Format version", "", 1, FORMAT_VERSION, whole=True)] = None


CASE, SAVED_CASE = TypeAdapter(Case), TypeAdapter(SavedCase)


@dataclass(frozen=True, slots=True)
class Site:
    """What a case needs to know about where and when it is entered."""

    today: date
    guideline: str = "ukls"


def case_from_json(body: bytes, site: Site) -> Case:
    try:
        case = SAVED_CASE.validate_json(body)
    except ValidationError as error:
        raise Refusal(_problems(error)) from None
    # Every key has a colon, so a second reading is needed only when there are more colons than answers.
    if body.count(b":") > _count_answers(case):
        json.loads(body, object_pairs_hook=_refuse_repeats)
    return _checked(case, site)


def case_from_values(values: Mapping[str, Any], site: Site) -> Case:
    try:
        case: Case = CASE.validator.validate_python(values)
    except ValidationError as error:
        raise Refusal(_problems(error)) from None
    return _checked(case, site)


def _checked(case: Case, site: Site) -> Case:
    if problems := check_case(case, site.today):
        raise Refusal(problems)
    if case.guideline is None:
        case.guideline = site.guideline
    return case


def _count_answers(case: Case) -> int:
    history = len(case.participant.answers())
    count = len(case.answers()) + history - (not history) - (not case.nodules)  # an empty part may have had no key
    for nodule in case.nodules:
        for part in (nodule, *nodule.scans):
            count += len(part.answers())
    return count


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise Refusal([Problem((key[:40],), "repeated_key", "This key is given twice in one object.")])


def _problems(error: ValidationError) -> list[Problem]:
    return [from_pydantic(detail) for detail in error.errors(include_url=False)[:MOST_PROBLEMS]]
