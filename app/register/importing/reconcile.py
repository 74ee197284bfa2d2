"""One person's arrival against their record: what is added, what a later CT updates, and what conflicts."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from app.clinical.case import INPUTS
from app.clinical.plan import Plan
from app.entry.cases import Site, case_from_values
from app.entry.draft import OF_LATEST_CT
from app.entry.problems import Refusal, refusal_for
from app.entry.typed import choices
from app.register import edits
from app.register.cases import with_case
from app.register.details import checked_details
from app.register.importing.arrivals import Arrival
from app.register.importing.matching import Doubt, check_same_person, match_nodules
from app.register.record import ImportedDecision, Record
from app.register.values import (
    PRESENT,
    Key,
    Values,
    case_json,
    flatten,
    latest_ct,
    mark_of,
    part,
    without_stale_count,
)
from app.register.wording import name_of, value_text
from app.worklist.grouping import CHANGES_WITH_TIME

PLAN_ADAPTER = TypeAdapter(Plan)
UPTAKES = list(choices(INPUTS["pet_uptake"]))  # the faintest first
IMPORTED_DECISION = "A meeting’s decision was imported, and may ask for more than is recommended."


@dataclass
class Reconciled:
    record: Record
    conflicts: list[str] = field(default_factory=list)  # each is left as the record has it


def reconcile(
    arrival: Arrival, record: Record | None, site: Site, author: str, owner_for: Callable[[str], str]
) -> Reconciled:
    """Raises Doubt if none of it can be taken."""
    if arrival.errors:
        raise Doubt(" ".join(arrival.errors))
    try:
        if record is None:
            return _first_plan(arrival, _combined(arrival, Record(identifier=""), site), site, author, owner_for)
        return _note_other_plan(arrival, _combined(arrival, record, site))
    except Refusal as refusal:
        raise Doubt(" ".join(dict.fromkeys(problem.message for problem in refusal.problems))) from None


def _combined(arrival: Arrival, record: Record, site: Site) -> Reconciled:
    is_known, result = bool(record.identifier), Reconciled(record)
    stored = flatten(record) if is_known else {}
    if is_known:
        check_same_person(arrival, record, stored, _corrected(record, arrival.values))
    ids = match_nodules(arrival, record, stored, _corrected(record, arrival.values))
    arrival = arrival.with_ids(ids)
    arrival.values = {_as_headed(key, record): value for key, value in arrival.values.items()}
    values = _take_values(arrival, record, stored, result.conflicts) if is_known else arrival.values
    if values != stored or not is_known:
        result.record = _from_values(values, record, arrival, site)
    for decision in (one for one in arrival.decisions if one not in record.decisions):
        _add_decision(result, decision)
    return result


def _as_headed(key: Key, record: Record) -> Key:
    """A heading in another case is the same column."""
    same = (("own", heading) for heading in record.own_columns if heading.casefold() == key[-1].casefold())
    return next(same, key) if key[0] == "own" else key


def _add_decision(result: Reconciled, decision: ImportedDecision) -> None:
    record, may_ask_more = result.record, decision.decision.casefold() != "discharge"
    doubt = IMPORTED_DECISION if may_ask_more else record.doubt
    result.record = replace(record, decisions=[*record.decisions, decision], doubt=doubt)
    plan = record.plan
    if may_ask_more and decision.decision and plan and not plan.lapsed:
        result.conflicts.append(f"The MDT’s decision in the file is “{decision.decision}”. Check the plan against it.")


def _corrected(record: Record, values: Values) -> Values:
    marks = set(record.corrected)
    return {key: value for key, value in values.items() if mark_of(key, value) in marks} if marks else {}


def _take_values(arrival: Arrival, record: Record, stored: Values, conflicts: list[str]) -> Values:
    corrected = _corrected(record, arrival.values)
    gone = {key for key in corrected if key not in stored and (key[-1] == PRESENT or key[0] == "ct")}
    taken: Values = {}
    for key, value in arrival.values.items():
        kept = stored.get(key)
        if _same(kept, value) or _is_worked_out(key, record, arrival, stored):
            continue
        if removed := _removed_with(key, gone):
            conflicts += [f"{name_of(key)} was removed from the record."] * (key == removed)
            continue
        when, in_file = _when(key, arrival, stored), f"{name_of(key)} is {value_text(key, value)} in the file"
        is_of_one_ct = key[-1] in OF_LATEST_CT or key == ("participant", "age")
        if when == "earlier" and (kept is not None or is_of_one_ct or key in corrected):
            continue
        if key in corrected and not (when == "later" and is_of_one_ct):
            conflicts.append(f"{in_file}, which was corrected in the record.")
        elif kept is None or when == "later":
            taken[key] = value
        else:
            conflicts.append(f"{in_file}, and {value_text(key, kept)} in the record.")
    return without_stale_count(stored, taken) | taken


def _when(key: Key, arrival: Arrival, stored: Values) -> Literal["earlier", "later", "same"]:
    """Whether a value that differs from the record's is its past, its future, or contradicts it."""
    if not (key[0] == "own" or key[-1] in CHANGES_WITH_TIME or key in (("person", "address"), ("person", "gp"))):
        return "same"
    day, value, kept = arrival.as_of(key), arrival.values[key], stored.get(key)
    last_seen = max(_scan_days(stored, key[1]), default="") if key[0] == "nodule" else latest_ct(stored)
    if day > last_seen:
        # A tracker's "no" is often only its blank, or is copied down from the row above.
        is_doubtful = key[0] == "participant" or key in arrival.repeated
        return "same" if is_doubtful and _concern(kept) > _concern(value) else "later"
    is_a_late_finding = latest_ct(arrival.values) >= last_seen and _concern(value) > _concern(kept)
    return "earlier" if "" < day < last_seen and not is_a_late_finding else "same"


