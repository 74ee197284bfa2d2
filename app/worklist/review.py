"""How a file was read, for its owner to check or to put right."""

from dataclasses import dataclass
from itertools import islice

from app.clinical.inputs import Number
from app.entry.numbers import USUAL_UNITS
from app.entry.problems import Unreadable
from app.entry.typed import as_typed
from app.worklist import headings
from app.worklist.columns import OVERFLOW
from app.worklist.mapping import EACH_ROW, ColumnMapping
from app.worklist.questions.question import Question
from app.worklist.rows import READABLE, Sheet

FIRST_VALUES, LONGEST_VALUE = 3, 30


@dataclass(frozen=True)
class ShownColumn:
    label: str
    values: list[str]
    answer: str  # as a mapping would give it
    unit: str  # of its bare numbers


@dataclass(frozen=True)
class Review:
    columns: dict[int, ShownColumn]
    questions: list[Question]
    mapping: ColumnMapping
    sheets: list[str]
    remarks: list[str]


class NeedsReview(Unreadable):
    """The file is not scored until its owner has seen how it was read."""

    def __init__(self, review: Review) -> None:
        super().__init__(
            "needs_review", "\n".join(f"{one.text} Answer with {one.options}." for one in review.questions)
        )
        self.args, self.review = (review,), review  # so that it can cross from a job's process


def review_of(sheet: Sheet, questions: list[Question], sheets: list[str]) -> Review:
    columns, names = sheet.columns, {index: name for name, index in sheet.columns.index.items()}
    shown = {
        index: ShownColumn(
            label,
            [
                cell[:LONGEST_VALUE]
                for cell in islice(filter(str.strip, (row[index] for row in sheet.table.rows)), FIRST_VALUES)
            ],
            columns.answered.get(index, names.get(index, "")),
            _unit_of(sheet, names.get(index, "")),
        )
        for index, label in enumerate(columns.labels)
        if OVERFLOW not in label
    }
    return Review(shown, questions, sheet.mapping, sheets, remarks_on(sheet))


def _unit_of(sheet: Sheet, name: str) -> str:
    declared = READABLE.get(name)
    own = declared.unit if isinstance(declared, Number) and declared.unit in USUAL_UNITS else ""
    return sheet.columns.unit.get(name, own)


def columns_used(sheet: Sheet) -> list[str]:
    used = []
    for name, index in sheet.columns.index.items():
        heading, unit = sheet.table.header[index], sheet.columns.unit.get(name)
        source = ", ".join(filter(None, ("" if heading == name else f"“{heading}”", unit and f"in {unit}")))
        used.append(f"{name} ({source})" if source else name)
    return used


def assumptions(sheet: Sheet) -> str:
    """For every output to state."""
    parts = ["dates are month first"] if sheet.mapping.month_first else []
    for name, value in sheet.assumed.items():
        if name == "nodule_id":
            parts.append(
                f"with no nodule_id, a person's rows are {'separate nodules' if value == EACH_ROW else 'one nodule'}"
            )
        else:
            parts.append(f"{'blank ' * (name in sheet.columns.index)}{name} is {as_typed(value)}")
    return f"Assumed: {'; '.join(parts)}." if parts else ""


def remarks_on(sheet: Sheet) -> list[str]:
    """What a user should know about how the file was read."""
    remarks = [*sheet.table.remarks, assumptions(sheet)]
    for index in sheet.columns.unexplained:
        heading = sheet.table.header[index]
        known = headings.meaning(heading)
        name = known.name if known else headings.hinted_at(heading)
        if name and name not in sheet.columns.index:
            why = f"Its bracket shows that it is not {name}." if known else f"Did you mean {name}?"
            remarks.append(f"The column “{heading}” is not used. {why}")
    if len(sheet.table.rows) > 1 and not (sheet.table.traits.has_ids or sheet.columns.rivals):
        remarks.append("There is no participant_id, so each row is a separate case and no growth is measured.")
    return list(filter(None, remarks))
