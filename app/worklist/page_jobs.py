"""The worklist page's larger tasks. Each takes and returns bytes, so that it can run in another process."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from pydantic_core import to_json

from app.entry.case_file import read_case
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.worklist.batches import scored_lines
from app.worklist.correction import write_case
from app.worklist.files import read_sheet
from app.worklist.identifiers import check_identifiers, identity
from app.worklist.listing import listing
from app.worklist.mapping import ColumnMapping
from app.worklist.page_rows import MOST_BYTES, MOST_CELL_BYTES, MOST_ROWS, PageRows, parse
from app.worklist.questions.nodules import one_nodule_or_several
from app.worklist.rows import Sheet
from app.worklist.table import Table, too_long
from app.worklist.whole_columns import has_ids
from app.worklist.writing import writer_for

Files = Sequence[tuple[str, bytes]]


@dataclass(frozen=True)
class Upload:
    """One spreadsheet, or any number of saved cases."""

    files: Files
    mapping: ColumnMapping = field(default_factory=ColumnMapping)
    review: bool = False  # show how it was read, even if nothing is in doubt
    onto: str = ""  # an open list's header, for saved cases to be added to it


def read_upload(upload: Upload, site: Site, *, with_outcomes: bool = False) -> Sheet:
    files = upload.files
    if not files:
        raise Unreadable("no_file", "Choose a file, or paste some rows.")
    if sum(len(data) for _, data in files) > MOST_BYTES:
        raise Unreadable("too_large", "The upload is over 20 MB. Split it, or use nodule-desk score.")
    if all(name.lower().endswith(".json") for name, _ in files):
        onto = parse(PageRows, upload.onto) if upload.onto else PageRows(header=[], rows=[], numbers=[])
        return _from_saved_cases(files, site, onto)
    if len(files) > 1:
        raise Unreadable("several_files", "Choose one spreadsheet, or several saved case files.")
    sheet = read_sheet(files[0][1], site, upload.mapping, MOST_ROWS, with_outcomes=with_outcomes, review=upload.review)
    if sum(len("".join(row)) for row in sheet.table.rows) > MOST_CELL_BYTES:
        raise _too_much()
    return sheet


def list_upload(upload: Upload, site: Site) -> bytes:
    listed = listing(read_upload(upload, site), site)
    if sum(len(to_json(case["rows"])) for case in listed["cases"]) > MOST_CELL_BYTES:
        raise _too_much()
    return to_json(listed)


def list_again(body: bytes, site: Site) -> bytes:
    """After identifiers have been corrected, which can join or part any of the cases."""
    sheet = parse(PageRows, body).sheet()
    sheet.table.traits.has_ids = has_ids(sheet)
    check_identifiers(sheet.table, sheet.columns)
    if question := next(one_nodule_or_several(sheet), None):
        raise Unreadable("no_nodule_id", f"Not saved. {question.text} Give each a nodule ID: the same if they are.")
    return to_json(listing(sheet, site))


def score_upload(upload: Upload, site: Site, kind: str) -> bytes:
    return _written(read_upload(upload, site), site, kind)


def score_page_rows(body: bytes, site: Site, kind: str) -> bytes:
    return _written(parse(PageRows, body).sheet(), site, kind)


def _written(sheet: Sheet, site: Site, kind: str) -> bytes:
    writer, out = writer_for(sheet, kind), io.BytesIO()
    writer.write((line for line, _ in scored_lines(sheet, site, writer)), out)
    return out.getvalue()


def _too_much() -> Unreadable:
    limit = f"The workbook’s cells hold more than {MOST_CELL_BYTES // 1024**2} MB."
    return Unreadable("too_large", f"{limit} Split it, or use nodule-desk score.")


def _from_saved_cases(files: Files, site: Site, onto: PageRows) -> Sheet:
    table, taken = Table(onto.header, [], [], onto.traits), set[str]()
    for number, (filename, data) in enumerate(files, max(onto.numbers, default=1) + 1):
        try:
            case = read_case(data, site)
        except Unreadable as error:
            raise Unreadable(error.code, f"{filename[:80]}: {error.message}") from None
        name = next(filter(identity, (case.reference or "", PurePath(filename).stem.strip())), f"Case {number}")
        if identity(name) in taken:
            raise Unreadable("same_reference", f"Two of the files are for {name}. Choose only the newer one.")
        taken.add(identity(name))
        own = Table(table.header, [], [], table.traits)
        write_case(Sheet(own, onto.mapping), case, name)
        table.rows += own.rows
        table.numbers += [number] * len(own.rows)
        if len(table.rows) > MOST_ROWS:
            raise too_long(MOST_ROWS)
    for row in table.rows:
        row += [""] * (len(table.header) - len(row))
    table.traits.has_ids = True
    return Sheet(table, onto.mapping)
