"""What the Lung-RADS rows read: the category from the scans, and then what else is known about the nodule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.clinical.guidelines.common.growth import Examined, judge
from app.clinical.guidelines.lung_rads import atypical, later_scans
from app.clinical.guidelines.lung_rads.first_scan import rank
from app.clinical.guidelines.lung_rads.later_scans import BENIGN, CT_MONTHS, GROWTH_OVER_MM, Course, is_recent
from app.clinical.guidelines.lung_rads.sizes import Diameters, are_comparable, rise
from app.clinical.measures.dates import Schedule
from app.clinical.measures.facts import Background, Facts
from app.clinical.models.logistic import Risk
from app.clinical.sources import Rule

INFECTION_MONTHS = (1, 3)

RULES = (
    Rule(
        "4x",
        "A nodule that is spiculated or suspicious is 4X if it is 3 or higher. We count a 3 on any scan, unless it is "
        "now 1.",
        "our_reading",
    ),
    Rule("workup", "A 4B or 4X that work-up has shown to be benign is 2."),
    Rule("infection", "With infection, a new nodule on one scan is 0, unless it is 4X or a mass.", "our_reading"),
)


@dataclass(slots=True)
class Findings(Examined):
    course: Course  # by the scans alone
    scans: Sequence[Diameters]  # none, if there is only one or it has resolved
    category: str
    could_be_4x: bool
    is_cleared: bool  # from 4B or 4X, by work-up

    @property
    def is_not_comparable(self) -> bool:
        return bool(self.scans) and not self.facts.nodule.atypical and not are_comparable(*self.scans[-2:])

    @property
    def has_doubled(self) -> bool:
        """In long axis, on any non-solid scan."""
        return not self.facts.nodule.atypical and any(
            now.long_axis >= 2 * was.long_axis and is_recent(was.scan, self.scans[place - 1].scan, now.scan)
            for place, now in enumerate(self.scans)
            if now.scan.type == "non_solid" and now.long_axis
            for was in self.scans[:place]
            if was.long_axis
        )

    @property
    def has_risen(self) -> bool:
        """From any earlier scan."""
        return any((rise(was.whole, self.scans[-1].whole) or 0) > GROWTH_OVER_MM for was in self.scans[:-1])


def examine(facts: Facts, risks: Mapping[str, Risk]) -> Findings:
    nodule, is_followed = facts.nodule, len(facts.scans) > 1 and not facts.resolved
    scans = list(map(Diameters, facts.scans)) if is_followed else []
    if facts.resolved:
        course = Course("1", facts.latest, "1", rule=BENIGN)
    else:
        course = atypical.follow(facts) if nodule.atypical else later_scans.follow(facts, scans)
    could_be_4x = course.category != "1" and rank(course.highest) >= rank("3")
    category = "4X" if could_be_4x and (nodule.spiculated or nodule.suspicious) else course.category
    if is_cleared := bool(nodule.benign_workup) and category in ("4B", "4X"):
        category = "2"
    may_be_infection = facts.background.ct_limitation == "infection" and facts.new and len(facts.scans) == 1
    if may_be_infection and category != "4X" and not facts.mass:
        category = "0"
    return Findings(facts, judge(facts.pairs), course, scans, category, could_be_4x, is_cleared)


def schedule(n: Findings) -> Schedule:
    if n.category == "0":
        return after_infection(n.facts.background)
    return Schedule((CT_MONTHS[n.category],), n.course.set_on.date)


def after_infection(background: Background) -> Schedule:
    first, last = INFECTION_MONTHS
    return Schedule((first,), max(background.cts, default=None), windows={first: last})
