"""Reads an xlsx workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from app.entry.problems import Unreadable
from app.worklist.padding import padded_cells
from app.worklist.table import HEADER_WITHIN_ROWS, MOST_COLUMNS, Table, collect, find_header, no_header, too_wide

UNPACKED_PER_ROW = 4000  # bytes: 200 MB for the browser's 50,000 rows
MOST_UNPACKED = 2_000_000_000
# A sheet is loaded as a full grid, so one stray cell far from the rest would cost gigabytes.
FAR_RIGHT = re.compile(rb'<c r="((?:[A-Z]{3}|[J-Z][A-Z])\d+)"[^>/]*>(?!</c>)')
FAR_DOWN = re.compile(rb'<c r="([A-Z]+\d{6,})"[^>/]*>(?!</c>)')
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ParseError, RuntimeError, ValueError, CalamineError)


def read_workbook(data: bytes, most_rows: int | None) -> Table:
    try:
        packed = zipfile.ZipFile(io.BytesIO(data))
        _check_size(packed, most_rows)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        found = (
            {name: _header_of(book.get_sheet_by_name(name, load_merged_cells=False)) for name in names}
            if len(names) > 1
            else {}
        )
        lists = [name for name in names if not found or found[name][0]]
        if not lists:
            raise no_header()
        table = _read_sheet(book.get_sheet_by_name(lists[0], load_merged_cells=True), packed, most_rows)
    except DAMAGE:
        raise Unreadable("damaged", "The file is damaged, or is not an xlsx workbook.") from None
    table.remarks += [f"Only the sheet “{lists[0]}” was read, and not “{name}”." for name in lists[1:]]
    return table


def _check_size(packed: zipfile.ZipFile, most_rows: int | None) -> None:
    most_unpacked = most_rows * UNPACKED_PER_ROW if most_rows else MOST_UNPACKED
    if sum(part.file_size for part in packed.infolist()) > most_unpacked:
        raise Unreadable("too_large", f"The workbook unpacks to more than {most_unpacked // 10**6:,} MB.")
    for part in packed.infolist():
        xml = packed.read(part)  # which also fails if the part is larger than it claims
        if far := FAR_RIGHT.search(xml) or (most_rows and FAR_DOWN.search(xml)):
            limits = f"{MOST_COLUMNS} columns" + (f" and {most_rows:,} rows" if most_rows else "")
            raise Unreadable(
                "too_large", f"The workbook has a cell at {far[1][:12].decode()}, past the limit of {limits}."
            )


def _header_of(sheet: CalamineSheet) -> tuple[int, int]:
    if sheet.total_width > MOST_COLUMNS:
        raise too_wide()
    rows = sheet.to_python(skip_empty_area=False, nrows=HEADER_WITHIN_ROWS)
    return find_header([list(map(_text, row)) for row in rows])


def _read_sheet(sheet: CalamineSheet, packed: zipfile.ZipFile, most_rows: int | None) -> Table:
    known, skip = _header_of(sheet)
    if not known:
        raise no_header()
    cells: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    table = collect((list(map(_text, row)) for row in cells), skip, most_rows)
    by_number, left_edge = dict(zip(table.numbers, table.rows, strict=True)), (sheet.start or (0, 0))[1]
    for (top, left), width in padded_cells(packed, sheet.name):
        row, column = by_number.get(top + 1, []), left - left_edge
        if 0 <= column < len(row) and row[column].isdecimal():
            row[column] = row[column].zfill(width)
    # Cells merged downwards show one value against several rows, as an identifier often does.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if top + 1 in by_number and 0 <= (column := left - left_edge) < len(table.header):
            for number in range(top + 2, min(bottom + 1, table.numbers[-1]) + 1):
                if number in by_number:
                    by_number[number][column] = by_number[top + 1][column]
    return table


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case float():
            return f"{cell:.15g}"  # as many digits as the spreadsheet itself shows
        case bool():
            return str(cell).upper()
        case CellError():
            return cell.value
        case datetime() if cell.time() == time():
            return cell.date().isoformat()
    return str(cell)
