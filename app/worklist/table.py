"""A worklist as rows of cells under a header, whatever file it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from app.entry.problems import Unreadable
from app.worklist.formats.grid import MOST_COLUMNS, too_wide
from app.worklist.header import HEADER_WITHIN_ROWS, Header
from app.worklist.headings import count_known

TYPE_HEADING = re.compile(r" *(nodule[ _])?(type|composition|attenuation) *", re.IGNORECASE)


@dataclass(slots=True)
class Traits:
    """What was learnt from the whole file, and is needed to read any few of its rows."""

    from_text: bool = True  # as against a workbook, whose cells have types
    decimal_commas: bool = False
    has_ids: bool = False
    scales: list[str] = field(default_factory=list)  # yes/no columns that hold other numbers than 0 and 1


@dataclass(slots=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    numbers: list[int]  # each row's number in the user's file
    traits: Traits = field(default_factory=Traits)
    unscored: set[int] = field(default_factory=set)  # the positions of totals and notes
    titles: list[str] = field(default_factory=list)  # the cells above the header
    semicolons: bool = False
    remarks: list[str] = field(default_factory=list)

    def column(self, index: int) -> Iterator[tuple[int, str]]:
        """The number and cell of each row that is scored."""
        rows = enumerate(zip(self.numbers, self.rows, strict=True))
        return ((number, row[index]) for position, (number, row) in rows if position not in self.unscored)

    def distinct(self, index: int) -> dict[str, int]:
        """Each different cell of a column, with the number of the first row that has it."""
        first_seen: dict[str, int] = {}
        for number, cell in self.column(index):
            first_seen.setdefault(cell, number)
        return first_seen


def collect(rows: Iterator[list[str]], header: Header, most_rows: int | None) -> Table:
    """Titles, blank rows and repeats of the header are passed over."""
    table = Table(header.headings, [], [])
    for number, cells in enumerate(islice(rows, header.start), 1):
        _refuse_second_header(cells, number)
        table.titles += cells
    heading_rows = list(islice(rows, header.end - header.start))
    for number, cells in enumerate(rows, header.end + 1):
        if len(cells) > MOST_COLUMNS:
            raise too_wide()
        if any(map(str.strip, cells)) and cells not in heading_rows:
            table.rows.append(cells)
            table.numbers.append(number)
            if len(table.rows) - 1 == most_rows:
                raise too_long(most_rows)
    if len(table.header) > MOST_COLUMNS:
        raise too_wide()
    if suspects := set(filter(TYPE_HEADING.fullmatch, set[str]().union(*table.rows))):
        for number, cells in zip(table.numbers, table.rows, strict=True):
            if not suspects.isdisjoint(cells):
                _refuse_second_header(cells, number)
    if not table.rows:
        raise Unreadable("no_rows", "The file has a header, but no rows under it.")
    return table


def _refuse_second_header(cells: list[str], number: int) -> None:
    if any(map(TYPE_HEADING.fullmatch, cells)) and count_known(cells) >= 2:
        raise Unreadable("two_headers", f"Row {number} is a second, different header. Put each table in its own file.")


def too_long(most_rows: int) -> Unreadable:
    return Unreadable("too_long", f"The file has more than {most_rows:,} rows. Split it, or use nodule-desk score.")


def no_header() -> Unreadable:
    where = f"No header row was found in the first {HEADER_WITHIN_ROWS} rows."
    return Unreadable("no_header", f"{where} Put a heading above each column, such as type and volume_mm3.")
