"""Who a record is about: the checks on an identifier, a name, a date of birth and an address."""

import re
from dataclasses import replace
from datetime import date

from stdnum.gb import nhs

from app.clinical.inputs import Text
from app.entry.cases import Site
from app.entry.dates import read_date
from app.entry.problems import REQUIRED, Unreadable
from app.register.declined import fault
from app.register.record import Record
from app.worklist.identifiers import identity

LONGEST_NAME, LONGEST_ADDRESS, LONGEST_NOTES = 120, 400, 2000
EARLIEST_BIRTH = date(1900, 1, 2)  # databases write the day before for unknown
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def one_line(field: str, label: str, text: str, longest: int) -> str:
    return lines(field, label, " ".join(text.split()), longest)


def lines(field: str, label: str, text: str, longest: int) -> str:
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    if len(text) > longest or CONTROL.search(text):
        raise fault(field, "invalid_text", f"{label} must be plain text of up to {longest:,} characters.")
    return text


def typed_day(field: str, label: str, text: str) -> date | None:
    try:
        return read_date(label, text, birth=field == "date_of_birth") if text.strip() else None
    except Unreadable as error:
        raise fault(field, error.code, error.message) from None


def checked_identifier(text: str, site: Site) -> str:
    identifier = one_line("identifier", "Identifier", text, Text.longest)
    if not (key := identity(identifier)):
        raise fault("identifier", REQUIRED, "Identifier is needed, and cannot be a placeholder such as TBC.")
    if site.profile.nhs_numbers and not (key.isascii() and key.isdigit() and nhs.is_valid(key) and len(set(key)) > 1):
        raise fault("identifier", "not_nhs", "Identifier must be a valid NHS number: ten digits. Check each of them.")
    return identifier


def checked_details(record: Record, site: Site, *, known_as: str = "") -> Record:
    """An identifier that the record is already `known_as` is not checked again, as the site's rule may be newer."""
    if record.date_of_birth and not EARLIEST_BIRTH <= record.date_of_birth <= site.today:
        raise fault("date_of_birth", "out_of_range", f"Date of birth must be from {EARLIEST_BIRTH.year} to today.")
    return replace(
        record,
        identifier=known_as
        if known_as and record.identifier == known_as
        else checked_identifier(record.identifier, site),
        name=one_line("name", "Name", record.name, LONGEST_NAME),
        address=lines("address", "Address", record.address, LONGEST_ADDRESS),
        gp=lines("gp", "GP and practice", record.gp, LONGEST_ADDRESS),
    )
