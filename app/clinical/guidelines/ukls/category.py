"""The UKLS category of one scan: Table 1 of Marcus 2019."""

from app.clinical.guidelines.contract import Placement
from app.clinical.measures.bands import Band, Scale
from app.clinical.measures.size import is_marked_benign
from app.clinical.nodule import Nodule, Scan
from app.clinical.sources import Rule

SOLID = Scale(
    "solid", "Solid", "volume_mm3", [Band("1", below=15), Band("2", below=50), Band("3", up_to=500), Band("4")]
)
SOLID_NO_VOLUME = Scale(
    "solid_no_volume",
    "Solid, with no volume",
    "long_axis_mm",
    [Band("1", below=3), Band("2", below=5), Band("3", below=10), Band("4")],
    "our_reading",
)
PLEURAL = Scale(
    "pleural",
    "Solid and pleural",
    "long_axis_mm",
    [Band("1", up_to=3), Band("2", below=5), Band("3", below=10), Band("4")],
)
SUBSOLID = Scale("subsolid", "Non-solid, or the whole of a part-solid", "long_axis_mm", [Band("2", below=5), Band("3")])
SOLID_PART = Scale(
    "solid_part", "A solid part", "solid_volume_mm3", [Band("2", below=15), Band("3", up_to=500), Band("4")]
)
SOLID_PART_NO_VOLUME = Scale(
    "solid_part_no_volume",
    "A solid part with no volume",
    "solid_diameter_mm",
    [Band("2", below=3), Band("3", below=10), Band("4")],
    "our_reading",
)
SCALES = (SOLID, SOLID_NO_VOLUME, PLEURAL, SUBSOLID, SOLID_PART, SOLID_PART_NO_VOLUME)

CT_MONTHS: dict[str, tuple[int, ...]] = {"1": (), "2": (12,), "3": (3, 12), "4": ()}
TRIAL_MONTHS = 12
TABLE_STOPS_AT_MM = 10

RULES = (
    Rule("benign_category", "A nodule marked benign is category 1."),
    Rule("gaps", "The paper’s bands leave small gaps. A size in one belongs to the band below.", "our_reading"),
    Rule(
        "part_solid",
        "A part-solid nodule takes the higher category of its whole long axis and its solid part.",
        "our_reading",
    ),
    Rule(
        "beyond_table",
        f"Table 1 stops at {TABLE_STOPS_AT_MM} mm for subsolid nodules. Above that they stay category 3.",
        "our_reading",
    ),
)


def categorise(nodule: Nodule, scan: Scan) -> Placement:
    if is_marked_benign(nodule, scan):
        return Placement("1")
    if scan.type == "solid":
        if nodule.pleural and scan.long_axis_mm:
            return _place(PLEURAL, scan)
        return _place(SOLID if scan.volume_mm3 else SOLID_NO_VOLUME, scan)
    whole = _place(SUBSOLID, scan)
    if scan.type == "non_solid":
        return whole
    solid_part = _place(SOLID_PART if scan.solid_volume_mm3 else SOLID_PART_NO_VOLUME, scan)
    return whole if whole.category > solid_part.category else solid_part


def _place(scale: Scale[str], scan: Scan) -> Placement:
    size = getattr(scan, scale.field)
    return Placement(scale.band_of(size).grade, scale, size)
