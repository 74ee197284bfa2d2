"""Reads a row's cells as the form reads its fields, and writes values back into them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

from app.clinical.case import CASE_INPUTS
from app.clinical.inputs import Input, Number, YesNo
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.clinical.participant import PARTICIPANT_INPUTS
from app.clinical.plan import PLAN_INPUTS
from app.entry.draft import BIRTH
from app.entry.numbers import AXES, read_axes
from app.entry.problems import Unreadable
from app.entry.typed import as_typed, read_typed
from app.worklist.blanks import is_blank
from app.worklist.columns import OVERFLOW, match_columns
from app.worklist.formats.cells import DATE_FORMAT, typed_cell
from app.worklist.headings import INPUT_COLUMNS
from app.worklist.identifiers import identity
from app.worklist.mapping import NO_ANSWERS, ColumnMapping
from app.worklist.table import Table

LEVELS = tuple(
    {name: declared for name, declared in inputs.items() if name in INPUT_COLUMNS}
    for inputs in (CASE_INPUTS | PLAN_INPUTS, PARTICIPANT_INPUTS, NODULE_INPUTS, SCAN_INPUTS)
)
CASE, PERSON, NODULE, SCAN = range(4)
READABLE: dict[str, Input] = INPUT_COLUMNS | BIRTH | {"cancer": YesNo("Cancer")}
MOST_REMEMBERED = 50_000
NUMERAL = re.compile(r"[+-]?\d+([.,]\d+)?")
WHERE_SEEN = ("series", "image")
SOLID_PART = ("solid_volume_mm3", "solid_diameter_mm")
CAPPED_AGE = re.compile(r"(>=?|≥|over) ?\d+|\d+ ?(\+|or over|and over)", re.IGNORECASE)
TOO_MANY_CELLS = "The row has more cells than the header, so they may be out of place. Is there a stray comma?"
UNKNOWN_LOBE = "The lobe was not recognised, and is taken as unknown."
PLAN_NOT_USED = "The plan is not used. {}"
UNKNOWN_AGE = "The age is only a lower limit, and is taken as unknown."


@dataclass(slots=True, eq=False)
class Row:
    position: int
    cells: list[str]
    values: tuple[dict[str, Any], ...]  # by level
    errors: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # fields
    cautions: list[str] = field(default_factory=list)

    @property
    def day(self) -> date | None:
        return self.values[SCAN].get("date")


class Sheet:
    """A table whose columns are understood."""

    def __init__(self, table: Table, mapping: ColumnMapping = NO_ANSWERS) -> None:
        self.table, self.mapping, self.columns = table, mapping, match_columns(table.header, mapping)
        self.assumed = {name: _read_assumed(name, text) for name, text in mapping.assume.items()}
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

    def identity(self, cells: list[str], name: str) -> str:
        index = self.columns.index.get(name)
        return "" if index is None else identity(cells[index])

    def identifier(self, cells: list[str], name: str) -> str:
        """As it is written."""
        return self.text(cells, name) if self.identity(cells, name) else ""

    def last_text(self, rows: Sequence[list[str]], name: str) -> str:
        return next(filter(None, (self.text(cells, name) for cells in reversed(rows))), "")

    def is_empty(self, index: int) -> bool:
        return all(map(is_blank, filter(None, self.table.column(index))))

    def read(self, position: int) -> Row:
        cells = self.table.rows[position]
        values: tuple[dict[str, Any], ...] = ({}, {}, {}, {})
        row = Row(position, cells, values)
        for index, level, name, seen in self._readers:
            if not (text := cells[index]):
                continue
            if text in seen:
                value = seen[text]
            else:
                try:
                    value = self.read_cell(name, text)
                except Unreadable as error:
                    if not (name == "long_axis_mm" and self._read_axes(row, text)):
                        _set_aside(row, name, text, error)
                    continue
                if len(seen) < MOST_REMEMBERED:
                    seen[text] = value
            if value is not None:
                values[level][name] = value
        if self._overflow is not None and cells[self._overflow]:
            row.errors.insert(0, TOO_MANY_CELLS)
        return row

    def _read_axes(self, row: Row, text: str) -> bool:
        """Both in one cell, unless the short axis has a cell of its own to contradict it."""
        axes = {} if self.text(row.cells, "short_axis_mm") else read_axes(text, partial(self.read_cell, "long_axis_mm"))
        row.values[SCAN].update(axes)
        return bool(axes)

    def read_cell(self, name: str, text: str) -> Any:
        if is_blank(text) or (name in SOLID_PART and text in ("0", "0.0")):
            return None
        declared, traits = READABLE[name], self.table.traits
        if name in traits.scales and NUMERAL.fullmatch(text.strip()):
            cause = "Its column has numbers other than 0 and 1, so none is trusted. Use words, or ignore the column."
            raise Unreadable("scale", f"{declared.label} is {text.strip()}. {cause}")
        unit, month_first = self.columns.unit.get(name, ""), self.mapping.month_first
        return read_typed(
            name, declared, text, unit=unit, decimal_commas=traits.decimal_commas, month_first=month_first
        )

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
        cells[self.columns.index[name]] = self._cell(name, value)

    def _cell(self, name: str, value: object) -> str:
        if isinstance(value, date):
            return typed_cell(value, DATE_FORMAT)
        text, declared = as_typed(value), INPUT_COLUMNS.get(name)
        if not (text and isinstance(declared, Number)):
            return text
        if self.table.traits.decimal_commas and len(text.partition(".")[2]) == 3:
            return f"{text}0 {declared.unit}".rstrip()  # 1.250 would be ambiguous in this file
        return f"{text} {declared.unit}" if name in self.columns.unit else typed_cell(float(text))


def bare_size(cell: str) -> float | None:
    """A size that is written with no unit. Of two axes, the longer."""
    found = AXES.fullmatch(cell)
    numbers = list(filter(None, found.groups())) if found else [cell.strip()]
    return max(float(one.replace(",", ".")) for one in numbers) if all(map(NUMERAL.fullmatch, numbers)) else None


def _set_aside(row: Row, name: str, text: str, error: Unreadable) -> None:
    """A cell that cannot be read refuses its row, unless it plainly means unknown, or changes no result."""
    if name in WHERE_SEEN:  # a tracker may hold a UID or a range there
        return
    if name == "age" and CAPPED_AGE.fullmatch(text.strip()):
        row.cautions.append(UNKNOWN_AGE)
        return
    row.unreadable.append(name)
    if name == "lobe":
        row.cautions.append(UNKNOWN_LOBE)
    elif name in PLAN_INPUTS:
        row.cautions.append(PLAN_NOT_USED.format(error.message))
    else:
        row.errors.append(error.message)


def _read_assumed(name: str, text: str) -> Any:
    if name != "nodule_id" and (name not in READABLE or name == "date_of_birth"):
        raise Unreadable("no_such_input", f"{name} is not an input that can be assumed.")
    try:
        value = identity(text) if name == "nodule_id" else read_typed(name, READABLE[name], text)
    except Unreadable as error:
        raise Unreadable(error.code, f"{name} cannot be assumed to be “{text}”. {error.message}") from None
    if value is None or value == "":
        raise Unreadable("no_value", f"An assumption about {name} needs a value.")
    return value
