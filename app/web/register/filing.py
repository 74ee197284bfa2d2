"""Saving the calculator's or the clinic's case into a record, new or not."""

from dataclasses import replace

from fastapi import Response

from app.clinical.case import Case
from app.entry.cases import Site
from app.entry.clinic import read_clinic
from app.entry.draft import draft_from_form
from app.entry.problems import REQUIRED, Refusal
from app.entry.reading import read_draft
from app.register import accounts, edits, people
from app.register.accounts import Account
from app.register.combining import case_added_to
from app.register.database import current_database
from app.register.details import checked_identifier, typed_day
from app.register.record import Person, Record
from app.register.standing import after_change
from app.register.values import changes_between, flatten
from app.register.wording import change_lines
from app.web.dependencies import CurrentSite
from app.web.forms import Posted, PostedForm
from app.web.register.access import User, go_to, router_for
from app.web.register.case_form import save_case_and_plan, whole_case
from app.web.register.pages import log_reading, numbered, show
from app.worklist.identifiers import identity

members = router_for("member")


@members.post("/register/filing")
def file_case(posted: PostedForm, user: User, site: CurrentSite) -> Response:
    """Asks whose it is, then for a new person's details or a known one's nodules, and then saves."""
    read = read_clinic if posted["page"] == "clinic" else read_draft
    # The dialog's date of birth is checked against the typed age, and must not replace it.
    case = whole_case(read(draft_from_form(posted.texts | {"date_of_birth": ""}), site), posted.texts)
    if posted["stage"] in ("", "who"):
        return show("filing", user, stage="who", identifier=posted["identifier"] or case.reference or "")
    with current_database().reading() as connection:
        person, owners = people.find(connection, posted["identifier"]), accounts.owners(connection, site)
    if person:
        return _into_record(person, case, posted, user, site, owners)
    identifier = checked_identifier(posted["identifier"], site)
    if posted["stage"] != "make":
        with current_database().reading() as connection:
            alike = [key.upper() for keys in people.alike(connection, [identity(identifier)]).values() for key in keys]
        return show("filing", user, stage="new", identifier=identifier, case=case, owners=owners, alike=alike)
    born = typed_day("date_of_birth", "Date of birth", posted["date_of_birth"])
    details = Record(
        identifier=identifier, date_of_birth=born, name=posted["name"], address=posted["address"], gp=posted["gp"]
    )
    record = edits.new_record(details, case, site)
    with current_database().writing() as connection:
        person = people.add(connection, record, user.name, site)
        save_case_and_plan(connection, person, replace(record.case, plan=case.plan), posted["owner"], user, site)
    return go_to(f"person-{person.id}")


def _into_record(person: Person, case: Case, posted: Posted, user: Account, site: Site, owners: list[str]) -> Response:
    """Nothing is saved but what the user has just been shown."""
    matches, changes, refusal = numbered(posted.texts, "same"), None, None
    try:
        whole = case_added_to(person.record, case, matches, site)
        record = edits.save_case(person.record, whole, site)
        if case.plan:
            record = edits.agree(record, case.plan, site, owner="", author=user.name)
        changes = change_lines(
            changes_between(flatten(person.record), flatten(after_change(person.record, record, site).record))
        )
    except Refusal as refused:
        refusal = refused.problems[0]
    shown = accounts.digest(repr((person.id, person.version, changes)))
    if changes is not None and (posted["stage"], posted["shown"]) == ("add", shown):
        with current_database().writing() as connection:
            person = people.load_version(connection, person.id, person.version)
            plan = case.plan or person.record.case_on(site.today).plan
            save_case_and_plan(connection, person, replace(whole, plan=plan), posted["owner"], user, site)
        return go_to(f"person-{person.id}")
    log_reading(user, "Record", [person.id])
    context = {"person": person, "case": case, "matches": matches, "changes": changes, "shown": shown, "owners": owners}
    is_calm = refusal is None or refusal.code == REQUIRED
    return show(
        "filing", user, stage="known", identifier=posted["identifier"], refusal=refusal, is_calm=is_calm, **context
    )
