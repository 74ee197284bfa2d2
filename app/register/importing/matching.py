"""Whether a file's person and nodules are the record's. A doubt is never settled by a guess."""

import re
from datetime import date

from app.clinical.measures.dates import age_on
from app.entry.case_file import nodule_ids
from app.entry.checks import MEASUREMENTS
from app.register.cases import nodule_key
from app.register.importing.arrivals import UNNAMED, Arrival
from app.register.record import Record
from app.register.values import PRESENT, Values, latest_ct, part
from app.register.wording import day_text
from app.worklist.identifiers import identity
from app.worklist.people import names_differ


class Doubt(Exception):
    """Nothing about this person is imported."""


def check_same_person(arrival: Arrival, record: Record, stored: Values, corrected: Values) -> None:
    """A value that a user has `corrected` shows the file to be out of date, and not to be another person's."""
    given = {key: value for key, value in arrival.values.items() if key not in corrected}
    for key, what in ((("person", "date_of_birth"), "date of birth"), (("participant", "sex"), "sex")):
        if key in given and key in stored and given[key] != stored[key]:
            raise Doubt(f"The {what} is not the one in the record, so this may be another person.")
    has_same_birth = ("person", "date_of_birth") in given and record.date_of_birth
    if not has_same_birth and names_differ([record.name, given.get(("person", "name"), "")]):
        raise Doubt("The name is not the one in the record, so this may be another person.")
    age, day = given.get(("participant", "age")), arrival.as_of(("participant", "age"))
    if (
        age
        and day
        and (expected := _age_on(record, stored, day))
        and abs(age - expected) > (1 if record.date_of_birth else 2)
    ):
        raise Doubt(f"The age is {age}, where the record gives about {expected}, so this may be another person.")


def _age_on(record: Record, stored: Values, day: str) -> int | None:
    if record.date_of_birth:
        return age_on(record.date_of_birth, date.fromisoformat(day))
    age, latest = record.case.participant.age, latest_ct(stored)
    return age + int(day[:4]) - int(latest[:4]) if age and latest else None


def match_nodules(arrival: Arrival, record: Record, stored: Values, corrected: Values) -> dict[str, str]:
    """The record's id for each of the file's."""
    known = list(part(stored, "nodule"))
    names = list(part(arrival.values, "nodule"))
    ids = _by_name(arrival, record, [name for name in names if not name.startswith(UNNAMED)], known)
    for name in names:
        if name not in ids and (known or record.used_ids):
            ids[name] = _by_scans(arrival, name, stored, [own for own in known if own not in ids.values()], known)
    unnamed = [name for name in names if name not in ids]
    ids |= zip(unnamed, nodule_ids([*[None] * len(unnamed), *ids.values()]), strict=False)
    unmentioned = [own for own in known if own not in ids.values()]
    for name, own in ids.items():
        if own in known:
            _check_lobe(arrival, name, own, stored, corrected)
            _check_scans(arrival, name, own, stored, corrected)
        elif twin := next((other for other in unmentioned if _may_be(arrival, name, other, stored)), None):
            raise Doubt(f"Nodule {name} may be the record’s nodule {twin}. {_give_ids(known)}")
    if len(set(ids.values())) < len(ids):
        raise Doubt(f"Two of the file’s nodules are one in the record. {_give_ids(known)}")
    return ids


def _by_name(arrival: Arrival, record: Record, names: list[str], known: list[str]) -> dict[str, str]:
    moved = next((ids for former, ids in record.former.items() if identity(former) == identity(arrival.identifier)), {})
    by_key = {nodule_key(own): own for own in (*record.used_ids, *known)}
    if moved:  # these rows are numbered as the record that was merged away, and a new number may be one in use here
        by_key = dict.fromkeys(by_key, "") | {nodule_key(was): now for was, now in moved.items()}
    ids = {name: by_key.get(nodule_key(name), " ".join(name.split())) for name in names}
    if not all(ids.values()):
        raise Doubt(f"This record was merged into {record.identifier}. Use that identifier, and its nodule ids.")
    return ids


