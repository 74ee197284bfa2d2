"""One person's line of the list, in words."""

from dataclasses import dataclass
from datetime import date

from app.clinical.measures.dates import age_on
from app.clinical.plan import SCANS, STEPS
from app.clinical.wording.figures import counted, in_sentence, measured, short_date
from app.clinical.wording.names import answer_text
from app.register.record import Person
from app.register.standing import Standing
from app.register.wording import plan_text
from app.reporting.nodule_line import NoduleLine

Cell = tuple[str, str]  # a lead, and what is said beneath it
SOURCES = {"clinician": "Agreed", "meeting": "Agreed by the MDT,", "import": "Imported"}


@dataclass
class ListLine:
    person: Person
    standing: Standing
    is_queried: bool = False  # by an import

    @property
    def who(self) -> Cell:
        record, participant = self.person.record, self.standing.summary.case.participant
        about = " ".join(str(part) for part in ((participant.sex or "")[:1].upper(), self.age) if part)
        return record.name or record.identifier, " · ".join(filter(None, (record.name and record.identifier, about)))

    @property
    def age(self) -> int | None:
        """Today's, where the date of birth is known."""
        record = self.person.record
        return (
            age_on(record.date_of_birth, record.died_on or self.today)
            if record.date_of_birth
            else record.case.participant.age
        )

    @property
    def today(self) -> date:
        return self.standing.site.today

    @property
    def lead(self) -> NoduleLine | None:
        summary = self.standing.summary
        return summary.deciding or next(iter(summary.nodules), None)

    @property
    def nodule(self) -> Cell:
        summary, lead = self.standing.summary, self.lead
        if lead is None:
            return "No CT yet" if self.standing.check else "No nodules" if summary.category else "None entered", ""
        scan, nodule = lead.facts.latest, lead.facts.nodule
        kind = "resolved" if scan.resolved else answer_text("type", scan.type) if scan.type else "atypical"
        size = (
            measured(scan.volume_mm3, "mm³")
            if scan.volume_mm3
            else scan.long_axis_mm and measured(scan.long_axis_mm, "mm")
        )
        others = f"{len(summary.nodules) - 1} more" if len(summary.nodules) > 1 else ""
        place = f"{nodule.lobe} {kind}" if nodule.lobe else kind.capitalize()
        return f"{place}, {size}" if size else place, " · ".join(
            filter(None, (summary.leading_category or summary.recommendation.outcome.guideline.name, others))
        )

    @property
    def trend(self) -> Cell:
        lead = self.lead
        if lead is None or lead.trend is None:
            day = lead.facts.latest.date if lead else max(self.person.record.case.cts, default=None)
            return "One CT so far" if lead else "", short_date(day) if day else ""
        trend = lead.trend
        if trend.has_grown:
            return trend.word.capitalize(), ", ".join(filter(None, (trend.amount, trend.vdt))) or "More solid"
        over = f"{trend.amount} in {counted(trend.change.pair.days, 'day')}" if trend.change and trend.amount else ""
        return "Resolved" if lead.facts.resolved else trend.word.capitalize(), over

    @property
    def plan(self) -> Cell:
        plan, proposed = self.standing.plan, self.standing.proposed
        if plan:
            name = "Deferred" if (plan.step, plan.source) == ("mdt", "meeting") else STEPS[plan.step]
            return name, f"{SOURCES[plan.source]} {short_date(plan.agreed_on)}"
        lapsed = self.person.record.plan  # one for a scan does so in the ordinary way
        advice = (
            plan_text(str(proposed.step), proposed.due)
            if proposed and self.standing.is_routine
            else self.standing.advice
        )
        return "Lapsed" if lapsed and lapsed.step not in SCANS else "None yet", f"Advice: {in_sentence(advice)}"

    @property
    def due(self) -> Cell:
        plan = self.standing.plan
        if plan is None:
            latest = max(self.person.record.case.cts, default=None)
            return "Review now", f"CT was {self._ago(latest)}" if latest else ""
        if plan.due is None:
            return "Closed", ""
        days = (plan.due - self.today).days
        when = f"{counted(-days, 'day')} overdue" if days < 0 else f"in {counted(days, 'day')}" if days else "Today"
        return short_date(plan.due), when

    @property
    def warning(self) -> str:
        if self.is_queried or self.standing.state == "closed":
            return "Import query" * self.is_queried
        if self.standing.summary.alert:
            return "Coughing up blood"
        return "Cancer recorded" if any(self.person.record.outcomes.values()) else ""

    @property
    def booking(self) -> tuple[int, date] | None:
        """The earliest that is still booked, and its place among the appointments. Any to cancel comes first."""
        first = min(self.standing.to_cancel or self.person.record.bookings, key=lambda one: one.day, default=None)
        return (self.person.record.appointments.index(first), first.day) if first else None

    def days_of(self, status: str) -> list[date]:
        """For this plan."""
        return sorted(
            one.day for one in self.person.record.appointments if one.status == status and not one.for_earlier_plan
        )

    def _ago(self, day: date) -> str:
        days = (self.today - day).days
        return f"{counted(days, 'day')} ago" if days > 0 else "today" if days == 0 else "tomorrow"
