"""The public shape of a person. Version 1 only ever gains keys."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from typing_extensions import TypedDict

from app.entry.cases import CASE_ADAPTER, Site
from app.register.history import Entry, Kind
from app.register.record import Attendance, Person, RecordedPlan
from app.register.standing import Standing, State
from app.web.api_bodies import overall_body
from app.web.responses import OverallOut


class RecordedPlanOut(TypedDict):
    """`recommendation` and `release` are what it was agreed beside. `lapsed` says why it no longer stands."""

    step: str
    due: date | None
    reason: str | None
    owner: str
    author: str
    agreed_on: date
    recommendation: str
    release: str
    stands: bool
    lapsed: str | None


class ProposedOut(TypedDict):
    """What accepting the recommendation, or before any CT the nurse's check, would plan."""

    step: str
    due: date | None
    routine: bool


class AppointmentOut(TypedDict):
    date: date
    status: Attendance


class ChangeOut(TypedDict):
    """In `path`, a nodule goes by its id and a scan by its date."""

    path: list[str]
    was: Any
    now: Any


class EntryOut(TypedDict):
    version: int
    at: datetime
    by: str
    kind: Kind
    changes: list[ChangeOut]
    note: str


class PersonOut(TypedDict):
    """Act on a `plan` that stands. `outcomes` says, by nodule id, whether it is cancer."""

    id: int
    version: int
    identifier: str
    name: str | None
    date_of_birth: date | None
    address: str | None
    case: dict[str, Any]
    recommendation: OverallOut
    proposed: ProposedOut | None
    plan: RecordedPlanOut | None
    state: State
    for_mdt: bool
    appointments: list[AppointmentOut]
    outcomes: dict[str, bool]
    history: list[EntryOut]


class PeopleOut(TypedDict):
    people: list[PersonOut]
    counts: dict[str, int]
    next: str | None


def person_body(person: Person, history: Sequence[Entry], site: Site) -> PersonOut:
    record, standing = person.record, Standing(person.record, site)
    summary, proposed = standing.summary, None if standing.plan else standing.proposed
    return {
        "id": person.id,
        "version": person.version,
        "identifier": record.identifier,
        "name": record.name or None,
        "date_of_birth": record.date_of_birth,
        "address": record.address or None,
        "case": CASE_ADAPTER.dump_python(summary.case, mode="json", exclude_none=True, exclude={"plan"}),
        "recommendation": overall_body(summary.recommendation, summary),
        "proposed": {"step": str(proposed.step), "due": proposed.due, "routine": standing.is_routine}
        if proposed
        else None,
        "plan": _plan(record.plan) if record.plan else None,
        "state": standing.state,
        "for_mdt": standing.is_for_mdt,
        "appointments": [{"date": one.day, "status": one.status} for one in record.appointments],
        "outcomes": record.outcomes,
        "history": list(map(_entry, history)),
    }


def _plan(plan: RecordedPlan) -> RecordedPlanOut:
    return {
        "step": plan.step,
        "due": plan.due,
        "reason": plan.reason,
        "owner": plan.owner,
        "author": plan.author,
        "agreed_on": plan.agreed_on,
        "recommendation": plan.recommendation,
        "release": plan.release,
        "stands": not plan.lapsed,
        "lapsed": plan.lapsed or None,
    }


def _entry(entry: Entry) -> EntryOut:
    return {
        "version": entry.version,
        "at": entry.at,
        "by": entry.author,
        "kind": entry.kind,
        "changes": [{"path": list(key), "was": was, "now": now} for key, was, now in entry.changes],
        "note": entry.note,
    }
