"""Dates as people and spreadsheets write them. Day comes before month, unless the user has said otherwise."""

import contextlib
import re
from datetime import date, datetime, timedelta

from app.clinical.wording.figures import MONTHS
from app.entry.numbers import tidy
from app.entry.problems import Unreadable

MONTH_NUMBERS = {name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)}
TIME = re.compile(r"[ t,]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:am|pm)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
GAP, DAY, YEAR = r"[-/., ]{1,2}", r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
NUMERIC = re.compile(rf"{DAY}{GAP}(?P<month>\d\d?){GAP}{YEAR}", re.ASCII)  # which could be month first
SPELLINGS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"(?P<year>\d{{4}}){GAP}(?P<month>\d\d?|[a-z]+){GAP}{DAY}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",  # as in DICOM
        NUMERIC.pattern,
        rf"{DAY}(?:{GAP})?(?P<month>[a-z]+)(?:{GAP})?{YEAR}",
        rf"(?P<month>[a-z]+){GAP}{DAY}{GAP}(?P<year>\d{{4}})",
    )
]
SERIAL = re.compile(r"([1-6]\d{4}|[3-9]\d{3})(?:[.,]\d+)?", re.ASCII)
EARLIEST_CT, EARLIEST_BIRTH = 90, 20  # of two-digit years in the 1900s
SPREADSHEET_EPOCH = date(1899, 12, 30)


def read_date(label: str, text: str, *, month_first: bool = False, birth: bool = False) -> date:
    with contextlib.suppress(ValueError, OverflowError, OSError):
        if (moment := datetime.fromisoformat(text.strip().upper().replace(" UTC", "Z"))).tzinfo:
            return moment.astimezone().date()  # the site's day
    text = _bare(text)
    if serial := SERIAL.fullmatch(text):
        return SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))
    match = next(filter(None, (spelling.fullmatch(text) for spelling in SPELLINGS)), None)
    if match is None:
        raise Unreadable("not_a_date", f"{label} must be a whole date, such as 5/1/2026 or 5 Jan 2026.")
    year, day = int(match["year"]), int(match["day"])
    month = int(match["month"]) if match["month"].isdigit() else MONTH_NUMBERS.get(match["month"], 0)
    if len(match["year"]) == 2:
        year += 1900 if year >= (EARLIEST_BIRTH if birth else EARLIEST_CT) else 2000
    if NUMERIC.fullmatch(text):
        if month_first:
            day, month = month, day
        if 12 < month <= 31 and 1 <= day <= 12:
            written, wanted = (
                ("day", "month first, as in 1/25/2026") if month_first else ("month", "day first, as in 25/1/2026")
            )
            raise Unreadable("month_first", f"{label} has the {written} first. Put the {wanted}.")
    try:
        return date(year, month, day)
    except ValueError:
        raise Unreadable("not_a_date", f"{label} is not a day in the calendar.") from None


def numeric_parts(text: str) -> tuple[int, int] | None:
    """The first two numbers of a date whose order depends on who wrote it."""
    match = NUMERIC.fullmatch(_bare(text))
    return (int(match["day"]), int(match["month"])) if match else None


def _bare(text: str) -> str:
    return WEEKDAY.sub("", TIME.sub("", tidy(text[:60])))
