"""What is known about each nodule before any model or guideline looks at it."""

from dataclasses import dataclass
from datetime import date

from app.clinical.case import Case, Nodule, Participant, Scan
from app.clinical.growth import Growth, measure_growth
from app.clinical.schedule import day_of
from app.clinical.size import is_marked_benign, is_mass


@dataclass(slots=True)
class Facts:
    index: int
    nodule: Nodule
    person: Participant
    scans: list[Scan]  # in date order
    latest: Scan
    benign: bool  # a benign feature that counts on the latest scan
    mass: bool
    growth: Growth
    incidental: bool
    nodule_count: int
    latest_ct: date | None  # of the whole case

    @property
    def latest_as_sent(self) -> int:
        """The latest scan's place among the nodule's scans."""
        return list(map(id, self.nodule.scans)).index(id(self.latest))


def gather_facts(case: Case) -> list[Facts]:
    nodule_count = count_entered(case) if case.nodule_count is None else case.nodule_count
    dates = [scan.date for nodule in case.nodules for scan in nodule.scans if scan.date]
    latest_ct = max(dates) if dates else None
    gathered = []
    for index, nodule in enumerate(case.nodules):
        scans = in_date_order(nodule)
        latest = scans[-1]
        gathered.append(
            Facts(
                index,
                nodule,
                case.participant,
                scans,
                latest,
                is_marked_benign(nodule, latest),
                is_mass(latest.long_axis_mm, latest.volume_mm3),
                measure_growth(scans),
                case.setting == "incidental",
                nodule_count,
                latest_ct,
            )
        )
    return gathered


def in_date_order(nodule: Nodule) -> list[Scan]:
    return nodule.scans if len(nodule.scans) == 1 else sorted(nodule.scans, key=day_of)


def count_entered(case: Case) -> int:
    """The entered nodules that are neither resolved nor marked benign."""
    count = 0
    for nodule in case.nodules:
        latest = in_date_order(nodule)[-1]
        count += not (latest.resolved or is_marked_benign(nodule, latest))
    return count
