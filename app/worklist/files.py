"""From a user's file, and their answers about it, to a sheet that can be scored."""

import shlex
from collections.abc import Sequence

from app.clinical.wording.figures import listed
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.reporting.columns import FIRST_COLUMNS
from app.worklist.delimited import read_delimited
from app.worklist.formats.grid import Grid
from app.worklist.formats.workbook import is_workbook, read_workbook
from app.worklist.header import DATA, Header, find_header
from app.worklist.headings import meaning, resembles
from app.worklist.identifiers import check_identifiers
from app.worklist.mapping import NO_ANSWERS, ColumnMapping
from app.worklist.questions import questions_about
from app.worklist.questions.question import Question
from app.worklist.questions.units import SIZES
from app.worklist.results import RESULT_COLUMNS
from app.worklist.review import NeedsReview, Review, review_of
from app.worklist.rows import Sheet
from app.worklist.table import Table, collect, no_header
from app.worklist.whole_columns import count_serials_from_1904, judge_columns, rows_named

NO_OUTCOME = Question("No column gives each nodule’s outcome: cancer, yes or no.", "--map 'HEADING=cancer'")


def read_sheet(
    data: bytes,
    site: Site,
    mapping: ColumnMapping = NO_ANSWERS,
    most_rows: int | None = None,
    *,
    with_outcomes: bool = False,
    review: bool = False,
) -> Sheet:
    """Raises NeedsReview if anything is in doubt, or if a `review` is wanted anyway."""
    grids = read_workbook(data, most_rows) if is_workbook(data) else None
    if grids is None:
        table, from_1904 = read_delimited(data, most_rows), False
    else:
        grid, header = _choose(grids, mapping)
        table, from_1904 = _table_of(grid, header, most_rows), grid.from_1904
        table.remarks += [f"Only the sheet “{grid.name}” was read."] if _others(grids, grid) else []
    _set_results_aside(table)
    sheet = Sheet(table, mapping)
    if from_1904:
        count_serials_from_1904(sheet)
    judge_columns(sheet)
    check_identifiers(table, sheet.columns)
    questions = questions_about(sheet, site)
    if with_outcomes and "cancer" not in (*sheet.columns.index, *sheet.columns.rivals):
        questions.append(NO_OUTCOME)
    if questions or review:
        raise NeedsReview(review_of(sheet, questions, [grid.name for grid in grids or ()]))
    return sheet


def _choose(grids: Sequence[Grid], mapping: ColumnMapping) -> tuple[Grid, Header]:
    named = [grid for grid in grids if grid.name == mapping.sheet]
    headers = [(grid, header) for grid in named or grids if not grid.too_large and (header := find_header(grid.rows))]
    lists = [
        (grid, header) for grid, header in headers if _lists_nodules(header) and any(map(any, grid.rows[header.end :]))
    ]
    too_large = next((grid.too_large for grid in named or grids if grid.too_large), None)
    if too_large and not lists:
        raise too_large
    if len(lists) > 1:
        names = [grid.name for grid, _ in lists]
        text = f"The sheets {listed([f'“{name}”' for name in names])} each list nodules, and only one can be read."
        options = " or ".join(f"--sheet {shlex.quote(name)}" for name in names)
        raise NeedsReview(Review({}, [Question(f"{text} Which?", options, setting="sheet")], mapping, names, []))
    if not headers:
        raise no_header()
    if mapping.sheet and not named and len(grids) > 1:
        raise Unreadable("no_such_sheet", f"The workbook has no sheet called “{mapping.sheet}”.")
    return max(lists or headers, key=lambda found: (found[1].known, len(found[1].headings)))


def _lists_nodules(header: Header) -> bool:
    names = {known.name if (known := meaning(heading)) else resembles(heading) for heading in header.headings}
    return len(names - {None}) >= 2 and not names.isdisjoint(SIZES)


def _others(grids: Sequence[Grid], chosen: Grid) -> bool:
    """Whether another sheet may hold anything about these people."""
    others = (grid for grid in grids if grid is not chosen)
    return any(grid.too_large or any(DATA.fullmatch(cell) for row in grid.rows for cell in row) for grid in others)


def _table_of(grid: Grid, header: Header, most_rows: int | None) -> Table:
    table = collect(iter(grid.rows), header, most_rows)
    table.traits.from_text = False
    width = max(map(len, (table.header, *table.rows)))
    for row in (table.header, *table.rows):
        row += [""] * (width - len(row))
    if hidden := [number for number in table.numbers if number in grid.hidden_rows]:
        table.remarks.append(f"Hidden in the workbook, and scored with the rest: {rows_named(hidden)}.")
    return table


def _keep_chosen_guidelines(table: Table) -> bool:
    """Blanks each guideline that only records the site's choice, which must not outlast a change of setting.

    Says whether any is left.
    """
    leading, by_site = table.header.index("guideline"), table.header.index("site_guideline")
    for row in table.rows:
        if row[leading] == row[by_site]:
            row[leading] = ""
    return any(row[leading] for row in table.rows)


def _set_results_aside(table: Table) -> None:
    """Our own earlier results are dropped, to be worked out afresh. A user's column of the same name is kept."""
    if {"participant_action", "ukls_action", "error"} <= set(table.header):
        written: Sequence[str] = (
            RESULT_COLUMNS if {"participant_at_least", "nodule_at_least"} <= set(table.header) else FIRST_COLUMNS
        )
        if {"guideline", "site_guideline"} <= set(table.header) and not _keep_chosen_guidelines(table):
            written = (*written, "guideline")
        keep = [index for index, heading in enumerate(table.header) if heading not in written]
        for row in (table.header, *table.rows):
            row[:] = [row[index] for index in keep]
    table.header = [f"{heading} (yours)" if heading in RESULT_COLUMNS else heading for heading in table.header]