def _by_scans(arrival: Arrival, name: str, stored: Values, unclaimed: list[str], known: list[str]) -> str:
    if arrival.one_nodule and len(known) == 1:
        return known[0]
    if own := next((own for own in unclaimed if _has_all_scans(arrival, name, own, stored)), None):
        return own
    raise Doubt(f"A row has no nodule_id, so there is no telling which nodule it is. {_give_ids(known)}")


def _has_all_scans(arrival: Arrival, name: str, own: str, stored: Values) -> bool:
    lobes = {arrival.values.get(("nodule", name, "lobe")), stored.get(("nodule", own, "lobe"))} - {None}
    scans = ((key, value) for key, value in arrival.values.items() if key[:2] == ("scan", name))
    return len(lobes) < 2 and all(stored.get(("scan", own, *key[2:])) == value for key, value in scans)


def _check_lobe(arrival: Arrival, name: str, own: str, stored: Values, corrected: Values) -> None:
    given, kept = arrival.values.get(("nodule", name, "lobe")), stored.get(("nodule", own, "lobe"))
    if given and kept and given != kept and ("nodule", own, "lobe") not in corrected:
        raise Doubt(f"Nodule {own} is in the {kept} in the record and the {given} in the file, so it may be another.")


def _check_scans(arrival: Arrival, name: str, own: str, stored: Values, corrected: Values) -> None:
    """A tracker that repeats earlier scans shows whether it numbers and dates them as the record does."""
    given, kept, known = _sizes(arrival.values, name), _sizes(stored, own), list(part(stored, "nodule"))
    lacked = [day for day in kept if day and day not in given] if given.keys() & kept.keys() else []
    for day, sizes in given.items():
        if any(key[:3] == ("scan", name, day) for key in corrected) or _agree(sizes, kept.get(day, {})):
            continue
        if day in kept and (twins := [one for one in known if _agree(sizes, _sizes(stored, one).get(day, {}))]):
            raise Doubt(f"Nodule {own} has the sizes of the record’s nodule {twins[0]}. {_give_ids(known)}")
        if day and day not in kept and (was := [one for one in lacked if _agree(sizes, kept[one])]):
            raise Doubt(f"Nodule {own}’s scan of {day_text(day)} may be the record’s of {day_text(was[0])}, redated.")


def _give_ids(known: list[str]) -> str:
    return f"Give each row the nodule_id that the record has: {', '.join(known)}."


def _sizes(values: Values, nodule: str) -> dict[str, dict[str, float]]:
    """By the date of each of its scans."""
    scans: dict[str, dict[str, float]] = {}
    for key, value in values.items():
        if key[:2] == ("scan", nodule):
            scans.setdefault(key[2], {}).update({key[3]: value} if key[3] in MEASUREMENTS else {})
    return scans


def _agree(one: dict[str, float], other: dict[str, float]) -> bool:
    shared = one.keys() & other.keys()
    return bool(shared) and all(one[name] == other[name] for name in shared)


def _may_be(arrival: Arrival, name: str, own: str, stored: Values) -> bool:
    """A new id is a new nodule, unless it repeats another's scans, or is from another way of naming them."""
    lobes = {arrival.values.get(("nodule", name, "lobe")), stored.get(("nodule", own, "lobe"))} - {None}
    days = [key[2] for key in arrival.values if key[:2] == ("scan", name) and key[3] == PRESENT]
    is_beside_it = any(("scan", own, day, PRESENT) in stored for day in days)
    is_named_otherwise = len(lobes) < 2 and _pattern(name) != _pattern(own)
    return is_named_otherwise or (is_beside_it and _has_all_scans(arrival, name, own, stored))


def _pattern(nodule_id: str) -> str:
    return re.sub(r"\d+", "1", re.sub(r"[^\W\d]+", "a", identity(nodule_id)))
