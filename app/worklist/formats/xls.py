"""Reads Excel's older format."""

import io

import xlrd
from xlrd.sheet import Cell, Sheet

from app.worklist.formats.cells import GENERAL
from app.worklist.formats.grid import MOST_COLUMNS, Cells, Grid, fill_merged, too_wide


def read_xls(data: bytes) -> list[Grid]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    formats = [book.format_map[style.format_key].format_str or GENERAL for style in book.xf_list]
    return [_grid(sheet, formats, book.datemode) for sheet in book.sheets() if sheet.visibility == 0]


def _grid(sheet: Sheet, formats: list[str], datemode: int) -> Grid:
    cells = Cells()

    def text(cell: Cell) -> str:
        number_format = formats[cell.xf_index or 0]
        match cell.ctype:
            case xlrd.XL_CELL_NUMBER:
                return cells.of(float(cell.value), number_format)
            case xlrd.XL_CELL_DATE:
                moment = xlrd.xldate_as_datetime(float(cell.value), 1 if datemode else 0)
                return cells.of(moment.time() if float(cell.value) < 1 else moment, number_format)
            case xlrd.XL_CELL_BOOLEAN:
                return cells.of(bool(cell.value), number_format)
            case xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code[int(cell.value)]
        return str(cell.value)

    rows = [list(map(text, row)) for row in sheet.get_rows()]
    if any(any(row[MOST_COLUMNS:]) for row in rows):
        return Grid(sheet.name, too_large=too_wide())
    for row in rows:
        while row and not row[-1]:  # a cell that has only a border or a colour
            row.pop()
    fill_merged(rows, [((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in sheet.merged_cells])
    hidden = {number + 1 for number, row in sheet.rowinfo_map.items() if row.hidden}
    return Grid(sheet.name, rows, hidden, from_1904=bool(datemode))
