"""What an import could not take for someone who is known. It stays beside their record until it is dealt with."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select, tuple_, update

from app.register.tables import queries

Query = tuple[int, str, str]  # whose it is, the date of the file's latest CT for them, and the conflict


def raise_all(connection: Connection, raised: Sequence[Query]) -> None:
    """One that has been raised before is not raised again, even once it is dealt with."""
    columns = (queries.c.person_id, queries.c.day, queries.c.text)
    known = connection.execute(select(*columns).where(queries.c.person_id.in_({own for own, _, _ in raised})))
    seen = set(map(tuple, known))
    rows = [
        dict(zip(("person_id", "day", "text"), one, strict=True)) for one in dict.fromkeys(raised) if one not in seen
    ]
    if rows:
        connection.execute(insert(queries).values(is_open=True), rows)


def settle_all(connection: Connection, taken: Sequence[tuple[int, str]]) -> None:
    """For each person and CT that has now been imported whole."""
    is_about_one = tuple_(queries.c.person_id, queries.c.day).in_(taken)
    connection.execute(update(queries).where(queries.c.is_open, is_about_one).values(is_open=False))


def open_for(connection: Connection, person_id: int) -> list[tuple[int, str, str]]:
    """The id, day and text of each."""
    found = connection.execute(select(queries).where(queries.c.person_id == person_id, queries.c.is_open))
    return sorted((row.id, row.day, row.text) for row in found)


def whose_open(connection: Connection, ids: Sequence[int]) -> set[int]:
    return set(connection.scalars(select(queries.c.person_id).where(queries.c.person_id.in_(ids), queries.c.is_open)))


def close(connection: Connection, person_id: int, query_id: int) -> str | None:
    """Gives its text, if it was open."""
    own = update(queries).where(queries.c.id == query_id, queries.c.person_id == person_id, queries.c.is_open)
    text: str | None = connection.scalar(own.values(is_open=False).returning(queries.c.text))
    return text
