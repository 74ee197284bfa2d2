"""Writes a scored worklist as CSV or as a workbook. The user's cells keep their types, and nothing is a formula."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Iterator
from datetime import datetime
from typing import Any, BinaryIO, Protocol

from xlsxwriter.utility import xl_col_to_name

from app import INTENDED_USE, __version__
from app.entry.problems import Unreadable
from app.reporting.columns import Cells
from app.reporting.plain_text import ascii_only
from app.worklist.formats.cells import DATE_FORMAT, GENERAL, TypedCell, serial
from app.worklist.formats.xlsx_stream import cell_xml, make_frame, row_xml, write_rows
from app.worklist.results import result_columns
from app.worklist.rows import Sheet

FORMULA = re.compile(r"\s*(?!-\d+(\.\d+)?%?$)[=+\-@]")  # a negative number is not one
ANY_FORMULA = re.compile(r"[=+\-@](?<![^\x00\s].)")  # in cells joined by nulls
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,6})(\.[0-9]{0,7}[1-9])?")
MOST_XLSX_ROWS = 1_048_575
TEXT, LOCAL_DATE, LOCAL_DATE_ID = "@", "m/d/yy", 14  # Excel shows that one in the reader's own order
ACTION_COLOURS = {"refer": "#FAD7DA", "discuss": "#FFEFC7", "needs_input": "#FFEFC7", "ct": "#DCEFF6"}
RESULT_FORMATS = {"probability": "0.00%", "vdt": "0.0", "category": "0", "_due": DATE_FORMAT, "ct_by": DATE_FORMAT}
SENTENCES = ("cautions", "error", "participant_reason", "nodule_reason", "nodule_growth", "assumed")
HEADING = {"bold": True, "bg_color": "#E3E9EE", "bottom": 1}
OUR_HEADING = HEADING | {"bg_color": "#0B6480", "font_color": "#FFFFFF"}


class Writer(Protocol):
    """It holds no rows, so that it can be sent to the processes that score them."""

    def line(self, position: int, cells: list[str], results: Cells) -> str: ...

    def write(self, lines: Iterable[str], out: BinaryIO) -> None: ...


def writer_for(sheet: Sheet, kind: str) -> Writer:
    return WorkbookWriter(sheet) if kind == "xlsx" else CsvWriter(sheet)


class CsvWriter:
    def __init__(self, sheet: Sheet, *, mark_accents: bool = True) -> None:
        self.added, self.header = result_columns(sheet), sheet.table.header
        # Excel needs a byte-order mark to show accents. Other programs are happier without one.
        plain = not mark_accents or all("".join(row).isascii() for row in (self.header, *sheet.table.rows))
        self.encoding = "utf-8" if plain else "utf-8-sig"

    def line(self, position: int, cells: list[str], results: Cells) -> str:
        texts = [results.get(name, "") for name in self.added]
        return csv_line(as_text(cells) + [text if text.isascii() else ascii_only(text) for text in texts])

    def write(self, lines: Iterable[str], out: BinaryIO) -> None:
        out.write(csv_line(as_text(self.header) + self.added).encode(self.encoding))
        out.writelines(map(str.encode, lines))


class WorkbookWriter:
    def __init__(self, sheet: Sheet) -> None:
        table, self.added = sheet.table, result_columns(sheet)
        if len(table.rows) > MOST_XLSX_ROWS:
            raise Unreadable("too_long", "There are more rows than a workbook holds. Write a CSV instead.")
        header = [*table.header, *self.added]
        self.letters = list(map(xl_col_to_name, range(len(header))))
        self.formats = [next((one for word, one in RESULT_FORMATS.items() if word in name), "") for name in self.added]
        # A text file has no types, so its numbers are known by their look, except where they are names.
        names = [sheet.columns.index.get(name) for name in ("participant_id", "nodule_id", "reference", "label")]
        by_look = table.traits.from_text and not table.traits.decimal_commas
        self.numeric = [by_look and index not in names for index in range(len(table.header))]
        formats = {cell.number_format for row in table.rows for cell in row if type(cell) is TypedCell}
        styles: dict[Hashable, dict[str, object]] = {
            **{one: {"num_format": LOCAL_DATE_ID if one == LOCAL_DATE else one} for one in sorted(formats)},
            **{one: {"num_format": one} for one in (GENERAL, TEXT, *RESULT_FORMATS.values())},
            **{("action", action): {"bg_color": colour} for action, colour in ACTION_COLOURS.items()},
        }

        def lay_out(book: Any, page: Any) -> None:
            for column, heading in enumerate(header):
                own = column < len(table.header)
                page.write_string(0, column, heading, book.add_format(HEADING if own else OUR_HEADING))
                page.set_column(column, column, 60 if heading in SENTENCES else min(max(len(heading) + 4, 12), 40))
            page.freeze_panes(1, 1)
            page.autofilter(0, 0, len(table.rows), len(header) - 1)
            page.set_footer(f"&LNodule Desk {__version__}. {INTENDED_USE}")

        self.frame = make_frame("Worklist", styles, (len(table.rows), len(header) - 1), lay_out)

    def line(self, position: int, cells: list[str], results: Cells) -> str:
        return row_xml(position + 2, self._cells(cells, results))

    def write(self, lines: Iterable[str], out: BinaryIO) -> None:
        write_rows(self.frame, lines, out)

    def _cells(self, cells: list[str], results: Cells) -> Iterator[tuple[str, str]]:
        styles = self.frame.styles
        for letters, cell, numeric in zip(self.letters, cells, self.numeric, strict=False):
            if type(cell) is TypedCell:
                yield letters, cell_xml(cell.value, styles[cell.number_format])
            elif cell and numeric and PLAIN_NUMBER.fullmatch(cell):
                yield letters, cell_xml(float(cell), styles[GENERAL])
            elif cell:
                yield letters, cell_xml(cell, styles[TEXT])
        for letters, name, number_format in zip(self.letters[len(cells) :], self.added, self.formats, strict=True):
            if not (result := results.get(name)):
                continue
            if number_format == DATE_FORMAT:
                yield letters, cell_xml(serial(datetime.fromisoformat(result)), styles[number_format])
            elif number_format and result[-1].isdigit():  # a category such as 4A is text
                yield letters, cell_xml(float(result), styles[number_format])
            else:
                yield letters, cell_xml(result, styles.get(("action", result), styles[TEXT]))


def csv_line(cells: list[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue()


def as_written(cell: str) -> str:
    """Without the mark that kept it from being a formula."""
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell.lstrip("'")) else cell


def as_text(cells: list[str]) -> list[str]:
    if not ANY_FORMULA.search("\0".join(cells)):
        return cells
    return [f"'{cell}" if FORMULA.match(cell) else cell for cell in cells]
