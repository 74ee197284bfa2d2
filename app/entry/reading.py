"""How a draft's text becomes a Case, or a message for each field that stands in the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Any

from app.clinical.case import Case
from app.clinical.inputs import Input
from app.clinical.measures.dates import age_on
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.clinical.participant import PARTICIPANT_INPUTS
from app.clinical.wording.figures import short_date
from app.clinical.wording.names import answer_text
from app.entry.cases import Site, case_from_values, with_plan_nested
from app.entry.draft import BIRTH, CASE_FIELDS, CHANGED_TO, CLEAR, OF_LATEST_CT, UNDATED, Draft, NoduleDraft, Texts
from app.entry.numbers import ORDINARY, read_axes
from app.entry.problems import REQUIRED, Problem, Refusal, Unreadable, dotted
from app.entry.small_sizes import size_to_confirm, unit_question
from app.entry.typed import read_typed

OUT_OF_ORDER = "out_of_order"
TYPE_DIFFERS = "type_differs"
QUESTIONS = (REQUIRED, OUT_OF_ORDER, TYPE_DIFFERS)  # nothing is known to be wrong


@dataclass(slots=True)
class Reading:
    """Problems, values and texts are keyed by the form field's name."""

    case: Case | None = None
    problems: dict[str, Problem] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    texts: Texts = field(default_factory=dict)
    interpreted: set[str] = field(default_factory=set)  # dates, and numbers that were not simply as typed
    cts: list[list[int]] = field(default_factory=list)  # for each nodule, the CT of each of its scans
    clear_cts: list[int] = field(default_factory=list)  # those that are dated, but have no scan
    latest: int = 0

    def form_name(self, path: str) -> str:
        match path.split("."):
            case ["nodules", n, "scans", s, name]:
                ct = self.cts[int(n)][int(s)]
                own = f"nodules.{n}.scans.{ct}.{name}"
                if name == "type" and own not in self.texts:
                    return f"nodules.{n}.type"
                return f"cts.{ct}.date" if name == "date" else own
            case ["ct_dates", place]:
                return f"cts.{self.clear_cts[int(place)]}.date"
            case ["participant", name, _]:
                return f"participant.{name}"
            case ["plan", name]:
                return f"plan_{name}"
        return f"cts.{self.latest}.{path}" if path in OF_LATEST_CT else path

    def read(self, prefix: str, inputs: Mapping[str, Input], texts: Mapping[str, str]) -> dict[str, Any]:
        values = {}
        for name, text in texts.items():
            if text and name in inputs:
                self.texts[prefix + name] = text
                try:
                    if (value := read_typed(name, inputs[name], text)) is not None:
                        values[name] = self.values[prefix + name] = value
                        if _is_interpreted(text, value):
                            self.interpreted.add(prefix + name)
                except Unreadable as error:
                    self.object_to(prefix + name, error.code, error.message)
        return values

    def object_to(self, name: str, code: str, message: str) -> None:
        self.problems.setdefault(name, Problem((name,), code, message))


def _is_interpreted(text: str, value: object) -> bool:
    if type(value) in (int, float):
        return not ORDINARY.fullmatch(text) or float(text) != value
    return isinstance(value, date)


def read_draft(draft: Draft, site: Site) -> Reading:
    reading = Reading(latest=draft.latest)
    dates = [_read_date(reading, f"cts.{ct}.", texts.get("date", ""), site) for ct, texts in enumerate(draft.cts)]
    _ask_about_order(reading, [typed.get("date") for typed in dates])
    for ct, texts in enumerate(draft.cts if draft.latest else ()):
        if not (dates[ct] or texts.get(UNDATED)):  # or the case would be read as if that CT had never been done
            reading.object_to(f"cts.{ct}.date", REQUIRED, "CT date is needed, once there are several CTs.")
    values = _read_nodules(reading, draft, dates)
    values |= with_plan_nested(reading.read("", CASE_FIELDS, draft.texts))
    values |= reading.read(f"cts.{draft.latest}.", {name: CASE_FIELDS[name] for name in OF_LATEST_CT}, draft.cts[-1])
    if draft.cts[-1].get(CLEAR) and not values["nodules"]:
        values.setdefault("nodule_count", 0)
    values["participant"] = reading.read("participant.", PARTICIPANT_INPUTS, draft.participant)
    for born in reading.read("", BIRTH, draft.texts).values():
        day = max((typed["date"] for typed in dates if typed), default=site.today)
        values["participant"]["age"] = reading.values["participant.age"] = age_on(born, day)
    unreadable = {
        name.rpartition(".")[0] for name, problem in reading.problems.items() if problem.code not in QUESTIONS
    }
    try:
        case = case_from_values(values, site)
    except Refusal as refusal:
        for problem in refusal.problems:
            name = reading.form_name(dotted(problem.path))
            if problem.code != REQUIRED or name.rpartition(".")[0] not in unreadable:
                reading.problems.setdefault(name, problem)
    else:
        _ask_units(reading, case)
        reading.case = None if reading.problems else case
    return reading


