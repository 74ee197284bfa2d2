"""Dates as people and spreadsheets write them. Day comes before month, and nothing is read both ways."""

import re
from datetime import date, timedelta

from app.clinical.wording.figures import MONTHS
from app.entry.numbers import tidy
from app.entry.problems import Unreadable

MONTH_NUMBERS = {name.lower()[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)}
TIME = re.compile(r"[ t,]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:am|pm)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
GAP, DAY, YEAR = r"[-/., ]{1,2}", r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
SPELLINGS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"(?P<year>\d{{4}}){GAP}(?P<month>\d\d?|[a-z]+){GAP}{DAY}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",  # as in DICOM
        rf"{DAY}{GAP}(?P<month>\d\d?){GAP}{YEAR}",
        rf"{DAY}(?:{GAP})?(?P<month>[a-z]+)(?:{GAP})?{YEAR}",
        rf"(?P<month>[a-z]+){GAP}{DAY}{GAP}(?P<year>\d{{4}})",
    )
]
SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?", re.ASCII)
SPREADSHEET_EPOCH = date(1899, 12, 30)
MONTH_FIRST = "month_first"


def read_date(label: str, text: str) -> date:
    text = WEEKDAY.sub("", TIME.sub("", tidy(text[:60])))
    if serial := SERIAL.fullmatch(text):
        return SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))
    match = next(filter(None, (spelling.fullmatch(text) for spelling in SPELLINGS)), None)
    if match is None:
        raise Unreadable("not_a_date", f"{label} must be a whole date, such as 5/1/2026 or 5 Jan 2026.")
    year, day = int(match["year"]), int(match["day"])
    month = int(match["month"]) if match["month"].isdigit() else MONTH_NUMBERS.get(match["month"], 0)
    if len(match["year"]) == 2:
        year += 1900 if year >= 90 else 2000
    if 12 < month <= 31 and 1 <= day <= 12 and match.start("year"):
        raise Unreadable(MONTH_FIRST, f"{label} has the month first. Put the day first, as in 25/1/2026.")
    try:
        return date(year, month, day)
    except ValueError:
        raise Unreadable("not_a_date", f"{label} is not a day in the calendar.") from None
