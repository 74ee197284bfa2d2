"""Whether sizes are in cm or ml, which read as mm or mm³ would turn a referral into no action."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from app.clinical.inputs import Number
from app.entry.numbers import unit_worth
from app.entry.problems import Unreadable
from app.entry.small_sizes import UNITS, is_small
from app.worklist import headings
from app.worklist.questions.question import Question, about_column
from app.worklist.rows import READABLE, Sheet, bare_size

FEWEST_TO_JUDGE, MOSTLY = 5, 0.75
SIZES = {
    "volume_mm3": ("volume_mm3", "solid_volume_mm3"),
    "long_axis_mm": ("long_axis_mm", "short_axis_mm", "solid_diameter_mm"),
}
UNIT_HEADING = re.compile(r"(\b|_)(units?|uom)\b", re.IGNORECASE)


def about_units(sheet: Sheet) -> Iterator[Question]:
    columns = sheet.columns
    for kind, names in SIZES.items():
        own, other = UNITS[kind]
        for name in filter(columns.index.__contains__, names):
            index = columns.index[name]
            if name in columns.unit or ":" in columns.answered.get(index, "") or sheet.is_empty(index):
                continue
            label, answers = columns.labels[index], (f"{name}:{own}", f"{name}:{other}")
            stated = headings.unit_in(label, name)
            # A solid part is often tiny, so its heading is believed.
            if (name == kind or not stated) and _looks_too_small(sheet, index, kind):
                yield about_column(
                    sheet, index, f"The sizes in “{label}” are very small. Are they in {own} or {other}?", *answers
                )
            elif not stated and (elsewhere := _other_unit_shown(sheet, kind)):
                yield about_column(sheet, index, f"{elsewhere} Is “{label}” in {own} or {other}?", *answers)


def _looks_too_small(sheet: Sheet, index: int, kind: str) -> bool:
    counts = Counter(sheet.table.column(index))
    sizes = {cell: size for cell in counts if (size := bare_size(cell))}
    given = sum(counts[cell] for cell in sizes)
    small = sum(counts[cell] for cell, size in sizes.items() if is_small(kind, size))
    # No nodule is under 1 mm or 1 mm³, so one such size among mostly small ones gives the column away.
    if sizes and min(sizes.values()) < 1 <= max(sizes.values()) and 2 * small > given:
        return True
    return given >= FEWEST_TO_JUDGE and small >= MOSTLY * given


def _other_unit_shown(sheet: Sheet, kind: str) -> str:
    """Elsewhere in the file than on the column itself."""
    columns, table, declared, other = sheet.columns, sheet.table, READABLE[kind], UNITS[kind][1]
    assert isinstance(declared, Number)
    if kind in columns.unit:
        return f"“{columns.labels[columns.index[kind]]}” is in {columns.unit[kind]}."
    for index in (index for index in columns.unexplained if UNIT_HEADING.search(columns.labels[index])):
        worths = {unit_worth(declared, cell) for cell in table.distinct(index)} - {None}
        if len(worths) > 1:
            cause = f"The column “{columns.labels[index]}” gives some rows’ sizes in {other}."
            raise Unreadable(
                "mixed_units",
                f"{cause} Put the unit in each size’s own cell, as in 1.8 {other}, and delete that column.",
            )
        if worths - {1}:
            return f"The column “{columns.labels[index]}” says {other}."
    asides = chain(*table.titles, *(table.rows[position] for position in table.unscored))
    words = {word for aside in asides for word in headings.words_of(aside).split()}
    return f"A title or note mentions {other}." if {unit_worth(declared, word) for word in words} - {None, 1} else ""
