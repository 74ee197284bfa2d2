"""Writes a scored worklist as CSV or as a formatted workbook. Nothing written is ever a formula."""

import csv
import re
from collections.abc import Iterable
from datetime import date
from typing import Any, BinaryIO, TextIO

from xlsxwriter import Workbook

from app import INTENDED_USE, __version__
from app.entry.problems import Unreadable
from app.reporting.columns import Cells
from app.reporting.report_text import ascii_only
from app.worklist.results import result_columns
from app.worklist.rows import Sheet

Rows = Iterable[tuple[list[str], Cells]]
FORMULA = re.compile(r"\s*[=+\-@]")
ANY_FORMULA = re.compile(r"[=+\-@](?<![^\x00\s].)")  # in cells joined by nulls
PLAIN_NUMBER = re.compile(r"(0|[1-9][0-9]{0,6})(\.[0-9]{0,7}[1-9])?")
MOST_XLSX_ROWS = 1_048_575
ACTION_COLOURS = {"refer": "#FAD7DA", "discuss": "#FFEFC7", "needs_input": "#FFEFC7", "ct": "#DCEFF6"}
SENTENCES = ("cautions", "error", "participant_reason", "nodule_reason", "nodule_growth")
HEADING = {"bold": True, "bg_color": "#E3E9EE", "bottom": 1}


def write_csv(sheet: Sheet, rows: Rows, out: TextIO) -> None:
    writer, added = csv.writer(out), result_columns(sheet)
    writer.writerow(_as_text(sheet.table.header) + added)
    for cells, results in rows:
        texts = [results.get(name, "") for name in added]
        writer.writerow(_as_text(cells) + [text if text.isascii() else ascii_only(text) for text in texts])


def csv_encoding(sheet: Sheet) -> str:
    """Excel needs a byte-order mark to show accents. Other programs are happier without one."""
    rows = (sheet.table.header, *sheet.table.rows)
    return "utf-8" if all("".join(row).isascii() for row in rows) else "utf-8-sig"


def new_workbook(out: BinaryIO) -> Any:
    return Workbook(out, {"in_memory": True})  # its default writes each sheet to a temporary file


def write_xlsx(sheet: Sheet, rows: Rows, out: BinaryIO) -> None:
    if len(sheet.table.rows) > MOST_XLSX_ROWS:
        raise Unreadable("too_long", "There are more rows than a workbook holds. Write a CSV instead.")
    added, book = result_columns(sheet), new_workbook(out)
    header = [*sheet.table.header, *added]
    page = book.add_worksheet("Worklist")
    our_heading = book.add_format(HEADING | {"bg_color": "#0B6480", "font_color": "#FFFFFF"})
    their_heading, text, day = map(book.add_format, (HEADING, {"num_format": "@"}, {"num_format": "d mmm yyyy"}))
    numbers = {
        name: book.add_format({"num_format": form})
        for name, form in (("probability", "0.00%"), ("vdt", "0.0"), ("category", "0"))
    }
    colours = {action: book.add_format({"bg_color": colour}) for action, colour in ACTION_COLOURS.items()}
    number_formats = [next((form for name, form in numbers.items() if name in heading), None) for heading in header]
    measured = set(sheet.columns.measured)
    for column, heading in enumerate(header):
        page.write_string(0, column, heading, their_heading if column < len(sheet.table.header) else our_heading)
        page.set_column(column, column, 60 if heading in SENTENCES else min(max(len(heading) + 4, 12), 40))
    for line, (cells, results) in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if column in measured and PLAIN_NUMBER.fullmatch(cell) and not sheet.table.decimal_commas:
                page.write_number(line, column, float(cell))
            elif cell:
                page.write_string(line, column, cell, text)
        for column, name in enumerate(added, len(cells)):
            if (result := results.get(name, "")) and name.endswith("_due"):
                page.write_datetime(line, column, date.fromisoformat(result), day)
            elif number_formats[column] and result[-1:].isdigit():  # a category such as 4A is text
                page.write_number(line, column, float(result), number_formats[column])
            elif result:
                page.write_string(line, column, result, colours.get(result))
    page.freeze_panes(1, 1)
    page.autofilter(0, 0, len(sheet.table.rows), len(header) - 1)
    page.set_footer(f"&LNodule Desk {__version__}. {INTENDED_USE}")
    book.close()


def _as_text(cells: list[str]) -> list[str]:
    if not ANY_FORMULA.search("\0".join(cells)):
        return cells
    return [f"'{cell}" if FORMULA.match(cell) else cell for cell in cells]
