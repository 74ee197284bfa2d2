"""A person's page: the calculator on their case, beside the rest of their record."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from fastapi import Response

from app.entry.cases import Site
from app.entry.draft import Draft
from app.entry.problems import REQUIRED
from app.entry.reading import spelt_out
from app.register import accounts, edits, people, queries
from app.register.accounts import Account
from app.register.database import current_database
from app.register.declined import Declined, fault
from app.register.details import typed_day
from app.register.history import Kind, history_of, since
from app.register.list_line import ListLine
from app.register.record import Attendance, Person, Record
from app.register.standing import Standing
from app.register.wording import ATTENDANCE
from app.web.calculator import calculator_context
from app.web.dependencies import CurrentSite
from app.web.forms import Posted, PostedForm
from app.web.register.access import User, router_for
from app.web.register.case_form import carried_onto, draft_of, read_case_form, save_case_and_plan
from app.web.register.pages import log_reading, number, numbered, show

viewers, members = router_for("viewer"), router_for("member")


@viewers.get("/person-{person_id:int}")
def page(person_id: int, user: User, site: CurrentSite) -> Response:
    return person_page(person_id, user, site)


def person_page(
    person_id: int,
    user: Account,
    site: Site,
    *,
    done: str = "",
    opened_at: int = 0,
    edited: Callable[..., tuple[Draft, Sequence[str]]] | None = None,
) -> Response:
    """With the version that it was `opened_at`, it says what others have changed since."""
    with current_database().reading() as connection:
        person = people.load(connection, person_id)
        history, owners = history_of(connection, person.id), accounts.owners(connection, site)
        queried = queries.open_for(connection, person.id)
    log_reading(user, "Record", [person.id])
    draft, clashes = edited(person, history) if edited else (draft_of(person, site), ())
    return show(
        "person",
        user,
        409 if opened_at else 200,
        **calculator_context(draft, site),
        focus="",
        message="",
        undo=None,
        scripted=True,
        line=ListLine(person, Standing(person.record, site)),
        history=history,
        queried=queried,
        owners=owners,
        done=done,
        meanwhile=since(history, person.id, opened_at) if opened_at else [],
        is_unsaved=edited is not None,
        clashes=clashes,
    )


@members.post("/register/{person_id:int}/case")
def save(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    version = number(posted["version"])
    with current_database().reading() as connection:
        person = people.load(connection, person_id)
    if person.id != person_id:
        raise Declined("stale", "Not saved: this record has been merged into another. Open it again in a new tab.")
    case = read_case_form(posted.texts, person.record, site)
    try:
        with current_database().writing() as connection:
            person = people.load_version(connection, person_id, version)
            saved = save_case_and_plan(connection, person, case, posted["owner"], user, site)
    except Declined as declined:
        if declined.code != "stale":
            raise
        return person_page(person_id, user, site, opened_at=version, edited=partial(carried_onto, case, version, site))
    return person_page(person_id, user, site, done="Nothing had changed" if saved is person else "Saved")


@members.post("/register/{person_id:int}/appointments")
def appointments(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    return person_page(change_appointments(person_id, posted, user, site).id, user, site, done="Saved")


def change_appointments(person_id: int, posted: Posted, user: Account, site: Site) -> Person:
    """This replaces nobody's work, so it needs no version."""
    place, _, status = posted["mark"].partition(" ")
    with current_database().writing() as connection:
        person = people.load(connection, person_id, lock=True)
        if status in ATTENDANCE:
            record = edits.mark_appointment(person.record, number(place), cast(Attendance, status), site)
        elif day := typed_day("day", "Appointment date", spelt_out(posted["day"], site.today)):
            moved = posted["move"] and edits.mark_appointment(person.record, number(posted["move"]), "cancelled", site)
            record = edits.book(moved or person.record, day, site)
        else:
            raise fault("day", REQUIRED, "Appointment date is needed.")
        return (
            person
            if record == person.record
            else people.save(connection, person, record, user.name, "appointment", site)
        )


@members.post("/register/{person_id:int}/details")
def details(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    typed = {name: posted[name] for name in ("identifier", "name", "address", "gp")}
    born = typed_day("date_of_birth", "Date of birth", posted["date_of_birth"])
    return _edit(
        person_id,
        posted,
        user,
        site,
        "details",
        lambda record: edits.change_details(record, site, **typed, date_of_birth=born),
    )


@members.post("/register/{person_id:int}/outcomes")
def outcomes(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    nodules = numbered(posted.texts, "nodule")
    given = {nodules.get(n, ""): text == "cancer" for n, text in numbered(posted.texts, "outcome").items() if text}
    return _edit(person_id, posted, user, site, "outcome", lambda record: edits.record_outcomes(record, given))


@members.post("/register/{person_id:int}/question")
def question(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    return _edit(
        person_id,
        posted,
        user,
        site,
        "question",
        lambda record: edits.ask_meeting(record, posted["question"], user.name),
    )


@members.post("/register/{person_id:int}/queries")
def close_query(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    with current_database().writing() as connection:
        person = people.load(connection, person_id, lock=True)
        if text := queries.close(connection, person.id, number(posted["query"])):
            people.save(connection, person, person.record, user.name, "query", site, text)
    return person_page(person.id, user, site, done="Saved")


@members.post("/register/{person_id:int}/death")
def death(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    if posted["withdraw"]:
        return _edit(person_id, posted, user, site, "withdrawn", edits.withdraw_plan)
    plan = edits.death(posted["due"], "due", site)

    def with_death(record: Record) -> Record:
        owner = record.plan.owner if record.plan else user.name  # who may have bookings to cancel
        return edits.agree(record, plan, site, owner=owner, author=user.name)

    return _edit(person_id, posted, user, site, "plan", with_death)


def _edit(
    person_id: int, posted: Posted, user: Account, site: Site, kind: Kind, change: Callable[[Record], Record]
) -> Response:
    version = number(posted["version"])
    with current_database().writing() as connection:
        person = people.load(connection, person_id, lock=True)
        is_current = (person.id, person.version) == (person_id, version)
        if is_current and (record := change(person.record)) != person.record:
            people.save(connection, person, record, user.name, kind, site)
    return person_page(person.id, user, site, done="Saved" * is_current, opened_at=0 if is_current else version)
