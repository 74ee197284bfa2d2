"""What `nodule-desk score` does, and the reading that every command shares."""

import contextlib
import gc
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from app.clinical.wording.figures import counted
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.worklist.batches import COLLECT_AFTER, scored_lines
from app.worklist.files import read_sheet
from app.worklist.mapping import ColumnMapping
from app.worklist.review import columns_used, remarks_on
from app.worklist.rows import Sheet
from app.worklist.whole_file import replacing
from app.worklist.writing import CsvWriter, writer_for

MOST_LISTED = 20


def check_target(source: Path, target: Path | None, extensions: Sequence[str]) -> None:
    if target and target.suffix.lower() not in extensions:
        raise Unreadable("extension", f"{target}: the output’s name must end in {' or '.join(extensions)}.")
    if target and target.exists() and str(source) != "-" and target.samefile(source):
        raise Unreadable("same_file", "The output would overwrite the worklist. Choose another name.")


def open_sheet(source: Path, mapping: ColumnMapping, site: Site, *, with_outcomes: bool = False) -> Sheet:
    gc.set_threshold(COLLECT_AFTER)
    data = sys.stdin.buffer.read() if str(source) == "-" else source.read_bytes()
    sheet = read_sheet(data, site, mapping, with_outcomes=with_outcomes)
    print(f"Columns used: {', '.join(columns_used(sheet))}.", *remarks_on(sheet), sep="\n", file=sys.stderr)
    return sheet


def score_file(source: Path, target: Path | None, mapping: ColumnMapping, site: Site) -> int:
    check_target(source, target, (".csv", ".xlsx"))
    sheet, refused = open_sheet(source, mapping, site), 0
    gc.freeze()  # the table lives to the end, so the collector need not walk it again
    writer = writer_for(sheet, target.suffix.lower()[1:]) if target else CsvWriter(sheet, mark_accents=False)

    def lines() -> Iterator[str]:
        nonlocal refused
        scored = zip(sheet.table.numbers, scored_lines(sheet, site, writer, share=True), strict=True)
        on_screen = target is None and sys.stdout.isatty()
        for number, (line, error) in tqdm(
            scored, total=len(sheet.table.rows), unit=" rows", leave=False, disable=on_screen or None
        ):
            refused += bool(error)
            if error and refused <= MOST_LISTED:
                tqdm.write(f"Row {number}: {error}", file=sys.stderr)
            yield line

    with replacing(target) if target else contextlib.nullcontext(sys.stdout.buffer) as out:
        writer.write(lines(), out)
        out.flush()
    scored = counted(len(sheet.table.rows) - len(sheet.table.unscored) - refused, "row")
    advice = " The error column gives each cause." if refused else ""
    print(f"{scored} scored, {refused:,} refused.{advice}", file=sys.stderr)
    return 1 if refused else 0
