"""A worklist as rows of cells under a header, whatever file it came from."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter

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
    titles: list[list[str]] = field(default_factory=list)  # the rows above the header
    semicolons: bool = False
    remarks: list[str] = field(default_factory=list)

    def column(self, index: int) -> Iterator[str]:
        """Without the totals and notes."""
        cells = map(itemgetter(index), self.rows)
        return (cell for at, cell in enumerate(cells) if at not in self.unscored) if self.unscored else cells

    def distinct(self, index: int) -> Collection[str]:
        """In the order in which they first appear."""
        return dict.fromkeys(self.column(index))

    def first_row(self, index: int, cell: str) -> int:
        return next(number for number, row in zip(self.numbers, self.rows, strict=True) if row[index] is cell)


def collect(rows: Iterator[list[str]], header: Header, most_rows: int | None) -> Table:
    """Titles, blank rows and repeats of the header are passed over."""
    table = Table(header.headings, [], [])
    for number, cells in enumerate(islice(rows, header.start), 1):
        _refuse_second_header(cells, number)
        table.titles.append(cells)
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
