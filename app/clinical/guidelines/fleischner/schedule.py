"""Fleischner's table: a scan's size column, and the CTs of its cell. A window goes by its first month."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from app.clinical.measures.bands import Band, Scale
from app.clinical.measures.size import exact, exact_mean_axis, sphere_diameter
from app.clinical.nodule import Scan
from app.clinical.sources import Rule

WINDOWS = {3: 6, 6: 12, 18: 24, 30: 36, 54: 60}
SECOND_CT = 18


@dataclass(frozen=True, order=True)
class Column:
    place: int
    name: str

    def __str__(self) -> str:
        return self.name


SMALL, MIDDLE, LARGE = Column(0, "small"), Column(1, "middle"), Column(2, "large")
BY_VOLUME = Scale("solid", "Solid", "volume_mm3", [Band(SMALL, below=100), Band(MIDDLE, up_to=250), Band(LARGE)])
BY_DIAMETER = Scale(
    "solid_no_volume",
    "Solid, with no volume",
    "long_axis_mm",
    [Band(SMALL, below=6), Band(MIDDLE, up_to=8), Band(LARGE)],
    measure="size",
)
SUBSOLID = Scale("subsolid", "Subsolid", "long_axis_mm", [Band(SMALL, below=6), Band(MIDDLE)], measure="size")
SCALES = (BY_VOLUME, BY_DIAMETER, SUBSOLID)


@dataclass(frozen=True)
class Cell:
    months: tuple[int, ...] = ()
    optional: tuple[int, ...] = ()


# By whether it is multiple, and then whether the risk is high. A large solid nodule is discussed, and has no cell.
SOLID = {
    (SMALL, False, False): Cell(),
    (SMALL, False, True): Cell(optional=(12,)),
    (SMALL, True, False): Cell(),
    (SMALL, True, True): Cell(optional=(12,)),
    (MIDDLE, False, False): Cell((6,), optional=(18,)),
    (MIDDLE, False, True): Cell((6, 18)),
    (MIDDLE, True, False): Cell((3,), optional=(18,)),
    (MIDDLE, True, True): Cell((3, 18)),
}
# By type, and then whether it is multiple.
NOT_SOLID = {
    (SMALL, "non_solid", False): Cell(),
    (SMALL, "part_solid", False): Cell(),
    (SMALL, "non_solid", True): Cell((3,), optional=(24, 48)),
    (SMALL, "part_solid", True): Cell((3,), optional=(24, 48)),
    (MIDDLE, "non_solid", False): Cell((6, 30, 54)),
    (MIDDLE, "non_solid", True): Cell((3, 30, 54)),
    (MIDDLE, "part_solid", False): Cell((3, 12, 24, 36, 48, 60)),
    (MIDDLE, "part_solid", True): Cell((3, 12, 24, 36, 48, 60)),
}
SMALL_BUT_SUSPICIOUS = Cell(optional=(24, 48))

RULES = (
    Rule("size", "Size is the mean of the axes given, rounded half up to a whole mm, so 5.5 is 6."),
    Rule(
        "volume",
        "For a solid nodule, a volume takes precedence. A solid part is its diameter, or else its volume’s sphere.",
        "our_reading",
    ),
    Rule("small_solid", "A small solid nodule needs no CT, though one at 12 months is optional at high risk."),
    Rule(
        "middle_solid",
        "A middle solid nodule gets CT at 6 to 12 months (3 to 6 if multiple) and at 18 to 24, which is optional at "
        "low risk.",
    ),
    Rule(
        "small_subsolid",
        "A small subsolid nodule needs no CT, or one at 3 to 6 months if multiple. If it is multiple or suspicious, "
        "CT at 24 and 48 months is optional.",
    ),
    Rule(
        "non_solid",
        "A larger non-solid nodule gets CT at 6 to 12 months (3 to 6 if multiple), and then every 2 years to 5 years, "
        "which we take as 30 to 36 and 54 to 60 months.",
    ),
    Rule("part_solid", "A larger part-solid nodule gets CT at 3 to 6 months, and then yearly for 5 years."),
)


def scale_and_size(scan: Scan) -> tuple[Scale[Column], float]:
    """A scan with nothing measured is of size 0."""
    if scan.type == "solid" and scan.volume_mm3:
        return BY_VOLUME, scan.volume_mm3
    size = _whole_mm(exact_mean_axis(scan)) if scan.long_axis_mm else 0
    return BY_DIAMETER if scan.type == "solid" else SUBSOLID, size


def column_of(scan: Scan) -> Column:
    scale, size = scale_and_size(scan)
    return scale.band_of(size).grade


def solid_part_mm(scan: Scan) -> int:
    """0, unless it is part-solid."""
    return _whole_mm(exact(scan.solid_diameter_mm or sphere_diameter(scan.solid_volume_mm3 or 0)))


def _whole_mm(mm: Decimal) -> int:
    return int(mm.to_integral_value(ROUND_HALF_UP))
