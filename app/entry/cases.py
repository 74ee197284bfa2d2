"""The door to a valid Case, for JSON and for values that have been read from text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from app.clinical.case import Case
from app.clinical.inputs import Number
from app.entry.checks import check_case
from app.entry.problems import Refusal, refusal_for
from app.entry.profile import Profile

FORMAT_VERSION = 2  # every key of format 1 is still read


@dataclass(kw_only=True)
class SavedCase(Case):
    """A case. A saved case file may be sent as it is."""

    format_version: Annotated[int | None, Number("Format version", "", 1, FORMAT_VERSION, whole=True)] = None


CASE_ADAPTER = TypeAdapter(Case)


@dataclass(frozen=True, slots=True)
class Site:
    """Where and when a case is entered."""

    today: date
    profile: Profile = field(default_factory=Profile)


def case_from_values(values: Mapping[str, Any], site: Site) -> Case:
    try:
        return checked(CASE_ADAPTER.validate_python(values), site)
    except ValidationError as error:
        raise refusal_for(error.errors(include_url=False)) from None


def checked(case: Case, site: Site) -> Case:
    if problems := check_case(case, site.today):
        raise Refusal(problems)
    return case
