"""What a file says about each person, before it meets the register. It need not be a whole case."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_core import to_jsonable_python

from app.clinical.case import Case
from app.entry.cases import CASE_ADAPTER, with_plan_nested
from app.entry.dates import read_date
from app.entry.problems import Unreadable
from app.register.export import ADDRESS, GP, OWNER
from app.register.record import ImportedDecision
from app.register.values import Key, Values, flatten_json, latest_ct, renamed
from app.worklist import grouping, headings
from app.worklist.columns import OVERFLOW
from app.worklist.headings import DECISION_COLUMNS, FROM_REGISTER
from app.worklist.mapping import EACH_ROW
from app.worklist.people import UNKNOWN_BIRTH, dates_of_birth, read_participant
from app.worklist.results import RESULT_COLUMNS
from app.worklist.rows import CASE, NODULE, PERSON, SCAN, Row, Sheet
from app.worklist.whole_columns import rows_named
from app.worklist.writing import as_written

UNNAMED = "\0"  # begins the stand-in for a nodule's id, where the file gives none
AN_ADDRESS = re.compile(rf"((patient|home) )?({ADDRESS}( line)? ?\d?|town|city|county|post ?code)")
A_FORENAME = re.compile(r"(patient )?(fore|first |given )names?")
LONGEST_CELL = 2000


@dataclass
class Arrival:
    where: str  # in the file
    identifier: str
    values: Values = field(default_factory=dict)
    # For whatever was last given before the latest CT, the date of that row.
    earlier: dict[Key, str] = field(default_factory=dict)
    repeated: Values = field(default_factory=dict)  # what is said of a nodule on several of its rows
    plan: dict[str, Any] = field(default_factory=dict)
    owner: str = ""
    decisions: list[ImportedDecision] = field(default_factory=list)
    one_nodule: bool = False  # the user has said that rows with no nodule_id are
    errors: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)

    def as_of(self, key: Key) -> str:
        return self.earlier.get(key, latest_ct(self.values))

    def with_ids(self, ids: Mapping[str, str]) -> "Arrival":
        values, earlier, repeated = (renamed(some, ids) for some in (self.values, self.earlier, self.repeated))
        return replace(self, values=values, earlier=earlier, repeated=repeated)


def arrival_from_case(case: Case, filename: str) -> Arrival:
    values = CASE_ADAPTER.dump_python(case, mode="json", exclude_none=True)
    values["nodules"] = [{"id": f"{UNNAMED}{n}"} | nodule for n, nodule in enumerate(values["nodules"])]
    arrival = Arrival(filename, values.pop("reference", ""), flatten_json(values), plan=values.get("plan", {}))
    if not case.reference:
        arrival.errors.append("The saved case has no reference, so there is no telling whose it is.")
    elif len({scan.date for nodule in case.nodules for scan in nodule.scans}) > 1:
        for nodule in values["nodules"]:
            day = max(scan.get("date", "") for scan in nodule["scans"])
            arrival.earlier |= {("nodule", nodule["id"], name): day for name in nodule}
    return arrival


def arrivals_in(sheet: Sheet) -> Iterator[Arrival]:
    if "participant_id" not in sheet.columns.index:
        raise Unreadable("no_identifier", "No column gives each person’s identifier, so nobody can be imported.")
    own = _own_columns(sheet)
    for positions in grouping.participants(sheet):
        for position in positions:
            cells = sheet.table.rows[position]
            if sheet.table.traits.from_text and "'" in "".join(cells):
                cells[:] = map(as_written, cells)
        yield _arrival(sheet, *read_participant(sheet, positions), own)


def _own_columns(sheet: Sheet) -> dict[int, Key]:
    """Each column that is no input, and what it is kept as. An export must not make one look like an input."""
    keys: dict[int, Key] = {}
    for index, label in enumerate(sheet.columns.labels):
        if index in sheet.columns.index.values() or label == FROM_REGISTER or OVERFLOW in label:
            continue
        words = headings.words_of(label)
        if AN_ADDRESS.fullmatch(words) or A_FORENAME.fullmatch(words):
            keys[index] = ("person", "address" if AN_ADDRESS.fullmatch(words) else "name")
        elif label in (GP, OWNER):
            keys[index] = ("person", label)
        else:
            keys[index] = ("own", f"Own {label}" if headings.meaning(label) or label in RESULT_COLUMNS else label)
    return keys


def _arrival(sheet: Sheet, rows: list[Row], groups: list[list[Row]], own: dict[int, Key]) -> Arrival:
    where = rows_named([sheet.table.numbers[row.position] for row in rows]).capitalize()
    arrival = Arrival(where, sheet.identifier(rows[0].cells, "participant_id"))
    arrival.one_nodule = sheet.assumed.get("nodule_id") not in (None, EACH_ROW)
    case = with_plan_nested(_merged(arrival, ("case",), rows, CASE))
    case |= {"participant": _merged(arrival, ("participant",), rows, PERSON), "nodules": []}
    case["ct_dates"] = list(grouping.clear_cts(rows, groups))
    outcomes: Values = {}
    for n, group in enumerate(groups):
        name = sheet.identifier(group[0].cells, "nodule_id") or f"{UNNAMED}{n}"
        features = _merged(arrival, ("nodule", name), group, NODULE, of_person=rows)
        case["nodules"].append(features | {"id": name, "scans": [row.values[SCAN] for row in group]})
        outcomes |= [(("outcome", name), answer) for answer in _outcome(sheet, group, arrival)]
        if len({row.day for row in group}) < len(group):
            arrival.errors.append("CT date is the same, or is blank, on two scans of one nodule.")
    case = to_jsonable_python(case)
    arrival.plan, arrival.values = case.get("plan", {}), flatten_json(case) | outcomes | _details(sheet, rows, own)
    arrival.owner = arrival.values.pop(("person", OWNER), "")
    arrival.decisions = _decisions(sheet, rows)
    arrival.errors += dict.fromkeys(error for row in rows for error in row.errors)
    arrival.cautions += dict.fromkeys(caution for row in rows for caution in row.cautions)
    arrival.errors += ["The date of birth cannot be read."] * (UNKNOWN_BIRTH in arrival.cautions)
    if any(name.startswith("plan_") for row in rows for name in row.unreadable):
        arrival.plan = {}
    return arrival


def _merged(
    arrival: Arrival, prefix: Key, rows: Sequence[Row], level: int, of_person: Sequence[Row] = ()
) -> dict[str, Any]:
    merged, everyone = grouping.merge(rows, level), of_person or rows
    if len(everyone) > 1 and (latest := max(filter(None, (row.day for row in everyone)), default=None)):
        current = {name for row in rows if row.day in (latest, None) for name in row.values[level]}
        for name in merged.keys() - current:
            arrival.earlier[*prefix, name] = str(max(row.day or latest for row in rows if name in row.values[level]))
    for name, value in merged.items() if level == NODULE and len(rows) > 1 else ():
        if [row.values[level].get(name) for row in rows].count(value) > 1:
            arrival.repeated[*prefix, name] = value
    return merged


def _outcome(sheet: Sheet, rows: Sequence[Row], arrival: Arrival) -> set[bool]:
    try:
        answers = {sheet.read_cell("cancer", sheet.text(row.cells, "cancer")) for row in rows} - {None}
    except Unreadable as error:
        arrival.errors.append(error.message)
        return set()
    arrival.errors += ["Cancer differs between this nodule’s rows."] * (len(answers) > 1)
    return answers


def _details(sheet: Sheet, rows: Sequence[Row], own: dict[int, Key]) -> Values:
    """Each as the latest CT's rows that have it give it, in whatever order they stand."""
    parts: dict[Key, list[str]] = {}
    for index, key in own.items():
        if given := sorted({(str(row.day or ""), text) for row in rows if (text := str(row.cells[index].strip()))}):
            latest = [text for day, text in given if day == given[-1][0]]
            parts.setdefault(key, []).append("; ".join(latest if key[0] == "own" else latest[-1:])[:LONGEST_CELL])
    if names := {(str(row.day or ""), name) for row in rows if (name := sheet.identifier(row.cells, "name"))}:
        parts.setdefault(("person", "name"), []).append(max(names)[1])
    details: Values = {key: (" " if key == ("person", "name") else "\n").join(texts) for key, texts in parts.items()}
    births = dates_of_birth(sheet, rows)  # with more than one, the rows are refused
    return details | ({("person", "date_of_birth"): str(births.pop())} if births else {})


def _decisions(sheet: Sheet, rows: Sequence[Row]) -> list[ImportedDecision]:
    if sheet.columns.index.keys().isdisjoint(DECISION_COLUMNS):
        return []
    written = dict.fromkeys(tuple(sheet.text(row.cells, name) for name in DECISION_COLUMNS) for row in rows)
    decisions = (
        ImportedDecision(str(what), str(notes), _day(sheet, day)) for what, notes, day in written if what or notes
    )
    return list(dict.fromkeys(decisions))


def _day(sheet: Sheet, text: str) -> str:
    """In one form, since a spreadsheet rewrites dates."""
    try:
        return str(read_date("MDT date", text, month_first=sheet.mapping.month_first))
    except Unreadable:
        return str(text)
