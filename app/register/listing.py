"""The list: what is kept about each person to put them in order, and the filters and search over it."""

import contextlib
import hashlib
import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from anyascii import anyascii
from sqlalchemy import ColumnElement, Connection, and_, func, select, true, tuple_

from app.clinical.policy import Policy
from app.entry.dates import read_date
from app.entry.problems import Unreadable
from app.register.standing import ROUTINE_STEPS, SOON, STATES, Standing
from app.register.tables import FLAGS, LIST_ORDER, listing, queries

REVIEW, OPEN, CLOSED = range(3)  # no day's passing moves anyone between these bands
DAYS_APART = 1_000_000  # more than any day's number, so that urgency sorts first
PAGE, MOST_WORDS, LONGEST_SEARCH = 50, 6, 120
A_DATE = re.compile(r"\d\d?[/. -]\w{1,9}[/. -]\d{4}|\d{4}-\d\d-\d\d")
SOURCE = Path(__file__).parents[1]
DECIDING_CODE = (
    "clinical/**/*.py",
    "reporting/summary.py",
    "reporting/nodule_line.py",
    "entry/proposal.py",
    "register/standing.py",
    "register/listing.py",
)


class Place(NamedTuple):
    band: int
    position: int
    person_id: int


@cache
def rules_in_force(policy: Policy) -> str:
    """A digest of whatever decides a person's row. A row with another is worked out again when the server starts."""
    files = sorted(file for pattern in DECIDING_CODE for file in SOURCE.glob(pattern))
    return hashlib.sha256(repr(policy).encode() + b"".join(map(Path.read_bytes, files))).hexdigest()[:12]


def listing_row(person_id: int, standing: Standing) -> dict[str, Any]:
    record, plan = standing.record, standing.plan
    if plan is None:
        band, position = REVIEW, standing.urgency * DAYS_APART + max(record.case.cts, default=date.min).toordinal()
    else:
        band, position = (OPEN, plan.due.toordinal()) if plan.due else (CLOSED, 0)
    owner = record.plan.owner if record.plan and band != CLOSED else ""
    letter_owed = bool(plan and not (plan.letter_sent or plan.died_on or plan.source == "import"))
    identifiers = (_folded(one).replace(" ", "") for one in (record.identifier, *record.former))
    return {
        "person_id": person_id,
        "band": band,
        "position": position,
        "owner": owner,
        "search": " ".join((*identifiers, _born(record.date_of_birth), _folded(record.name), _folded(owner)))[
            :600
        ],  # an index entry has a limit
        "rules": rules_in_force(standing.site.profile.policy),
        "for_mdt": standing.is_for_mdt,
        "routine": standing.is_routine,
        "missed": standing.has_missed,
        "to_cancel": bool(standing.to_cancel),
        "letter_owed": letter_owed,
        "in_batch": letter_owed and _letter_is_routine(standing),
        "has_outcome": bool(record.outcomes),
    }


def _letter_is_routine(standing: Standing) -> bool:
    record, summary = standing.record, standing.summary
    if not (standing.plan and record.name and record.address) or summary.alert or summary.has_outside_doubt:
        return False
    as_checked = standing.proposed is not None and standing.proposed.step == standing.plan.step
    return standing.plan.step in ROUTINE_STEPS and (summary.has_findings or (standing.check is not None and as_checked))


def filters(today: date) -> dict[str, ColumnElement[bool]]:
    band, due = listing.c.band, listing.c.position
    first, last = today.toordinal(), (today + SOON).toordinal()
    return {
        "needs_review": band == REVIEW,
        "overdue": and_(band == OPEN, due < first),
        "due_soon": and_(band == OPEN, due.between(first, last)),
        "waiting": and_(band == OPEN, due > last),
        "closed": band == CLOSED,
        **{flag: listing.c[flag] == true() for flag in FLAGS},
        "queried": listing.c.person_id.in_(select(queries.c.person_id).where(queries.c.is_open == true())),
        "all": true(),
    }


def counts(connection: Connection, today: date, flags: Sequence[str] = ()) -> dict[str, int]:
    """By state, and of any flags asked for."""
    conditions = filters(today)
    counting = (
        select(func.count()).select_from(listing).where(conditions[name]).scalar_subquery().label(name)
        for name in (*STATES, *flags)
    )
    return connection.execute(select(*counting)).one()._asdict()


def page(
    connection: Connection, today: date, chosen: str, search: str = "", after: Place | None = None, size: int = PAGE
) -> tuple[list[int], Place | None]:
    """The ids on it, the most urgent first, and where the next page starts."""
    query = select(*LIST_ORDER).where(filters(today)[chosen]).order_by(*LIST_ORDER).limit(size + 1)
    for word in _words(search):
        query = query.where(listing.c.search.like(f"%{word}%"))
    places = [Place(*row) for row in connection.execute(query.where(tuple_(*LIST_ORDER) > after) if after else query)]
    return [place.person_id for place in places[:size]], places[size - 1] if len(places) > size else None


def read_place(text: str) -> Place | None:
    return Place(*map(int, text.split("-"))) if re.fullmatch(r"\d-\d{1,9}-\d{1,9}", text, re.ASCII) else None


def place_text(place: Place) -> str:
    return "-".join(map(str, place))


def owned_by(connection: Connection, owner: str) -> list[int]:
    return list(connection.scalars(select(listing.c.person_id).where(listing.c.owner == owner)))


def _folded(text: str) -> str:
    """Letters, digits and spaces alone, so that O'Neill, ONeill and Ó Néill are found alike."""
    return re.sub(r"[^a-z0-9 ]", "", anyascii(text).lower())


def _born(day: date | None) -> str:
    """In signs alone, so that no part of an identifier matches it."""
    return f"~{day:%Y%m%d}".translate(str.maketrans("0123456789", "!#$&()*+,-")) if day else ""


def _words(search: str) -> list[str]:
    if A_DATE.fullmatch(search.strip()):
        with contextlib.suppress(Unreadable):
            return [_born(read_date("", search, birth=True))]
    words = re.sub(r"(?<=\d) +(?=\d)", "", _folded(search[:LONGEST_SEARCH])).split()  # a number may be in groups
    return words[:MOST_WORDS] or ["?"] * bool(search.strip())  # punctuation alone finds nobody
