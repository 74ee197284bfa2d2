"""Connections and transactions, on SQLite or PostgreSQL."""

import contextlib
import re
import sqlite3
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from app.register.declined import Declined
from app.settings import register_location

LONGEST_WAIT = 20  # seconds, for another's write
PRAGMAS = ("foreign_keys=ON", "synchronous=EXTRA", "secure_delete=ON", "temp_store=MEMORY")
NOT_A_PATH = re.compile(r"^[\w+]{2,}:|://|\b(host|dbname|password)=")  # a mistyped URL must not become a new file
POOL = {"pool_size": 5, "max_overflow": 5, "pool_timeout": LONGEST_WAIT, "hide_parameters": True}
FULL, DAMAGED, UNREACHABLE = (
    "its disk is full or failing",
    "its file is damaged or is no register",
    "it is not answering",
)
CAUSES = {
    **dict.fromkeys(("SQLITE_FULL", "SQLITE_IOERR", "DiskFull"), FULL),
    **dict.fromkeys(("SQLITE_CORRUPT", "SQLITE_NOTADB"), DAMAGED),
    **dict.fromkeys(("SQLITE_READONLY", "SQLITE_CANTOPEN"), "its file cannot be opened for writing"),
    **dict.fromkeys(("SQLITE_BUSY", "LockNotAvailable", "DeadlockDetected"), "it is busy with other work"),
}
# PostgreSQL gives no code for a failure to connect.
REFUSALS = {
    r"database .* does not exist": "its server has no such database",
    r"role .* does not exist|password|pg_hba": "its server refused the user or the password",
    r"invalid connection option|invalid \w+ value": "its URL has an option that is not valid",
    r"too many|connection slots": "its server has no connection to spare",
}


class Database:
    def __init__(self, location: str) -> None:
        self.path = None if NOT_A_PATH.search(location) else Path(location).resolve()
        self.engine = _sqlite(self.path) if self.path else _postgresql(location)
        self._readers = self.engine if self.path else self.engine.execution_options(isolation_level="REPEATABLE READ")
        self._writers = self.engine.execution_options(writes=True)

    @contextlib.contextmanager
    def reading(self) -> Iterator[Connection]:
        with explaining_outages(), self._readers.begin() as connection:
            yield connection

    @contextlib.contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of it is on the disk when this ends, or else none of it."""
        with explaining_outages(), self._writers.begin() as connection:
            yield connection


def current_database() -> Database:
    return database_at(register_location())


database_at = cache(Database)


@contextlib.contextmanager
def explaining_outages() -> Iterator[None]:
    """The driver's own message is never passed on, since it can quote a record."""
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError) as error:
        is_from_a_query = getattr(error, "statement", None) is not None
        if is_from_a_query and isinstance(error, exc.IntegrityError | exc.ProgrammingError | exc.DataError):
            raise  # a fault of ours, and no outage
        driver_error = getattr(error, "orig", error)
        name = "_".join(getattr(driver_error, "sqlite_errorname", type(driver_error).__name__).split("_")[:2])
        refusals = (cause for words, cause in REFUSALS.items() if re.search(words, str(driver_error)))
        cause = CAUSES.get(name) or (UNREACHABLE if is_from_a_query else next(refusals, UNREACHABLE))
        raise Declined("unavailable", f"The register cannot be used just now: {cause}.") from None


def _sqlite(path: Path) -> Engine:
    options = {"timeout": LONGEST_WAIT, "isolation_level": None}  # transactions are begun below
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=options, **POOL)

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and only then asks to write is refused if another is writing.
        if not connection.get_execution_options().get("outside_transaction"):
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
            )

    return engine


def _postgresql(location: str) -> Engine:
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise Declined(
            "unavailable", "The register must be a file’s path, or a URL such as postgresql://user@host/name."
        )
    options = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "options": f"-c lock_timeout={LONGEST_WAIT}s -c jit=off",
    }
    return create_engine(url.set(drivername="postgresql+psycopg"), connect_args=options, pool_pre_ping=True, **POOL)
