"""The register's JSON API."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer
from pydantic import StrictInt, StrictStr
from sqlalchemy import Connection

from app.clinical.case import Case
from app.clinical.inputs import Day, Entered
from app.clinical.plan import PLAN_INPUTS, Plan
from app.entry.cases import SavedCase, Site
from app.entry.problems import Problem, Refusal
from app.register import accounts, edits, listing, people
from app.register.accounts import Account
from app.register.database import current_database
from app.register.declined import Declined, fault
from app.register.history import histories
from app.register.record import Person, Record
from app.register.standing import State
from app.register.values import DETAILS
from app.web.api import StrictJsonRoute, refusals
from app.web.dependencies import CurrentSite
from app.web.register.access import TakingTurns, require
from app.web.register.api_bodies import PeopleOut, PersonOut, person_body
from app.web.register.pages import log_reading

BEARER = HTTPBearer(auto_error=False, description="From the admin page, or nodule-desk register add-token.")
REFUSALS = {
    401: "There is no valid token",
    403: "The token’s role does not allow it",
    404: "There is no such record",
    409: "The identifier is another’s, or the version is not the latest",
    503: "The register cannot be used just now",
}


@dataclass(kw_only=True)
class NewPerson(Entered):
    identifier: StrictStr
    name: StrictStr | None = None
    date_of_birth: Annotated[date | None, Day("Date of birth", hint="With it, the age is worked out.")] = None
    address: StrictStr | None = None
    case: SavedCase | None = None


@dataclass(kw_only=True)
class NewCase(Entered):
    version: StrictInt
    case: SavedCase


@dataclass(kw_only=True)
class NewPlan(Entered):
    """For the step `died`, `due` is the date of death."""

    version: StrictInt
    step: Annotated[str | None, PLAN_INPUTS["plan_step"]] = None
    due: Annotated[date | None, PLAN_INPUTS["plan_due"]] = None
    owner: StrictStr
    reason: Annotated[str | None, PLAN_INPUTS["plan_reason"]] = None


class TokenRoute(TakingTurns, StrictJsonRoute):
    async def admit(self, request: Request) -> None:
        sent = await BEARER(request)
        account = await run_in_threadpool(_with_token, sent.credentials) if sent else None
        if account is None:
            raise Declined("signed_out", "Send a valid token, as Authorization: Bearer TOKEN.")
        require(account, "viewer" if request.method == "GET" else "member")
        request.state.caller = account


def _with_token(token: str) -> Account | None:
    with current_database().reading() as connection:
        return accounts.with_token(connection, token)


async def _caller(request: Request) -> Account:
    account: Account = request.state.caller
    return account


Caller = Annotated[Account, Depends(_caller)]
router = APIRouter(
    prefix="/api/v1/people", route_class=TokenRoute, dependencies=[Depends(BEARER)], responses=refusals(REFUSALS)
)


@router.post("", status_code=201, operation_id="add_person")
def add_person(sent: NewPerson, caller: Caller, site: CurrentSite) -> PersonOut:
    details = Record(
        identifier=sent.identifier, name=sent.name or "", date_of_birth=sent.date_of_birth, address=sent.address or ""
    )
    with _paths_under_case():
        record = edits.new_record(details, _bare(sent.case or SavedCase()), site)
    with current_database().writing() as connection:
        return _bodies(connection, [people.add(connection, record, caller.name, site)], site)[0]


@router.get("", operation_id="list_people")
def list_people(caller: Caller, site: CurrentSite, state: State | None = None, after: str = "") -> PeopleOut:
    """A page of people, the most urgent first. For the next, request `next` from the server's address."""
    if after and not listing.read_place(after):
        raise fault("after", "invalid", "This must be as it came in next.")
    with current_database().reading() as connection:
        ids, last = listing.page(connection, site.today, state or "all", after=listing.read_place(after))
        found, counts = (
            _bodies(connection, people.load_many(connection, ids), site),
            listing.counts(connection, site.today),
        )
    log_reading(caller, "List", ids)
    following = (
        f"{router.prefix}?{f'state={state}&' if state else ''}after={listing.place_text(last)}" if last else None
    )
    return {"people": found, "counts": counts, "next": following}


@router.get("/{id}", operation_id="read_person")
def read_person(id: int, caller: Caller, site: CurrentSite) -> PersonOut:
    """The id of a record that was merged away gives the one that was kept."""
    with current_database().reading() as connection:
        [body] = _bodies(connection, [people.load(connection, id)], site)
    log_reading(caller, "Record", [body["id"]])
    return body


@router.put("/{id}/case", operation_id="save_case")
def save_case(id: int, sent: NewCase, caller: Caller, site: CurrentSite) -> PersonOut:
    """Replaces the whole case. Send each nodule with the `id` that it came with."""
    with current_database().writing() as connection:
        person = people.load_version(connection, id, sent.version)
        with _paths_under_case():
            record = edits.save_case(person.record, _bare(sent.case), site)
        return _bodies(connection, [people.save(connection, person, record, caller.name, "case", site)], site)[0]


@router.post("/{id}/plans", status_code=201, operation_id="agree_plan")
def agree_plan(id: int, sent: NewPlan, caller: Caller, site: CurrentSite) -> PersonOut:
    with current_database().writing() as connection:
        owner = accounts.checked_owner(connection, sent.owner, site)
        person, plan = (
            people.load_version(connection, id, sent.version),
            Plan(step=sent.step, due=sent.due, reason=sent.reason),
        )
        try:
            record = edits.agree(person.record, plan, site, owner=owner, author=caller.name)
        except Refusal as refusal:
            raise Refusal([Problem(one.path[-1:], one.code, one.message) for one in refusal.problems]) from None
        return _bodies(connection, [people.save(connection, person, record, caller.name, "plan", site)], site)[0]


def _bare(sent: SavedCase) -> Case:
    if sent.plan:
        raise fault("plan", "plan_in_case", "A record’s case holds no plan. Leave it out, and post it to plans.")
    return Case(**{name: value for name, value in vars(sent).items() if name != "format_version"})


@contextlib.contextmanager
def _paths_under_case() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        for problem in refusal.problems:
            problem.path = problem.path if problem.path[0] in DETAILS else ("case", *problem.path)
        raise


def _bodies(connection: Connection, found: Sequence[Person], site: Site) -> list[PersonOut]:
    entries = histories(connection, [person.id for person in found])
    return [person_body(person, entries[person.id], site) for person in found]
