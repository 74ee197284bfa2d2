"""Rows of the list as the page holds them and sends them back."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, StrictBool
from pydantic_core import from_json

from app.entry.problems import Unreadable
from app.worklist.formats.cells import TypedCell, with_type
from app.worklist.formats.grid import MOST_COLUMNS
from app.worklist.mapping import NO_ANSWERS, ColumnMapping
from app.worklist.rows import Sheet
from app.worklist.table import Table, Traits

MOST_BYTES, MOST_ROWS = 20 * 1024**2, 50_000
MOST_CELL_BYTES = 100 * 1024**2  # what the page holds, and must be able to send back
ADDED_COLUMNS = 60  # by corrections
PageCell = str | tuple[str, StrictBool | FiniteFloat, str]  # a workbook's number or date has its value and format too


class PageRows(BaseModel):
    header: Annotated[list[str], Field(max_length=MOST_COLUMNS + ADDED_COLUMNS)]
    rows: Annotated[list[list[PageCell]], Field(max_length=2 * MOST_ROWS)]
    numbers: list[int]
    traits: Traits = Traits()
    mapping: ColumnMapping = NO_ANSWERS
    unscored: int = Field(default=0, ge=0)  # how many of the last rows are totals or notes
    name: str = ""
    form: dict[str, str] = {}

    def sheet(self) -> Sheet:
        """Takes the rows over, since a large list has no room for a copy."""
        width, count = len(self.header), len(self.rows)
        if len(self.numbers) != count or self.unscored > count or any(len(row) > width for row in self.rows):
            raise Unreadable("not_a_list", "The rows do not fit their header.")
        typed: dict[tuple[object, ...], TypedCell] = {}
        rows = []
        while self.rows:
            sent = self.rows.pop()
            row = [
                cell if isinstance(cell, str) else typed.get(cell) or typed.setdefault(cell, with_type(*cell))
                for cell in sent
            ]
            rows.append(row + [""] * (width - len(row)))
        unscored = set(range(count - self.unscored, count))
        return Sheet(Table(self.header, rows[::-1], self.numbers, self.traits, unscored), self.mapping)


Shape = TypeVar("Shape", bound=BaseModel)


def parse(shape: type[Shape], body: bytes | str) -> Shape:
    try:
        return shape.model_validate(from_json(body))
    except ValueError:
        raise Unreadable("not_a_list", "The request is not a worklist from this page.") from None


def for_page(cells: list[str]) -> list[PageCell]:
    return [(str(cell), cell.value, cell.number_format) if type(cell) is TypedCell else cell for cell in cells]
