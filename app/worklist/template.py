"""An empty workbook to fill in, with drop-downs and notes from the inputs' own declarations."""

import io

from app.clinical.case import INPUTS
from app.clinical.inputs import Number, Options, YesNo
from app.clinical.participant import HISTORY_INPUTS
from app.entry.problems import limits
from app.entry.typed import as_typed
from app.worklist.formats.xlsx_stream import new_workbook
from app.worklist.headings import OTHER_COLUMNS
from app.worklist.page_rows import MOST_ROWS
from app.worklist.rows import CASE, LEVELS, NODULE, SCAN
from app.worklist.writing import HEADING

COLUMNS = ("participant_id", "nodule_id", *LEVELS[SCAN], *LEVELS[NODULE], *HISTORY_INPUTS, *LEVELS[CASE], "cancer")
FORMATS = dict.fromkeys(("participant_id", "nodule_id", "label", "reference"), "@") | {"date": "d mmm yyyy"}
GUIDE = (
    "Fill in one row for each nodule on each scan. A type and a size are enough for the follow-up.",
    "Leave a cell blank when the answer is unknown. Blank is never read as no, except for ticks.",
    "A person’s history can go on any one of their rows. If it changes, the latest scan’s counts.",
)


def describe(name: str) -> str:
    declared = INPUTS.get(name)
    if declared is None:
        return OTHER_COLUMNS[name]
    allowed = " (a tick)" if declared.kind == "tick" else ""
    if isinstance(declared, Number):
        allowed = f", {limits(declared)}"
    return f"{declared.label}{allowed}. {declared.hint}".rstrip()


def template_workbook() -> bytes:
    book = new_workbook(out := io.BytesIO())
    page, notes, heading = book.add_worksheet("Worklist"), book.add_worksheet("Notes"), book.add_format(HEADING)
    notes.write_column(0, 0, GUIDE)
    notes.set_column(0, 0, 24)
    for column, name in enumerate(COLUMNS):
        declared = INPUTS.get(name, YesNo("Cancer") if name == "cancer" else None)
        rule: dict[str, object] = {"validate": "any", "input_title": name, "input_message": describe(name)}
        if isinstance(declared, Options | YesNo):
            rule |= {"validate": "list", "source": [as_typed(option) for option in declared.options]}
        page.set_column(
            column, column, max(len(name) + 3, 12), book.add_format({"num_format": FORMATS.get(name, "General")})
        )
        page.write_string(0, column, name, heading)
        page.data_validation(1, column, MOST_ROWS, column, rule)
        notes.write_string(len(GUIDE) + 1 + column, 0, name, heading)
        notes.write_string(len(GUIDE) + 1 + column, 1, describe(name))
    page.freeze_panes(1, 2)
    book.close()
    return out.getvalue()
