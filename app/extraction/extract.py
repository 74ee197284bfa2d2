"""What a reader finds. Whatever its source does not state is left out."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

Values = dict[str, Any]  # by input name
WHOLE_SIZES = ("volume_mm3", "long_axis_mm")
LONGEST_QUOTE = 400
NOT_A_LUNG_NODULE = "It does not read as a lung nodule."


@dataclass
class Found:
    evidence: str  # the words or the items that it came from
    scans: list[Values]  # the current one last
    features: Values = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what the user should know before accepting it


@dataclass
class Skipped:
    evidence: str
    reason: str
    may_be_nodule: bool = True  # as against being plainly something else


@dataclass
class Patient:
    name: str = ""
    identifier: str = ""
    date_of_birth: date | None = None


@dataclass
class Extract:
    nodules: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    patient: Patient | None = None


def only_stated(values: Values) -> Values:
    return {name: value for name, value in values.items() if value is not None}


def has_whole_size(scan: Values) -> bool:
    return any(name in scan for name in WHOLE_SIZES)


def quoted(words: str) -> str:
    words = words.strip(" ,;")
    return words if len(words) <= LONGEST_QUOTE else f"{words[:LONGEST_QUOTE]}…"
