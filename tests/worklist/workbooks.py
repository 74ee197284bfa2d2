"""The same rows as each kind of workbook. A cell is a value, or a `Shown` one with its format."""

import io
import zipfile
from collections import namedtuple
from datetime import date
from xml.sax.saxutils import escape

import xlwt

from tests.worklist.sheets import as_xlsx

Shown = namedtuple("Shown", "value number_format text")  # an .ods file stores the text, and the others the format
ODS_NAMES = " ".join(
    f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "table", "text")
)


def as_formatted_xlsx(rows, hidden=(), merged=()):
    """`merged` has the first row, last row and column of each span, from 0."""

    def change(book):
        for top, row in enumerate(rows, 1):
            book.active.row_dimensions[top].hidden = top - 1 in hidden
            for left, cell in enumerate(row, 1):
                if isinstance(cell, Shown):
                    book.active.cell(top, left).number_format = cell.number_format
        for top, bottom, left in merged:
            book.active.merge_cells(start_row=top + 1, end_row=bottom + 1, start_column=left + 1, end_column=left + 1)

    return as_xlsx([[cell.value if isinstance(cell, Shown) else cell for cell in row] for row in rows], change)


def as_xls(rows, hidden=(), merged=()):
    book = xlwt.Workbook()
    page = book.add_sheet("List", cell_overwrite_ok=True)
    for top, bottom, left in merged:
        page.merge(top, bottom, left, left)
    for top, row in enumerate(rows):
        page.row(top).hidden = top in hidden
        for left, cell in enumerate(row):
            plain = (cell, "dd/mm/yyyy" if isinstance(cell, date) else "General")
            value, number_format = cell[:2] if isinstance(cell, Shown) else plain
            page.write(top, left, value, xlwt.easyxf(num_format_str=number_format))
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_ods(rows, hidden=(), merged=(), repeat=1):
    spans = {(top, left): bottom - top + 1 for top, bottom, left in merged}
    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat if top else 1}" '
        f'table:visibility="{"filter" if top in hidden else "visible"}">'
        + "".join(_ods_cell(cell, spans.get((top, left), 1)) for left, cell in enumerate(row))
        + '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        for top, row in enumerate(rows)
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        table = (
            f'<office:body><office:spreadsheet><table:table table:name="List">{xml}</table:table></office:spreadsheet>'
        )
        packed.writestr(
            "content.xml", f"<office:document-content {ODS_NAMES}>{table}</office:body></office:document-content>"
        )
    return out.getvalue()


def _ods_cell(cell, height):
    if cell in (None, ""):
        return "<table:table-cell/>"
    value, text = (cell.value, cell.text) if isinstance(cell, Shown) else (cell, str(cell))
    kind = "string" if isinstance(value, str) else "date" if isinstance(value, date) else "float"
    stored = {"date": f'office:date-value="{value}"', "float": f'office:value="{value}"'}.get(kind, "")
    attributes = f'office:value-type="{kind}" {stored} table:number-rows-spanned="{height}"'
    return f"<table:table-cell {attributes}><text:p>{escape(text)}</text:p></table:table-cell>"


WORKBOOKS = {"xlsx": as_formatted_xlsx, "xls": as_xls, "ods": as_ods}
