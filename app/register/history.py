"""What was done to each record, and who has read it. The database lets both only be added to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, insert, or_, select

from app.register.tables import access_log, history, people, utc_now
from app.register.values import Change, Values, applied

Kind = Literal[
    "created", "imported", "case", "details", "plan", "withdrawn", "owner", "appointment", "outcome", "question",
    "letter", "query", "merged", "reassessed", "erased",
]  # fmt: skip
LOG_PAGE = 100
EXPORTED = "Exported every record"


@dataclass(frozen=True)
class Entry:
    person_id: int  # another's, if it was made before a merge
    version: int
    at: datetime
    author: str
    kind: Kind
    changes: list[Change]
    note: str


@dataclass(frozen=True)
class Access:
    id: int
    at: datetime
    reader: str
    what: str
    people: list[str]


def entry_row(
    person_id: int, version: int, author: str, kind: Kind, changes: Sequence[Change], note: str = ""
) -> dict[str, Any]:
    written = {"at": utc_now(), "author": author, "kind": kind, "changes": to_json(changes).decode(), "note": note}
    return {"person_id": person_id, "version": version} | written


def histories(connection: Connection, ids: Sequence[int]) -> dict[int, list[Entry]]:
    """The earliest first, with those of any record that was merged in."""
    merged = connection.execute(select(people.c.id, people.c.merged_into).where(people.c.merged_into.in_(ids)))
    whose = {own: own for own in ids} | {row.id: row.merged_into for row in merged}
    found: dict[int, list[Entry]] = {own: [] for own in ids}
    for row in connection.execute(select(history).where(history.c.person_id.in_(whose)).order_by(history.c.id)):
        changes = [Change(tuple(key), was, now) for key, was, now in from_json(row.changes)]
        entry = Entry(row.person_id, row.version, row.at.replace(tzinfo=UTC), row.author, row.kind, changes, row.note)
        found[whose[row.person_id]].append(entry)
    return found


def history_of(connection: Connection, person_id: int) -> list[Entry]:
    return histories(connection, [person_id])[person_id]


def since(entries: Sequence[Entry], person_id: int, version: int) -> list[Entry]:
    return [entry for entry in entries if entry.person_id == person_id and entry.version > version]


def before(values: Values, later: Sequence[Entry]) -> Values:
    """As they were before those entries."""
    return applied(values, {key: was for entry in reversed(later) for key, was, _ in entry.changes})


def log_access(connection: Connection, reader: str, what: str, ids: Iterable[int] = ()) -> None:
    whose = "".join(f" {own} " for own in ids)
    connection.execute(insert(access_log).values(at=utc_now(), reader=reader, what=what, people=whose))


def accesses(connection: Connection, *, ids: Sequence[int] = (), reader: str = "", below: int = 0) -> list[Access]:
    """A page of the log, the latest first."""
    query = select(access_log).order_by(access_log.c.id.desc()).limit(LOG_PAGE)
    if ids:
        query = query.where(
            or_(access_log.c.what == EXPORTED, *(access_log.c.people.contains(f" {own} ") for own in ids))
        )
    if reader:
        query = query.where(access_log.c.reader == reader)
    rows = connection.execute(query.where(access_log.c.id < below) if below else query)
    return [Access(row.id, row.at.replace(tzinfo=UTC), row.reader, row.what, row.people.split()) for row in rows]
