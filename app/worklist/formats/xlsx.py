"""Reads xlsx. Calamine gives the values, and a pass over the sheet's XML gives what it leaves out."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum
from xlrd.formatting import std_format_strings
from xlsxwriter.utility import xl_cell_to_rowcol

from app.entry.problems import Unreadable
from app.worklist.formats.cells import GENERAL, UnsavedFormula, Value
from app.worklist.formats.grid import Cells, Grid, check_place, fill_merged

WORKBOOK, STYLES = "xl/workbook.xml", "xl/styles.xml"
TRUE = ("1", "true")


class Markup:
    """A sheet's number formats, hidden rows and formulas."""

    def __init__(self, styles: list[str], most_rows: int | None) -> None:
        self.styles = {str(style): one for style, one in enumerate(styles) if one != GENERAL}
        self.most_rows = most_rows
        self.formats: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self.hidden_rows: set[int] = set()
        self.formulas: list[tuple[int, int]] = []  # those that do not give text
        self.row, self.column, self.cell = -1, -1, dict[str, str]()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "c":
            self.cell = attributes
            self.column = _column(attributes["r"].rstrip("0123456789")) if "r" in attributes else self.column + 1
        elif name in ("v", "is"):
            check_place(self.row, self.column, self.most_rows)
            if number_format := self.styles.get(self.cell.get("s", "0")):
                self.formats[self.row][self.column] = number_format
        elif name == "f" and self.cell.get("t") != "str":
            check_place(self.row, self.column, self.most_rows)
            self.formulas.append((self.row, self.column))
        elif name == "row":
            self.row, self.column = int(attributes["r"]) - 1 if "r" in attributes else self.row + 1, -1
            if attributes.get("hidden") in TRUE:
                self.hidden_rows.add(self.row + 1)


def read_xlsx(data: bytes, packed: ZipFile, most_rows: int | None) -> list[Grid]:
    book, settings = CalamineWorkbook.from_filelike(io.BytesIO(data)), ElementTree.fromstring(packed.read(WORKBOOK))
    from_1904 = any(one.get("date1904") in TRUE for one in settings.iterfind("{*}workbookPr"))
    never_calculated = any(one.get("fullCalcOnLoad") in TRUE for one in settings.iterfind("{*}calcPr"))
    styles, parts, grids = _number_formats(packed), _parts(packed, settings), []
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible or sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        markup, parser = Markup(styles, most_rows), expat.ParserCreate()
        parser.StartElementHandler = markup.start
        try:
            parser.ParseFile(packed.open(parts[sheet.name]))
        except Unreadable as too_large:
            grids.append(Grid(sheet.name, too_large=too_large))
            continue
        rows = _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=True), markup)
        _mark_unsaved(rows, markup.formulas, zero_too=never_calculated)
        grids.append(Grid(sheet.name, rows, markup.hidden_rows, from_1904))
    return grids


def _rows(sheet: CalamineSheet, markup: Markup) -> list[list[str]]:
    cells, texts, rows = Cells(), dict[str, str](), []
    margin = [""] * (sheet.start or (0, 0))[1]
    lines: Iterator[Sequence[Value | str | CellError]] = sheet.iter_rows(preserve_errors=True)
    for number, values in enumerate(lines):
        row, formats = margin.copy(), markup.formats.pop(number, {})
        for value in values:
            if isinstance(value, str):
                row.append(texts.setdefault(value, value))
            elif isinstance(value, CellError):
                row.append(value.value)
            else:
                row.append(cells.of(value, formats.get(len(row), GENERAL)))
        rows.append(row)
    fill_merged(rows, sheet.merged_cell_ranges)
    return rows


def _mark_unsaved(rows: list[list[str]], formulas: list[tuple[int, int]], *, zero_too: bool) -> None:
    """A program that writes a formula stores no value beside it, or else 0 and a request to calculate."""
    for top, left in formulas:
        rows += [[] for _ in range(top + 1 - len(rows))]
        row = rows[top]
        row += [""] * (left + 1 - len(row))
        if not row[left] or (zero_too and getattr(row[left], "value", None) == 0):
            row[left] = UnsavedFormula("#N/A")


def _number_formats(packed: ZipFile) -> list[str]:
    """By the number of the cell style."""
    if STYLES not in packed.namelist():
        return []
    styles = ElementTree.fromstring(packed.read(STYLES))
    custom = {int(one.attrib["numFmtId"]): one.attrib["formatCode"] for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    known = std_format_strings | custom
    return [known.get(int(one.get("numFmtId", 0)), GENERAL) for one in styles.iterfind("{*}cellXfs/{*}xf")]


def _parts(packed: ZipFile, workbook: ElementTree.Element) -> dict[str, str]:
    """Where each sheet is in the zip."""
    relationships = ElementTree.fromstring(packed.read("xl/_rels/workbook.xml.rels"))
    paths = {one.get("Id"): str(PurePosixPath("/xl", one.attrib["Target"])).lstrip("/") for one in relationships}
    sheets = workbook.iterfind("{*}sheets/{*}sheet")
    return {sheet.attrib["name"]: paths[link] for sheet in sheets for key, link in sheet.items() if key.endswith("}id")}


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    column: int = xl_cell_to_rowcol(f"{letters}1")[1]
    return column
