"""Finds the leading zeros that a workbook only shows, as when 123 is formatted as 00123. Calamine reads no formats."""

import re
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol

STYLES = "xl/styles.xml"
ZEROS = re.compile(rb'<numFmt numFmtId="(\d+)" formatCode="(0{2,30})"')


def padded_cells(packed: ZipFile, sheet_name: str) -> list[tuple[tuple[int, int], int]]:
    """The row and column, from 0, of each number in a format of zeros, and how many digits it shows."""
    widths = _widths_by_style(packed)
    if not widths:
        return []
    cells = re.finditer(rb'<c r="([A-Z]+\d+)" s="(\d+)"(?: t="n")?>', packed.read(_part_of(packed, sheet_name)))
    return [(xl_cell_to_rowcol(cell[1].decode()), widths[cell[2]]) for cell in cells if cell[2] in widths]


def _widths_by_style(packed: ZipFile) -> dict[bytes, int]:
    xml = packed.read(STYLES) if STYLES in packed.namelist() else b""
    widths = {format_id.decode(): len(zeros) for format_id, zeros in ZEROS.findall(xml)}
    if not widths:
        return {}
    formats = [style.get("numFmtId") for style in ElementTree.fromstring(xml).iterfind("{*}cellXfs/{*}xf")]
    return {b"%d" % style: widths[format_id] for style, format_id in enumerate(formats) if format_id in widths}


def _part_of(packed: ZipFile, sheet_name: str) -> str:
    sheets = ElementTree.fromstring(packed.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    links = {sheet.get("name"): link for sheet in sheets for key, link in sheet.items() if key.endswith("}id")}
    relationships = ElementTree.fromstring(packed.read("xl/_rels/workbook.xml.rels"))
    targets = {one.get("Id"): one.attrib["Target"] for one in relationships}
    return str(PurePosixPath("/xl", targets[links[sheet_name]])).lstrip("/")
