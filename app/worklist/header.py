"""Finds a table's headings among its first rows, under any titles, and joins a header of two rows into one."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from app.entry.numbers import tidy
from app.worklist.formats.grid import MOST_COLUMNS
from app.worklist.headings import EARLIER, count_known, meaning, words_of

HEADER_WITHIN_ROWS = 50
DATA = re.compile(r"\s*[<>~+-]?\d[\d\s.,:/-]*([a-z%³]{1,3}\d?)?\s*", re.IGNORECASE)  # a number or a date
UNIT = re.compile(
    r"(in )?([cm]m\^?3?|ml|cc|l|litres|kg|years?|yrs|days|%|[dmy]{1,4}\W[dmy]{1,3}\W[dmy]{1,4}|y/n|yes/no)"
)
SIZE_UNIT = re.compile(r"[cm]m[s3]?|mls?|cc|(centi|milli)(met|lit)(re|er)s")
QUALIFIER = re.compile(rf"solid (part|comp)|core|%|predicted|{EARLIER}")  # above a heading, these change its meaning


class Header(NamedTuple):
    known: int  # how many of our names it holds
    headings: list[str]
    start: int  # its first row's index
    end: int  # and that of the row after it


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    rows = [row[: MOST_COLUMNS + 1] for row in rows[:HEADER_WITHIN_ROWS]]
    if (best := _likeliest(rows)) is None:
        return None
    start, end, headings = best, best + 1, list(rows[best])
    if best and _is_upper_half(rows[best - 1], headings):
        start, headings = best - 1, _joined(rows[best - 1], headings)
    if end < len(rows) and _is_lower_half(rows[best], rows[end]):
        end, headings = end + 1, _joined(headings, rows[end])
    return Header(count_known(headings), list(map(str, headings)), start, end)


def _likeliest(rows: Sequence[Sequence[str]]) -> int | None:
    """The row with most of our names or, with too few of those, the first that is about as full as any."""
    known, filled = [count_known(row) for row in rows], [len(_filled(row)) for row in rows]
    if max(known, default=0) >= 2:
        return known.index(max(known))
    first = next((index for index, count in enumerate(filled) if 2 * count > max(filled)), None)
    return None if first is None or any(map(DATA.fullmatch, rows[first])) else first


def _is_upper_half(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """As against a title."""
    pairs = [(tidy(above), tidy(below)) for above, below in zip_longest(upper, lower, fillvalue="") if above.strip()]
    if not pairs or (len(pairs) == 1 and upper[0].strip() and lower[0].strip()) or any(map(DATA.fullmatch, upper)):
        return False
    return len(set(_filled(lower))) < len(_filled(lower)) or any(
        (not below and meaning(above))
        or _units_in(above)
        or _is_unit(above)
        or _is_unit(below)
        or QUALIFIER.search(above)
        for above, below in pairs
    )


def _is_lower_half(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """As against a row of data."""
    cells = _filled(lower)
    if not cells or list(lower) == list(upper) or any(map(DATA.fullmatch, cells)):
        return False
    if count_known(_joined(upper, lower)) > max(count_known(upper), 1):
        return True
    return 2 * sum(_is_unit(cell) or cell in upper or meaning(cell) is not None for cell in cells) > len(cells)


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    headings, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        above, below = above.strip(), below.strip()
        group = above or (group if below else "")  # a merged cell stands over the blanks to its right
        if not below or below == above:
            headings.append(above)
            group = ""
        elif _is_unit(below):
            headings.append(f"{group} ({below.strip('()[]')})")
        elif _is_unit(group):
            headings.append(f"{below} ({group.strip('()[]')})")
        elif (whole := meaning(f"{group} {below}")) or QUALIFIER.search(tidy(group)) or not meaning(below):
            headings.append(f"{group} {below}".strip() if whole or above or meaning(below) else below)
        else:
            headings.append(" ".join([below, *_units_in(group)]))
    return headings


def _is_unit(cell: str) -> bool:
    return bool(UNIT.fullmatch(tidy(cell[:40]).strip("()[] ")))


def _units_in(heading: str) -> list[str]:
    return [f"({word})" for word in words_of(heading).split() if SIZE_UNIT.fullmatch(word)]


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]
