"""Counts months from a nodule's first scan. A pathway supplies only which months it wants."""

import calendar
from collections.abc import Sequence
from datetime import date, timedelta

from app.clinical.case import Scan
from app.clinical.sources import Rule

LEEWAY = timedelta(days=28)

RULES = (
    Rule(
        f"Months count from the nodule’s first scan. A scheduled CT is done once a later scan is dated no more than "
        f"{LEEWAY.days} days before its due date, or any time after.",
        "our_reading",
    ),
)


def add_months(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    day = start.day if start.day <= 28 else min(start.day, calendar.monthrange(year, month + 1)[1])
    return date(year, month + 1, day)


def day_of(scan: Scan) -> date:
    """The date of one of several scans, which entry has made sure of."""
    assert scan.date is not None
    return scan.date


def is_done(months: int, scans: Sequence[Scan]) -> bool:
    return len(scans) > 1 and day_of(scans[-1]) >= add_months(day_of(scans[0]), months) - LEEWAY


def remaining(schedule: tuple[int, ...], scans: Sequence[Scan]) -> tuple[int, ...]:
    while schedule and is_done(schedule[0], scans):
        schedule = schedule[1:]
    return schedule


def is_after(months: int, scans: Sequence[Scan]) -> bool:
    """Whether the latest scan came later than the CT scheduled for that month."""
    if len(scans) == 1:
        return False
    return is_done(months, scans[:-1]) or day_of(scans[-1]) > add_months(day_of(scans[0]), months) + LEEWAY
