"""BTS size bands, and the CTs that they call for."""

from dataclasses import dataclass

from app.clinical.bands import Band, Scale
from app.clinical.case import Scan
from app.clinical.facts import Facts
from app.clinical.sources import Rule


@dataclass(frozen=True, eq=False)
class Size:
    name: str
    months: tuple[int, ...]


SMALL = Size("small", ())
MIDDLE_YEARLY = Size("middle", (12,))
MIDDLE = Size("middle", (3, 12))
LARGE = Size("large", (3, 12))
SUBSOLID = Size("subsolid", (3, 12, 24, 48))

BY_VOLUME = Scale("Solid", "volume_mm3", [Band(SMALL, below=80), Band(MIDDLE, below=300), Band(LARGE)])
BY_LONG_AXIS = Scale(
    "Solid, no volume",
    "long_axis_mm",
    [Band(SMALL, below=5), Band(MIDDLE_YEARLY, below=6), Band(MIDDLE, below=8), Band(LARGE)],
)
NOT_SOLID = Scale("Subsolid", "long_axis_mm", [Band(SMALL, below=5), Band(SUBSOLID)])
SCALES = (BY_VOLUME, BY_LONG_AXIS, NOT_SOLID)

NEW_FROM_MM3, NEW_FROM_MM = 30, 4

RULES = (
    Rule("A nodule’s schedule is the union of its scans’ schedules.", "our_reading"),
    Rule(
        "A new nodule whose first scan is solid and at least 30 mm³ (with no volume, 4 mm) also gets CT at 3 and 12 "
        "months.",
        "our_reading",
    ),
    Rule("A solid nodule under follow-up also gets CT at 24 months, unless its first and latest scans have volumetry."),
)


def scale_of(scan: Scan) -> Scale[Size]:
    if scan.type != "solid":
        return NOT_SOLID
    return BY_VOLUME if scan.volume_mm3 else BY_LONG_AXIS


def size_of(scan: Scan) -> Size:
    """A scan with no measurement (resolved, calcified or fatty) calls for no CT."""
    scale = scale_of(scan)
    return scale.band_of(getattr(scan, scale.field) or 0).grade


def schedule_of(facts: Facts, latest_size: Size) -> tuple[int, ...]:
    first, latest = facts.scans[0], facts.latest
    months = {*latest_size.months}
    for scan in facts.scans[:-1]:
        months.update(size_of(scan).months)
    if facts.nodule.new and first.type == "solid" and _large_enough_when_new(first):
        months.update((3, 12))
    if months and latest.type == "solid" and not (first.type == "solid" and first.volume_mm3 and latest.volume_mm3):
        months.add(24)
    return tuple(sorted(months))


def _large_enough_when_new(scan: Scan) -> bool:
    return scan.volume_mm3 >= NEW_FROM_MM3 if scan.volume_mm3 else (scan.long_axis_mm or 0) >= NEW_FROM_MM
