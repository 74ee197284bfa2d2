"""Which heading means which input, and in what unit."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.clinical.case import INPUTS
from app.clinical.inputs import Number, YesNo
from app.entry.numbers import tidy, unit_worth
from app.entry.problems import Unreadable
from app.entry.typed import read_typed

# A nodule's id is the nodule_id column. A column headed only "ID" is more often the person's.
INPUT_COLUMNS = {name: declared for name, declared in INPUTS.items() if name != "id"}
DECISION_COLUMNS = ("mdt_decision", "mdt_notes", "mdt_date")
OTHER_COLUMNS = {
    "participant_id": "Joins rows into one person’s case. Fill it in on every row.",
    "nodule_id": "Joins a person’s rows into one nodule, with a row for each of its scans.",
    "cancer": "The nodule’s outcome, yes or no. Used only by the audit.",
    "simulated": "If this column is present, the audit report says that its data is simulated.",
    "mdt_decision": "The MDT’s own decision, kept apart from the recommendation.",
    "mdt_notes": "The MDT’s notes.",
    "mdt_date": "When the MDT decided.",
}
SYNONYMS = {
    "participant_id": ("participant", "patient id", "subject id"),
    "nodule_id": ("nodule", "nodule no", "nodule number"),
    "date": ("scan date", "date of scan", "date of ct"),
    "type": ("nodule type",),
    "sex": ("gender",),
    "volume_mm3": ("nodule volume",),
    "long_axis_mm": ("max diameter", "maximum diameter"),
    "spiculated": ("spiculation",),
}
BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
ANOTHER_MEANING = {
    "number": r"%|percent|pack|months|weeks",
    "date": r"mdt|birth|refer|next|due|report",
    "cancer": r"previous|prior|past|family|history",
}
NOT_DAY_FIRST = re.compile(r"(mm?|month)\W?(dd?|day)\W?y|yy\W?m|usa?$|american")
CODING = re.compile(r"(\w+) ?[=:] ?(\w+)")
OVERFLOW = "(no heading)"  # holds the cells of a row that is longer than the header


def _key(text: str) -> str:
    return re.sub(r"[^a-z0-9%]", "", tidy(text))


KNOWN = {
    # A column headed only "Smoking" is more often yes or no than years.
    **{_key(declared.label): name for name, declared in INPUT_COLUMNS.items() if name != "smoking_years"},
    **{_key(re.sub(r"_(mm3|mm|l|cm|kg)$", "", name)): name for name in INPUT_COLUMNS},
    **{_key(synonym): name for name, synonyms in SYNONYMS.items() for synonym in synonyms},
    **{_key(name): name for name in (*INPUT_COLUMNS, *OTHER_COLUMNS)},
}


@dataclass(slots=True)
class Columns:
    index: dict[str, int] = field(default_factory=dict)
    unit: dict[str, str] = field(default_factory=dict)  # where it is not the input's own
    unused: list[str] = field(default_factory=list)  # each heading, with any likely cause

    @property
    def measured(self) -> list[int]:
        """The columns that hold numbers."""
        return [index for name, index in self.index.items() if isinstance(INPUT_COLUMNS.get(name), Number)]


def meaning(heading: str) -> tuple[str | None, str]:
    """The column that a heading names, and any unit or remark that comes with it."""
    heading = tidy(heading[:100])
    if name := KNOWN.get(_key(heading)):
        return name, ""
    if (remark := BRACKETED.search(heading)) and (name := KNOWN.get(_key(BRACKETED.sub("", heading)))):
        return name, remark[1].strip()
    stem, _, unit = re.sub(r"[_,/]", " ", heading).rpartition(" ")
    number = INPUT_COLUMNS.get(name := KNOWN.get(_key(stem.removesuffix(" in")), ""))
    return (name, unit) if isinstance(number, Number) and unit_worth(number, unit) else (None, "")


def count_known(cells: Sequence[str]) -> int:
    return len({meaning(cell)[0] for cell in cells if cell} - {None})


def match_columns(header: Sequence[str]) -> Columns:
    columns = Columns()
    for index, heading in enumerate(header):
        name, remark = meaning(heading)
        if name is None or _means_something_else(name, remark):
            if heading.strip() and heading != OVERFLOW:
                columns.unused.append(heading + _suggestion(heading, name))
        elif name in columns.index:
            first = header[columns.index[name]]
            raise Unreadable("repeated_column", f"The columns “{first}” and “{heading}” both give {name}. Keep one.")
        else:
            columns.index[name] = index
            if remark and (unit := _unit(name, heading, remark)):
                columns.unit[name] = unit
    return columns


def _means_something_else(name: str, remark: str) -> bool:
    kind = "number" if isinstance(INPUT_COLUMNS.get(name), Number) else name
    return kind in ANOTHER_MEANING and bool(re.search(ANOTHER_MEANING[kind], remark))


def _misread(name: str, code: str, word: str) -> bool:
    declared = INPUT_COLUMNS.get(name, YesNo(name))
    try:
        return bool(read_typed(name, declared, code) != read_typed(name, declared, word))
    except Unreadable:
        return False  # each such cell is refused in its turn


def _unit(name: str, heading: str, remark: str) -> str:
    declared = INPUT_COLUMNS.get(name)
    if name == "date" and NOT_DAY_FIRST.match(remark):
        raise Unreadable(
            "month_first", f"The column “{heading}” has the month first, or a short year. Save it day first."
        )
    for code, word in CODING.findall(remark):
        if _misread(name, code, word):
            raise Unreadable(
                "other_coding", f"In the column “{heading}”, {code} would be misread. Use the words instead."
            )
    if not isinstance(declared, Number) or declared.unit in ("", "years", "a day"):
        return ""
    worth = unit_worth(declared, remark.removeprefix("in "))
    if worth is None:
        raise Unreadable("wrong_unit", f"The column “{heading}” is not in a unit that can be read as {declared.unit}.")
    return "" if worth == 1 else remark.removeprefix("in ")


def _suggestion(heading: str, name: str | None) -> str:
    if name:
        return f" (its bracket shows that it is not {name})"
    close = difflib.get_close_matches(_key(BRACKETED.sub("", heading[:100])), KNOWN, n=1, cutoff=0.75)
    return f" (did you mean {KNOWN[close[0]]}?)" if close else ""
