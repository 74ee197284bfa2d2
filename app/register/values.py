"""A record as a flat set of values, so that two can be compared or combined. Nodules go by id, and scans by date."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from app.clinical.case import INPUTS, Case
from app.entry.cases import CASE_ADAPTER
from app.register.record import RECORD_ADAPTER, Record

Key = tuple[str, ...]
Values = dict[Key, Any]  # as in JSON, with nothing for what is unknown

DETAILS = ("identifier", "name", "date_of_birth", "address", "gp")
OF_THE_CASE = ("case", "participant", "ct", "nodule", "scan")
PRESENT = "present"  # stands for a nodule or a scan itself
TICKS = {name for name, declared in INPUTS.items() if declared.kind == "tick"}
LAID_OUT_APART = {"participant", "nodules", "ct_dates", "plan", "format_version", "scans", "id", "date"}


class Change(NamedTuple):
    key: Key
    was: Any
    now: Any


def flatten(record: Record) -> Values:
    stored = RECORD_ADAPTER.dump_python(record, mode="json", exclude_none=True)
    values: Values = {("person", name): stored[name] for name in DETAILS if stored.get(name)}
    values |= flatten_json(stored["case"])
    for kind, name in (("own", "own_columns"), ("outcome", "outcomes"), ("former", "former")):
        values |= {(kind, key): value for key, value in stored[name].items()}
    for kind, name in (("appointment", "appointments"), ("decision", "decisions")):
        values |= {(kind, str(place)): value for place, value in enumerate(stored[name])}
    return values | {(name,): stored[name] for name in ("plan", "question") if name in stored}


def flatten_case(case: Case) -> Values:
    return flatten_json(CASE_ADAPTER.dump_python(case, mode="json", exclude_none=True))


def flatten_json(case: Mapping[str, Any]) -> Values:
    values = _under(("case",), case) | _under(("participant",), case["participant"])
    days = set(case.get("ct_dates") or ())
    for nodule in case["nodules"]:
        values |= _under(("nodule", nodule["id"]), {PRESENT: True, **nodule})
        for scan in nodule["scans"]:
            days.add(day := scan.get("date", ""))
            values |= _under(("scan", nodule["id"], day), {PRESENT: True, **scan})
    return values | {("ct", day): True for day in sorted(days) if day}


def _under(prefix: Key, answers: Mapping[str, Any]) -> Values:
    return {
        (*prefix, name): value
        for name, value in answers.items()
        if name not in LAID_OUT_APART and (value or name not in TICKS)
    }


def case_json(values: Values) -> dict[str, Any]:
    case: dict[str, Any] = {"participant": {}}
    nodules: dict[str, dict[str, Any]] = {}
    scans: dict[str, dict[str, dict[str, Any]]] = {}
    for key, value in values.items():
        match key:
            case ("scan", nodule, day, name):
                scans.setdefault(nodule, {}).setdefault(day, {"date": day or None})[name] = value
            case ("participant", name):
                case["participant"][name] = value
            case ("nodule", nodule, name):
                nodules.setdefault(nodule, {})[name] = value
            case ("case", name):
                case[name] = value
    case["nodules"] = [
        _bare(nodules.get(nodule, {})) | {"id": nodule, "scans": [_bare(own[day]) for day in sorted(own)]}
        for nodule in nodules | scans
        if (own := scans.get(nodule))
    ]
    clear = set(ct_days(values)).difference(*scans.values())
    return case | {"ct_dates": sorted(clear) or None}


def _bare(answers: dict[str, Any]) -> dict[str, Any]:
    answers.pop(PRESENT, None)
    return answers


def part(values: Values, kind: str) -> dict[str, Any]:
    return {key[1]: value for key, value in values.items() if key[0] == kind}


def ct_days(values: Values) -> list[str]:
    return [key[1] for key in values if key[0] == "ct"]


def latest_ct(values: Values) -> str:
    return max(ct_days(values), default="")


def without_stale_count(stored: Values, added: Values) -> Values:
    """A later CT ends the last one's limitation, and a count that was made before some of the nodules came."""
    if latest_ct(added) <= latest_ct(stored):
        return stored
    is_too_low = stored.get(("case", "nodule_count"), 0) < max(len(part(stored | added, "nodule")), 1)
    stale = [("case", "ct_limitation"), *[("case", "nodule_count")] * (is_too_low and bool(part(added, "scan")))]
    return applied(stored, dict.fromkeys(stale))


def renamed(values: Values, ids: Mapping[str, str]) -> Values:
    """With some nodules under other ids."""
    return {
        (key[0], ids.get(key[1], key[1]), *key[2:]) if key[0] in ("nodule", "scan", "outcome") else key: value
        for key, value in values.items()
    }


def changes_between(before: Values, after: Values) -> list[Change]:
    return [Change(key, before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)]


def applied(values: Values, changes: Mapping[Key, Any]) -> Values:
    return {key: value for key, value in {**values, **changes}.items() if value is not None}


def mark_of(key: Key, value: object) -> str:
    """One value in one place, as a record remembers it."""
    return to_json([*key, float(value) if type(value) is int else value]).decode()


def renamed_mark(mark: str, ids: Mapping[str, str]) -> str:
    """One about a nodule that has no new id must not be taken to be about another with its old one."""
    *key, value = from_json(mark)
    [moved] = renamed({tuple(key): value}, {key[1]: ids.get(key[1], "")})
    return mark_of(moved, value)
