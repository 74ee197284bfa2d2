"""The worklist page's larger tasks. Each takes and returns bytes, so that it can run in another process."""

import io
from collections.abc import Sequence
from pathlib import PurePath
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from app.entry.case_file import read_case
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.worklist.correction import write_case
from app.worklist.files import read_table
from app.worklist.listing import listing
from app.worklist.results import output_rows
from app.worklist.rows import Sheet
from app.worklist.table import MOST_COLUMNS, Table, too_long
from app.worklist.writing import csv_encoding, write_csv, write_xlsx

MOST_BYTES, MOST_ROWS = 20 * 1024**2, 50_000
MOST_CELL_BYTES = 50 * 1024**2  # what the page holds, and must be able to send back
Files = Sequence[tuple[str, bytes]]


class PageRows(BaseModel):
    """Rows of the list, as the page sends them back."""

    header: Annotated[list[str], Field(max_length=MOST_COLUMNS + 60)]
    rows: Annotated[list[list[str]], Field(max_length=2 * MOST_ROWS)]
    numbers: list[int]
    decimal_commas: bool = False
    name: str = ""
    form: dict[str, str] = {}

    def sheet(self) -> Sheet:
        width = len(self.header)
        if len(self.numbers) != len(self.rows) or any(len(row) > width for row in self.rows):
            raise Unreadable("not_a_list", "The rows do not fit their header.")
        rows = [row + [""] * (width - len(row)) for row in self.rows]
        return Sheet(Table(self.header, rows, self.numbers, self.decimal_commas))


Shape = TypeVar("Shape", bound=BaseModel)


def parse(shape: type[Shape], body: bytes | str) -> Shape:
    try:
        return shape.model_validate_json(body)
    except ValidationError:
        raise Unreadable("not_a_list", "The request is not a worklist from this page.") from None


def read_upload(files: Files, site: Site, onto: str = "") -> Sheet:
    """One spreadsheet, or any number of saved cases. `onto` is an open list's header, for cases to be added to it."""
    if not files:
        raise Unreadable("no_file", "Choose a file, or paste some rows.")
    if sum(len(data) for _, data in files) > MOST_BYTES:
        raise Unreadable("too_large", "The upload is over 20 MB. Split it, or use nodule-desk score.")
    if all(name.lower().endswith(".json") for name, _ in files):
        return _from_saved_cases(
            files, site, parse(PageRows, onto) if onto else PageRows(header=[], rows=[], numbers=[])
        )
    if len(files) > 1:
        raise Unreadable("several_files", "Choose one spreadsheet, or several saved case files.")
    table = read_table(files[0][1], MOST_ROWS)
    if sum(len("".join(row)) + 3 * len(row) for row in table.rows) > MOST_CELL_BYTES:
        raise Unreadable("too_large", "The workbook’s cells hold more than 50 MB. Split it, or use nodule-desk score.")
    return Sheet(table)


def list_upload(files: Files, site: Site, onto: str) -> bytes:
    return to_json(listing(read_upload(files, site, onto), site))


def score_upload(files: Files, site: Site, kind: str) -> bytes:
    return _written(read_upload(files, site), site, kind)


def score_page_rows(body: bytes, site: Site, kind: str) -> bytes:
    return _written(parse(PageRows, body).sheet(), site, kind)


def _written(sheet: Sheet, site: Site, kind: str) -> bytes:
    if kind == "xlsx":
        write_xlsx(sheet, output_rows(sheet, site), workbook := io.BytesIO())
        return workbook.getvalue()
    write_csv(sheet, output_rows(sheet, site), text := io.StringIO(newline=""))
    return text.getvalue().encode(csv_encoding(sheet))


def _from_saved_cases(files: Files, site: Site, onto: PageRows) -> Sheet:
    table, taken = Table(onto.header, [], [], onto.decimal_commas), set[str]()
    for number, (filename, data) in enumerate(files, max(onto.numbers, default=1) + 1):
        try:
            case = read_case(data, site)
        except Unreadable as error:
            raise Unreadable(error.code, f"{filename[:80]}: {error.message}") from None
        name = (case.reference or PurePath(filename).stem).strip() or f"Case {number}"
        if name.casefold() in taken:
            raise Unreadable("same_reference", f"Two of the files are for {name}. Choose only the newer one.")
        taken.add(name.casefold())
        own = Table(table.header, [], [], table.decimal_commas)
        write_case(Sheet(own), case, name)
        table.rows += own.rows
        table.numbers += [number] * len(own.rows)
        if len(table.rows) > MOST_ROWS:
            raise too_long(MOST_ROWS)
    for row in table.rows:
        row += [""] * (len(table.header) - len(row))
    return Sheet(table)
