"""BTS size bands, and the CTs that they call for."""

from dataclasses import dataclass

from app.clinical.measures.bands import Band, Scale
from app.clinical.measures.facts import Facts
from app.clinical.nodule import Scan
from app.clinical.sources import Rule
from app.clinical.wording.figures import listed


@dataclass(frozen=True, eq=False)
class Size:
    name: str
    months: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.name}, with CT at {listed(self.months)} months" if self.months else f"{self.name}, with no CT"


SMALL = Size("small", ())
MIDDLE_YEARLY = Size("middle", (12,))
MIDDLE = Size("middle", (3, 12))
LARGE = Size("large", (3, 12))
SUBSOLID = Size("subsolid", (3, 12, 24, 48))

BY_VOLUME = Scale("solid", "Solid", "volume_mm3", [Band(SMALL, below=80), Band(MIDDLE, below=300), Band(LARGE)])
BY_LONG_AXIS = Scale(
    "solid_no_volume",
    "Solid, with no volume",
    "long_axis_mm",
    [Band(SMALL, below=5), Band(MIDDLE_YEARLY, below=6), Band(MIDDLE, below=8), Band(LARGE)],
)
NOT_SOLID = Scale("subsolid", "Subsolid", "long_axis_mm", [Band(SMALL, below=5), Band(SUBSOLID)])
SCALES = (BY_VOLUME, BY_LONG_AXIS, NOT_SOLID)

NEW_FROM_MM3, NEW_FROM_MM, NEW_MONTHS = 30, 4, (3, 12)
WITHOUT_VOLUMETRY_MONTHS = 24

RULES = (
    Rule("schedule", "A nodule’s schedule is the union of its scans’ schedules.", "our_reading"),
    Rule(
        "new_schedule",
        f"A new nodule whose first scan is solid and at least {NEW_FROM_MM3} mm³ (with no volume, {NEW_FROM_MM} mm) "
        f"also gets CT at {listed(NEW_MONTHS)} months.",
        "our_reading",
    ),
    Rule(
        "without_volumetry",
        f"A solid nodule under follow-up also gets CT at {WITHOUT_VOLUMETRY_MONTHS} months, unless its first and "
        "latest scans are both solid with a volume.",
    ),
)


def scale_of(scan: Scan) -> Scale[Size]:
    if scan.type != "solid":
        return NOT_SOLID
    return BY_VOLUME if scan.volume_mm3 else BY_LONG_AXIS


def size_of(scan: Scan) -> Size:
    """A scan with no measurement (resolved, calcified, fatty or atypical) calls for no CT."""
    scale = scale_of(scan)
    size = getattr(scan, scale.field)
    return scale.band_of(size).grade if size else SMALL


def months_of(facts: Facts) -> tuple[int, ...]:
    first, latest = facts.scans[0], facts.latest
    months = {month for scan in facts.scans for month in size_of(scan).months}
    if is_followed_as_new(facts):
        months.update(NEW_MONTHS)
    if months and latest.type == "solid" and not (first.type == "solid" and first.volume_mm3 and latest.volume_mm3):
        months.add(WITHOUT_VOLUMETRY_MONTHS)
    return tuple(sorted(months))


def is_followed_as_new(facts: Facts) -> bool:
    first = facts.scans[0]
    if not facts.new or first.type != "solid":
        return False
    if first.volume_mm3:
        return first.volume_mm3 >= NEW_FROM_MM3
    return first.long_axis_mm is not None and first.long_axis_mm >= NEW_FROM_MM
