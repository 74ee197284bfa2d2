"""Counting months, and when a scheduled CT has been done. A guideline supplies which months it wants."""

import calendar
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from app.clinical.nodule import Scan
from app.clinical.sources import Rule

SHORTEST_MONTH = 28
LEEWAY = timedelta(days=28)

RULES = (
    Rule(
        "ct_done",
        f"Months count from the nodule’s first scan. A scheduled CT is done once a later scan is dated no more than "
        f"{LEEWAY.days} days before its due date, or any time after.",
        "our_reading",
    ),
)


@dataclass(slots=True)
class Schedule:
    """The CTs that are left, in months from a start that may be undated."""

    months: tuple[int, ...]
    start: date | None
    windows: Mapping[int, int] = field(default_factory=dict)  # for a CT that has one, its last month by its first
    due: date | None = field(init=False)
    due_by: date | None = field(init=False)

    def __post_init__(self) -> None:
        self.due = add_months(self.start, self.months[0]) if self.start else None
        last = self.windows.get(self.months[0])
        self.due_by = add_months(self.start, last) if self.start and last else None


def add_months(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    day = start.day if start.day <= SHORTEST_MONTH else min(start.day, calendar.monthrange(year, month + 1)[1])
    return date(year, month + 1, day)


def age_on(born: date, day: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def day_of(scan: Scan) -> date:
    """The date of one of several scans, which entry has made sure of."""
    assert scan.date is not None
    return scan.date


def is_done(months: int, scans: Sequence[Scan]) -> bool:
    return len(scans) > 1 and day_of(scans[-1]) >= add_months(day_of(scans[0]), months) - LEEWAY


def remaining(months: Sequence[int], scans: Sequence[Scan]) -> tuple[int, ...]:
    return tuple([month for month in months if not is_done(month, scans)])


def is_after(months: int, scans: Sequence[Scan]) -> bool:
    """Whether the latest scan came later than the CT scheduled for that month."""
    if len(scans) == 1:
        return False
    return is_done(months, scans[:-1]) or day_of(scans[-1]) > add_months(day_of(scans[0]), months) + LEEWAY
