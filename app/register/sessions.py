"""Signing in and out, the slowing of wrong passwords, and the link that makes the first admin."""

import math
import threading
from datetime import timedelta
from functools import cache

from sqlalchemy import Connection, delete, exc, insert, select, update

from app.clinical.wording.figures import counted
from app.register.accounts import (
    LONGEST_PASSWORD,
    PASSWORDS,
    Account,
    account_from,
    add_user,
    all_accounts,
    digest,
    name_key,
    new_secret,
)
from app.register.database import Database
from app.register.declined import Declined, fault
from app.register.history import log_access
from app.register.tables import accounts, attempts, sessions, settings, utc_now

IDLE = timedelta(minutes=30)
NOTED_EVERY = timedelta(seconds=20)  # so that most requests write nothing
FREE_TRIES, FIRST_WAIT, LONGEST_WAIT, FORGOTTEN_AFTER = 5, 15, 900, timedelta(days=1)  # the waits are in seconds
INVITATION = "invitation"

_checking = threading.BoundedSemaphore(2)  # each check of a password takes 64 MB


def sign_in(database: Database, name: str, password: str) -> str:
    """Gives the session's secret."""
    account = check_password(database, name, password)
    with database.writing() as connection:
        return start_session(connection, account)


def check_password(database: Database, name: str, password: str, field: str = "password") -> Account:
    """A name that is nobody's is treated just as one that is somebody's."""
    if not _checking.acquire(timeout=2):
        raise Declined("slow_down", "Too many people are signing in at once. Try again in a moment.")
    try:
        with database.writing() as connection:
            _count_attempt(connection, digest(key := name_key(name)))
            users = select(accounts).where(accounts.c.key == key, ~accounts.c.is_token, accounts.c.secret.is_not(None))
            row = connection.execute(users).first()
        is_right = PASSWORDS.verify(password[: LONGEST_PASSWORD + 1], row.secret if row else _nobodys_password())
    finally:
        _checking.release()
    with database.writing() as connection:
        if row and is_right:
            connection.execute(delete(attempts).where(attempts.c.name_hash == digest(key)))
            return account_from(row)
        if row:
            log_access(connection, row.name, "Wrong password")
    raise fault(field, "wrong_password", "The name or the password is wrong.")


@cache
def _nobodys_password() -> str:
    return PASSWORDS.hash(new_secret())


def _count_attempt(connection: Connection, name_hash: str) -> None:
    """Before the password is checked, so that guesses sent together are all counted."""
    now, own = utc_now(), attempts.c.name_hash == name_hash
    connection.execute(delete(attempts).where(attempts.c.last < now - FORGOTTEN_AFTER))
    if (so_far := connection.execute(select(attempts).where(own).with_for_update()).first()) is None:
        try:
            connection.execute(insert(attempts).values(name_hash=name_hash, failures=1, last=now))
        except exc.IntegrityError:
            raise Declined("slow_down", "That name is already being tried. Try again in a moment.") from None
        return
    wait = min(FIRST_WAIT * 2 ** (so_far.failures - FREE_TRIES), LONGEST_WAIT) if so_far.failures >= FREE_TRIES else 0
    if wait and (left := math.ceil(wait - (now - so_far.last).total_seconds())) > 0:
        raise Declined("slow_down", f"Too many wrong passwords. Try again in {counted(left, 'second')}.")
    connection.execute(update(attempts).where(own).values(failures=so_far.failures + 1, last=now))


def start_session(connection: Connection, account: Account) -> str:
    secret, now = new_secret(), utc_now()
    connection.execute(delete(sessions).where(sessions.c.last_used < now - IDLE))
    connection.execute(insert(sessions).values(secret=digest(secret), account_id=account.id, last_used=now))
    log_access(connection, account.name, "Signed in")
    return secret


def signed_in(database: Database, secret: str) -> Account | None:
    now, own = utc_now(), sessions.c.secret == digest(secret)
    query = select(accounts, sessions.c.last_used).join(sessions).where(own, sessions.c.last_used > now - IDLE)
    with database.reading() as connection:
        row = connection.execute(query.where(accounts.c.secret.is_not(None))).first()
    if row and row.last_used < now - NOTED_EVERY:
        with database.writing() as connection:
            connection.execute(update(sessions).where(own).values(last_used=now))
    return account_from(row) if row else None


def sign_out(connection: Connection, secret: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.secret == digest(secret)))


def invitation(connection: Connection) -> str | None:
    """While there is no user. It replaces any earlier one."""
    connection.execute(delete(settings).where(settings.c.name == INVITATION))
    if _has_users(connection):
        return None
    connection.execute(insert(settings).values(name=INVITATION, value=digest(secret := new_secret())))
    return secret


def accept_invitation(connection: Connection, secret: str, name: str, password: str) -> str:
    used = connection.execute(delete(settings).where(settings.c.name == INVITATION, settings.c.value == digest(secret)))
    if not used.rowcount or _has_users(connection):
        raise Declined("forbidden", "This link has been used or replaced. Sign in, or use the server’s latest link.")
    return start_session(connection, add_user(connection, name, "admin", password))


def _has_users(connection: Connection) -> bool:
    return any(not account.is_token for account in all_accounts(connection))
