"""What every page of the register shares."""

from collections.abc import Iterable, Mapping
from typing import Any

from fastapi import Response

from app.clinical.plan import STEPS
from app.register import wording
from app.register.accounts import Account
from app.register.database import current_database
from app.register.history import log_access
from app.web.rendering import render


def show(template: str, user: Account, status: int = 200, /, **context: Any) -> Response:
    return render(f"register/{template}.html", status, user=user, words=wording, STEPS=STEPS, **context)


def log_reading(user: Account, what: str, ids: Iterable[int]) -> None:
    """Before anything is shown: what cannot be logged is not read."""
    if ids := list(ids):
        with current_database().writing() as connection:
            log_access(connection, user.name, what, ids)


def number(text: str | None) -> int:
    """One that our own page wrote. Anything else is 0, which is no record's id or version."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else 0


def numbered(texts: Mapping[str, str], prefix: str) -> dict[int, str]:
    """The fields named prefix.1, prefix.2 and so on."""
    fields = ((name.partition("."), text) for name, text in texts.items())
    return {number(place): text for (start, _, place), text in fields if start == prefix}
