"""Writes a large sheet a row at a time.

XlsxWriter either holds every cell in memory, which a wide list exhausts, or spools to disk, which the server must not.
So it writes the workbook, its styles and its headings, and the rows are streamed into that.
"""

import io
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, BinaryIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook

SHEET = "xl/worksheets/sheet1.xml"
LONGEST_TEXT = 32_767
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@dataclass(slots=True)
class Frame:
    """A workbook that lacks only its rows."""

    workbook: bytes
    styles: dict[Hashable, str]


def new_workbook(out: BinaryIO) -> Any:
    return Workbook(out, {"in_memory": True})  # its default writes each sheet to a temporary file


def make_frame(
    name: str,
    styles: Mapping[Hashable, Mapping[str, object]],
    last_cell: tuple[int, int],
    lay_out: Callable[[Any, Any], None],
) -> Frame:
    """`lay_out` is given the book and its sheet, and writes the first row."""
    book = new_workbook(out := io.BytesIO())
    page = book.add_worksheet(name)
    lay_out(book, page)
    for row, style in enumerate(styles.values(), 1):  # a sample of each, to learn its number
        page.write_number(row, 0, 0, book.add_format(style))
    page.write_blank(*last_cell, None, book.add_format())  # so that the sheet states its true size
    book.close()
    samples = re.findall(r'<c r="A\d+"(?: s="(\d+)")?><v>0</v>', ZipFile(out).read(SHEET).decode())
    return Frame(out.getvalue(), {key: number or "0" for key, number in zip(styles, samples, strict=True)})


def cell_xml(value: str | float | bool, style: str) -> str:
    """All of a cell after its address."""
    if isinstance(value, str):
        text = NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(value[:LONGEST_TEXT]))
        return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    if isinstance(value, bool):
        return f' s="{style}" t="b"><v>{value:d}</v></c>'
    return f' s="{style}"><v>{repr(value).removesuffix(".0")}</v></c>'


def row_xml(number: int, cells: Iterable[tuple[str, str]]) -> str:
    """`cells` are each column's letters and its `cell_xml`."""
    return f'<row r="{number}">' + "".join([f'<c r="{letters}{number}"{xml}' for letters, xml in cells]) + "</row>"


def write_rows(frame: Frame, rows: Iterable[str], out: BinaryIO) -> None:
    with ZipFile(io.BytesIO(frame.workbook)) as parts, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as packed:
        for name in parts.namelist():
            if name != SHEET:
                packed.writestr(name, parts.read(name))
        xml = parts.read(SHEET).decode()
        with io.TextIOWrapper(packed.open(SHEET, "w"), encoding="utf-8", newline="") as sheet:
            sheet.write(xml[: xml.index("</row>") + len("</row>")])
            sheet.writelines(rows)
            sheet.write(xml[xml.index("</sheetData>") :])
