"""Reads a row's cells as the form reads its fields, and writes values back into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from app.clinical.case import CASE_INPUTS, INPUTS
from app.clinical.inputs import Number
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.clinical.participant import PARTICIPANT_INPUTS
from app.entry.problems import Unreadable
from app.entry.typed import UNKNOWN, as_typed, read_typed
from app.worklist.columns import INPUT_COLUMNS, OVERFLOW, match_columns
from app.worklist.table import Table

LEVELS = tuple(
    {name: declared for name, declared in inputs.items() if name in INPUT_COLUMNS}
    for inputs in (CASE_INPUTS, PARTICIPANT_INPUTS, NODULE_INPUTS, SCAN_INPUTS)
)
CASE, PERSON, NODULE, SCAN = range(4)
MOST_REMEMBERED = 50_000
TOO_MANY_CELLS = "The row has more cells than the header, so they may be out of place. Is there a stray comma?"


@dataclass(slots=True, eq=False)
class Row:
    position: int
    cells: list[str]
    values: tuple[dict[str, Any], ...]  # by level
    errors: list[str]
    unreadable: list[str]  # fields

    @property
    def day(self) -> date | None:
        return self.values[SCAN].get("date")


class Sheet:
    """A table whose columns are understood."""

    def __init__(self, table: Table) -> None:
        self.table, self.columns = table, match_columns(table.header)
        self._overflow = table.header.index(OVERFLOW) if OVERFLOW in table.header else None
        self._readers = self._make_readers()

    def _make_readers(self) -> list[tuple[int, int, str, dict[str, Any]]]:
        # Cells repeat down a column, so each is read once. The memory goes with the sheet.
        return [
            (self.columns.index[name], level, name, {})
            for level, inputs in enumerate(LEVELS)
            for name in inputs
            if name in self.columns.index
        ]

    def text(self, cells: list[str], name: str) -> str:
        index = self.columns.index.get(name)
        return "" if index is None else cells[index].strip()

    def identifier(self, cells: list[str], name: str) -> str:
        """A placeholder such as n/a must not join strangers."""
        text = self.text(cells, name)
        return "" if text.lower() in UNKNOWN else text

    def last_text(self, rows: Sequence[list[str]], name: str) -> str:
        return next(filter(None, (self.text(cells, name) for cells in reversed(rows))), "")

    def read(self, position: int) -> Row:
        cells = self.table.rows[position]
        values: tuple[dict[str, Any], ...] = ({}, {}, {}, {})
        row = Row(position, cells, values, [], [])
        for index, level, name, seen in self._readers:
            if not (text := cells[index]):
                continue
            if text in seen:
                value = seen[text]
            else:
                try:
                    value = self.read_cell(name, text)
                except Unreadable as error:
                    row.unreadable.append(name)
                    if name != "lobe":  # an unrecognised lobe is unknown, with a caution
                        row.errors.append(error.message)
                    continue
                if len(seen) < MOST_REMEMBERED:
                    seen[text] = value
            if value is not None:
                values[level][name] = value
        if self._overflow is not None and cells[self._overflow]:
            row.errors.insert(0, TOO_MANY_CELLS)
        return row

    def read_cell(self, name: str, text: str) -> Any:
        unit = self.columns.unit.get(name, "")
        return read_typed(name, INPUTS[name], text, unit=unit, decimal_commas=self.table.decimal_commas)

    def write(self, cells: list[str], name: str, value: object) -> None:
        """Adds the column if it is missing. `cells` is one of the table's rows."""
        if name not in self.columns.index:
            if value is None:
                return
            self.columns.index[name] = len(self.table.header)
            self.table.header.append(name)
            self._readers = self._make_readers()
            for row in self.table.rows:
                row.append("")
        text, declared = value.isoformat() if isinstance(value, date) else as_typed(value), INPUTS.get(name)
        if text and isinstance(declared, Number):
            if self.table.decimal_commas and len(text.partition(".")[2]) == 3:
                text += "0"  # 1.250 would be ambiguous in this file
            if name in self.columns.unit:
                text += f" {declared.unit}"
        cells[self.columns.index[name]] = text
