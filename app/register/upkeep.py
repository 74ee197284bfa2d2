"""Creating, migrating and backing up a register, and bringing it up to today's rules."""

import os
from dataclasses import replace
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from pydantic_core import from_json, to_json
from sqlalchemy import Connection, delete, func, insert, inspect, select
from tqdm import tqdm

from app.entry.cases import Site
from app.entry.profile import Profile
from app.register import people
from app.register.database import Database, explaining_outages
from app.register.declined import Declined
from app.register.listing import rules_in_force
from app.register.standing import after_change
from app.register.tables import listing, settings
from app.worklist.whole_file import replacing

AT_ONCE = 500
START_UP_LOCK = 7_140_001  # any number that no other program on the database uses
SERVED_WITH = ("guideline", "bts_binds", "nhs_numbers", "teams")
RULE_CHANGED = "A new release, or the site’s choice of guideline, changed the recommendation."


def migrate(database: Database, *, create: bool = True, to: str = "head") -> None:
    if database.path and not database.path.exists():
        if not create:
            raise Declined("not_found", f"There is no register at {database.path}.")
        database.path.parent.mkdir(parents=True, exist_ok=True)
        database.path.touch(mode=0o600)
    config = Config()
    config.set_main_option("script_location", "app.register:migrations")
    with database.writing() as connection:
        wait_for_other_servers(connection)
        if (tables := inspect(connection).get_table_names()) and "alembic_version" not in tables:
            raise Declined("unavailable", "That database holds something other than a register. Give it its own.")
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, to)
        except CommandError:
            raise Declined(
                "unavailable", "That register was made by a newer Nodule Desk, or by another program."
            ) from None


def wait_for_other_servers(connection: Connection) -> None:
    """Any that are starting too. SQLite has only one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(START_UP_LOCK)))


def remember_site(connection: Connection, site: Site) -> None:
    connection.execute(delete(settings).where(settings.c.name == "site"))
    served = to_json(site.profile.model_dump(include=set(SERVED_WITH))).decode()
    connection.execute(insert(settings).values(name="site", value=served))


def site_as_served(connection: Connection, site: Site) -> Site:
    """A command that was not given the server's profile must not lapse plans by other guidelines."""
    served = connection.scalar(select(settings.c.value).where(settings.c.name == "site"))
    return (
        replace(site, profile=Profile.model_validate(site.profile.model_dump() | from_json(served))) if served else site
    )


def reassess(database: Database, site: Site) -> int:
    """Everyone whose row is from other rules. Gives the number of plans that lapsed."""
    with database.reading() as connection:
        outdated = listing.c.rules != rules_in_force(site.profile.policy)
        ids = connection.scalars(select(listing.c.person_id).where(outdated).order_by(listing.c.person_id)).all()
    lapsed = 0
    with tqdm(desc="Checking plans", total=len(ids), unit=" people", leave=False, disable=not ids or None) as progress:
        for start in range(0, len(ids), AT_ONCE):
            with database.writing() as connection:
                some = people.load_many(connection, ids[start : start + AT_ONCE], lock=True)
                now = [(person, after_change(None, person.record, site, RULE_CHANGED)) for person in some]
                if changed := [pair for pair in now if pair[0].record is not pair[1].record]:
                    people.save_all(connection, changed, "Nodule Desk", "reassessed")
                if now:
                    people.relist(connection, now)
            lapsed += len(changed)
            progress.update(len(some))
    return lapsed


def back_up(database: Database, target: Path) -> None:
    if database.path is None:
        raise Declined("unavailable", "Back up a PostgreSQL register with pg_dump.")
    if not database.path.is_file():
        raise Declined("not_found", f"There is no register at {database.path}.")
    if target.exists() and target.samefile(database.path):
        raise Declined("duplicate", "The backup would overwrite the register. Choose another name.")
    outside_transaction = database.engine.execution_options(outside_transaction=True)
    with replacing(target) as out, explaining_outages(), outside_transaction.connect() as connection:
        os.chmod(out.name, 0o600)
        connection.exec_driver_sql("VACUUM INTO ?", (out.name,))
