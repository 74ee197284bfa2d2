"""The letters that a record gives, and the keeping of what was sent."""

from dataclasses import dataclass, replace
from itertools import takewhile

from sqlalchemy import Connection

from app.clinical.wording.figures import long_date
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.register import people
from app.register.edits import change_plan
from app.register.history import history_of
from app.register.record import Person
from app.register.standing import Standing
from app.reporting.follow_up import sentences
from app.reporting.letters.after_check import letter_after_check
from app.reporting.letters.after_scan import letter_after_scan
from app.reporting.letters.letter import GpLetter, Letter
from app.reporting.letters.to_gp import gp_letter_after_check, gp_letter_after_scan

ABOUT_BOOKING = ("We will be in touch with a date", "We aim for this")
RECIPIENTS = {"participant": ("participant",), "gp": ("gp",), "both": ("participant", "gp")}


@dataclass(frozen=True)
class Letters:
    person: Person
    letter: Letter
    to_gp: GpLetter
    advice: str = ""

    @property
    def addressing(self) -> dict[str, str]:
        """By the names that the letter's template gives them. Whatever is missing is left for the user to type."""
        record = self.person.record
        born = f"Born {long_date(record.date_of_birth)}." if record.date_of_birth else ""
        gp, _, gp_address = record.gp.partition("\n")
        known = {"person": record.name, "address": record.address, "gp": gp, "gp_address": gp_address}
        return {name: text for name, text in known.items() if text} | {
            "identifiers": sentences(born, record.identifier)
        }


def letters_for(person: Person, site: Site) -> Letters:
    standing = Standing(person.record, site)
    letters = _standard(person, standing)
    if standing.plan is None:
        return replace(letters, advice=letters.advice or "No plan is agreed yet, so this follows the recommendation.")
    return replace(letters, letter=_with_appointments(letters.letter, standing))


def _with_appointments(letter: Letter, standing: Standing) -> Letter:
    if letter.urgent or standing.state == "closed":
        return letter
    record, today = standing.record, standing.site.today
    if booked := min((one.day for one in record.bookings if one.day >= today), default=None):
        steps = [step for step in letter.next_steps if not step.startswith(ABOUT_BOOKING)]
        said = f"Your appointment is on {long_date(booked)}. Please go, or call us if you cannot."
        return replace(letter, next_steps=[*steps, said], hear_by=None)
    if standing.has_missed:
        missed = max(one.day for one in record.appointments if one.status == "missed")
        said = f"We missed you on {long_date(missed)}. Please call us now to book a new date."
        return replace(letter, next_steps=[said, *letter.next_steps])
    return letter


def _standard(person: Person, standing: Standing) -> Letters:
    site = standing.site
    summary, check, plan = standing.summary, standing.check, standing.plan
    if person.record.died_on:
        raise Unreadable("no_letter", "No letter: this person has died.")
    if summary.has_findings:
        advice = (
            "Until a plan is agreed, the letter says only that the scan is being reviewed." * summary.is_under_review
        )
        return Letters(person, letter_after_scan(summary, site), gp_letter_after_scan(summary), advice)
    if check is None or not (check.is_settled or plan):
        raise Unreadable("no_letter", "No letter: there are no CT findings, and the check has no outcome.")
    if plan and not (standing.proposed and standing.proposed.step == plan.step):
        if plan.step != "ct" or summary.alert or summary.symptoms:
            raise Unreadable("no_letter", "No standard letter fits: the plan is not the one that the check proposed.")
        check = replace(
            check, check=replace(check.check, outcome="book", not_before=None)
        )  # a clinician has reviewed it
    return Letters(person, letter_after_check(check, site), gp_letter_after_check(check))


def record_sent(connection: Connection, person: Person, texts: dict[str, str], author: str, site: Site) -> Person:
    """`texts` has the words of each letter, by whom it is to."""
    latest = takewhile(lambda entry: entry.kind == "letter", reversed(history_of(connection, person.id)))
    just_sent = [entry.note for entry in latest]
    for to, text in texts.items():
        is_owed = to == "participant" and person.record.plan and not person.record.plan.lapsed
        record = change_plan(person.record, letter_sent=True) if is_owed else person.record
        note = f"To the {'GP' if to == 'gp' else to}: {text}"
        if note not in just_sent or record != person.record:  # printing it again is not sending another
            person = people.save(connection, person, record, author, "letter", site, note)
    return person
