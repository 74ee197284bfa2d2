"""The UKLS category of one scan: Table 1 of Marcus 2019."""

from dataclasses import dataclass

from app.clinical.bands import Band, Scale
from app.clinical.case import Nodule, Scan
from app.clinical.size import is_marked_benign
from app.clinical.sources import Caution, Rule

SOLID = Scale("Solid", "volume_mm3", [Band(1, below=15), Band(2, below=50), Band(3, up_to=500), Band(4)])
SOLID_NO_VOLUME = Scale(
    "Solid, no volume", "long_axis_mm", [Band(1, below=3), Band(2, below=5), Band(3, below=10), Band(4)], "our_reading"
)
PLEURAL = Scale("Solid, pleural", "long_axis_mm", [Band(1, up_to=3), Band(2, below=5), Band(3, below=10), Band(4)])
SUBSOLID = Scale("Non-solid, or the whole of a part-solid", "long_axis_mm", [Band(2, below=5), Band(3)])
SOLID_PART = Scale("Solid part", "solid_volume_mm3", [Band(2, below=15), Band(3, up_to=500), Band(4)])
SOLID_PART_NO_VOLUME = Scale(
    "Solid part, no volume", "solid_diameter_mm", [Band(2, below=3), Band(3, below=10), Band(4)], "our_reading"
)
SCALES = (SOLID, SOLID_NO_VOLUME, PLEURAL, SUBSOLID, SOLID_PART, SOLID_PART_NO_VOLUME)

CT_MONTHS: dict[int, tuple[int, ...]] = {1: (), 2: (12,), 3: (3, 12), 4: ()}
MANAGEMENT = {1: "No further action", 2: "CT at 12 months", 3: "CT at 3 and 12 months", 4: "Refer to the MDT now"}
TABLE_STOPS_AT_MM = 10

RULES = (
    Rule("A nodule marked benign is category 1."),
    Rule("The paper’s bands leave gaps (49 to 50 mm³, 4.9 to 5 mm), which are closed from below.", "our_reading"),
    Rule("A part-solid nodule takes the higher category of its whole long axis and its solid part.", "our_reading"),
    Rule("Table 1 stops at 10 mm for subsolid nodules. Above that they stay category 3.", "our_reading"),
    Rule("A volume estimated from diameters never sets a category or a doubling time.", "our_reading"),
)

BEYOND_TABLE = Caution("subsolid_beyond_table", "The UKLS table stops at 10 mm for subsolid nodules; this is larger.")
LONG_AXIS_IS_CATEGORY_4 = Caution(
    "long_axis_category_4", "The long axis alone would give category 4. Volume decides, so check the segmentation."
)


@dataclass(slots=True)
class Placement:
    """A category, with the scale and size that gave it. A nodule marked benign is on no scale."""

    category: int
    scale: Scale[int] | None = None
    size: float = 0


def categorise(nodule: Nodule, scan: Scan) -> Placement:
    if is_marked_benign(nodule, scan):
        return Placement(1)
    if scan.type == "solid":
        if nodule.pleural and scan.long_axis_mm:
            return _place(PLEURAL, scan)
        return _place(SOLID if scan.volume_mm3 else SOLID_NO_VOLUME, scan)
    whole = _place(SUBSOLID, scan)
    if scan.type == "non_solid":
        return whole
    solid_part = _place(SOLID_PART if scan.solid_volume_mm3 else SOLID_PART_NO_VOLUME, scan)
    return whole if whole.category > solid_part.category else solid_part


def category_cautions(placement: Placement, scan: Scan) -> list[Caution]:
    if scan.long_axis_mm is None or placement.category == 4:
        return []
    if scan.type != "solid" and scan.long_axis_mm > TABLE_STOPS_AT_MM:
        return [BEYOND_TABLE]
    if placement.scale is SOLID and SOLID_NO_VOLUME.band_of(scan.long_axis_mm).grade == 4:
        return [LONG_AXIS_IS_CATEGORY_4]
    return []


def _place(scale: Scale[int], scan: Scan) -> Placement:
    size = getattr(scan, scale.field)
    return Placement(scale.band_of(size).grade, scale, size)
