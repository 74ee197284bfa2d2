"""Puts a case in a record: its nodules' ids, the age, and what the rest of the record forbids."""

from collections.abc import Sequence
from dataclasses import replace

from app.clinical.case import INPUTS, Case
from app.clinical.inputs import Number
from app.clinical.measures.dates import age_on
from app.clinical.nodule import Nodule
from app.clinical.wording.figures import long_date
from app.entry.case_file import nodule_ids
from app.entry.cases import Site, checked
from app.entry.problems import limits
from app.register.declined import fault
from app.register.record import Appointment, Record
from app.register.values import changes_between, flatten, mark_of
from app.worklist.identifiers import identity


def with_case(record: Record, case: Case, site: Site) -> Record:
    case = replace(_aged(record, case, site), plan=None, nodules=with_ids(record, case.nodules))
    checked(case, site)
    ids = [str(nodule.id) for nodule in case.nodules]
    if lost := [nodule for nodule in record.outcomes if nodule not in ids]:
        raise fault(
            "nodules", "has_outcome", f"Nodule {lost[0]} has an outcome. Clear that before removing the nodule."
        )
    refuse_ct_after_death(replace(record, case=case))
    removed = [str(nodule.id) for nodule in record.case.nodules if nodule.id not in ids]
    appointments = [_after_scans(one, record.case, case) for one in record.appointments]
    return replace(record, case=case, used_ids=[*record.used_ids, *removed], appointments=appointments)


def _after_scans(appointment: Appointment, was: Case, now: Case) -> Appointment:
    """A CT on its day is its result. After any other new CT, it is no longer wanted."""
    scanned = set(now.cts) - set(was.cts)
    if appointment.status != "booked" or not scanned:
        return appointment
    if appointment.day in scanned:
        return replace(appointment, status="attended")
    return replace(appointment, for_earlier_plan=True) if now.cts[-1] in scanned else appointment


def as_corrected(before: Record, after: Record) -> Record:
    """Remembers what a user has replaced or removed."""
    changes = changes_between(flatten(before), flatten(after))
    marks = [mark_of(key, was) for key, was, _ in changes if was is not None and not isinstance(was, dict)]
    return replace(after, corrected=list(dict.fromkeys([*after.corrected, *marks])))


def refuse_ct_after_death(record: Record) -> None:
    if record.died_on and (later := [day for day in record.case.cts if day > record.died_on]):
        raise fault(
            "ct_dates",
            "after_death",
            f"The CT of {long_date(later[-1])} is after the death recorded on {long_date(record.died_on)}. "
            "Check whose CT it is, or withdraw the death if it was entered in error.",
        )


def nodule_key(nodule_id: str) -> str:
    """A worklist cannot tell apart two ids with the same key."""
    key = identity(nodule_id)
    return key.lstrip("0") or key


def with_ids(record: Record, nodules: Sequence[Nodule], taken: Sequence[str] = ()) -> list[Nodule]:
    """One with no id is a known nodule only if it has all that nodule's scans. An id is never used again."""
    given = [nodule.id for nodule in nodules]
    for place, nodule in enumerate(nodules):
        unclaimed = (known for known in record.case.nodules if known.id not in given)
        given[place] = nodule.id or next((known.id for known in unclaimed if _continues(nodule, known)), None)
    ids = nodule_ids([*given, *(known.id for known in record.case.nodules), *record.used_ids, *taken])[: len(nodules)]
    keys = list(map(nodule_key, ids))
    for place, key in enumerate(keys):
        if not key or keys.count(key) > 1:
            message = "Nodule ID must be a real name, and differ from the others by more than case, spaces or zeros."
            raise fault(f"nodules.{place}.id", "same_id", message)
    return [nodule if nodule.id == own else replace(nodule, id=own) for nodule, own in zip(nodules, ids, strict=True)]


def _continues(nodule: Nodule, known: Nodule) -> bool:
    return nodule.lobe == known.lobe and all(scan in nodule.scans for scan in known.scans)


def _aged(record: Record, case: Case, site: Site) -> Case:
    """An age that is only the record's own, sent back beside a later CT, was not typed."""
    if record.date_of_birth is None:
        return case
    cts, allowed = case.cts, INPUTS["age"]
    age, when = age_on(record.date_of_birth, cts[-1] if cts else site.today), "at the latest CT" if cts else "today"
    assert isinstance(allowed, Number)
    if not allowed.low <= age <= allowed.high:
        raise fault(
            "date_of_birth", "out_of_range", f"Date of birth gives an age of {age} {when}, not {limits(allowed)}."
        )
    own = record.case.participant.age
    if case.participant.age not in (None, age, own, own and record.case_on(site.today).participant.age):
        raise fault("participant.age", "age_from_birth", f"Age must be {age}, which the date of birth gives {when}.")
    return replace(case, participant=replace(case.participant, age=age))
