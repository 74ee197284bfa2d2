"""Two accounts of one person made into one: two records, two people's edits, or a record and a case typed apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from app.clinical.case import Case
from app.clinical.nodule import Nodule
from app.clinical.plan import SCANS
from app.entry.case_file import nodule_ids
from app.entry.cases import CASE_ADAPTER, Site, case_from_values
from app.entry.draft import OF_LATEST_CT
from app.entry.problems import REQUIRED
from app.register.cases import with_case, with_ids
from app.register.declined import fault
from app.register.importing.arrivals import Arrival
from app.register.importing.matching import Doubt, check_same_person
from app.register.record import Record
from app.register.standing import Standing, lapse
from app.register.values import (
    OF_THE_CASE,
    PRESENT,
    Key,
    Values,
    applied,
    case_json,
    changes_between,
    flatten,
    flatten_case,
    latest_ct,
    part,
    renamed,
    renamed_mark,
    without_stale_count,
)
from app.register.wording import name_of, value_text

ANOTHER = "+"  # as a match: none of the record's nodules
OF_A_NODULE = ("nodule", "scan")
MUST_AGREE = ("date_of_birth", "sex", "lobe", "benign_feature")


def matched_ids(record: Record, nodules: Sequence[Nodule], matches: Mapping[int, str]) -> list[str]:
    """The record's id for each, given what a user has said of it by its place."""
    known = [str(nodule.id) for nodule in record.case.nodules]
    said = [matches.get(place, "" if known else ANOTHER) for place in range(len(nodules))]
    for place, own in enumerate(said):
        if own not in (*known, ANOTHER):
            raise fault(f"same.{place}", REQUIRED, f"Say which of the record’s nodules nodule {place + 1} is, if any.")
        if own != ANOTHER and said.count(own) > 1:
            raise fault(f"same.{place}", "same_id", f"Two nodules cannot both be the record’s nodule {own}.")
    return nodule_ids([*(None if own == ANOTHER else own for own in said), *known, *record.used_ids])[: len(said)]


def merge_records(kept: Record, other: Record, matches: Mapping[int, str], site: Site) -> Record:
    new_ids = matched_ids(kept, other.case.nodules, matches)
    ids = {str(nodule.id): own for nodule, own in zip(other.case.nodules, new_ids, strict=True)}
    values = _both(flatten(kept), renamed(flatten(other), ids))
    born, case = kept.date_of_birth or other.date_of_birth, case_json(values)
    if born:
        case["participant"].pop("age", None)
    their_former = {
        name: {was: ids.get(now, now) for was, now in moved.items()} or ids for name, moved in other.former.items()
    }
    record = replace(
        kept,
        **{name: getattr(kept, name) or getattr(other, name) for name in ("name", "address", "gp", "question")},
        date_of_birth=born,
        own_columns=other.own_columns | kept.own_columns,
        outcomes=part(values, "outcome"),
        plan=min(kept, other, key=lambda one: _precedence(one, site)).plan,
        appointments=[*kept.appointments, *other.appointments],
        decisions=[*kept.decisions, *(one for one in other.decisions if one not in kept.decisions)],
        doubt="Two records were merged.",
        former=kept.former | their_former | {other.identifier: ids},
        corrected=[*kept.corrected, *(renamed_mark(mark, ids) for mark in other.corrected)],
    )
    return lapse(with_case(record, case_from_values(case, site), site), "Two records were merged.")


def _both(kept: Values, other: Values) -> Values:
    """Where they differ in what can change, a yes outlasts a no, and otherwise the later CT's record is believed."""
    earlier, later = (kept, other) if latest_ct(other) > latest_ct(kept) else (other, kept)
    current = without_stale_count(earlier, later) | later
    values = {key: current[key] for key in kept | other if key in current}  # the kept record's nodules come first
    for key in kept.keys() & other.keys():
        if kept[key] == other[key]:
            continue
        if key[0] in ("scan", "outcome") or (key[0] != "own" and key[-1] in MUST_AGREE):
            both = f"{value_text(key, kept[key])} in one record and {value_text(key, other[key])} in the other"
            raise fault(
                "identifier", "differs", f"{name_of(key)} is {both}. If they are one person, correct that first."
            )
        if isinstance(kept[key], bool):
            values[key] = True
        elif isinstance(kept[key], list):
            values[key] = list(dict.fromkeys([*kept[key], *other[key]]))
    return values


