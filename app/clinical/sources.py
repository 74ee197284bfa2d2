"""Where each rule comes from, and how firmly it stands."""

from dataclasses import dataclass
from typing import Literal

Standing = Literal["published", "second_hand", "our_reading"]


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


UKLS = (
    "Marcus MW, Duffy SW, Devaraj A, et al. Probability of cancer in lung nodules using sequential volumetric "
    "screening up to 12 months: the UKLS trial. Thorax 2019."
)
BROCK = "McWilliams A, et al. N Engl J Med 2013;369:910, Table 2, model 2b."
MAYO = "Swensen SJ, et al. Arch Intern Med 1997;157:849."
HERDER = "Herder GJ, et al. Chest 2005;128:2490."
BTS = "Callister MEJ, et al. Thorax 2015;70 Suppl 2:ii1, with its December 2015 correction."
LLP = "Cassidy A, et al. Br J Cancer 2008;98:270, with the coefficients of version 2."
PLCO = "Tammemägi MC, et al. N Engl J Med 2013;368:728, Table 2."
