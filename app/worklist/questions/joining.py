"""Whether a column with a loose heading, such as Participant, Nodule or Date, really joins or orders the scans."""

import re
from collections.abc import Iterator

from app.worklist import headings
from app.worklist.identifiers import identity
from app.worklist.questions.columns import LIKE
from app.worklist.questions.question import Question, about_column, between_columns
from app.worklist.rows import Sheet

JOINING = ("participant_id", "nodule_id", "date")
AN_ANSWER = re.compile(r"y|yes|n|no|true|false|new|known|old|existing|stable|present|absent")
A_SIZE = re.compile(r"\d[cm]m")


def about_joining(sheet: Sheet) -> Iterator[Question]:
    columns, header = sheet.columns, sheet.table.header
    for name in JOINING:
        used = columns.index.get(name)
        if used is None or used in columns.answered or header[used] == name:
            continue
        others = (index for index in columns.unexplained if _means(header[index], name))
        if (other := next((index for index in others if _disagree(sheet, name, used, index)), None)) is not None:
            text = f"“{columns.labels[used]}” and “{columns.labels[other]}” disagree. Which is {LIKE[name]}?"
            yield between_columns(sheet, [used, other], text, name)
        elif name == "nodule_id" and _describes_nodules(sheet, used):
            yield about_column(sheet, used, f"Is “{columns.labels[used]}” {LIKE[name]}?", name, "")


def _means(heading: str, name: str) -> bool:
    known = headings.meaning(heading)
    return known is not None and known.name == name and not headings.means_something_else(known)


def _disagree(sheet: Sheet, name: str, used: int, other: int) -> bool:
    """Two sets of identifiers agree if they join the same rows."""
    pairs = {
        (sheet.identity(row, "participant_id") if name == "nodule_id" else "", identity(row[used]), theirs)
        for at, row in enumerate(sheet.table.rows)
        if at not in sheet.table.unscored and (theirs := identity(row[other]))
    }
    if name == "date":
        return any(ours != theirs for _, ours, theirs in pairs)
    return any(len({(pair[0], pair[side]) for pair in pairs}) < len(pairs) for side in (1, 2))


def _describes_nodules(sheet: Sheet, index: int) -> bool:
    """As against naming them."""
    cells = set(map(identity, sheet.table.distinct(index))) - {""}
    return bool(cells) and (all(map(AN_ANSWER.fullmatch, cells)) or any(map(A_SIZE.search, cells)))
