"""What the `nodule-desk register` commands do, and what `serve` does to a register before it starts."""

import gc
import getpass
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from tqdm import tqdm

from app.clinical.wording.figures import counted
from app.entry.case_file import read_case
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.register import accounts, export, sessions, upkeep
from app.register.database import Database
from app.register.history import log_access
from app.register.importing.arrivals import Arrival, arrival_from_case, arrivals_in
from app.register.importing.batches import import_all
from app.worklist import grouping
from app.worklist.command import check_target, open_sheet
from app.worklist.mapping import ColumnMapping
from app.worklist.whole_file import replacing

AUTHOR = "(command line)"
RESULTS = {
    "new": "new",
    "new_scan": "with a new scan",
    "updated": "updated",
    "unchanged": "unchanged",
    "left_out": "left out",
}


def prepare_to_serve(database: Database, site: Site, address: str) -> None:
    upkeep.migrate(database)
    if lapsed := upkeep.reassess(database, site):
        print(f"The rules have changed: {counted(lapsed, 'plan')} lapsed, and now need review.", file=sys.stderr)
    with database.writing() as connection:
        upkeep.wait_for_other_servers(connection)
        upkeep.remember_site(connection, site)
        secret = sessions.invitation(connection)
    database.engine.dispose()
    if secret:
        print(f"Open this link once, to make the register’s first admin:\n{address}first-admin#{secret}", flush=True)


def add_user(database: Database, name: str, role: str) -> None:
    upkeep.migrate(database)
    if not sys.stdin.isatty():
        password = sys.stdin.readline().rstrip("\r\n")
    elif (password := getpass.getpass()) != getpass.getpass("Again: "):
        raise Unreadable("mistyped", "The two passwords differ.")
    with database.writing() as connection:
        log_access(connection, AUTHOR, f"Added {accounts.add_user(connection, name, role, password).name} as {role}")


def add_token(database: Database, name: str, role: str) -> None:
    upkeep.migrate(database)
    with database.writing() as connection:
        token = accounts.add_token(connection, name, role)
        log_access(connection, AUTHOR, f"Added the token {name} as {role}")
    print(token)


def import_files(
    database: Database, files: Sequence[Path], mapping: ColumnMapping, site: Site, *, preview: bool
) -> int:
    arrivals, total = _arrivals(files, mapping, site)
    upkeep.migrate(database, create=not preview)
    with database.reading() as connection:
        site = upkeep.site_as_served(connection, site)
    tally, to_review = Counter[str](), 0
    with tqdm(total=total, unit=" people", leave=False, disable=None) as progress:
        for some in import_all(database, arrivals, site, AUTHOR, preview=preview):
            for one in some:
                to_review += bool(one.conflicts)
                lines = [*one.changes, *one.cautions, *(f"To review: {conflict}" for conflict in one.conflicts)]
                lines += ["Nothing was imported for this person."] * (one.result == "left_out")
                if lines:
                    progress.write(f"{one.where}: {' '.join(lines)}", file=sys.stderr)
            tally.update(one.result for one in some)
            progress.update(len(some))
    summary = ", ".join(f"{tally[result]:,} {words}" for result, words in RESULTS.items())
    print(f"{'Preview, with nothing saved: ' * preview}{summary}. {to_review:,} to review.", file=sys.stderr)
    return 1 if to_review else 0


def _arrivals(files: Sequence[Path], mapping: ColumnMapping, site: Site) -> tuple[Iterable[Arrival], int]:
    if all(file.suffix.lower() == ".json" for file in files):
        return [_saved_case(file, site) for file in files], len(files)
    if len(files) > 1:
        raise Unreadable("several_files", "Give one spreadsheet, or several saved case files.")
    sheet = open_sheet(files[0], mapping, site)
    gc.freeze()  # the table lives to the end, so the collector need not walk it again
    return arrivals_in(sheet), len(grouping.participants(sheet))


def _saved_case(file: Path, site: Site) -> Arrival:
    try:
        return arrival_from_case(read_case(file.read_bytes(), site), file.name)
    except Unreadable as error:
        raise Unreadable(error.code, f"{file}: {error.message}") from None


def export_file(database: Database, target: Path) -> None:
    check_target(database.path or Path("-"), target, (".csv", ".xlsx"))
    upkeep.migrate(database, create=False)
    stored = export.everyone(database, AUTHOR)
    table = export.as_table(tqdm(stored, unit=" people", leave=False, disable=None))
    with replacing(target) as out:
        (export.write_xlsx if target.suffix.lower() == ".xlsx" else export.write_csv)(table, out)
    print(f"{len(stored):,} people exported, in {counted(len(table.rows), 'row')}.", file=sys.stderr)