def _concern(value: Any) -> int:
    """A yes is more than a no, a symptom more than none, and a PET's uptake more than a fainter one."""
    if value in UPTAKES:
        return UPTAKES.index(value)
    return int(value is True or (isinstance(value, list) and bool(value)))


def _same(kept: Any, value: Any) -> bool:
    return bool(kept == value or (isinstance(kept, str) and isinstance(value, str) and kept.split() == value.split()))


def _is_worked_out(key: Key, record: Record, arrival: Arrival, stored: Values) -> bool:
    """An age beside a date of birth, and a nodule that was new once, which trackers call not new on later scans."""
    if key == ("participant", "age"):
        return record.date_of_birth is not None or ("person", "date_of_birth") in arrival.values
    if key[0] == "nodule" and key[2] == "new" and (first := min(_scan_days(stored, key[1]), default="")):
        return ("scan", key[1], first, PRESENT) not in arrival.values
    return False


def _removed_with(key: Key, gone: set[Key]) -> Key | None:
    """The nodule, CT or scan that it belongs to, if a user has removed that."""
    if not gone or key[0] not in ("nodule", "scan", "outcome", "ct"):
        return None
    wholes = [key] if key[0] == "ct" else [("nodule", key[1], PRESENT)]
    wholes += [("ct", key[2]), (*key[:3], PRESENT)] if key[0] == "scan" else []
    return next((whole for whole in wholes if whole in gone), None)


def _scan_days(values: Values, nodule: str) -> list[str]:
    return [key[2] for key in values if key[:2] == ("scan", nodule)]


def _from_values(values: Values, record: Record, arrival: Arrival, site: Site) -> Record:
    details: dict[str, Any] = part(values, "person") | {"identifier": record.identifier or arrival.identifier}
    case = case_json(values)
    if born := details.pop("date_of_birth", None):
        details["date_of_birth"] = date.fromisoformat(born)
        case["participant"].pop("age", None)
    changed = replace(record, **details, own_columns=part(values, "own"), outcomes=part(values, "outcome"))
    return with_case(checked_details(changed, site, known_as=record.identifier), case_from_values(case, site), site)


def _plan_of(arrival: Arrival) -> Plan:
    try:
        return PLAN_ADAPTER.validate_python(arrival.plan)
    except ValidationError as error:
        raise refusal_for([one | {"loc": ("plan", *one["loc"])} for one in error.errors()]) from None


def _first_plan(
    arrival: Arrival, new: Reconciled, site: Site, author: str, owner_for: Callable[[str], str]
) -> Reconciled:
    if not arrival.plan:
        return new
    try:
        plan = _plan_of(arrival)
        if not plan.basis and plan.due and new.record.case.has_ct:  # it may be for a scan that has since been done
            plan = case_from_values(case_json(flatten(new.record)) | {"plan": arrival.plan}, site).plan or plan
        about = {"owner": owner_for(arrival.owner), "author": author, "source": "import"}
        return Reconciled(replace(edits.agree(new.record, plan, site, **about), doubt=new.record.doubt))
    except Refusal as refusal:
        record = replace(new.record, doubt="The imported file had a plan that could not be used.")
        return Reconciled(record, [f"The plan is not used. {refusal.problems[0].message}"])


def _note_other_plan(arrival: Arrival, known: Reconciled) -> Reconciled:
    """Only someone new takes their plan from a file."""
    record = known.record
    seen = [*record.corrected, record.plan and edits.plan_mark(record.plan.step, record.plan.due)]
    with contextlib.suppress(Refusal):
        if not arrival.plan or edits.plan_mark((plan := _plan_of(arrival)).step, plan.due) in seen:
            return known
    known.conflicts.append("The file has a plan that the record does not. If it is right, agree it in the record.")
    return known
