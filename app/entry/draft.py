"""A case as it has been typed so far: a row of text for each nodule, and a column for each CT."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from app.clinical.case import CASE_INPUTS, MOST_CTS, MOST_NODULES, Case
from app.clinical.inputs import Day, Entered, Input
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS, Scan
from app.clinical.participant import PARTICIPANT_INPUTS
from app.clinical.plan import PLAN_INPUTS
from app.entry.cases import plan_by_column
from app.entry.problems import Unreadable
from app.entry.small_sizes import size_to_confirm, with_unit
from app.entry.typed import as_typed

Texts = dict[str, str]
NODULE_FIELD = re.compile(r"nodules\.(\d\d?)\.(?:scans\.(\d{1,3})\.)?(\w+)", re.ASCII)
CT_FIELD = re.compile(r"cts\.(\d{1,3})\.(\w+)", re.ASCII)
CASE_FIELDS = {name: declared for name, declared in CASE_INPUTS.items() if name != "ct_dates"} | PLAN_INPUTS
OF_LATEST_CT = ("nodule_count", "ct_limitation")  # kept in its column, so that a new CT starts without them
CELL_FIELDS = {name: declared for name, declared in SCAN_INPUTS.items() if name not in ("date", "type")}
BIRTH = {"date_of_birth": Day("Date of birth")}  # from a person's record, in place of their age
CLEAR = "clear"  # a CT with no nodules
UNDATED = "undated"  # a saved case may have undated scans beside dated ones
SEEN = "seen"  # a scan with nothing to measure
CHANGED_TO = "changed_to"  # the type that the user says a nodule has really become
UNMEASURED = "unmeasured"  # the latest CT's cell is blank on purpose


@dataclass(slots=True)
class NoduleDraft:
    """Its own `type` is that of every scan which has none."""

    texts: Texts = field(default_factory=dict)
    scans: dict[int, Texts] = field(default_factory=dict)  # by CT

    @property
    def filled(self) -> list[int]:
        return sorted(ct for ct, cell in self.scans.items() if cell.get(SEEN) or not is_blank(cell, CELL_FIELDS))

    def cts(self, latest: int) -> list[int]:
        """Those with something in their cell. Unless it has resolved, it is also expected on the latest."""
        cts = self.filled
        if cts and (cts[-1] == latest or self.has_resolved(cts[-1]) or self.scans.get(latest, {}).get(UNMEASURED)):
            return cts
        return [*cts, latest]

    def has_resolved(self, ct: int) -> bool:
        return self.scans.get(ct, {}).get("resolved", "") not in ("", "no")

    def type_on(self, ct: int) -> str:
        return self.scans.get(ct, {}).get("type") or ("" if self.has_resolved(ct) else self.texts.get("type", ""))

    @property
    def needs_no_size(self) -> bool:
        return bool(self.texts.get("atypical") or self.texts.get("benign_feature"))

    @property
    def is_untouched(self) -> bool:
        cells = (self.texts, *self.scans.values())
        return is_blank(self.texts, NODULE_INPUTS) and all(is_blank(cell, SCAN_INPUTS) for cell in cells)


@dataclass(slots=True)
class Draft:
    texts: Texts = field(default_factory=dict)
    participant: Texts = field(default_factory=dict)
    cts: list[Texts] = field(default_factory=lambda: [{}])  # the earliest first
    nodules: list[NoduleDraft] = field(default_factory=lambda: [NoduleDraft()])

    @property
    def latest(self) -> int:
        return len(self.cts) - 1

    @property
    def stands_alone(self) -> bool:
        """As against being a worklist's case, or a record's."""
        return not (self.texts.get("from_list") or self.texts.get("record"))


def is_blank(texts: Texts, inputs: Mapping[str, Input]) -> bool:
    return not any(text.strip() for name, text in texts.items() if name in inputs)


def draft_from_form(form: Mapping[str, str]) -> Draft:
    draft = Draft()
    while len(draft.cts) < MOST_CTS and f"cts.{len(draft.cts)}.date" in form:
        draft.cts.append({})
    for name, text in form.items():
        if match := NODULE_FIELD.fullmatch(name):
            index, ct, key = match.groups()
            if int(index) >= MOST_NODULES or (ct and int(ct) >= len(draft.cts)):
                raise Unreadable("too_many", f"The form holds at most {MOST_NODULES} nodules, each on a listed CT.")
            while len(draft.nodules) <= int(index):
                draft.nodules.append(NoduleDraft())
            nodule = draft.nodules[int(index)]
            (nodule.scans.setdefault(int(ct), {}) if ct else nodule.texts)[key] = text
        elif name.startswith("participant."):
            key, ticked, _ = name[12:].partition(".")  # a checklist has a field for each item
            earlier = draft.participant.get(key) if ticked else ""
            draft.participant[key] = f"{earlier}; {text}" if earlier else text
        elif (match := CT_FIELD.fullmatch(name)) and int(match[1]) < len(draft.cts):
            draft.cts[int(match[1])][match[2]] = text
        else:
            draft.texts[name] = text
    return draft


def draft_from_case(case: Case) -> Draft:
    undated = any(scan.date is None for nodule in case.nodules for scan in nodule.scans)
    cts: list[date | None] = [*case.cts, None] if undated else [*case.cts]
    nodules = [
        NoduleDraft(_texts(nodule, NODULE_INPUTS), {cts.index(scan.date): cell_of(scan) for scan in nodule.scans})
        for nodule in case.nodules
    ]
    texts = _texts(case, CASE_FIELDS) | {name: as_typed(value) for name, value in plan_by_column(case.plan).items()}
    return laid_out(texts, _texts(case.participant, PARTICIPANT_INPUTS), list(map(as_typed, cts)), nodules)


def laid_out(texts: Texts, participant: Texts, dates: list[str], nodules: list[NoduleDraft]) -> Draft:
    """From a case whose every scan is given, with its own type."""
    draft = Draft(texts, participant, [{"date": day} for day in dates or [""]], nodules or [NoduleDraft()])
    draft.cts[-1] |= {name: texts.pop(name) for name in OF_LATEST_CT if name in texts}
    if len(dates) > 1 and not dates[-1]:
        draft.cts[-1][UNDATED] = "yes"
    if not nodules and draft.cts[-1].get("nodule_count") == "0":
        draft.cts[-1] |= {CLEAR: "yes", "nodule_count": ""}
    for nodule in nodules:
        for ct, cell in nodule.scans.items():
            if not nodule.has_resolved(ct):
                cell.pop("resolved", None)  # unticked is absent
            if is_blank(cell, CELL_FIELDS):
                cell[SEEN] = "yes"
            if not cell.get("type") and not nodule.has_resolved(ct) and ct != max(nodule.scans):
                cell["type"] = "unknown"  # or it would take the row's
        present = [ct for ct in nodule.scans if not nodule.has_resolved(ct)]
        nodule.texts[CHANGED_TO] = nodule.type_on(max(present, default=0))
        if draft.latest not in nodule.scans and not nodule.has_resolved(max(nodule.scans)):
            nodule.scans[draft.latest] = {UNMEASURED: "yes"}
    return draft


def cell_of(scan: Scan) -> Texts:
    texts = _texts(scan, SCAN_INPUTS)
    if size := size_to_confirm(scan.answers()):
        texts[size] = with_unit(size, texts[size])  # it was settled when the case was made
    return texts


def _texts(entered: Entered, inputs: Mapping[str, Input]) -> Texts:
    return {name: as_typed(value) for name, value in entered.answers().items() if name in inputs and name != "date"}
