"""What a spreadsheet writes where a value is missing."""

from app.entry.typed import UNKNOWN

ERRORS = ("#n/a", "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#spill!", "#calc!", "#error!")
MISSING = {
    *UNKNOWN,
    *ERRORS,
    ".",
    "—",
    "nan",
    "nat",
    "<na>",
    "nr",
    "n/k",
    "not recorded",
    "not stated",
    "not available",
}


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in MISSING
