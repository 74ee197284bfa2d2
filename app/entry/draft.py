"""A case as it has been typed so far, and how that text becomes a Case."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Any

from app.clinical.case import CASE_INPUTS, MOST_CTS, MOST_NODULES, Case
from app.clinical.inputs import Entered, Input
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS, Scan
from app.clinical.participant import PARTICIPANT_INPUTS
from app.entry.cases import Site, case_from_values
from app.entry.problems import REQUIRED, Problem, Refusal, Unreadable, dotted
from app.entry.small_sizes import size_to_confirm, unit_question, with_unit
from app.entry.typed import as_typed, read_typed

Texts = dict[str, str]
NODULE_FIELD = re.compile(r"nodules\.(\d\d?)\.(?:scans\.(\d{1,3})\.)?(\w+)", re.ASCII)
CASE_FIELDS = {name: declared for name, declared in CASE_INPUTS.items() if name != "ct_dates"}  # those are the columns
EARLIER = "earlier"  # confirms that a CT is dated before the one to its left
SEEN = "seen"  # marks a scan of an atypical finding, which may have nothing else to enter


@dataclass(slots=True)
class NoduleDraft:
    texts: Texts = field(default_factory=dict)
    scans: dict[int, Texts] = field(default_factory=dict)  # by CT, so that a CT's date is typed once


@dataclass(slots=True)
class Draft:
    texts: Texts = field(default_factory=dict)
    participant: Texts = field(default_factory=dict)
    dates: list[str] = field(default_factory=lambda: [""])
    nodules: list[NoduleDraft] = field(default_factory=lambda: [NoduleDraft()])


@dataclass(slots=True)
class Reading:
    """Problems, values and texts are keyed by the form field's name."""

    case: Case | None = None
    problems: dict[str, Problem] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    texts: Texts = field(default_factory=dict)
    cts: list[list[int]] = field(default_factory=list)  # for each nodule, the CT of each of its scans
    clear_cts: list[int] = field(default_factory=list)  # those that are dated, but have no scan

    def form_name(self, path: str) -> str:
        match path.split("."):
            case ["nodules", n, "scans", s, name]:
                ct = self.cts[int(n)][int(s)]
                return f"cts.{ct}.date" if name == "date" else f"nodules.{n}.scans.{ct}.{name}"
            case ["ct_dates", place]:
                return f"cts.{self.clear_cts[int(place)]}.date"
        return path

    def read(self, prefix: str, inputs: Mapping[str, Input], texts: Mapping[str, str]) -> dict[str, Any]:
        values = {}
        for name, text in texts.items():
            if text and name in inputs:
                self.texts[prefix + name] = text
                try:
                    if (value := read_typed(name, inputs[name], text)) is not None:
                        values[name] = self.values[prefix + name] = value
                except Unreadable as error:
                    self.problems[prefix + name] = Problem((prefix + name,), error.code, error.message)
        return values


def draft_from_form(form: Mapping[str, str]) -> Draft:
    draft = Draft(dates=[], nodules=[])
    while len(draft.dates) < MOST_CTS and (name := f"cts.{len(draft.dates)}.date") in form:
        draft.dates.append(form[name])
    draft.dates = draft.dates or [""]
    for name, text in form.items():
        if name.startswith("participant."):
            draft.participant[name[12:]] = text
        elif match := NODULE_FIELD.fullmatch(name):
            index, ct, key = match.groups()
            if int(index) >= MOST_NODULES or (ct and int(ct) >= len(draft.dates)):
                raise Unreadable("too_many", f"The form holds at most {MOST_NODULES} nodules, each on a listed CT.")
            while len(draft.nodules) <= int(index):
                draft.nodules.append(NoduleDraft())
            nodule = draft.nodules[int(index)]
            (nodule.scans.setdefault(int(ct), {}) if ct else nodule.texts)[key] = text
        else:
            draft.texts[name] = text
    draft.nodules = draft.nodules or [NoduleDraft()]
    return draft


