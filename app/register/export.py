"""The register as a worklist, which `score`, `validate` and an import all read."""

import io
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any, BinaryIO

import xlsxwriter
from sqlalchemy import Connection, select

from app.entry.cases import plan_by_column
from app.entry.problems import Unreadable
from app.entry.small_sizes import UNITS, is_small, with_unit
from app.entry.typed import as_typed
from app.register.database import Database
from app.register.history import EXPORTED, log_access
from app.register.record import RECORD_ADAPTER, Record
from app.register.tables import listing, people
from app.worklist.headings import DECISION_COLUMNS, FROM_REGISTER
from app.worklist.identifiers import identity
from app.worklist.rows import CASE, LEVELS, NODULE, PERSON, SCAN
from app.worklist.table import Table, Traits
from app.worklist.writing import MOST_XLSX_ROWS, as_text, as_written, csv_line

ADDRESS, GP, OWNER = "address", "gp", "plan_owner"
COLUMNS = (
    *("participant_id", "name", "date_of_birth", "nodule_id"),
    *(name for level in (SCAN, NODULE, PERSON, CASE) for name in LEVELS[level] if name != "ct_dates"),
    *("cancer", *DECISION_COLUMNS, FROM_REGISTER, OWNER, ADDRESS, GP),
)
Cells = dict[str, str]


def stored_records(connection: Connection, *, with_outcomes: bool = False) -> dict[int, str]:
    """As text, so that nobody waits to save while they are worked on."""
    query = select(people.c.id, people.c.record).join(listing)
    return {
        row.id: row.record for row in connection.execute(query.where(listing.c.has_outcome) if with_outcomes else query)
    }


def everyone(database: Database, reader: str) -> list[str]:
    with database.writing() as connection:
        log_access(connection, reader, EXPORTED)
    with database.reading() as connection:
        return list(stored_records(connection).values())


def as_table(stored: Iterable[str]) -> Table:
    """In the order of the identifiers, so that it depends on nothing but the data."""
    found, headings = [], set[str]()
    for record in map(RECORD_ADAPTER.validate_json, stored):
        rows = [[cells.get(name, "") for name in COLUMNS] for cells in _rows(record)]
        found.append(
            (identity(record.identifier), rows, {name.casefold(): text for name, text in record.own_columns.items()})
        )
        headings.update(record.own_columns)
    added = {heading.casefold(): heading for heading in sorted(headings)}
    found.sort(key=lambda person: person[0])
    for _, rows, own in found:
        for row in rows:
            row += [own.get(name, "") for name in added]
    lines = [row for _, rows, _ in found for row in rows]
    return Table([*COLUMNS, *added.values()], lines, list(range(2, len(lines) + 2)), Traits(has_ids=True))


def _rows(record: Record) -> Iterator[Cells]:
    case = record.case
    shared = _cells(
        case.answers() | case.participant.answers() | plan_by_column(record.plan.as_entered() if record.plan else None)
    )
    shared |= _cells({"participant_id": record.identifier, "name": record.name, "date_of_birth": record.date_of_birth})
    shared |= {FROM_REGISTER: "Nodule Desk register", OWNER: record.plan.owner if record.plan else ""}
    shared |= {ADDRESS: record.address, GP: record.gp}
    if record.date_of_birth and case.cts:
        del shared["age"]  # each row's comes from the date of birth
    for last in record.decisions[-1:]:
        shared |= zip(DECISION_COLUMNS, (last.decision, last.notes, last.day), strict=True)
    rows = [
        _cells(
            nodule.answers() | scan.answers() | {"nodule_id": nodule.id, "cancer": record.outcomes.get(str(nodule.id))}
        )
        for nodule in case.nodules
        for scan in nodule.scans
    ]
    rows += [{"date": day} for day in sorted(set(map(str, case.cts)) - {row.get("date") for row in rows})]
    return (shared | row for row in sorted(rows, key=lambda row: row.get("date", "")) or [{}])


def _cells(answers: dict[str, Any]) -> Cells:
    return {name: _cell(name, value) for name, value in answers.items() if value is not None and name in COLUMNS}


def _cell(name: str, value: Any) -> str:
    if name in UNITS and is_small(name, value):
        return with_unit(name, as_typed(value))  # or a reader would ask whether it is in ml or cm
    return value.isoformat() if isinstance(value, date) else as_typed(value)


def write_csv(table: Table, out: BinaryIO) -> None:
    is_plain = all("".join(row).isascii() for row in (table.header, *table.rows))
    out.write(_csv_row(table.header).encode("utf-8" if is_plain else "utf-8-sig"))  # for Excel to show accents
    out.writelines(_csv_row(row).encode() for row in table.rows)


def _csv_row(cells: list[str]) -> str:
    """An apostrophe of the user's own is doubled, where an import would take it for the one before a formula."""
    own = [f"'{cell}" if as_written(cell) != cell else cell for cell in cells] if "'" in "".join(cells) else cells
    return csv_line(as_text(own))


def write_xlsx(table: Table, out: BinaryIO) -> None:
    """Every cell is text, so that no identifier loses its zeros."""
    if len(table.rows) > MOST_XLSX_ROWS:
        raise Unreadable("too_long", "There are more rows than a workbook holds. Write a CSV instead.")
    with xlsxwriter.Workbook(made := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same data gives the same bytes
        page = book.add_worksheet("Register")
        page.freeze_panes(1, 1)
        for number, row in enumerate((table.header, *table.rows)):
            for column, cell in enumerate(row):
                if cell:
                    page.write_string(number, column, cell)
    out.write(made.getvalue())
