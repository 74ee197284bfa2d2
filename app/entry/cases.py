"""The door to a valid Case, for JSON and for values that have been read from text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from app.clinical.assess import assess
from app.clinical.case import Case
from app.clinical.inputs import Number
from app.clinical.plan import PLAN_INPUTS, Plan
from app.entry.checks import check_case
from app.entry.problems import REQUIRED, Problem, Refusal, refusal_for
from app.entry.profile import Profile

FORMAT_VERSION = 2  # every key of format 1 is still read
NO_REASON = "Plan reason is needed, because the plan is less urgent than the recommendation."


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

    @property
    def contact_by(self) -> date:
        """When someone who is waiting for news should have had it."""
        return self.today + timedelta(days=self.profile.contact_days)


def case_from_values(values: Mapping[str, Any], site: Site) -> Case:
    try:
        return checked(CASE_ADAPTER.validate_python(values), site)
    except ValidationError as error:
        raise refusal_for(error.errors(include_url=False)) from None


def checked(case: Case, site: Site) -> Case:
    if problems := check_case(case, site.today):
        raise Refusal(problems)
    if case.plan and (agreed := assess(case, site.profile.policy).agreed):
        if agreed.needs_reason and not (case.plan.reason or "").strip():
            raise Refusal([Problem(("plan", "reason"), REQUIRED, NO_REASON)])
        case.plan.basis = agreed.basis  # from now on it can lapse
    return case


def with_plan_nested(values: dict[str, Any]) -> dict[str, Any]:
    """The form and worklists name a plan's inputs plan_step and so on."""
    if plan := {name.removeprefix("plan_"): values.pop(name) for name in PLAN_INPUTS if name in values}:
        values["plan"] = plan
    return values


def plan_by_column(plan: Plan | None) -> dict[str, Any]:
    return {f"plan_{name}": value for name, value in plan.answers().items()} if plan else {}
