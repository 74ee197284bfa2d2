"""What a user can do to a record. Each gives the record as it would be, and stores nothing."""

from dataclasses import replace
from datetime import date
from typing import Any

from app import __version__
from app.clinical.case import Case
from app.clinical.inputs import Day
from app.clinical.measures.dates import add_months
from app.clinical.plan import Plan
from app.clinical.wording.figures import long_date
from app.entry.cases import Site, checked
from app.entry.checks import FURTHEST_PLAN_YEARS
from app.entry.proposal import agreed_on
from app.register.cases import as_corrected, refuse_ct_after_death, with_case
from app.register.declined import fault
from app.register.details import checked_details, one_line
from app.register.record import Appointment, Attendance, Question, Record, RecordedPlan
from app.register.standing import Standing
from app.register.values import mark_of
from app.worklist.blanks import is_blank
from app.worklist.identifiers import identity

LONGEST_QUESTION, MOST_APPOINTMENTS = 200, 500


def new_record(details: Record, case: Case, site: Site) -> Record:
    return with_case(checked_details(details, site), case, site)


def save_case(record: Record, case: Case, site: Site) -> Record:
    return as_corrected(record, with_case(record, case, site))


def change_details(record: Record, site: Site, **details: Any) -> Record:
    changed = checked_details(replace(record, **details), site, known_as=record.identifier)
    if identity(changed.identifier) != identity(record.identifier):
        changed = replace(changed, former={record.identifier: {}} | record.former)
    changed, typed = (
        with_case(changed, changed.case, site),
        None if record.date_of_birth else record.case.participant.age,
    )
    if typed and (age := changed.case.participant.age) and abs(age - typed) > 1:
        message = f"Date of birth gives an age of {age}, and the case has {typed}. Correct whichever is wrong."
        raise fault("date_of_birth", "age_from_birth", message)
    return as_corrected(record, changed)


def agree(record: Record, plan: Plan, site: Site, *, owner: str, author: str, **about: Any) -> Record:
    """With no basis it is agreed on the case as it is. A death's date is given as its due date, or else is today."""
    plan = replace(plan, reason=None) if is_blank(plan.reason or "") else plan  # n/a is no reason
    died_on = (plan.due or site.today) if plan.step == "died" else None
    if died_on and not Day.earliest <= died_on <= site.today:
        raise fault("plan.due", "out_of_range", f"Date of death must be from {Day.earliest.year} to today.")
    plan, case = replace(plan, due=None) if died_on else plan, record.case_on(site.today)
    agreed = (checked(replace(case, plan=plan), site) if plan.basis else agreed_on(case, plan, site)).plan
    assert agreed
    recorded = RecordedPlan(
        **agreed.answers(),
        owner=owner,
        author=author,
        agreed_on=site.today,
        recommendation="" if about.get("source") == "import" else Standing(record, site).advice,
        release=__version__,
        died_on=died_on,
        **about,
    )
    record = replace(
        _without_plan(record), plan=recorded, doubt="", question=record.question if plan.step == "mdt" else None
    )
    refuse_ct_after_death(record)
    return record


def withdraw_plan(record: Record) -> Record:
    return replace(_without_plan(record), doubt="A plan was withdrawn.")


def plan_mark(step: str | None, due: date | None) -> str:
    return mark_of(("plan", str(step)), str(due))


def _without_plan(record: Record) -> Record:
    if record.plan is None:
        return record
    appointments = [
        one if one.status == "booked" else replace(one, for_earlier_plan=True) for one in record.appointments
    ]
    corrected = list(dict.fromkeys([*record.corrected, plan_mark(record.plan.step, record.plan.due)]))
    return replace(record, plan=None, appointments=appointments, corrected=corrected)


def change_plan(record: Record, **changes: Any) -> Record:
    """For what is no clinical decision, such as its owner."""
    return replace(record, plan=replace(record.plan, **changes)) if record.plan else record


def book(record: Record, day: date, site: Site) -> Record:
    if record.died_on:
        raise fault("day", "has_died", "Nothing can be booked: this person has died.")
    if not add_months(site.today, -12) <= day <= add_months(site.today, 12 * FURTHEST_PLAN_YEARS):
        raise fault(
            "day", "out_of_range", f"Appointment date must be from a year ago to {FURTHEST_PLAN_YEARS} years on."
        )
    if any(one.day == day for one in record.bookings):
        raise fault("day", "booked_twice", f"There is already a booking on {long_date(day)}.")
    if len(record.appointments) >= MOST_APPOINTMENTS:
        raise fault("day", "too_many", f"A record holds at most {MOST_APPOINTMENTS} appointments.")
    return replace(record, appointments=[*record.appointments, Appointment(day, "booked")])


def mark_appointment(record: Record, place: int, status: Attendance, site: Site) -> Record:
    if not 0 <= place < len(record.appointments):
        raise fault("appointment", "not_found", "There is no such appointment.")
    marked = replace(record.appointments[place], status=status)
    if status in ("attended", "missed") and marked.day > site.today:
        raise fault("appointment", "future", f"The appointment is not until {long_date(marked.day)}.")
    return replace(record, appointments=[marked if at == place else one for at, one in enumerate(record.appointments)])


def record_outcomes(record: Record, outcomes: dict[str, bool]) -> Record:
    if unknown := outcomes.keys() - {nodule.id for nodule in record.case.nodules}:
        raise fault("outcomes", "not_found", f"There is no nodule {min(unknown)}.")
    return as_corrected(record, replace(record, outcomes=outcomes))


def ask_meeting(record: Record, text: str, author: str) -> Record:
    text = one_line("question", "Question", text, LONGEST_QUESTION)
    return replace(record, question=Question(text, author) if text else None)
