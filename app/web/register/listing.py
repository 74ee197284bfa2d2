"""The list, and what can be done from it."""

from typing import Any

from fastapi import Response

from app.clinical.wording.figures import counted
from app.entry.cases import Site
from app.entry.problems import REQUIRED
from app.register import accounts, edits, listing, people, queries
from app.register.accounts import Account
from app.register.database import current_database
from app.register.declined import Declined, fault
from app.register.list_line import ListLine
from app.register.standing import STATES, Standing, after_change
from app.register.wording import STATE_NAMES
from app.web.dependencies import CurrentSite
from app.web.forms import PostedForm
from app.web.register.access import User, router_for
from app.web.register.pages import log_reading, number, numbered, show
from app.web.register.person import change_appointments

TASKS = {
    "for_mdt": "For MDT",
    "queried": "Import queries",
    "routine": "Routine plans",
    "missed": "Did not attend",
    "letter_owed": "Letters to send",
    "to_cancel": "Bookings to cancel",
}
FILTERS = STATE_NAMES | TASKS | {"all": "All"}

viewers, members = router_for("viewer"), router_for("member")


@viewers.get("/register")
def everyone(user: User, site: CurrentSite) -> Response:
    return _list(user, site, "all")


@viewers.get("/register-{chosen}")
def filtered(chosen: str, user: User, site: CurrentSite) -> Response:
    return _list(user, site, chosen)


@viewers.post("/register/rows")
def rows(posted: PostedForm, user: User, site: CurrentSite) -> Response:
    """A search is posted, so that no name is in an address."""
    shown = _rows(user, site, posted["chosen"], posted["search"], listing.read_place(posted["after"]))
    return show("rows", user, **shown, earlier=number(posted["earlier"]), last_state=posted["last_state"])


@members.post("/register/{person_id:int}/line")
def appointment(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    person = change_appointments(person_id, posted, user, site)
    log_reading(user, "List", [person.id])
    with current_database().reading() as connection:
        line = ListLine(person, Standing(person.record, site), bool(queries.whose_open(connection, [person.id])))
    return show("line", user, line=line, chosen=posted["chosen"], today=site.today)


@members.post("/register/accept")
def accept(posted: PostedForm, user: User, site: CurrentSite) -> Response:
    seen = {own: number(version) for own, version in numbered(posted.texts, "person").items()}
    if not seen:
        raise fault("all", REQUIRED, "Tick the people whose plans you accept.")
    with current_database().writing() as connection:
        owner, accepted = accounts.checked_owner(connection, posted["owner"], site), []
        for person in people.load_many(connection, list(seen), lock=True):
            standing = Standing(person.record, site)
            if person.version == seen[person.id] and standing.is_routine and standing.proposed:
                record = edits.agree(person.record, standing.proposed, site, owner=owner, author=user.name)
                accepted.append((person, after_change(person.record, record, site)))
        if accepted:
            people.save_all(connection, accepted, user.name, "plan")
    left = len(seen) - len(accepted)
    changed = f" {counted(left, 'record')} changed meanwhile, and must be looked at again." if left else ""
    return _list(user, site, "routine", f"{counted(len(accepted), 'plan')} accepted.{changed}")


def _list(user: Account, site: Site, chosen: str, done: str = "") -> Response:
    shown = _rows(user, site, chosen)
    with current_database().reading() as connection:
        counts, owners = listing.counts(connection, site.today, (*TASKS, "in_batch")), accounts.owners(connection, site)
    counts["all"] = sum(counts[state] for state in STATES)
    return show(
        "list", user, **shown, counts=counts, owners=owners, FILTERS=FILTERS, done=done, earlier=0, last_state=""
    )


def _rows(
    user: Account, site: Site, chosen: str, search: str = "", after: listing.Place | None = None
) -> dict[str, Any]:
    if chosen not in FILTERS:
        raise Declined("not_found", "There is no such list.")
    with current_database().reading() as connection:
        ids, last = listing.page(connection, site.today, chosen, search, after)
        found, queried = people.load_many(connection, ids), queries.whose_open(connection, ids)
    log_reading(user, "Search" if search else "List", ids)
    following = listing.place_text(last) if last else ""
    return {
        "lines": [ListLine(one, Standing(one.record, site), one.id in queried) for one in found],
        "chosen": chosen,
        "search": search,
        "following": following,
        "today": site.today,
    }
