"""From a user's file to a table of its input columns."""

import re
from operator import itemgetter

from app.entry.dates import MONTH_FIRST, read_date
from app.entry.decoding import decode
from app.entry.problems import Unreadable
from app.reporting.columns import FIRST_COLUMNS, RESULT_COLUMNS
from app.worklist.columns import Columns, match_columns
from app.worklist.delimited import read_delimited
from app.worklist.identifiers import check_identifiers
from app.worklist.table import Table
from app.worklist.workbook import read_workbook

DECIMAL_POINT = re.compile(r"\d\.(\d\d?|\d{4,})(?!\d)")
THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)")


def read_table(data: bytes, most_rows: int | None = None) -> Table:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("old_excel", "The file is an old .xls, or has a password. Save it as a plain .xlsx or CSV.")
    table = (
        read_workbook(data, most_rows) if data.startswith(b"PK\x03\x04") else read_delimited(decode(data), most_rows)
    )
    _set_results_aside(table)
    columns = match_columns(table.header)
    if "date" in columns.index:
        _refuse_month_first(table, columns.index["date"])
    check_identifiers(table, columns)
    _settle_decimal_mark(table, columns)
    return table


def _settle_decimal_mark(table: Table, columns: Columns) -> None:
    numbers = " ".join(" ".join(set(map(itemgetter(index), table.rows))) for index in columns.measured)
    table.decimal_commas = bool(DECIMAL_COMMA.search(numbers))
    if table.semicolons and not table.decimal_commas and not DECIMAL_POINT.search(numbers):
        # Semicolons suggest decimal commas, and so a point between thousands, but nothing here confirms it.
        volumes = [index for name, index in columns.index.items() if name.endswith("volume_mm3")]
        for number, row in zip(table.numbers, table.rows, strict=True):
            for text in (row[index] for index in volumes if THOUSANDS_POINT.fullmatch(row[index].strip())):
                message = f"Row {number} has the volume {text}. Is that point a decimal, or between thousands?"
                raise Unreadable(
                    "ambiguous_number", f"{message} Write it with no thousands separator, or to two decimal places."
                )


def _set_results_aside(table: Table) -> None:
    """Our own earlier results are dropped, to be worked out afresh. A user's column of the same name is kept."""
    if {"participant_action", "ukls_action", "error"} <= set(table.header):
        written = RESULT_COLUMNS if {"participant_at_least", "nodule_at_least"} <= set(table.header) else FIRST_COLUMNS
        keep = [index for index, heading in enumerate(table.header) if heading not in written]
        for row in (table.header, *table.rows):
            row[:] = [row[index] for index in keep]
    table.header = [f"{heading} (yours)" if heading in RESULT_COLUMNS else heading for heading in table.header]


def _refuse_month_first(table: Table, index: int) -> None:
    """One such date means that the others cannot be trusted either."""
    first_seen = {row[index]: number for row, number in zip(table.rows[::-1], table.numbers[::-1], strict=True)}
    for text in sorted(first_seen, key=first_seen.__getitem__):
        try:
            read_date("CT date", text)
        except Unreadable as error:
            if error.code == MONTH_FIRST:
                message = f"Row {first_seen[text]} has the date {text}, with the month first. Save dates day first."
                raise Unreadable(MONTH_FIRST, message) from None
