"""Imports people some hundreds at a time, and says what became of each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Literal

from sqlalchemy import Connection

from app.entry.cases import Site
from app.entry.problems import Refusal
from app.register import people, queries
from app.register.accounts import checked_owner
from app.register.database import Database
from app.register.declined import Declined
from app.register.details import CONTROL
from app.register.history import log_access
from app.register.importing.arrivals import Arrival
from app.register.importing.matching import Doubt
from app.register.importing.reconcile import reconcile
from app.register.record import Person
from app.register.standing import Standing, after_change
from app.register.values import changes_between, flatten, latest_ct
from app.register.wording import change_lines
from app.worklist.identifiers import gist, identity

AT_ONCE = 250  # while they are written, others wait to save


@dataclass
class Imported:
    where: str
    identifier: str
    result: Literal["new", "new_scan", "updated", "unchanged", "left_out"] = "unchanged"
    changes: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    person_id: int | None = None
    day: str = ""  # of their latest CT in the file


def import_all(
    database: Database, arrivals: Iterable[Arrival], site: Site, author: str, *, preview: bool
) -> Iterator[list[Imported]]:
    """Each list is on the disk before it is given."""
    remaining = iter(arrivals)
    while some := list(islice(remaining, AT_ONCE)):
        try:
            results = _import(database, some, site, author, preview)
        except Declined as declined:
            if declined.code != "duplicate":
                raise
            results = _import(database, some, site, author, preview)  # one of them was added by someone else meanwhile
        if preview and (known := [one.person_id for one in results if one.person_id]):
            with database.writing() as connection:
                log_access(connection, author, "Import preview", known)
        yield results


def _import(database: Database, arrivals: Sequence[Arrival], site: Site, author: str, preview: bool) -> list[Imported]:
    results: list[Imported] = []
    with database.reading() if preview else database.writing() as connection:
        while arrivals:  # two identifiers may be one person's, and the second must meet the record as the first left it
            arrivals = _Batch(connection, site, author, preview, results).run(arrivals)
        if not preview:
            _keep_queries(connection, results)
    return results


def _keep_queries(connection: Connection, results: Sequence[Imported]) -> None:
    known = [(one.person_id, one) for one in results if one.person_id]
    if raised := [(own, one.day, CONTROL.sub("", conflict)) for own, one in known for conflict in one.conflicts]:
        queries.raise_all(connection, raised)
    if taken := [(own, one.day) for own, one in known if one.result in ("new_scan", "updated") and not one.conflicts]:
        queries.settle_all(connection, taken)


@dataclass
class _Batch:
    connection: Connection
    site: Site
    author: str
    preview: bool
    results: list[Imported]
    new: list[tuple[Imported, Standing]] = field(default_factory=list)
    changed: list[tuple[Person, Standing]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._owner_for = cache(self._known_owner)

    def run(self, arrivals: Sequence[Arrival]) -> list[Arrival]:
        """Gives those that must wait for another turn."""
        keys = [identity(arrival.identifier) for arrival in arrivals]
        alike = people.alike(self.connection, keys)
        ids = [alike.get(gist(key), {}).get(key) for key in keys]
        known = {
            one.id: one for one in people.load_many(self.connection, list(filter(None, ids)), lock=not self.preview)
        }
        met, later = set[int | str](), []
        for arrival, key, own in zip(arrivals, keys, ids, strict=True):
            if key and (own or gist(key)) in met:
                later.append(arrival)
            else:
                met.add(own or gist(key))
                self._meet(arrival, known.get(own or 0), is_like_another=not own and gist(key) in alike)
        if not self.preview:
            self._write()
        return later

    def _meet(self, arrival: Arrival, person: Person | None, *, is_like_another: bool) -> None:
        imported = Imported(
            arrival.where, arrival.identifier, cautions=arrival.cautions, person_id=person.id if person else None
        )
        imported.day = latest_ct(arrival.values)
        self.results.append(imported)
        try:
            if is_like_another:
                raise Doubt("The register has an identifier that differs from this only in zeros or punctuation.")
            met = reconcile(arrival, person.record if person else None, self.site, self.author, self._owner_for)
        except Doubt as doubt:
            imported.result, imported.conflicts = "left_out", [str(doubt)]
            return
        imported.conflicts = met.conflicts
        if person is None:
            imported.result = "new"
            self.new.append((imported, after_change(None, met.record, self.site)))
        elif met.record != person.record:
            standing = after_change(person.record, met.record, self.site)
            changes = changes_between(flatten(person.record), flatten(standing.record))
            imported.result = "new_scan" if any(key[0] == "ct" and now for key, _, now in changes) else "updated"
            imported.changes = change_lines(changes)
            self.changed += [(person, standing)] if changes else []

    def _write(self) -> None:
        if self.new:
            added = people.add_all(self.connection, [standing for _, standing in self.new], self.author, "imported")
            for (imported, _), person in zip(self.new, added, strict=True):
                imported.person_id = person.id
        if self.changed:
            people.save_all(self.connection, self.changed, self.author, "imported")

    def _known_owner(self, name: str) -> str:
        """Or else whoever is importing, if they can own a plan."""
        for one in (name, self.author):
            try:
                return checked_owner(self.connection, one, self.site, hold=not self.preview)
            except Refusal:
                continue
        return ""
