"""Where each rule comes from, and how firmly it stands."""

from dataclasses import dataclass
from typing import Literal

Standing = Literal["published", "second_hand", "our_reading"]


@dataclass(frozen=True)
class Source:
    name: str
    citation: str


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule in plain words. The methods page lists every one that a clinical module declares."""

    statement: str
    standing: Standing = "published"


@dataclass(frozen=True, eq=False)
class Caution:
    code: str
    message: str
    top: bool = False  # it could change the action, so it goes above the result


UKLS = Source(
    "Marcus 2019",
    "Marcus MW, Duffy SW, Devaraj A, et al. Probability of cancer in lung nodules using sequential volumetric "
    "screening up to 12 months: the UKLS trial. Thorax 2019.",
)
