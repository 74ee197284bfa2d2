"""The first tables. Alembic's batch mode drops SQLite's triggers, so a migration that uses it must make them again."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0001", None

FLAGS = ("for_mdt", "routine", "missed", "to_cancel", "letter_owed", "in_batch", "has_outcome")
ORDER = ["band", "position", "person_id"]
IS_ERASED = "EXISTS (SELECT 1 FROM people WHERE id = OLD.person_id AND record IS NULL AND merged_into IS NULL)"
MAY_DELETE = {"history": IS_ERASED, "access_log": "FALSE"}


def upgrade() -> None:
    _table(
        "people", _id(), sa.Column("record", sa.Text), _link("merged_into", "people", nullable=True), version=sa.Integer
    )
    _table("identifiers", _key("key"), _person(), likeness=sa.Text)
    _table(
        "listing",
        sa.Column("person_id", sa.Integer, sa.ForeignKey("people.id"), primary_key=True),
        band=sa.Integer,
        position=sa.Integer,
        **dict.fromkeys(("owner", "search", "rules"), sa.Text),
        **dict.fromkeys(FLAGS, sa.Boolean),
    )
    texts = dict.fromkeys(("author", "kind", "changes", "note"), sa.Text)
    _table("history", _id(), _person(), version=sa.Integer, at=sa.DateTime, **texts)
    _table("access_log", _id(), at=sa.DateTime, reader=sa.Text, what=sa.Text, people=sa.Text)
    unique_key, secret = (
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("secret", sa.Text, index=True),
    )
    _table("accounts", _id(), unique_key, secret, name=sa.Text, role=sa.Text, is_token=sa.Boolean)
    _table("sessions", _key("secret"), _link("account_id", "accounts", index=False), last_used=sa.DateTime)
    _table("attempts", _key("name_hash"), failures=sa.Integer, last=sa.DateTime)
    _table("meetings", _id(), day=sa.Date, attendees=sa.Text)
    _table("agenda", _id(), _link("meeting_id", "meetings"), _person(), sa.Column("minute", sa.Text))
    _table("queries", _id(), _person(), day=sa.Text, text=sa.Text, is_open=sa.Boolean)
    _table("settings", _key("name"), value=sa.Text)

    op.create_index("ix_identifiers_likeness", "identifiers", ["likeness"])
    op.create_index("ix_queries_is_open", "queries", ["is_open"])
    op.create_index("ix_listing_order", "listing", [*ORDER, "search"])
    for flag in FLAGS:
        is_set = sa.column(flag) == sa.true()
        op.create_index(f"ix_listing_{flag}", "listing", ORDER, sqlite_where=is_set, postgresql_where=is_set)
    for table, may_delete in MAY_DELETE.items():
        only_add = _only_add_in_sqlite if op.get_bind().dialect.name == "sqlite" else _only_add_in_postgresql
        only_add(table, may_delete)


def _table(table: str, /, *columns: sa.Column[Any], **needed: Any) -> None:
    op.create_table(table, *columns, *(sa.Column(name, kind, nullable=False) for name, kind in needed.items()))


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _link(name: str, table: str, *, index: bool = True, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), nullable=nullable, index=index)


def _person() -> sa.Column[int]:
    return _link("person_id", "people")


def _only_add_in_sqlite(table: str, may_delete: str) -> None:
    replaces = f"EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id)"  # INSERT OR REPLACE fires no other trigger
    for change, when in {"UPDATE": "TRUE", "DELETE": f"NOT {may_delete}", "INSERT": replaces}.items():
        op.execute(
            f"CREATE TRIGGER {table}_{change.lower()} BEFORE {change} ON {table} WHEN {when} "
            f"BEGIN SELECT RAISE(ABORT, '{table} is only added to'); END"
        )


def _only_add_in_postgresql(table: str, may_delete: str) -> None:
    op.execute(
        f"CREATE FUNCTION guard_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF TG_OP = 'DELETE' THEN IF {may_delete} THEN RETURN OLD; END IF; END IF; "
        f"RAISE integrity_constraint_violation USING MESSAGE = '{table} is only added to'; END $$"
    )
    for change, each in {"UPDATE OR DELETE": "ROW", "TRUNCATE": "STATEMENT"}.items():
        op.execute(
            f"CREATE TRIGGER {table}_{each.lower()} BEFORE {change} ON {table} "
            f"FOR EACH {each} EXECUTE FUNCTION guard_{table}()"
        )
