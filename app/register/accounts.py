"""Users and API tokens, their roles, and who can own a plan."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pwdlib import PasswordHash
from sqlalchemy import Connection, Row, delete, exc, insert, select, update

from app.entry.cases import Site
from app.entry.problems import REQUIRED
from app.register import people
from app.register.declined import Declined, fault
from app.register.details import one_line
from app.register.edits import change_plan
from app.register.listing import owned_by
from app.register.tables import accounts, sessions

Role = Literal["viewer", "member", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)  # each may do all that those before it may
LONGEST_NAME = 60
SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 200
PASSWORDS = PasswordHash.recommended()


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    role: Role
    is_token: bool
    is_open: bool

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


def account_from(row: Row[Any]) -> Account:
    return Account(row.id, row.name, row.role, row.is_token, row.secret is not None)


def name_key(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.casefold().split())))


def new_secret() -> str:
    return secrets.token_hex(24)


def digest(secret: str) -> str:
    """Enough for a secret that is random."""
    return hashlib.sha256(secret.encode()).hexdigest()


def hashed_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        message = (
            f"Password must have {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters. Three random words will do."
        )
        raise fault("password", "weak_password", message)
    return PASSWORDS.hash(password)


def add_user(connection: Connection, name: str, role: str, password: str) -> Account:
    return _add(connection, name, role, hashed_password(password), is_token=False)


def add_token(connection: Connection, name: str, role: str) -> str:
    """Only its hash is kept, so it cannot be shown again."""
    _add(connection, name, role, digest(token := new_secret()), is_token=True)
    return token


def _add(connection: Connection, name: str, role: str, secret: str, *, is_token: bool) -> Account:
    name = one_line("name", "Name", name, LONGEST_NAME)
    if not name_key(name):
        raise fault("name", REQUIRED, "Name is needed.")
    values = {"name": name, "key": name_key(name), "role": _checked_role(role), "is_token": is_token, "secret": secret}
    try:
        return account_from(connection.execute(insert(accounts).values(values).returning(accounts)).one())
    except exc.IntegrityError:
        raise Declined("duplicate", "Name already belongs to a user or a token, open or closed.") from None


def _checked_role(role: str) -> str:
    if role not in ROLES:
        raise fault("role", "not_an_option", f"Role must be one of: {', '.join(ROLES)}.")
    return role


def all_accounts(connection: Connection) -> list[Account]:
    return list(map(account_from, connection.execute(select(accounts).order_by(accounts.c.key))))


def with_token(connection: Connection, token: str) -> Account | None:
    row = connection.execute(select(accounts).where(accounts.c.secret == digest(token), accounts.c.is_token)).first()
    return account_from(row) if row else None


def owners(connection: Connection, site: Site) -> list[str]:
    """Those that a page offers."""
    users = [one.name for one in all_accounts(connection) if one.is_open and one.may("member") and not one.is_token]
    return list(dict.fromkeys([*site.profile.teams, *users]))


def checked_owner(connection: Connection, name: str, site: Site, *, hold: bool = True) -> str:
    """To `hold` its account keeps it open until the transaction ends."""
    query = select(accounts.c.name).where(accounts.c.key == name_key(name), accounts.c.secret.is_not(None))
    teams = (team for team in site.profile.teams if name_key(team) == name_key(name))
    if not (owner := connection.scalar(query.with_for_update(read=True) if hold else query) or next(teams, "")):
        raise fault("owner", "not_an_owner", "Owner must be the name of a user, a token or one of the site’s teams.")
    return owner


def set_password(connection: Connection, account: Account, password: str) -> None:
    if account.is_token:
        raise fault("password", "is_token", "A token has no password.")
    _change(connection, account.id, secret=hashed_password(password))
    connection.execute(delete(sessions).where(sessions.c.account_id == account.id))


def set_role(connection: Connection, account: Account, role: str) -> None:
    if _checked_role(role) != "admin":
        _keep_an_admin(connection, account)
    _change(connection, account.id, role=role)


def close(connection: Connection, account: Account, successor: str, author: str, site: Site) -> None:
    """Its open plans go to the successor first."""
    _keep_an_admin(connection, account)
    _change(connection, account.id, secret=None)
    for person_id in owned_by(connection, account.name):
        if not successor:
            raise fault("owner", REQUIRED, f"{account.name} owns open plans. Choose who takes them over.")
        for person in people.load_many(connection, [person_id], lock=True):
            record = change_plan(person.record, owner=checked_owner(connection, successor, site))
            people.save(connection, person, record, author, "owner", site)
    connection.execute(delete(sessions).where(sessions.c.account_id == account.id))


def open_account(connection: Connection, account_id: int) -> Account:
    """Locks every account, so that two admins cannot each remove the other."""
    found = map(account_from, connection.execute(select(accounts).order_by(accounts.c.id).with_for_update()))
    if not (account := {one.id: one for one in found if one.is_open}.get(account_id)):
        raise Declined("not_found", "There is no such open account.")
    return account


def _keep_an_admin(connection: Connection, leaving: Account) -> None:
    admins = [one for one in all_accounts(connection) if one.is_open and one.role == "admin" and not one.is_token]
    if admins == [leaving]:
        raise fault("role", "last_admin", f"{leaving.name} is the only admin. Make another first.")


def _change(connection: Connection, account_id: int, **values: str | None) -> None:
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(values))
