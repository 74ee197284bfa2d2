"""Reads and writes records. Every write adds to the history, and works out the person's place in the list again."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, exc, insert, select, update

from app.entry.cases import Site
from app.register.declined import Declined, stale
from app.register.history import Kind, entry_row
from app.register.listing import listing_row
from app.register.record import RECORD_ADAPTER, Person, Record
from app.register.standing import Standing, after_change
from app.register.tables import LARGEST_ID, agenda, history, identifiers, listing, people, queries
from app.register.values import changes_between, flatten
from app.worklist.identifiers import gist, identity


def load(connection: Connection, person_id: int, *, lock: bool = False) -> Person:
    """A record that was merged away leads to the one that has its contents."""
    query = select(people).where(people.c.id == (person_id if 0 < person_id <= LARGEST_ID else 0))
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None or not (row.record or row.merged_into):
        raise Declined("not_found", "That record was erased." if row else "There is no such record.")
    return load(connection, row.merged_into, lock=lock) if row.merged_into else _person(row)


def load_version(connection: Connection, person_id: int, version: int) -> Person:
    """To be changed by someone who has seen that version."""
    person = load(connection, person_id)
    if (person.id, person.version) != (person_id, version):
        raise stale()
    return person


def load_many(connection: Connection, ids: Sequence[int], *, lock: bool = False) -> list[Person]:
    """In the order asked for, without any that have gone."""
    query = select(people).where(people.c.id.in_(ids), people.c.record.is_not(None)).order_by(people.c.id)
    found = {row.id: _person(row) for row in connection.execute(query.with_for_update() if lock else query)}
    return [found[own] for own in ids if own in found]


def find(connection: Connection, identifier: str) -> Person | None:
    found = connection.scalar(select(identifiers.c.person_id).where(identifiers.c.key == identity(identifier)))
    return load(connection, found) if found else None


def alike(connection: Connection, keys: Collection[str]) -> dict[str, dict[str, int]]:
    """By gist, the keys that are these or differ only in zeros or punctuation, and whose each is."""
    found: dict[str, dict[str, int]] = {}
    for row in connection.execute(select(identifiers).where(identifiers.c.likeness.in_(set(map(gist, keys))))):
        found.setdefault(row.likeness, {})[row.key] = row.person_id
    return found


def add(connection: Connection, record: Record, author: str, site: Site) -> Person:
    return add_all(connection, [after_change(None, record, site)], author, "created")[0]


def add_all(connection: Connection, standings: Sequence[Standing], author: str, kind: Kind) -> list[Person]:
    rows = [{"version": 1, "record": _stored(standing.record)} for standing in standings]
    ids = connection.scalars(insert(people).returning(people.c.id, sort_by_parameter_order=True), rows).all()
    added = [Person(own, 1, standing.record) for own, standing in zip(ids, standings, strict=True)]
    _claim(connection, [(person.id, identity(person.record.identifier)) for person in added])
    connection.execute(insert(listing), list(map(listing_row, ids, standings)))
    entries = [entry_row(one.id, 1, author, kind, changes_between({}, flatten(one.record))) for one in added]
    connection.execute(insert(history), entries)
    return added


def save(
    connection: Connection, person: Person, record: Record, author: str, kind: Kind, site: Site, note: str = ""
) -> Person:
    return save_all(connection, [(person, after_change(person.record, record, site))], author, kind, note)[0]


def save_all(
    connection: Connection, changed: Sequence[tuple[Person, Standing]], author: str, kind: Kind, note: str = ""
) -> list[Person]:
    """Raises if any has been written since it was read."""
    saved = [Person(person.id, person.version + 1, standing.record) for person, standing in changed]
    rows = [
        {"own": one.id, "read": one.version - 1, "version": one.version, "record": _stored(one.record)} for one in saved
    ]
    unchanged = update(people).where(people.c.id == bindparam("own"), people.c.version == bindparam("read"))
    if connection.execute(unchanged, rows).rowcount != len(rows):
        raise stale()
    entries, claimed = [], []
    for (was, _), now in zip(changed, saved, strict=True):
        changes = changes_between(flatten(was.record), flatten(now.record))
        entries.append(entry_row(now.id, now.version, author, kind, changes, note))
        claimed += [(now.id, key) for key in _keys(now.record) - _keys(was.record)]
    _claim(connection, claimed)
    connection.execute(insert(history), entries)
    relist(connection, changed)
    return saved


def relist(connection: Connection, changed: Sequence[tuple[Person, Standing]]) -> None:
    connection.execute(delete(listing).where(listing.c.person_id.in_([person.id for person, _ in changed])))
    connection.execute(insert(listing), [listing_row(person.id, standing) for person, standing in changed])


def absorb(connection: Connection, kept: Person, other: Person, record: Record, author: str, site: Site) -> Person:
    """`record` has what both had. The other's history stays under its own id, and is shown with the one kept."""
    _empty(connection, other, merged_into=kept.id)
    connection.execute(update(people).where(people.c.merged_into == other.id).values(merged_into=kept.id))
    for table in (agenda, queries):
        connection.execute(update(table).where(table.c.person_id == other.id).values(person_id=kept.id))
    return save(connection, kept, record, author, "merged", site, f"With the record of {other.record.identifier}.")


def erase(connection: Connection, person: Person, author: str) -> None:
    _empty(connection, person, merged_into=None)
    ids = all_ids(connection, person.id)
    connection.execute(update(people).where(people.c.id.in_(ids)).values(merged_into=None))
    for table in (history, agenda, queries):
        connection.execute(delete(table).where(table.c.person_id.in_(ids)))
    connection.execute(insert(history), [entry_row(own, person.version + 1, author, "erased", []) for own in ids])


def all_ids(connection: Connection, person_id: int) -> list[int]:
    """With those of the records that were merged into it."""
    return [person_id, *connection.scalars(select(people.c.id).where(people.c.merged_into == person_id))]


def _empty(connection: Connection, person: Person, merged_into: int | None) -> None:
    unchanged = update(people).where(people.c.id == person.id, people.c.version == person.version)
    if not connection.execute(
        unchanged.values(record=None, version=person.version + 1, merged_into=merged_into)
    ).rowcount:
        raise stale()
    for table in (listing, identifiers):
        connection.execute(delete(table).where(table.c.person_id == person.id))


def _person(row: Row[Any]) -> Person:
    return Person(row.id, row.version, RECORD_ADAPTER.validate_json(row.record))


def _stored(record: Record) -> str:
    return RECORD_ADAPTER.dump_json(record, exclude_none=True).decode()


def _keys(record: Record) -> set[str]:
    return set(map(identity, (record.identifier, *record.former)))


def _claim(connection: Connection, keys: Sequence[tuple[int, str]]) -> None:
    try:
        if rows := [{"person_id": own, "key": key, "likeness": gist(key)} for own, key in keys]:
            connection.execute(insert(identifiers), rows)
    except exc.IntegrityError:
        raise Declined("duplicate", "Identifier already belongs to another record.") from None
