"""Whether a person's rows on several dates are one nodule."""

from collections.abc import Iterator

from app.worklist import grouping
from app.worklist.identifiers import identity
from app.worklist.questions.question import Question
from app.worklist.rows import Sheet


def one_nodule_or_several(sheet: Sheet) -> Iterator[Question]:
    index = sheet.columns.index.get("nodule_id")
    if "nodule_id" in sheet.assumed or "date" not in sheet.columns.index or not sheet.table.traits.has_ids:
        return
    if index is not None and all(map(identity, sheet.table.distinct(index))):
        return
    for positions in grouping.participants(sheet):
        if len(positions) > 1 and not any(sheet.identity(sheet.table.rows[at], "nodule_id") for at in positions):
            rows = list(filter(grouping.describes_a_nodule, map(sheet.read, positions)))
            if len({sheet.text(row.cells, "date") for row in rows} - {""}) > 1:
                first = sheet.table.numbers[rows[0].position]
                text = (
                    f"The person in row {first} has rows on several dates, with no nodule_id. Are such rows one nodule?"
                )
                yield Question(
                    text, "--assume nodule_id=1 if they are, or --assume nodule_id=row if not", setting="nodule_id"
                )
                return
