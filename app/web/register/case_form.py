"""Between a record and the calculator's form, which holds both its case and its plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from app.clinical.case import Case
from app.clinical.plan import Plan
from app.entry.cases import Site
from app.entry.draft import Draft, draft_from_case, draft_from_form
from app.entry.problems import REQUIRED, Refusal
from app.entry.reading import Reading, read_draft
from app.register import accounts, edits, people
from app.register.accounts import Account
from app.register.combining import rebase
from app.register.declined import fault
from app.register.history import Entry, before, since
from app.register.record import PLAN_ADAPTER, Person, Record, RecordedPlan
from app.register.values import flatten
from app.web.agreeing import PLANNING


def draft_of(person: Person, site: Site, case: Case | None = None) -> Draft:
    """The identifier stands as the reference, so that a report or a printout says whose it is."""
    record = person.record
    draft = draft_from_case(case or record.case_on(site.today))
    draft.texts |= {"record": str(person.id), "reference": record.identifier}
    return _with_birth(draft, record)


def _with_birth(draft: Draft, record: Record) -> Draft:
    draft.texts["date_of_birth"] = str(record.date_of_birth or "")
    if record.date_of_birth:
        draft.participant.pop("age", None)
    return draft


def read_case_form(texts: Mapping[str, str], record: Record, site: Site) -> Case:
    case = whole_case(read_draft(_with_birth(draft_from_form(texts), record), site), texts)
    return replace(case, reference=record.case.reference)


def whole_case(reading: Reading, texts: Mapping[str, str]) -> Case:
    if texts.get(PLANNING):
        raise fault("proposed_step", REQUIRED, "Agree or cancel your plan first.")
    if reading.case is None:
        name, problem = next(iter(reading.problems.items()))
        raise Refusal([replace(problem, path=(name,))])
    return reading.case


def save_case_and_plan(
    connection: Connection, person: Person, case: Case, owner: str, user: Account, site: Site
) -> Person:
    """Each that has changed gets its own entry in the history."""
    opened, plan = person.record.plan, case.plan
    is_new_plan = not _is_same(plan, opened)
    if is_new_plan and opened and opened.died_on:  # first, or it would refuse a later CT
        person = people.save(connection, person, edits.withdraw_plan(person.record), user.name, "withdrawn", site)
    record = edits.save_case(person.record, case, site)
    if flatten(record) != flatten(person.record):
        person = people.save(connection, person, record, user.name, "case", site)
    if is_new_plan and plan:
        owner = accounts.checked_owner(connection, owner or user.name, site)
        record = edits.agree(person.record, plan, site, owner=owner, author=user.name)
        return people.save(connection, person, record, user.name, "plan", site)
    if is_new_plan and person.record.plan:
        return people.save(connection, person, edits.withdraw_plan(person.record), user.name, "withdrawn", site)
    if person.record.plan and owner not in ("", person.record.plan.owner):
        record = edits.change_plan(person.record, owner=accounts.checked_owner(connection, owner, site))
        return people.save(connection, person, record, user.name, "owner", site)
    return person


def _is_same(typed: Plan | None, recorded: RecordedPlan | None) -> bool:
    if typed is None or recorded is None:
        return typed is None and recorded is None
    if recorded.died_on:
        return typed.step == recorded.step
    entered = recorded.as_entered()
    return typed == replace(entered, reason=" ".join((entered.reason or "").split()) or None)


def carried_onto(
    case: Case, version: int, site: Site, person: Person, history: Sequence[Entry]
) -> tuple[Draft, list[str]]:
    """The form with both users' work in it, and where they clash."""
    record = person.record
    meanwhile = since(history, person.id, version)
    opened = before(flatten(record), meanwhile)
    rebased = rebase(opened, record, case)
    plan_then = PLAN_ADAPTER.validate_python(opened["plan",]) if ("plan",) in opened else None
    plan = record.case_on(site.today).plan
    if not _is_same(case.plan, plan_then):
        if any(entry.kind == "plan" for entry in meanwhile):
            rebased.clashes.append("You have both changed the plan. Yours is shown, and saving replaces theirs.")
        plan = case.plan
    return draft_of(person, site, replace(rebased.case, plan=plan)), rebased.clashes
