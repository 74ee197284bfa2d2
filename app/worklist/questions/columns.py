"""Which column is which."""

from collections.abc import Iterator, Sequence

from app.clinical.inputs import Number
from app.clinical.wording.figures import listed
from app.entry.numbers import USUAL_UNITS
from app.worklist import headings
from app.worklist.header import DATA
from app.worklist.identifiers import identity
from app.worklist.questions.question import Question, about_column, between_columns
from app.worklist.questions.units import SIZES
from app.worklist.rows import READABLE, Sheet

LIKE = {
    "participant_id": "the person’s identifier",
    "nodule_id": "the nodule’s identifier",
    "date": "the CT date",
    "type": "the nodule’s type",
    "solid_volume_mm3": "the solid part’s volume",
    "solid_diameter_mm": "the solid part’s diameter",
    "volume_mm3": "the nodule’s volume",
    "long_axis_mm": "the nodule’s long axis",
}
ENOUGH = (
    "type",
    *SIZES,
    "atypical",
    "benign_feature",
    "resolved",
    "nodule_count",
    "age",
    "smoking_years",
)  # for some result


def about_headings(sheet: Sheet) -> list[Question]:
    likenesses = [*_likenesses(sheet)]
    return [*_rivals(sheet), *_wrong_units(sheet), *likenesses, *_unnamed_identifier(sheet, likenesses)]


def _rivals(sheet: Sheet) -> Iterator[Question]:
    for name, indexes in sheet.columns.rivals.items():
        labels = listed([f"“{sheet.columns.labels[index]}”" for index in indexes])
        text = f"The columns {labels} {'both' if len(indexes) == 2 else 'all'} give {name}. Which is to be used?"
        yield between_columns(sheet, indexes, text, name)


def _wrong_units(sheet: Sheet) -> Iterator[Question]:
    for index, name in sheet.columns.wrong_unit.items():
        declared = READABLE[name]
        assert isinstance(declared, Number)
        text = f"The column “{sheet.columns.labels[index]}” is not in a unit that can be read as {declared.unit}."
        yield about_column(sheet, index, text, *(f"{name}:{unit}" for unit in USUAL_UNITS[declared.unit]), "")


def _likenesses(sheet: Sheet) -> Iterator[Question]:
    columns = sheet.columns
    present = {*columns.index, *columns.rivals, *sheet.assumed}
    for index in columns.unexplained:
        heading, label = sheet.table.header[index], columns.labels[index]
        name = headings.resembles(heading) or (None if headings.meaning(heading) else headings.misspelling_of(heading))
        if name not in LIKE or sheet.is_empty(index):
            continue
        if name not in present:
            yield about_column(sheet, index, f"Is “{label}” {LIKE[name]}?", name, "")
        elif (
            isinstance(READABLE.get(name), Number)
            and not headings.is_derived_size(heading)
            and _has_numbers(sheet, index)
        ):
            text = (
                f"“{label}” looks like a second size. Only one is read, and growth needs each scan to have its own row."
            )
            yield about_column(sheet, index, f"{text} Score the file without it?", "")


def _has_numbers(sheet: Sheet, index: int) -> bool:
    return any(DATA.match(cell) for cell in sheet.table.distinct(index))


def _unnamed_identifier(sheet: Sheet, asked: Sequence[Question]) -> Iterator[Question]:
    """With no identifier, a name or a first column that repeats may be what joins a person's scans."""
    columns = sheet.columns
    if sheet.table.traits.has_ids or "participant_id" in (*columns.rivals, *(one for q in asked for one in q.likely)):
        return
    first = (
        0
        if "date" in columns.index and 0 in columns.unexplained and not any(0 in one.columns for one in asked)
        else None
    )
    index = columns.index.get("name", first)
    if index is not None and index not in columns.answered:
        names = list(filter(None, map(identity, sheet.table.column(index))))
        if len(set(names)) < len(names):
            text = f"“{columns.labels[index]}” repeats, and there is no identifier. Are rows that share it one person?"
            yield about_column(sheet, index, text, "participant_id", "name" if "name" in columns.index else "")


def about_missing(sheet: Sheet, others: Sequence[Question]) -> Iterator[Question]:
    """One message, in place of an error on every row."""
    filled = {name for name, index in sheet.columns.index.items() if name in ENOUGH and not sheet.is_empty(index)}
    given = {*filled, *sheet.assumed, *sheet.columns.rivals, *sheet.columns.wrong_unit.values()}
    if "resolved" in given and not any(name in given for name in ("type", *SIZES)):
        return  # the scans before it are in the register
    sized = not given.isdisjoint(SIZES)
    needs_no_size = not given.isdisjoint(
        ("atypical", "benign_feature") if "type" in given else ("atypical", "nodule_count")
    )
    if "type" not in given and (sized or others) and "atypical" not in given:
        text = "No column gives each nodule’s type. Are they all of one type, or is it under another heading?"
        yield Question(text, "--assume type=solid or --map 'HEADING=type'", setting="type")
    elif not (sized or needs_no_size or others) and ("type" in given or not given & {"age", "smoking_years"}):
        yield Question("No column gives each nodule’s volume or long axis.", "--map 'HEADING=long_axis_mm'")
