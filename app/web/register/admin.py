"""What only an admin does: accounts, the access log, and merging or erasing records."""

from fastapi import Response

from app.entry.cases import Site
from app.entry.problems import REQUIRED, Refusal
from app.register import accounts, history, people
from app.register.accounts import ROLES, Account
from app.register.combining import merge_records
from app.register.database import current_database
from app.register.declined import fault
from app.register.history import log_access
from app.register.values import changes_between, flatten
from app.register.wording import change_lines
from app.web.dependencies import CurrentSite
from app.web.forms import PostedForm
from app.web.register.access import User, go_to, router_for
from app.web.register.pages import log_reading, number, numbered, show
from app.worklist.identifiers import identity

admins = router_for("admin")


@admins.get("/admin")
def page(user: User, site: CurrentSite) -> Response:
    return _page(user, site)


@admins.post("/register/accounts")
def add(posted: PostedForm, user: User, site: CurrentSite) -> Response:
    name, role, token = " ".join(posted["name"].split()), posted["role"], ""
    with current_database().writing() as connection:
        if posted["kind"] == "token":
            token = accounts.add_token(connection, name, role)
        else:
            accounts.add_user(connection, name, role, posted["password"])
        log_access(connection, user.name, done := f"Added {'the token ' * bool(token)}{name} as {role}")
    return _page(user, site, done, token)


@admins.post("/register/accounts/{account_id:int}")
def change(account_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    with current_database().writing() as connection:
        account = accounts.open_account(connection, account_id)
        match posted["change"]:
            case "password":
                accounts.set_password(connection, account, posted["password"])
                done = f"Set a new password for {account.name}"
            case "close":
                accounts.close(connection, account, posted["owner"], user.name, site)
                done = f"Closed {account.name}"
            case _:
                accounts.set_role(connection, account, posted["role"])
                done = f"Gave {account.name} the role of {posted['role']}"
        log_access(connection, user.name, done)
    return go_to("register") if account.id == user.id else _page(user, site, done)


@admins.post("/register/accesses")
def accesses(posted: PostedForm, user: User) -> Response:
    with current_database().reading() as connection:
        person = people.find(connection, posted["identifier"])
        if posted["identifier"].strip() and not person:
            raise fault("identifier", "not_found", "No record has that identifier.")
        ids = people.all_ids(connection, person.id) if person else []
        reader = next((one.name for one in accounts.all_accounts(connection) if one.name == posted["reader"]), "")
        rows = history.accesses(connection, ids=ids, reader=reader, below=number(posted["below"]))
    return show("accesses", user, rows=rows, LOG_PAGE=history.LOG_PAGE)


@admins.post("/register/{person_id:int}/merge")
def merge(person_id: int, posted: PostedForm, user: User, site: CurrentSite) -> Response:
    """Nothing is merged but what the admin has just been shown."""
    matches, changes, refusal = numbered(posted.texts, "same"), None, None
    with current_database().writing() as connection:
        kept, other = people.load(connection, person_id), people.find(connection, posted["identifier"])
        if other is None or other.id == kept.id:
            raise fault("identifier", "not_found", "No other record has that identifier.")
        try:
            record = merge_records(kept.record, other.record, matches, site)
            changes = change_lines(changes_between(flatten(kept.record), flatten(record)))
        except Refusal as refused:
            refusal = refused.problems[0]
        shown = accounts.digest(repr((kept.version, other.id, other.version, changes)))
        if changes is not None and (posted["stage"], posted["shown"]) == ("merge", shown):
            people.absorb(connection, kept, other, record, user.name, site)
            return go_to(f"person-{kept.id}")
    log_reading(user, "Record", [kept.id, other.id])
    context = {"matches": matches, "changes": changes, "shown": shown, "refusal": refusal}
    return show(
        "merging", user, person=kept, other=other, is_calm=refusal is None or refusal.code == REQUIRED, **context
    )


@admins.post("/register/{person_id:int}/erase")
def erase(person_id: int, posted: PostedForm, user: User) -> Response:
    with current_database().writing() as connection:
        person = people.load_version(connection, person_id, number(posted["version"]))
        if identity(posted["identifier"]) != identity(person.record.identifier):
            raise fault("identifier", "differs", "To erase this record, type its identifier.")
        people.erase(connection, person, user.name)
        log_access(connection, user.name, "Erased", [person.id])
    return go_to("register")


def _page(user: Account, site: Site, done: str = "", token: str = "") -> Response:
    with current_database().reading() as connection:
        listed, owners = accounts.all_accounts(connection), accounts.owners(connection, site)
        rows = history.accesses(connection)
    context = {"accounts": listed, "owners": owners, "rows": rows, "LOG_PAGE": history.LOG_PAGE, "ROLES": ROLES}
    return show("admin", user, done=done, token=token, **context)
