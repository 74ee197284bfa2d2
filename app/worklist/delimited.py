"""Reads CSV, TSV and rows pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from app.entry.decoding import encoding_of, not_text
from app.entry.problems import Unreadable
from app.worklist.columns import OVERFLOW
from app.worklist.header import HEADER_WITHIN_ROWS, find_header
from app.worklist.table import Table, collect, no_header

DELIMITERS = ",\t;|"
GUARDED = re.compile(r"'\s*[=+\-@]")
MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta|head|body|div|style)", re.IGNORECASE)
SAMPLE = 100_000


def read_delimited(data: bytes, most_rows: int | None) -> Table:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding_of(data), newline="")
    try:
        return _read(lines, most_rows)
    except UnicodeError:
        raise not_text() from None


def _read(lines: io.TextIOWrapper, most_rows: int | None) -> Table:
    sample = io.StringIO(lines.read(SAMPLE), newline="").readlines()
    if MARKUP.match("".join(sample)):
        raise Unreadable("markup", "The file is a web page or XML, whatever its name. Open it, and save it as xlsx.")
    # The headings identify the delimiter, which csv.Sniffer gets wrong on plain files.
    found = {
        delimiter: header
        for delimiter in DELIMITERS
        if (header := find_header(list(islice(csv.reader(sample, delimiter=delimiter), HEADER_WITHIN_ROWS))))
    }
    delimiter = max(found, key=lambda one: (found[one].known, len(found[one].headings)), default=None)
    if delimiter is None or any(other in found[delimiter].headings[0] for other in set(DELIMITERS) - found.keys()):
        raise no_header()
    lines.seek(0)
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    shared: dict[str, str] = {}  # most cells repeat, and one copy of each keeps a million rows small
    try:
        rows = (list(map(shared.setdefault, cells, cells)).copy() for cells in reader)  # a copy has no spare room
        table = collect(rows, found[delimiter], most_rows)
    except csv.Error:
        message = f"A quotation mark is unmatched, or a cell is too long, at or before line {reader.line_num}."
        raise Unreadable("bad_quoting", message) from None
    if reader.line_num > table.numbers[-1]:
        _refuse_swallowed_rows(table, delimiter)
    _square(table)
    if any(map(GUARDED.match, shared)):
        for row in (table.header, *table.rows):  # our own output marks these cells as text
            row[:] = [cell[1:] if GUARDED.match(cell) else cell for cell in row]
    table.semicolons = delimiter == ";"
    return table


def _refuse_swallowed_rows(table: Table, delimiter: str) -> None:
    """Two ditto marks quote everything between them, which is valid CSV and loses whole rows."""
    for number, row in zip(table.numbers, table.rows, strict=True):
        for cell in row:
            if "\n" in cell and cell.count(delimiter) == cell.count("\n") * (len(table.header) - 1):
                raise Unreadable("bad_quoting", f"A quotation or ditto mark in row {number} runs on into the next row.")


def _square(table: Table) -> None:
    """Pads short rows. A long one may have its cells out of place, so it is marked to be refused."""
    widths = Counter(map(len, table.rows))
    width = len(table.header)
    if len(widths) == 1 and width + 1 in widths and not any(row[-1] for row in table.rows) and len(table.rows) > 1:
        for row in table.rows:  # every row ends in a delimiter
            row.pop()
        return
    widest = max(width, *widths)
    table.header += [OVERFLOW] * (widest - width)
    for row in table.rows:
        if len(row) > width and not row[width].strip():
            row[width] = "(blank)"
        if len(row) < widest:
            row += [""] * (widest - len(row))
