"""What `nodule-desk score` does."""

import gc
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from app.clinical.wording.figures import counted
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.reporting.columns import Cells
from app.worklist.files import read_table
from app.worklist.listing import column_remarks, columns_used
from app.worklist.results import output_rows
from app.worklist.rows import Sheet
from app.worklist.writing import csv_encoding, write_csv, write_xlsx

MOST_LISTED = 20


def open_sheet(source: Path, target: Path | None) -> Sheet:
    if target and target.exists() and str(source) != "-" and target.samefile(source):
        raise Unreadable("same_file", "The output would overwrite the worklist. Choose another name.")
    gc.set_threshold(100_000)  # a large table would otherwise be walked again and again
    sheet = Sheet(read_table(sys.stdin.buffer.read() if str(source) == "-" else source.read_bytes()))
    print(f"Columns used: {', '.join(columns_used(sheet))}.", *column_remarks(sheet), sep="\n", file=sys.stderr)
    return sheet


def score_file(source: Path, target: Path | None, site: Site) -> int:
    sheet, refused = open_sheet(source, target), 0
    gc.freeze()  # the table lives to the end, so the collector need not walk it again

    def rows() -> Iterator[tuple[list[str], Cells]]:
        nonlocal refused
        scored = zip(sheet.table.numbers, output_rows(sheet, site), strict=True)
        on_screen = target is None and sys.stdout.isatty()
        for number, row in tqdm(
            scored, total=len(sheet.table.rows), unit=" rows", leave=False, disable=on_screen or None
        ):
            if error := row[1]["error"]:
                refused += 1
                if refused <= MOST_LISTED:
                    tqdm.write(f"Row {number}: {error}", file=sys.stderr)
            yield row

    if target is None:
        out = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
        write_csv(sheet, rows(), out)
        out.detach().flush()
    elif target.suffix.lower() == ".xlsx":
        with target.open("wb") as workbook:
            write_xlsx(sheet, rows(), workbook)
    else:
        with target.open("w", encoding=csv_encoding(sheet), newline="") as out:
            write_csv(sheet, rows(), out)
    advice = " The error column gives each cause." if refused else ""
    print(f"{counted(len(sheet.table.rows) - refused, 'row')} scored, {refused:,} refused.{advice}", file=sys.stderr)
    return 1 if refused else 0
