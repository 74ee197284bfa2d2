"""The dates of the CT that a report is about, and of the one that it is compared with."""

import re
from dataclasses import dataclass
from datetime import date

from app.entry.dates import numeric_parts, read_date
from app.entry.problems import Unreadable

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
DATE = re.compile(
    rf"\b(?:\d{{4}}[-/]\d\d[-/]\d\d|\d\d?[/.-]\d\d?[/.-](?:\d{{4}}|\d\d)|\d\d?(?:st|nd|rd|th)?[ -]{MONTH}[ -]\d{{4}}"
    rf"|{MONTH} \d\d?,? \d{{4}})\b"
)
OF_THIS_CT = re.compile(
    r"(?:(?:study|exam\w*|scan|ct|acquisition) date|date of (?:study|exam\w*|scan|ct)|(?:^|\n)date|"
    r"(?:^|\n)(?:low.dose )?(?:ld)?ct(?: (?:chest|thorax|of|on|the|dated|performed))*)[ :,(-]+$"
)
COMPARED = re.compile(r"\b(?:compar\w+|previous|prior)\b[^.\n]*$")


@dataclass(slots=True)
class Dates:
    """Each is known only if the text names exactly one."""

    words: str
    is_day_first: bool = True
    current: date | None = None
    compared: date | None = None

    def __post_init__(self) -> None:
        found = list(DATE.finditer(self.words))
        self.is_day_first = all(parts[1] <= 12 for one in found if (parts := numeric_parts(one[0])))
        lead_ins = [(self.words[max(0, one.start() - 70) : one.start()], self.read(one[0])) for one in found]
        self.compared = _only({day for before, day in lead_ins if COMPARED.search(before)})
        self.current = _only(
            {day for before, day in lead_ins if OF_THIS_CT.search(before) and not COMPARED.search(before)}
        )

    def read(self, text: str) -> date | None:
        """Where one date has the month first, none that could be either way round is trusted."""
        if not self.is_day_first and numeric_parts(text):
            return None
        try:
            return read_date("Date", text)
        except Unreadable:
            return None

    def of_earlier_size(self, words: str) -> date | None:
        own = {self.read(text) for text in DATE.findall(words)} - {self.current}
        if own or re.search(r"\b20\d\d\b(?! ?mm)|\bago\b|\bbaseline\b", DATE.sub("", words)):
            return _only(own)
        return self.compared


def _only(days: set[date | None]) -> date | None:
    return next(iter(days)) if len(days) == 1 else None
