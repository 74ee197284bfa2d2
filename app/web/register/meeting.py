"""The meeting: its agenda, each case with its decision, and the minutes."""

from dataclasses import replace
from typing import Any

from fastapi import Request, Response

from app.clinical.plan import CLOSING, Plan
from app.clinical.planning import MDT_WITHIN
from app.entry.cases import Site
from app.entry.problems import REQUIRED, Refusal
from app.entry.proposal import read_proposal
from app.register import accounts, edits, meetings, people
from app.register.accounts import Account
from app.register.database import current_database
from app.register.declined import fault
from app.register.details import LONGEST_NOTES, one_line
from app.register.history import history_of, log_access, since
from app.register.list_line import ListLine
from app.register.standing import Standing
from app.register.tables import LARGEST_ID
from app.web.dependencies import CurrentSite
from app.web.forms import Posted, PostedForm
from app.web.register.access import User, go_to, router_for
from app.web.register.pages import log_reading, number, numbered, show

HIDING_COOKIE = "nodule_desk_hide"

viewers, members = router_for("viewer"), router_for("member")


@viewers.get("/meeting")
@viewers.get("/meetings-before-{below:int}")
def next_meeting(user: User, site: CurrentSite, request: Request, below: int = LARGEST_ID) -> Response:
    with current_database().reading() as connection:
        (found, has_more), earlier = (
            meetings.candidates(connection, site),
            meetings.recent(connection, min(below, LARGEST_ID)),
        )
    log_reading(user, "Agenda", (person.id for person in found))
    lines = [ListLine(person, Standing(person.record, site)) for person in found]
    return show(
        "next_meeting", user, **_shared(request), lines=lines, has_more=has_more, earlier=earlier, today=site.today
    )


@members.post("/register/meetings")
def start(posted: PostedForm, site: CurrentSite) -> Response:
    with current_database().writing() as connection:
        meeting_id = meetings.start(connection, list(numbered(posted.texts, "person")), posted["attendees"], site)
        first = meetings.load(connection, meeting_id).items[0]
    return go_to(f"meeting-{meeting_id}-{first.id}")


@viewers.get("/meeting-{meeting_id:int}")
def minutes(meeting_id: int, user: User, site: CurrentSite, request: Request) -> Response:
    """Until a case is decided, this is the agenda."""
    with current_database().reading() as connection:
        meeting = meetings.load(connection, meeting_id)
        found = people.load_many(connection, [item.person_id for item in meeting.items])
    log_reading(user, "Minutes", (person.id for person in found))
    standings = {person.id: Standing(person.record, site) for person in found}
    return show("minutes", user, **_shared(request), meeting=meeting, standings=standings, site=site)


@members.post("/register/meetings/{meeting_id:int}/attendees")
def attendees(meeting_id: int, posted: PostedForm, user: User, site: CurrentSite, request: Request) -> Response:
    with current_database().writing() as connection:
        meetings.set_attendees(connection, meetings.load(connection, meeting_id), posted["attendees"])
        log_access(connection, user.name, f"Changed who attended meeting {meeting_id}")
    return minutes(meeting_id, user, site, request)


@viewers.get("/meeting-{meeting_id:int}-{item_id:int}")
def case(meeting_id: int, item_id: int, user: User, site: CurrentSite, request: Request) -> Response:
    return _case(meeting_id, item_id, user, site, request)


@members.post("/register/meetings/{meeting_id:int}/{item_id:int}")
def decide(
    meeting_id: int, item_id: int, posted: PostedForm, user: User, site: CurrentSite, request: Request
) -> Response:
    version = number(posted["version"])
    with current_database().writing() as connection:
        item = meetings.load(connection, meeting_id).item(item_id)
        person = people.load(connection, item.person_id, lock=True)
        if is_current := (person.id, person.version) == (number(posted["person"]), version):
            if person.record.died_on:
                raise fault(
                    "proposed_step",
                    "has_died",
                    "This person has died. If that is an error, withdraw it in their record.",
                )
            seen = Standing(person.record, site)
            plan, notes = _decided(posted, seen), one_line("notes", "Notes", posted["notes"], LONGEST_NOTES)
            if plan.step not in CLOSING and not posted["owner"]:
                raise fault("owner", REQUIRED, "Owner is needed: who will see that this is done?")
            owner = accounts.checked_owner(connection, posted["owner"] or user.name, site)
            record = edits.agree(
                person.record, plan, site, owner=owner, author=user.name, source="meeting", notes=notes
            )
            assert record.plan
            people.save(connection, person, record, user.name, "plan", site)
            meetings.take_minute(connection, item, seen, record.plan)
    return _case(meeting_id, item_id, user, site, request, opened_at=0 if is_current else version, is_saved=is_current)


def _decided(posted: Posted, seen: Standing) -> Plan:
    if posted["proposed_step"] == "died":  # its date is asked for, so that no slip of a key records one
        return edits.death(posted["proposed_due"], "proposed_due", seen.site)
    proposal = read_proposal(posted.texts, seen.summary.case, seen.site)
    if not (proposal.case and proposal.case.plan):
        raise Refusal([replace(problem, path=(name,)) for name, problem in proposal.problems.items()])
    return proposal.case.plan


def _case(
    meeting_id: int,
    item_id: int,
    user: Account,
    site: Site,
    request: Request,
    *,
    opened_at: int = 0,
    is_saved: bool = False,
) -> Response:
    with current_database().reading() as connection:
        meeting = meetings.load(connection, meeting_id)
        person = people.load(connection, (item := meeting.item(item_id)).person_id)
        history, owners = history_of(connection, person.id), accounts.owners(connection, site)
    log_reading(user, "Meeting", [person.id])
    standing = Standing(person.record, site)
    return show(
        "meeting",
        user,
        409 if opened_at else 200,
        **_shared(request),
        meeting=meeting,
        item=item,
        line=ListLine(person, standing),
        earlier=meetings.earlier_decisions(history),
        owners=owners,
        next_meeting=site.today + MDT_WITHIN,
        meanwhile=since(history, person.id, opened_at) if opened_at else [],
        is_saved=is_saved,
    )


def _shared(request: Request) -> dict[str, Any]:
    return {"meetings": meetings, "is_hiding": bool(request.cookies.get(HIDING_COOKIE))}
