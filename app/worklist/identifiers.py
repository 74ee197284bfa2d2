"""Refuses identifiers that a spreadsheet has altered, since they would join strangers or split one person's scans."""

import re

from app.entry.problems import Unreadable
from app.worklist.columns import Columns
from app.worklist.table import Table

ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
AS_TEXT = "Format that column as text"


def check_identifiers(table: Table, columns: Columns) -> None:
    person = columns.index.get("participant_id")
    for name in ("participant_id", "nodule_id"):
        if (index := columns.index.get(name)) is not None:
            _refuse_rounded(table, name, index)
            if person is not None:  # without it, no rows are joined
                _refuse_lost_zeros(table, name, index, within=None if index == person else person)


def _refuse_rounded(table: Table, name: str, index: int) -> None:
    """A long number is shortened to 4.51E+11."""
    for number, row in zip(table.numbers, table.rows, strict=True):
        if "+" in row[index] and ROUNDED.fullmatch(row[index].strip()):
            message = f"Row {number} has the {name} {row[index]}, which has lost digits. {AS_TEXT}."
            raise Unreadable("rounded_identifier", message)


def _refuse_lost_zeros(table: Table, name: str, index: int, within: int | None) -> None:
    """00123 typed on a new row becomes 123. A nodule's identifier matters only `within` one participant."""
    numerals = set(filter(str.isdecimal, (row[index].strip() for row in table.rows)))
    if len({numeral.lstrip("0") for numeral in numerals}) == len(numerals):
        return
    first_seen: dict[tuple[str, str], tuple[int, str]] = {}
    for number, row in zip(table.numbers, table.rows, strict=True):
        if (text := row[index].strip()) in numerals:
            whose = "" if within is None else row[within].strip().casefold()
            earlier, spelling = first_seen.setdefault((whose, text.lstrip("0")), (number, text))
            if spelling != text:
                message = (
                    f"Rows {earlier} and {number} have the {name} {spelling} and {text}, which differ only in leading "
                    f"zeros. {AS_TEXT}, and write them alike or tell them apart."
                )
                raise Unreadable("lost_zeros", message)
