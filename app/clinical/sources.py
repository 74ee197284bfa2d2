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
BROCK = Source("McWilliams 2013", "McWilliams A, et al. N Engl J Med 2013;369:910, Table 2, model 2b.")
MAYO = Source("Swensen 1997", "Swensen SJ, et al. Arch Intern Med 1997;157:849.")
HERDER = Source("Herder 2005", "Herder GJ, et al. Chest 2005;128:2490.")
BTS = Source("BTS 2015", "Callister MEJ, et al. Thorax 2015;70 Suppl 2:ii1, with its December 2015 correction.")
LLP = Source("Cassidy 2008", "Cassidy A, et al. Br J Cancer 2008;98:270, with the coefficients of version 2.")
PLCO = Source("Tammemägi 2013", "Tammemägi MC, et al. N Engl J Med 2013;368:728, Table 2.")