def _read_date(reading: Reading, prefix: str, text: str, site: Site) -> dict[str, Any]:
    values = reading.read(prefix, SCAN_INPUTS, {"date": spelt_out(text, site.today)})
    reading.texts |= {f"{prefix}date": text} if text else {}
    return values


def spelt_out(text: str, today: date) -> str:
    return short_date(today) if text.strip().lower() == "today" else text


def _read_nodules(reading: Reading, draft: Draft, dates: list[dict[str, Any]]) -> dict[str, Any]:
    rows = list(draft.nodules)
    while rows and rows[-1].is_untouched:
        rows.pop()  # at the end, it is only room for another
    reading.cts = [row.cts(draft.latest) for row in rows]
    nodules = []
    for n, row in enumerate(rows):
        kind = reading.read(f"nodules.{n}.", {"type": SCAN_INPUTS["type"]}, row.texts)
        scans = [_read_scan(reading, f"nodules.{n}.scans.{ct}.", row, ct, kind) | dates[ct] for ct in reading.cts[n]]
        _ask_about_type(reading, n, row, [scan.get("type") for scan in scans if not scan.get("resolved")])
        nodules.append(reading.read(f"nodules.{n}.", NODULE_INPUTS, row.texts) | {"scans": scans})
    scanned = {ct for own in reading.cts for ct in own}
    reading.clear_cts = [ct for ct, typed in enumerate(dates) if typed and ct not in scanned]
    return {"nodules": nodules, "ct_dates": [dates[ct]["date"] for ct in reading.clear_cts] or None}


def _read_scan(reading: Reading, prefix: str, row: NoduleDraft, ct: int, kind: dict[str, Any]) -> dict[str, Any]:
    cell, name = row.scans.get(ct, {}), "long_axis_mm"
    values = reading.read(prefix, SCAN_INPUTS, cell)
    if prefix + name in reading.problems and (
        axes := read_axes(cell[name], lambda axis: read_typed(name, SCAN_INPUTS[name], axis))
    ):
        del reading.problems[prefix + name]
        reading.interpreted.add(prefix + name)
        values |= axes
        reading.values |= {prefix + key: mm for key, mm in axes.items()}
    return values if cell.get("type") or row.has_resolved(ct) else kind | values


def _ask_about_order(reading: Reading, days: list[date | None]) -> None:
    """Last year's number, typed in January, would turn growth into shrinkage."""
    for (earlier, before), (ct, day) in pairwise((ct, day) for ct, day in enumerate(days) if day):
        if day < before:
            reading.object_to(f"cts.{ct}.date", OUT_OF_ORDER, f"This is before CT {earlier + 1}. Check the year.")


def _ask_about_type(reading: Reading, n: int, row: NoduleDraft, types: list[str | None]) -> None:
    """Becoming more solid is growth, and correcting a slip is not, so a new type on the row could mean either."""
    chosen = row.texts.get("type")
    was = next(iter(types[-2:]), None)  # on the scan before the latest, or on its only one
    if chosen and was and chosen not in (was, row.texts.get(CHANGED_TO)):
        reading.object_to(f"nodules.{n}.type", TYPE_DIFFERS, f"It was {answer_text('type', was)}. Has it changed?")


def _ask_units(reading: Reading, case: Case) -> None:
    for n, nodule in enumerate(case.nodules):
        for ct, scan in zip(reading.cts[n], nodule.scans, strict=True):
            if size := size_to_confirm(vars(scan)):
                name = f"nodules.{n}.scans.{ct}.{size}"
                if question := unit_question(size, reading.texts[name]):
                    reading.object_to(name, REQUIRED, question)
