"""What the register holds about one person. It is stored as JSON, so a change to these shapes may need a migration."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from pydantic import TypeAdapter

from app.clinical.case import Case
from app.clinical.measures.dates import age_on
from app.clinical.plan import CLOSING, Plan
from app.clinical.planning import lapsed_for_good

Attendance = Literal["booked", "attended", "missed", "cancelled"]


@dataclass(frozen=True, kw_only=True)
class RecordedPlan:
    step: str
    due: date | None = None
    reason: str | None = None
    basis: str
    owner: str  # blank only if it was imported without one
    author: str
    agreed_on: date
    recommendation: str  # that it was made beside, unless it was imported,
    release: str  # and the version of Nodule Desk that gave that
    source: Literal["clinician", "meeting", "import"] = "clinician"
    notes: str = ""
    died_on: date | None = None
    lapsed: str = ""  # why. A plan that has lapsed never stands again
    letter_sent: bool = False

    @property
    def closes(self) -> bool:
        return self.step in CLOSING

    def as_entered(self) -> Plan:
        if self.died_on:  # with no basis, it stands on whatever the case becomes
            return Plan(step=self.step, reason=self.reason or "Died")
        basis = lapsed_for_good(self.basis) if self.lapsed else self.basis
        return Plan(step=self.step, due=self.due, reason=self.reason, basis=basis)


@dataclass(frozen=True)
class Appointment:
    day: date
    status: Attendance
    for_earlier_plan: bool = False  # so that, if it is still booked, it is to be cancelled


@dataclass(frozen=True)
class Question:
    """For the meeting."""

    text: str
    author: str


@dataclass(frozen=True)
class ImportedDecision:
    """A worklist's mdt_* columns. The day is as it was written, unless it could be read."""

    decision: str
    notes: str
    day: str


@dataclass(frozen=True, kw_only=True)
class Record:
    identifier: str
    name: str = ""
    date_of_birth: date | None = None
    address: str = ""
    gp: str = ""
    own_columns: dict[str, str] = field(default_factory=dict)
    case: Case = field(default_factory=Case)  # without its plan
    plan: RecordedPlan | None = None
    appointments: list[Appointment] = field(default_factory=list)
    outcomes: dict[str, bool] = field(default_factory=dict)  # whether it is cancer, by nodule id
    question: Question | None = None
    decisions: list[ImportedDecision] = field(default_factory=list)
    doubt: str = ""  # why the next plan is not routine, whatever is recommended
    # Each identifier that it has had, with the nodule ids which a merge changed.
    former: dict[str, dict[str, str]] = field(default_factory=dict)
    corrected: list[str] = field(default_factory=list)  # marks of values that a user replaced: no import restores one
    used_ids: list[str] = field(default_factory=list)  # of nodules since removed

    @property
    def died_on(self) -> date | None:
        return self.plan.died_on if self.plan else None

    @property
    def bookings(self) -> list[Appointment]:
        return [one for one in self.appointments if one.status == "booked" and not one.for_earlier_plan]

    def case_on(self, today: date) -> Case:
        """With its plan, and with the age that a date of birth gives."""
        case = replace(self.case, plan=self.plan.as_entered()) if self.plan else self.case
        if self.date_of_birth and not case.cts:
            return replace(case, participant=replace(case.participant, age=age_on(self.date_of_birth, today)))
        return case


@dataclass(frozen=True)
class Person:
    id: int
    version: int
    record: Record


RECORD_ADAPTER, PLAN_ADAPTER = TypeAdapter(Record), TypeAdapter(RecordedPlan)
