"""Identifiers. Joining two people, or splitting one, hides growth."""

import re
import unicodedata
from collections.abc import Collection

from app.entry.problems import Unreadable
from app.worklist.blanks import is_blank
from app.worklist.columns import Columns
from app.worklist.headings import FROM_REGISTER
from app.worklist.table import Table

PLACEHOLDER = re.compile(
    r"t\.?b\.?[acd]\.?|none|nil|pending|awaited|awaiting|missing|unk|tobeconfirmed|noid|nonhs(no|number)?|anon"
    r"|newpatient|ditto|asabove|same|x{2,}|0{9,}|9{9,}|[\W_]+"
)
ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
GROUPED = re.compile(r"(\d{3,4}[-./]){2}\d{3,4}")  # as in 999-000-0018
PARTS = re.compile(r"\d+|[^\W\d_]+")
AS_TEXT = "Format that column as text"


def identity(cell: str) -> str:
    """What is compared: no letter case, spaces or invisible characters. A placeholder must not join strangers."""
    if cell.isascii() and cell.isdigit() and cell.strip("09"):
        return cell
    key = cell if cell.isascii() else unicodedata.normalize("NFKC", cell)
    key = (key if key.isalnum() else "".join(filter(str.isprintable, key)).replace(" ", "")).casefold()
    return "" if is_blank(cell) or PLACEHOLDER.fullmatch(key) else key


def check_identifiers(table: Table, columns: Columns) -> None:
    """Refuses identifiers that a spreadsheet has altered."""
    person = columns.index.get("participant_id")
    for name in ("participant_id", "nodule_id"):
        if (index := columns.index.get(name)) is not None:
            cells = table.distinct(index)
            _refuse_rounded(table, name, index, cells)
            # Without a participant_id, no rows are joined.
            if person is not None and _any_alike(cells) and FROM_REGISTER not in table.header:
                _refuse_two_spellings(table, name, index, within=None if index == person else person)


def _any_alike(cells: Collection[str]) -> bool:
    keys = set(map(identity, cells)) - {""}
    return len(set(map(gist, keys))) < len(keys)


def gist(key: str) -> str:
    """Without leading zeros, a spreadsheet's .0, or punctuation that does not part two numbers."""
    if key.isdigit():
        return key.lstrip("0")
    key = re.sub(r"\D", "", key) if GROUPED.fullmatch(key) else key.removesuffix(".0")
    return " ".join(part.lstrip("0") for part in PARTS.findall(key))


def _refuse_rounded(table: Table, name: str, index: int, cells: Collection[str]) -> None:
    """A long number is shortened to 4.51E+11."""
    for cell in cells:
        if "+" in cell and ROUNDED.fullmatch(cell.strip()):
            where = f"Row {table.first_row(index, cell)} has the {name} {cell}"
            raise Unreadable("rounded_identifier", f"{where}, which has lost digits. {AS_TEXT}.")


def _refuse_two_spellings(table: Table, name: str, index: int, within: int | None) -> None:
    """00123 typed on a new row becomes 123. A nodule's identifier matters only `within` one participant."""
    first_seen: dict[tuple[str, str], tuple[int, str]] = {}
    for number, row in zip(table.numbers, table.rows, strict=True):
        if key := identity(text := row[index]):
            whose = "" if within is None else identity(row[within])
            earlier, spelling = first_seen.setdefault((whose, gist(key)), (number, text))
            if identity(spelling) != key:
                message = (
                    f"Rows {earlier} and {number} have the {name} {spelling.strip()} and {text.strip()}, which differ "
                    f"only in leading zeros or punctuation. {AS_TEXT}, and write them alike or tell them apart."
                )
                raise Unreadable("lost_zeros", message)
