"""A worklist as rows of text under a header, whatever file it came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from app.entry.problems import Unreadable
from app.worklist.columns import count_known

HEADER_WITHIN_ROWS = 50
MOST_COLUMNS = 250
TYPE_HEADING = re.compile(r" *(nodule[ _])?type *", re.IGNORECASE)


@dataclass(slots=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    numbers: list[int]  # each row's number in the user's file
    decimal_commas: bool = False
    semicolons: bool = False
    remarks: list[str] = field(default_factory=list)


def find_header(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """How many of our names the likeliest row holds, and its index. Titles above it are passed over."""
    counts = [count_known(row[:MOST_COLUMNS]) for row in rows]
    best = max(counts, default=0)
    return (best, counts.index(best)) if best >= 2 else (0, 0)


def _below_titles(rows: Iterator[list[str]], titles: int) -> list[str]:
    """Reads past the titles, and returns the header."""
    for number, cells in enumerate(islice(rows, titles), 1):
        _refuse_second_header(cells, number)
    return next(rows)


def _refuse_second_header(cells: list[str], number: int) -> None:
    if any(map(TYPE_HEADING.fullmatch, cells)) and count_known(cells) >= 2:
        raise Unreadable("two_headers", f"Row {number} is a second, different header. Put each table in its own file.")


def collect(rows: Iterator[list[str]], titles: int, most_rows: int | None) -> Table:
    """Titles, blank rows and repeats of the header are passed over."""
    header = _below_titles(rows, titles)
    table = Table(header, [], [])
    shared: dict[str, str] = {}  # most cells repeat, and one copy of each keeps a million rows small
    for number, cells in enumerate(rows, titles + 2):
        if len(cells) > MOST_COLUMNS:
            raise too_wide()
        if any(map(str.strip, cells)) and cells != header:
            table.rows.append(list(map(shared.setdefault, cells, cells)))
            table.numbers.append(number)
            if len(table.rows) - 1 == most_rows:
                raise too_long(most_rows)
    if len(header) > MOST_COLUMNS:
        raise too_wide()
    if suspects := set(filter(TYPE_HEADING.fullmatch, shared)):
        for number, cells in zip(table.numbers, table.rows, strict=True):
            if not suspects.isdisjoint(cells):
                _refuse_second_header(cells, number)
    if not table.rows:
        raise Unreadable("no_rows", "The file has a header, but no rows under it.")
    return table


def too_wide() -> Unreadable:
    return Unreadable("too_wide", f"The file has more than {MOST_COLUMNS} columns.")


def too_long(most_rows: int) -> Unreadable:
    return Unreadable("too_long", f"The file has more than {most_rows:,} rows. Split it, or use nodule-desk score.")


def no_header() -> Unreadable:
    where = f"No header row was found in the first {HEADER_WITHIN_ROWS} rows."
    return Unreadable("no_header", f"{where} It needs at least two of our column names, such as type and volume_mm3.")
