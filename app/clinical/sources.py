"""How firmly a rule stands, and how a rule or a caution is declared."""

from dataclasses import dataclass
from typing import Literal

Standing = Literal["published", "second_hand", "our_reading"]


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule in a plain sentence, for the methods page. The sign-off page finds its examples by its code."""

    code: str
    statement: str
    standing: Standing = "published"


@dataclass(frozen=True, eq=False)
class Caution:
    """Qualifies a figure. Anything that bears on the action is an action, a question or part of the reason."""

    code: str
    message: str


# Both a guideline and a model come from this paper.
MARCUS_2019 = (
    "Marcus MW, Duffy SW, Devaraj A, et al. Probability of cancer in lung nodules using sequential volumetric "
    "screening up to 12 months: the UKLS trial. Thorax 2019."
)