def draft_from_case(case: Case) -> Draft:
    undated = not case.cts or any(scan.date is None for nodule in case.nodules for scan in nodule.scans)
    cts: list[date | None] = [*case.cts, None] if undated else [*case.cts]
    nodules = [
        NoduleDraft(_texts(nodule, NODULE_INPUTS), {cts.index(scan.date): scan_texts(scan) for scan in nodule.scans})
        for nodule in case.nodules
    ]
    return Draft(
        _texts(case, CASE_FIELDS),
        _texts(case.participant, PARTICIPANT_INPUTS),
        [as_typed(day) for day in cts],
        nodules or [NoduleDraft()],
    )


def is_blank(texts: Texts, inputs: Mapping[str, Input]) -> bool:
    return not any(text.strip() for name, text in texts.items() if name in inputs)


def filled_cts(nodule: NoduleDraft) -> list[int]:
    """The CTs on which a nodule was measured. A blank row is not a scan."""
    atypical = nodule.texts.get("atypical")
    return sorted(
        ct for ct, texts in nodule.scans.items() if not is_blank(texts, SCAN_INPUTS) or (atypical and texts.get(SEEN))
    )


def read_draft(draft: Draft, site: Site) -> Reading:
    reading = Reading()
    values = reading.read("", CASE_FIELDS, draft.texts)
    values["participant"] = reading.read("participant.", PARTICIPANT_INPUTS, draft.participant)
    dates = [reading.read(f"cts.{ct}.", SCAN_INPUTS, {"date": text}) for ct, text in enumerate(draft.dates)]
    _ask_about_order(draft, [typed.get("date") for typed in dates], reading)
    cts = [filled_cts(nodule) for nodule in draft.nodules]
    while cts and not cts[-1] and is_blank(draft.nodules[len(cts) - 1].texts, NODULE_INPUTS):
        cts.pop()  # an untouched nodule at the end is only room for another
    cts = reading.cts = [filled or [len(dates) - 1] for filled in cts]
    values["nodules"] = [
        reading.read(f"nodules.{n}.", NODULE_INPUTS, nodule.texts)
        | {
            "scans": [
                reading.read(f"nodules.{n}.scans.{ct}.", SCAN_INPUTS, nodule.scans.get(ct, {})) | dates[ct]
                for ct in cts[n]
            ]
        }
        for n, nodule in enumerate(draft.nodules[: len(cts)])
    ]
    scanned = {ct for own in cts for ct in own}
    reading.clear_cts = [ct for ct, typed in enumerate(dates) if typed and ct not in scanned]
    values["ct_dates"] = [dates[ct]["date"] for ct in reading.clear_cts] or None
    unreadable = {name.rpartition(".")[0] for name in reading.problems}
    try:
        case = case_from_values(values, site)
    except Refusal as refusal:
        for problem in refusal.problems:
            name = reading.form_name(dotted(problem.path))
            if problem.code != REQUIRED or name.rpartition(".")[0] not in unreadable:
                reading.problems.setdefault(name, problem)
    else:
        _ask_units(case, reading)
        reading.case = None if reading.problems else case
    return reading


def _ask_about_order(draft: Draft, days: list[date | None], reading: Reading) -> None:
    """Last year's number, typed in January, would turn growth into shrinkage."""
    for ct, (before, day) in enumerate(pairwise(days), 1):
        if before and day and day < before and not draft.texts.get(f"cts.{ct}.{EARLIER}"):
            name, question = (
                f"cts.{ct}.date",
                f"This is before CT {ct}. Check the year, or tick that it is an earlier CT.",
            )
            reading.problems[name] = Problem((name,), REQUIRED, question)


def _ask_units(case: Case, reading: Reading) -> None:
    for n, nodule in enumerate(case.nodules):
        for ct, scan in zip(reading.cts[n], nodule.scans, strict=True):
            if size := size_to_confirm(scan.answers()):
                name = f"nodules.{n}.scans.{ct}.{size}"
                if question := unit_question(size, reading.texts[name]):
                    reading.problems.setdefault(name, Problem((name,), REQUIRED, question))


def scan_texts(scan: Scan) -> Texts:
    texts = _texts(scan, SCAN_INPUTS)
    if size := size_to_confirm(scan.answers()):
        texts[size] = with_unit(size, texts[size])  # it was settled when the case was made
    return texts or {SEEN: "yes"}


def _texts(entered: Entered, inputs: Mapping[str, Input]) -> Texts:
    return {name: as_typed(value) for name, value in entered.answers().items() if name in inputs and name != "date"}
