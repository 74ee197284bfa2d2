"""Meetings: who is due to be discussed, each meeting's agenda, and the minute of each decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from pydantic import TypeAdapter
from sqlalchemy import Connection, func, insert, select, update

from app.clinical.planning import MDT_WITHIN
from app.entry.cases import Site
from app.entry.problems import REQUIRED
from app.register import listing, people
from app.register.declined import Declined, fault
from app.register.details import LONGEST_NOTES, one_line
from app.register.history import Entry
from app.register.record import PLAN_ADAPTER, Person, Question, RecordedPlan
from app.register.standing import Standing
from app.register.tables import LARGEST_ID, agenda, meetings
from app.reporting.follow_up import sentences

MOST_CASES, MOST_LISTED = 200, 30


@dataclass(frozen=True)
class Minute:
    """What the meeting saw and decided. It stays as it is, whatever becomes of the record."""

    question: str
    findings: list[str]
    recommendation: str
    plan: RecordedPlan
    at: datetime
    replaced: list[RecordedPlan]  # earlier decisions of the same meeting


MINUTE_ADAPTER = TypeAdapter(Minute)


@dataclass(frozen=True)
class Item:
    id: int
    person_id: int
    minute: Minute | None


@dataclass(frozen=True)
class Meeting:
    id: int
    day: date
    attendees: str
    items: list[Item]

    def item(self, item_id: int) -> Item:
        if not (found := next((item for item in self.items if item.id == item_id), None)):
            raise Declined("not_found", "That case is no longer on the agenda. Load the page again.")
        return found


def candidates(connection: Connection, site: Site) -> tuple[list[Person], bool]:
    """The most urgent first, and whether there are more than an agenda holds."""
    ids, more = listing.page(connection, site.today, "for_mdt", size=MOST_CASES)
    return people.load_many(connection, ids), more is not None


def is_due(standing: Standing) -> bool:
    """A referral is for the next meeting. A deferral returns on its date."""
    plan, today = standing.plan, standing.site.today
    if plan is None or plan.due is None:
        return True
    is_deferral = plan.source == "meeting" or plan.due > plan.agreed_on + MDT_WITHIN
    return plan.due <= today or not is_deferral


def question_about(standing: Standing) -> Question:
    record, plan = standing.record, standing.plan
    if record.question:
        return record.question
    if plan and plan.step == "mdt" and (plan.notes or plan.reason):
        return Question(plan.notes or str(plan.reason), plan.author)
    return Question("What is the next step?", "")


def earlier_decisions(history: Sequence[Entry]) -> list[RecordedPlan]:
    """The latest last."""
    agreed = (entry for entry in history if entry.kind in ("plan", "imported"))
    plans = ((was, now) for entry in agreed for key, was, now in entry.changes if key == ("plan",) and now)
    return [PLAN_ADAPTER.validate_python(now) for was, now in plans if not (was and now["lapsed"])]


def start(connection: Connection, person_ids: Sequence[int], attendees: str, site: Site) -> int:
    listed = people.load_many(connection, list(dict.fromkeys(person_ids))[: MOST_CASES + 1])
    if not 0 < len(listed) <= MOST_CASES:
        raise fault("person", REQUIRED, f"Tick 1 to {MOST_CASES} people for the agenda.")
    made = insert(meetings).values(day=site.today, attendees=_checked_attendees(attendees)).returning(meetings.c.id)
    meeting_id: int = connection.execute(made).scalar_one()
    connection.execute(insert(agenda), [{"meeting_id": meeting_id, "person_id": person.id} for person in listed])
    return meeting_id


def set_attendees(connection: Connection, meeting: Meeting, attendees: str) -> None:
    connection.execute(
        update(meetings).where(meetings.c.id == meeting.id).values(attendees=_checked_attendees(attendees))
    )


def _checked_attendees(text: str) -> str:
    if not (attendees := one_line("attendees", "Who attended", text, LONGEST_NOTES)):
        raise fault("attendees", REQUIRED, "Who attended is needed, for the minutes.")
    return attendees


def load(connection: Connection, meeting_id: int) -> Meeting:
    if meeting_id > LARGEST_ID or not (
        row := connection.execute(select(meetings).where(meetings.c.id == meeting_id)).first()
    ):
        raise Declined("not_found", "There is no such meeting.")
    entries = connection.execute(select(agenda).where(agenda.c.meeting_id == meeting_id).order_by(agenda.c.id))
    items = [Item(one.id, one.person_id, one.minute and MINUTE_ADAPTER.validate_json(one.minute)) for one in entries]
    return Meeting(row.id, row.day, row.attendees, items)


def recent(connection: Connection, below: int = LARGEST_ID) -> Sequence[tuple[int, date, int, int]]:
    """The id and day of each, with how many cases it had and how many it decided."""
    counted = select(meetings.c.id, meetings.c.day, func.count(agenda.c.id), func.count(agenda.c.minute)).outerjoin(
        agenda
    )
    query = (
        counted.where(meetings.c.id < below).group_by(meetings.c.id).order_by(meetings.c.id.desc()).limit(MOST_LISTED)
    )
    return [(own, day, cases, decided) for own, day, cases, decided in connection.execute(query)]


def take_minute(connection: Connection, item: Item, seen: Standing, plan: RecordedPlan) -> None:
    summary = seen.summary
    findings = [sentences(f"{line.name}: {line.description}.", line.growth) for line in summary.nodules]
    advice = f"{seen.advice}." if seen.check else sentences(summary.alert, summary.recommendation.statement)
    question = item.minute.question if item.minute else question_about(seen).text
    replaced = [*item.minute.replaced, item.minute.plan] if item.minute else []
    minute = MINUTE_ADAPTER.dump_json(Minute(question, findings, advice, plan, datetime.now(UTC), replaced)).decode()
    connection.execute(update(agenda).where(agenda.c.id == item.id).values(minute=minute))
