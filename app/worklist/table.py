"""A worklist as rows of text under a header, whatever file it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.entry.problems import Unreadable
from app.worklist.columns import count_known

HEADER_WITHIN_ROWS = 50
MOST_COLUMNS = 250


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


def collect(header: list[str], rows: Iterable[list[str]], first_number: int, most_rows: int | None) -> Table:
    """Blank rows and repeats of the header are passed over."""
    table = Table(header, [], [])
    shared: dict[str, str] = {}  # most cells repeat, and one copy of each keeps a million rows small
    for number, cells in enumerate(rows, first_number):
        if len(cells) > MOST_COLUMNS:
            raise too_wide()
        if "".join(cells).strip() and cells != header:
            table.rows.append(list(map(shared.setdefault, cells, cells)))
            table.numbers.append(number)
            if len(table.rows) - 1 == most_rows:
                raise too_long(most_rows)
    if len(header) > MOST_COLUMNS:
        raise too_wide()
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
