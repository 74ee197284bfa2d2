"""The category of a nodule's first scan."""

from dataclasses import replace
from functools import cache

from app.clinical.guidelines.contract import Placement
from app.clinical.guidelines.lung_rads.sizes import EQUIVALENT_MM3, Size, is_benign, solid_size, whole_size
from app.clinical.measures.bands import Band, Scale
from app.clinical.nodule import Nodule, Scan
from app.clinical.sources import Rule, Standing

ORDER = ("0", "1", "2", "3", "4A", "4B", "4X")
rank = ORDER.index


def _scale(code: str, covers: str, *bands: Band[str], standing: Standing = "published") -> Scale[str]:
    return Scale(code, covers, "long_axis_mm", bands, standing, measure="size")


SOLID = _scale("solid", "Solid", Band("2", below=6), Band("3", below=8), Band("4A", below=15), Band("4B"))
NEW_SOLID = _scale("new_solid", "New solid", Band("2", below=4), Band("3", below=6), Band("4A", below=8), Band("4B"))
PART_SOLID = _scale("part_solid", "The whole of a part-solid", Band("2", below=6), Band("3"))
SOLID_PART = _scale("solid_part", "Its solid part", Band("2", below=6), Band("4A", below=8), Band("4B"))
NEW_PART_SOLID = _scale("new_part_solid", "The whole of a new part-solid", Band("3", below=6), Band("4A"))
NEW_SOLID_PART = _scale("new_solid_part", "Its solid part, when new", Band("3", below=4), Band("4B"))
NON_SOLID = _scale("non_solid", "Non-solid, new or not", Band("2", below=30), Band("3"))
SCALES = (SOLID, NEW_SOLID, PART_SOLID, SOLID_PART, NEW_PART_SOLID, NEW_SOLID_PART, NON_SOLID)

RULES = (
    Rule("benign_category", "Benign calcification or fat is category 1, and a lymph node is 2."),
    Rule("part_solid", "A part-solid nodule takes the higher category of its whole and its solid part.", "our_reading"),
)


def categorise(nodule: Nodule, scan: Scan, *, new: bool = False) -> tuple[Placement, Size | None]:
    """With the size that gave it, unless a benign feature did. A scan's baseline category is this, when not new."""
    if is_benign(nodule, scan):
        return Placement("2" if nodule.benign_feature == "lymph_node" else "1"), None
    if scan.type == "solid":
        return _place(NEW_SOLID if new else SOLID, whole_size(scan))
    if scan.type == "non_solid":
        return _place(NON_SOLID, whole_size(scan))
    whole = _place(NEW_PART_SOLID if new else PART_SOLID, whole_size(scan))
    solid_part = _place(NEW_SOLID_PART if new else SOLID_PART, solid_size(scan))
    return max(whole, solid_part, key=lambda placed: rank(placed[0].category))


def _place(scale: Scale[str], size: Size) -> tuple[Placement, Size]:
    scale = _by_volume(scale) if size.is_volume else scale
    return Placement(scale.band_of(size.value).grade, scale, size.value), size


@cache
def _by_volume(scale: Scale[str]) -> Scale[str]:
    bands = [Band(band.grade, below=EQUIVALENT_MM3[int(band.below)] if band.below else None) for band in scale.bands]
    return replace(scale, field="volume_mm3", bands=bands)
