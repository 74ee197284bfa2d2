"""What a letter says. Whom it is to is typed in the browser, and never reaches the server."""

from dataclasses import dataclass, field
from datetime import date


@dataclass(slots=True)
class Letter:
    """To the participant."""

    subject: str
    headline: str
    next_steps: list[str]
    hear_by: date | None = None  # when to ring, if nobody has been in touch
    findings: list[str] = field(default_factory=list)
    reassurance: str = ""
    chances: list[str] = field(default_factory=list)
    about_smoking: str = ""
    urgent: bool = False  # so the usual advice on symptoms would be too mild


@dataclass(slots=True)
class GpLetter:
    subject: str
    headline: str
    reasons: list[str]
    asked_of_gp: str
    details: dict[str, str]
