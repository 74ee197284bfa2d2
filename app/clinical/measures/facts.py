"""What is known about a case and each of its nodules before any model or guideline looks at them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from app.clinical.measures.change import Pairs, compare_scans
from app.clinical.measures.dates import day_of
from app.clinical.measures.size import is_marked_benign, is_mass
from app.clinical.nodule import Nodule, Scan
from app.clinical.participant import Participant
from app.clinical.sources import Rule

RULES = (
    Rule(
        "new",
        "When “new” is unanswered, a nodule is new if its first scan is dated after the case’s earliest CT.",
        "our_reading",
    ),
)


@dataclass(slots=True)
class Background:
    """What all the nodules of a case share."""

    person: Participant
    incidental: bool
    cts: Sequence[date]  # the earliest first
    ct_limitation: str | None
    nodule_count: int  # as given, or else as entered
    not_assessed: int  # counted, but not entered
    clear_scan: bool
    other_finding: bool
    nodules: Sequence[Nodule]


@dataclass(slots=True)
class Facts:
    index: int
    nodule: Nodule
    background: Background
    scans: list[Scan]  # in date order
    latest: Scan
    resolved: bool
    benign: bool  # a benign feature that counts on the latest scan
    mass: bool
    new: bool
    pairs: Pairs

    @property
    def missed_latest_ct(self) -> bool:
        return self.latest.date is not None and self.latest.date < self.background.cts[-1]

    @property
    def latest_as_sent(self) -> int:
        """The latest scan's place among the nodule's scans."""
        return self.nodule.scans.index(self.latest)


def gather_facts(index: int, nodule: Nodule, background: Background) -> Facts:
    scans = in_date_order(nodule)
    first, latest = scans[0], scans[-1]
    seen_late = first.date is not None and first.date > background.cts[0]
    return Facts(
        index,
        nodule,
        background,
        scans,
        latest,
        resolved=bool(latest.resolved),
        benign=is_marked_benign(nodule, latest),
        mass=is_mass(latest),
        new=seen_late if nodule.new is None else nodule.new,
        pairs=Pairs() if len(scans) == 1 or latest.resolved or nodule.atypical else compare_scans(scans),
    )


def in_date_order(nodule: Nodule) -> list[Scan]:
    return nodule.scans if len(nodule.scans) == 1 else sorted(nodule.scans, key=day_of)


def count_not_benign(nodules: Sequence[Nodule]) -> int:
    """Those that are neither resolved nor marked benign."""
    return sum(not is_marked_benign(nodule, latest) for nodule, latest in still_there(nodules))


def count_not_calcified(nodules: Sequence[Nodule]) -> int:
    """Those that a nodule count covers: neither resolved nor calcified."""
    return sum(
        not (nodule.benign_feature == "calcification" and is_marked_benign(nodule, latest))
        for nodule, latest in still_there(nodules)
    )


def still_there(nodules: Sequence[Nodule]) -> list[tuple[Nodule, Scan]]:
    return [(nodule, latest) for nodule in nodules if not (latest := in_date_order(nodule)[-1]).resolved]