def _precedence(record: Record, site: Site) -> tuple[bool, bool, bool, bool, date]:
    """Whose plan the merged record shows: a death first, and then whatever asks the most of a clinician."""
    plan, agreed = record.plan, Standing(record, site).summary.assessment.agreed
    if plan is None or agreed is None:
        return True, True, True, True, date.max
    return False, not plan.died_on, not agreed.was_more_urgent, plan.step in SCANS or plan.closes, plan.due or date.max


def case_added_to(record: Record, case: Case, matches: Mapping[int, str], site: Site) -> Case:
    """What was typed replaces what the record has, and a blank replaces nothing."""
    _refuse_another_persons(record, case, site)
    ids = matched_ids(record, case.nodules, matches)
    nodules = [replace(nodule, id=own) for nodule, own in zip(case.nodules, ids, strict=True)]
    stored, typed = flatten_case(record.case), flatten_case(replace(case, nodules=nodules, reference=None))
    if latest_ct(typed) < latest_ct(stored):  # these are the latest CT's, and the record's is later
        typed = applied(typed, dict.fromkeys([("participant", "age"), *(("case", name) for name in OF_LATEST_CT)]))
    return case_from_values(case_json(without_stale_count(stored, typed) | typed), site)


def _refuse_another_persons(record: Record, case: Case, site: Site) -> None:
    if record.died_on:
        raise fault("identifier", "has_died", "This person has died. Check the identifier, or withdraw the death.")
    typed = Arrival("", record.identifier, flatten_case(replace(case, nodules=[])))
    typed.earlier["participant", "age"] = str(max(case.cts, default=site.today))
    try:
        check_same_person(typed, record, flatten(record), {})
    except Doubt as doubt:
        raise fault("identifier", "differs", f"{doubt} Check the identifier, or correct their record first.") from None


@dataclass
class Rebased:
    case: Case  # which may not be valid
    clashes: list[str]


def rebase(opened: Values, record: Record, edited: Case) -> Rebased:
    """One user's edits to the case as they `opened` it, carried onto the record as another has left it."""
    base = {key: value for key, value in opened.items() if key[0] in OF_THE_CASE}
    fresh_ids = [*part(base, "nodule"), *(str(nodule.id) for nodule in record.case.nodules)]
    nodules = with_ids(Record(identifier="", used_ids=record.used_ids), edited.nodules, fresh_ids)
    mine = {key: now for key, _, now in changes_between(base, flatten_case(replace(edited, nodules=nodules)))}
    theirs, clashes = flatten_case(record.case), []
    others = {key: now for key, _, now in changes_between(base, theirs)}
    # A nodule that one of them removed is kept whole if the other has worked on it.
    for removing, working in ((mine, others), (others, mine)):
        worked_on = {key[1] for key, now in working.items() if key[0] in OF_A_NODULE and now is not None}
        for nodule in [one for one in worked_on if removing.get(("nodule", one, PRESENT), True) is None]:
            clashes.append(f"Nodule {nodule} was removed by one of you and changed by the other. It is kept.")
            for key in [key for key in removing if key[0] in OF_A_NODULE and key[1] == nodule]:
                del removing[key]
    clashes += [
        f"{name_of(key)}: theirs is {_shown(key, others[key])}, and yours is {_shown(key, now)}."
        for key, now in mine.items()
        if others.get(key, now) != now
    ]
    return Rebased(CASE_ADAPTER.validate_python(case_json(applied(base, others | mine))), clashes)


def _shown(key: Key, value: object) -> str:
    return "blank" if value is None else value_text(key, value)
