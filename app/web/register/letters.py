"""A person's letters, and a batch of routine ones. Printing either puts its words in the record."""

import contextlib
from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.entry.cases import Site
from app.entry.problems import REQUIRED, Unreadable
from app.register import listing, people
from app.register.database import current_database
from app.register.declined import Declined, fault
from app.register.details import LONGEST_ADDRESS, one_line
from app.register.letters import RECIPIENTS, Letters, letters_for, record_sent
from app.reporting.templates import templates
from app.web.dependencies import CurrentSite
from app.web.forms import Posted, PostedForm
from app.web.register.access import User, router_for
from app.web.register.pages import log_reading, number, numbered, show

IN_A_BATCH = 100
TYPED = ("person", "address", "gp", "gp_address", "service", "phone")
CHANGED = (
    "Not printed: a record has changed since this page was opened. Load it again, for the letters as they are now."
)

viewers, members = router_for("viewer"), router_for("member")


@viewers.get("/letters-{person_id:int}")
def own_letters(person_id: int, user: User, site: CurrentSite) -> Response:
    with current_database().reading() as connection:
        person = people.load(connection, person_id)
    log_reading(user, "Letters", [person.id])
    try:
        letters = letters_for(person, site)
    except Unreadable as error:
        return show("declined", user, 409, why=error.message)
    return show("letters", user, **_context(letters, site), person=person, advice=letters.advice)


@members.post("/register/{person_id:int}/letters")
def print_own(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    with current_database().writing() as connection:
        person = people.load(connection, person_id, lock=True)
        if (person.id, person.version) != (person_id, number(posted["version"])):
            raise Declined("stale", CHANGED)
        letters = letters_for(person, site)
        texts = {to: _words(to, letters, posted, site) for to in RECIPIENTS.get(posted["to"], ())}
        person = record_sent(connection, person, texts, user.name, site)
    return show("printing", user, person=person, is_recorded=True)


@viewers.get("/letters")
def batch(user: User, site: CurrentSite) -> Response:
    with current_database().reading() as connection:
        ids, _ = listing.page(connection, site.today, "in_batch", size=IN_A_BATCH)
        found, counts = (
            people.load_many(connection, ids),
            listing.counts(connection, site.today, ("letter_owed", "in_batch")),
        )
    log_reading(user, "Letters", ids)
    ready = []
    for person in found:
        with contextlib.suppress(Unreadable):  # an age, and so the check's outcome, can change with no edit
            ready.append((person, _context(letters_for(person, site), site)))
    return show("batch", user, batch=ready, counts=counts, site=site)


@members.post("/register/letters")
def print_batch(posted: PostedForm, user: User, site: CurrentSite) -> Response:
    seen = {own: number(version) for own, version in numbered(posted.texts, "person").items()}
    with current_database().writing() as connection:
        found = people.load_many(connection, list(seen)[:IN_A_BATCH], lock=True)
        if {person.id: person.version for person in found} != seen:
            raise Declined("stale", CHANGED)
        for person in found:
            words = _words("participant", letters_for(person, site), posted, site)
            record_sent(connection, person, {"participant": words}, user.name, site)
    return show("printing", user, person=None, is_recorded=True)


def _context(letters: Letters, site: Site) -> dict[str, Any]:
    reference = letters.person.record.identifier
    return {
        "letter": letters.letter,
        "to_gp": letters.to_gp,
        "known": letters.addressing,
        "reference": reference,
        "site": site,
    }


def _words(to: str, letters: Letters, posted: Posted, site: Site) -> str:
    """The letter as it is printed, with whatever was typed above it."""
    if not (site.profile.phone or posted["phone"].strip()):
        raise fault("phone", REQUIRED, "Phone number is needed, since the letter says to ring.")
    typed = {name: one_line(name, "Each part of an address", posted[name], LONGEST_ADDRESS) for name in TYPED}
    context = _context(letters, site) | {
        "known": {name: text for name, text in typed.items() if text} | letters.addressing
    }
    return Markup(
        templates.get_template(f"print/to_{to}.html").render(context).replace("><", "> <").replace("<br>", " ")
    ).striptags()
