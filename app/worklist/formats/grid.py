"""One sheet's cells, whatever file they came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from zipfile import ZipFile

from app.entry.problems import Unreadable
from app.worklist.formats.cells import TypedCell, Value, typed_cell

MOST_COLUMNS = 250
UNPACKED_PER_ROW = 4000  # bytes: 200 MB for the browser's 50,000 rows
MOST_UNPACKED = 2_000_000_000
Span = tuple[tuple[int, int], tuple[int, int]]  # the first and last row and column, from 0


@dataclass(slots=True)
class Grid:
    name: str
    rows: list[list[str]] = field(default_factory=list)  # from the sheet's first row and column
    hidden_rows: set[int] = field(default_factory=set)  # numbered from 1
    from_1904: bool = False  # its serial numbers count days from 1904
    too_large: Unreadable | None = None  # which matters only if this is the worklist


class Cells(dict[tuple[type, Value, str], TypedCell]):
    """Makes each distinct cell of a workbook once."""

    def of(self, value: Value, number_format: str) -> TypedCell:
        return self[type(value), value, number_format]

    def __missing__(self, key: tuple[type, Value, str]) -> TypedCell:
        cell = self[key] = typed_cell(*key[1:])
        return cell


def fill_merged(rows: list[list[str]], spans: Iterable[Span]) -> None:
    """Cells merged downwards show one value against several rows, as an identifier often does."""
    for (top, left), (bottom, _) in spans:
        if top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                if any(row):
                    row += [""] * (left + 1 - len(row))
                    row[left] = rows[top][left]


def check_unpacked_size(packed: ZipFile, most_rows: int | None) -> None:
    most = most_rows * UNPACKED_PER_ROW if most_rows else MOST_UNPACKED
    if sum(part.file_size for part in packed.infolist()) > most:
        raise Unreadable("too_large", f"The workbook unpacks to more than {most // 10**6:,} MB.")
    if packed.testzip():  # which also finds a part that is larger than it claims
        raise damaged()


def check_place(row: int, column: int, most_rows: int | None) -> None:
    """For a filled cell, from 0. A sheet is loaded whole, so one stray cell far from the rest would cost gigabytes."""
    if column >= MOST_COLUMNS:
        raise too_wide()
    if most_rows and row >= 2 * most_rows:
        raise Unreadable("too_long", f"The sheet has a cell in row {row + 1:,}, past the limit of {most_rows:,} rows.")


def too_wide() -> Unreadable:
    return Unreadable("too_wide", f"The file has more than {MOST_COLUMNS} columns.")


def damaged() -> Unreadable:
    return Unreadable("damaged", "The file is damaged, has a password, or is not an xlsx, xls or ods workbook.")
