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
from app.entry.problems import REQUIRED
from app.entry.proposal import agreed_on
from app.entry.reading import spelt_out
from app.register.cases import as_corrected, refuse_ct_after_death, with_case
from app.register.declined import fault
from app.register.details import checked_details, one_line, typed_day
from app.register.record import Appointment, Attendance, Question, Record, RecordedPlan
from app.register.standing import ROUTINE_STEPS, Standing
from app.register.values import mark_of
from app.worklist.blanks import is_blank
from app.worklist.identifiers import identity

LONGEST_QUESTION, MOST_APPOINTMENTS = 200, 500
BOOKED_BACK_MONTHS, BOOKED_LATE_MONTHS = 6, 9  # past these, the year is more likely mistyped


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
    if any(record.outcomes.values()) and plan.step in ROUTINE_STEPS and not plan.reason:
        raise fault("plan.reason", REQUIRED, "Plan reason is needed for a routine step, because a cancer is recorded.")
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
        _without_plan(record, plan.step),
        plan=recorded,
        doubt="",
        question=record.question if plan.step == "mdt" else None,
    )
    refuse_ct_after_death(record)
    return record


def death(typed: str, field: str, site: Site) -> Plan:
    if not (day := typed_day(field, "Date of death", spelt_out(typed, site.today))):
        raise fault(field, REQUIRED, "Date of death is needed.")
    return Plan(step="died", due=day, reason="Died")


def withdraw_plan(record: Record) -> Record:
    return replace(_without_plan(record), doubt="A plan was withdrawn.")


def plan_mark(step: str | None, due: date | None) -> str:
    return mark_of(("plan", str(step)), str(due))


def _without_plan(record: Record, next_step: str | None = None) -> Record:
    """A booking is kept only for another plan with the same step."""
    if record.plan is None:
        return record
    appointments = [
        one if one.status == "booked" and next_step in (None, record.plan.step) else replace(one, for_earlier_plan=True)
        for one in record.appointments
    ]
    corrected = list(dict.fromkeys([*record.corrected, plan_mark(record.plan.step, record.plan.due)]))
    return replace(record, plan=None, appointments=appointments, corrected=corrected)


def change_plan(record: Record, **changes: Any) -> Record:
    """For what is no clinical decision, such as its owner."""
    return replace(record, plan=replace(record.plan, **changes)) if record.plan else record


def book(record: Record, day: date, site: Site) -> Record:
    if record.died_on:
        raise fault("day", "has_died", "Nothing can be booked: this person has died.")
    due = max(site.today, record.plan.due or site.today) if record.plan else site.today
    first, last = add_months(site.today, -BOOKED_BACK_MONTHS), add_months(due, BOOKED_LATE_MONTHS)
    if not first <= day <= last:
        limits = f"from {long_date(first)} to {long_date(last)}"
        raise fault("day", "out_of_range", f"Appointment date must be {limits}. Check the year.")
    if any(one.day == day for one in record.bookings):
        raise fault("day", "booked_twice", f"There is already a booking on {long_date(day)}.")
    if len(record.appointments) >= MOST_APPOINTMENTS:
        raise fault("day", "too_many", f"A record holds at most {MOST_APPOINTMENTS} appointments.")
    return replace(record, appointments=[*record.appointments, Appointment(day, "booked")])


def mark_appointment(record: Record, place: int, status: Attendance, site: Site) -> Record:
    if not 0 <= place < len(record.appointments):
        raise fault("appointment", "not_found", "There is no such appointment.")
    was = record.appointments[place]
    marked = Appointment(was.day, status, was.for_earlier_plan and status != "booked")
    if status in ("attended", "missed") and marked.day > site.today:
        raise fault("appointment", "future", f"The appointment is not until {long_date(marked.day)}.")
    record = change_plan(record, letter_sent=False) if status == "missed" else record  # they are owed another
    return replace(record, appointments=[marked if at == place else one for at, one in enumerate(record.appointments)])


def record_outcomes(record: Record, outcomes: dict[str, bool]) -> Record:
    if unknown := outcomes.keys() - {nodule.id for nodule in record.case.nodules}:
        raise fault("outcomes", "not_found", f"There is no nodule {min(unknown)}.")
    return as_corrected(record, replace(record, outcomes=outcomes))


def ask_meeting(record: Record, text: str, author: str) -> Record:
    text = one_line("question", "Question", text, LONGEST_QUESTION)
    return replace(record, question=Question(text, author) if text else None)
