"""A register of plainly fictional people, in every state."""

import random
import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import Connection

from app.clinical.plan import Plan
from app.entry.cases import Site, case_from_values
from app.examples.cases import NO_HISTORY, Values, case, smooth, solid
from app.register import accounts, edits, people, upkeep
from app.register.database import database_at
from app.register.history import Kind
from app.register.record import Person, Record
from app.register.standing import Standing

USERS = {
    "Coordinator": "admin",
    "Nurse A": "member",
    "Nurse B": "member",
    "Radiologist A": "member",
    "Viewer": "viewer",
}
PROFILE = """
name = "Example Lung Nodule Service"
address = ["1 Example Road", "Exampleton"]
phone = "01632 960000"
teams = ["Chest clinic", "Radiology"]
"""
LOBES = ("RUL", "RML", "RLL", "LUL", "LLL")
EACH_STORY = 4


class Story:
    """One person's record, written as it would have been on each day."""

    def __init__(self, connection: Connection, number: int, site: Site) -> None:
        self.connection, self.site, self.chance = connection, site, random.Random(number)
        self.number, self.lobe, self.nurse = (
            number,
            self.chance.choice(LOBES),
            self.chance.choice(("Nurse A", "Nurse B")),
        )
        self.scans: list[Values] = []
        self.history: Values = NO_HISTORY | {
            "sex": self.chance.choice(("female", "male")),
            "smoking_years": self.chance.randint(35, 44),
            "fvc_l": self.chance.randint(24, 40) / 10,
            "family_history": self.chance.choice(("none", "late")),
            **dict.fromkeys(("haemoptysis", "pneumonia", "tuberculosis"), False),
            "copd": True,
            "years_quit": 0,
            "cigarettes_per_day": 20,
            "symptoms": [],
            "exclusions": [],
        }
        born = date(
            site.today.year - self.chance.randint(64, 73), self.chance.randint(1, 12), self.chance.randint(1, 28)
        )
        details = Record(
            identifier=f"EXAMPLE-{number:03}",
            name=f"Example {number:03}",
            date_of_birth=born,
            address=f"{number} Example Road\nExampleton\nZZ99 9ZZ",
            gp="Example Surgery\n1 Example Lane\nExampleton",
        )
        record = edits.new_record(details, case_from_values(case(person=self.history), site), site)
        self.person: Person = people.add(connection, record, self.nurse, site)

    def ago(self, days: int) -> Site:
        return replace(self.site, today=self.site.today - timedelta(days=days + self.number % EACH_STORY * 3))

    def save(self, record: Record, kind: Kind, author: str = "Radiologist A") -> "Story":
        self.person = people.save(self.connection, self.person, record, author, kind, self.site)
        return self

    def scan(self, days_ago: int, volume: float) -> "Story":
        volume = round(volume * (1 + self.number % EACH_STORY / 20))
        self.scans.append(solid(volume, str(self.ago(days_ago).today), round(1.35 * volume ** (1 / 3), 1)))
        scanned = case_from_values(case(smooth(*self.scans, id="1", lobe=self.lobe), person=self.history), self.site)
        return self.save(edits.save_case(self.person.record, scanned, self.site), "case")

    def plan(self, days_ago: int, step: str = "", due_in: int | None = None, reason: str | None = None) -> "Story":
        then, record = self.ago(days_ago), self.person.record
        due = None if due_in is None else then.today + timedelta(days=due_in)
        plan = Plan(step=step, due=due, reason=reason) if step else Standing(record, then).proposed
        assert plan
        agreed = edits.agree(record, plan, then, owner=self.nurse, author="Radiologist A")
        return self.save(edits.change_plan(agreed, letter_sent=days_ago > 5), "plan")

    def book(self, days_ago: int, *, missed: bool = False) -> "Story":
        record = edits.book(self.person.record, self.ago(days_ago).today, self.site)
        record = edits.mark_appointment(record, len(record.appointments) - 1, "missed", self.site) if missed else record
        return self.save(record, "appointment", self.nurse)

    def ask(self, question: str) -> "Story":
        return self.save(edits.ask_meeting(self.person.record, question, "Radiologist A"), "question")

    def outcome(self, *, cancer: bool) -> "Story":
        return self.save(edits.record_outcomes(self.person.record, {"1": cancer}), "outcome")


STORIES: tuple[Callable[[Story], Story], ...] = (
    lambda one: one,
    lambda one: one.plan(3).book(-14),
    lambda one: one.scan(2, 90),
    lambda one: one.scan(96, 88).plan(94).scan(5, 141).ask("It has grown. PET-CT first, or straight to biopsy?"),
    lambda one: one.scan(371, 96).plan(369).scan(280, 104).plan(278).scan(6, 155),
    lambda one: one.scan(133, 190).plan(131).book(41, missed=True).book(20, missed=True),
    lambda one: one.scan(390, 92).plan(388).scan(299, 94).plan(297),
    lambda one: one.scan(375, 34).plan(373).book(-12),
    lambda one: one.scan(14, 640).plan(12, "pet_ct", 24).book(-13),
    lambda one: one.scan(3, 720).plan(2),
    lambda one: one.scan(74, 120).plan(72),
    lambda one: one.scan(100, 110).plan(98).scan(9, 112).plan(4),
    lambda one: one.scan(200, 900).outcome(cancer=True).plan(170, "cancer_service", reason="Resected"),
    lambda one: (
        one.scan(800, 60).scan(709, 61).scan(435, 59).outcome(cancer=False).plan(430, "discharge", reason="Stable")
    ),
    lambda one: one.scan(60, 130).plan(58).book(-30).plan(10, "died", reason="Died"),
)


def fill_register(location: str, site: Site) -> str:
    """Gives the names to sign in with, and their password."""
    database, password = database_at(location), secrets.token_hex(6)
    upkeep.migrate(database)
    with database.writing() as connection:
        for name, role in USERS.items():
            accounts.add_user(connection, name, role, password)
        for number in range(len(STORIES) * EACH_STORY):
            STORIES[number // EACH_STORY](Story(connection, number + 1, site))
    return f"A throwaway register of fictional people.\nNames: {', '.join(USERS)}\nPassword: {password}"
