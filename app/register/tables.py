"""The tables. A change here needs a migration. Times are UTC."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Boolean, Column, Date, DateTime, ForeignKey, Index, Integer, MetaData, Table, Text, true

FLAGS = ("for_mdt", "routine", "missed", "to_cancel", "letter_owed", "in_batch", "has_outcome")
LARGEST_ID = 2**31 - 1

metadata = MetaData()


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)  # SQLite would drop the zone


def _needed(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


people = Table(
    "people",
    metadata,
    _id(),
    _needed("version", Integer),
    Column("record", Text),  # JSON, or null once merged away or erased
    Column("merged_into", ForeignKey("people.id"), index=True),
)
identifiers = Table(
    "identifiers",
    metadata,
    Column("key", Text, primary_key=True),
    _needed("likeness", Text, index=True),  # without leading zeros or punctuation
    _needed("person_id", ForeignKey("people.id"), index=True),
)
# Worked out from the record whenever it is written, and narrow, so that the list reads nothing else to choose its page.
listing = Table(
    "listing",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    _needed("band", Integer),
    _needed("position", Integer),
    _needed("owner", Text),
    _needed("search", Text),
    _needed("rules", Text),
    *(_needed(flag, Boolean) for flag in FLAGS),
)
LIST_ORDER = (listing.c.band, listing.c.position, listing.c.person_id)
Index("ix_listing_order", *LIST_ORDER, listing.c.search)
for flag in FLAGS:
    is_set = listing.c[flag] == true()
    Index(f"ix_listing_{flag}", *LIST_ORDER, sqlite_where=is_set, postgresql_where=is_set)

history = Table(
    "history",
    metadata,
    _id(),
    _needed("person_id", ForeignKey("people.id"), index=True),
    _needed("version", Integer),
    _needed("at", DateTime),
    _needed("author", Text),
    _needed("kind", Text),
    _needed("changes", Text),  # JSON
    _needed("note", Text),
)
access_log = Table(
    "access_log",
    metadata,
    _id(),
    _needed("at", DateTime),
    _needed("reader", Text),
    _needed("what", Text),
    _needed("people", Text),  # their ids, each between spaces
)
accounts = Table(
    "accounts",
    metadata,
    _id(),
    _needed("name", Text),
    _needed("key", Text, unique=True),
    _needed("role", Text),
    _needed("is_token", Boolean),
    Column("secret", Text, index=True),  # a hash, or null once closed
)
sessions = Table(
    "sessions",
    metadata,
    Column("secret", Text, primary_key=True),
    _needed("account_id", ForeignKey("accounts.id")),
    _needed("last_used", DateTime),
)
attempts = Table(
    "attempts",
    metadata,
    Column("name_hash", Text, primary_key=True),  # what was typed as a name may be a password
    _needed("failures", Integer),
    _needed("last", DateTime),
)
meetings = Table("meetings", metadata, _id(), _needed("day", Date), _needed("attendees", Text))
agenda = Table(
    "agenda",
    metadata,
    _id(),
    _needed("meeting_id", ForeignKey("meetings.id"), index=True),
    _needed("person_id", ForeignKey("people.id"), index=True),
    Column("minute", Text),  # JSON, once decided
)
queries = Table(
    "queries",
    metadata,
    _id(),
    _needed("person_id", ForeignKey("people.id"), index=True),
    _needed("day", Text),
    _needed("text", Text),
    _needed("is_open", Boolean, index=True),
)
settings = Table("settings", metadata, Column("name", Text, primary_key=True), _needed("value", Text))
