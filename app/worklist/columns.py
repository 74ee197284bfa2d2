"""Which column holds which input, and in what unit, from the headings and the user's mapping."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from xlsxwriter.utility import xl_col_to_name

from app.clinical.inputs import Number, YesNo
from app.entry.numbers import unit_worth
from app.entry.problems import Unreadable
from app.entry.typed import read_typed
from app.worklist import headings
from app.worklist.headings import COLUMNS, FROM_REGISTER, INPUT_COLUMNS, Meaning
from app.worklist.mapping import ColumnMapping

CODING = re.compile(r"(\w+) ?[=:] ?(\w+)")
YEAR_FIRST = re.compile(r"yy\W?m")
OVERFLOW = "(no heading)"  # holds the cells of a row that is longer than the header


@dataclass(slots=True)
class Columns:
    labels: list[str]  # what a mapping calls each column
    index: dict[str, int] = field(default_factory=dict)
    unit: dict[str, str] = field(default_factory=dict)  # where it is not the input's own
    answered: dict[int, str] = field(default_factory=dict)  # by the mapping
    rivals: dict[str, list[int]] = field(default_factory=dict)  # several columns with one meaning
    wrong_unit: dict[int, str] = field(default_factory=dict)

    @property
    def measured(self) -> list[int]:
        """The columns that hold numbers."""
        return [index for name, index in self.index.items() if isinstance(INPUT_COLUMNS.get(name), Number)]

    @property
    def unexplained(self) -> list[int]:
        """The columns that neither a heading nor the user has accounted for."""
        known = {*self.index.values(), *self.answered, *self.wrong_unit}.union(*self.rivals.values())
        return [index for index, label in enumerate(self.labels) if index not in known and OVERFLOW not in label]


def match_columns(header: Sequence[str], mapping: ColumnMapping) -> Columns:
    columns = Columns(_labels(header))
    answers = {_plain(label): answer for label, answer in mapping.columns.items()}
    exported_extras = header.index(FROM_REGISTER) if FROM_REGISTER in header else len(header)
    claims: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)  # how weak, which column, its remark
    for index, (heading, label) in enumerate(zip(header, columns.labels, strict=True)):
        known = headings.meaning(heading)
        if (answer := answers.pop(_plain(label), None)) is not None:
            columns.answered[index] = answer
            if answer:
                name, remark = _mapped(heading, answer, known)
                claims[name].append((0, index, remark))
        elif not known and index >= exported_extras:
            columns.answered[index] = ""
        elif known and not headings.means_something_else(known):
            claims[known.name].append((1 + known.usual, index, known.remark))
    for label, answer in mapping.columns.items():
        if answers.get(_plain(label)):
            raise Unreadable(
                "no_such_column", f"The mapping gives “{label}” as {answer}, but no column has that heading."
            )
    for name, rivals in claims.items():
        strongest = [claim for claim in rivals if claim[0] == min(rivals)[0]]
        if len(strongest) > 1 and name != "name":
            columns.rivals[name] = [index for _, index, _ in strongest]
        else:
            _use(columns, name, *strongest[0][1:])
    columns.index = dict(sorted(columns.index.items(), key=lambda column: column[1]))
    return columns


def _labels(header: Sequence[str]) -> list[str]:
    """Each heading, made distinct."""
    labels, seen = [], Counter[str]()
    for index, heading in enumerate(header):
        label = " ".join(heading.split()) or f"Column {xl_col_to_name(index)}"
        seen[_plain(label)] += 1
        labels.append(label if seen[_plain(label)] == 1 else f"{label} #{seen[_plain(label)]}")
    return labels


def _plain(label: str) -> str:
    return " ".join(label.casefold().split())


def _mapped(heading: str, answer: str, known: Meaning | None) -> tuple[str, str]:
    name, _, unit = (part.strip() for part in answer.partition(":"))
    if name not in COLUMNS:
        guess = headings.misspelling_of(name)
        advice = f"Did you mean {guess}?" if guess else "The docs on inputs list the names."
        raise Unreadable("no_such_input", f"“{heading}” is mapped to {name}, which is not an input. {advice}")
    if unit and not headings.is_unit_of(name, unit):
        raise Unreadable("wrong_unit", f"“{heading}” is mapped to {answer}, but {name} cannot be in {unit}.")
    if unit or (known and known.name == name and known.remark):
        return name, unit or (known.remark if known else "")
    if isinstance(INPUT_COLUMNS.get(name), Number):
        return name, headings.unit_in(heading, name)
    return name, " ".join(headings.BRACKETED.findall(heading.lower()))


def _use(columns: Columns, name: str, index: int, remark: str) -> None:
    declared, label = INPUT_COLUMNS.get(name), columns.labels[index]
    if name == "date" and YEAR_FIRST.match(remark):
        raise Unreadable("short_year", f"The column “{label}” starts with a short year. Save it with the whole year.")
    for code, word in CODING.findall(remark):
        if _misread(name, code, word):
            raise Unreadable(
                "other_coding", f"In the column “{label}”, {code} would be misread. Use the words instead."
            )
    if remark and isinstance(declared, Number) and declared.unit not in ("", "years", "a day"):
        worth = unit_worth(declared, unit := remark.removeprefix("in "))
        if worth is None:
            columns.wrong_unit[index] = name
            return
        columns.unit |= {} if worth == 1 else {name: unit}
    columns.index[name] = index


def _misread(name: str, code: str, word: str) -> bool:
    declared = INPUT_COLUMNS.get(name, YesNo(name))
    try:
        return bool(read_typed(name, declared, code) != read_typed(name, declared, word))
    except Unreadable:
        return False  # each such cell is refused in its turn
