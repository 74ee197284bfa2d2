"""The concepts that are read. Seen in public files and readers, and not checked on a terminology server."""

from dataclasses import dataclass, field
from decimal import Decimal

from pydicom.sr.coding import snomed_mapping  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Code:
    scheme: str = ""
    value: str = ""
    meaning: str = field(default="", compare=False)  # each writer words it differently


def normalised(scheme: str, value: str, meaning: str) -> Code:
    """Older files have SNOMED's retired SRT identifiers."""
    scheme = scheme.upper()
    if scheme in ("SRT", "SNM3") and value in snomed_mapping["SRT"]:
        return Code("SCT", snomed_mapping["SRT"][value], meaning)
    return Code(scheme, value, meaning)


def sct(*values: int) -> set[Code]:
    return {Code("SCT", str(value)) for value in values}


GROUP = Code("DCM", "125007")
FINDING = Code("DCM", "121071")
TRACKING_IDENTIFIER = Code("DCM", "112039")
TRACKING_UID = Code("DCM", "112040")
TIME_POINT = Code("UMLS", "C2348792")
SITE = Code("SCT", "363698007")
LATERALITY = Code("SCT", "272741003")

LUNG_NODULES = sct(427359005, 786838002) | {Code("RADLEX", "RID50149")}
NODULES = LUNG_NODULES | sct(27925004)

SIDES = {Code("SCT", "7771000"): "L", Code("SCT", "24028007"): "R"}
# Each site's side and lobe, as far as it tells them.
LUNG_SITES = {
    Code("SCT", "39607008"): ("", ""),
    Code("SCT", "3341006"): ("R", ""),
    Code("SCT", "44029006"): ("L", ""),
    Code("SCT", "45653009"): ("", "UL"),
    Code("SCT", "90572001"): ("", "LL"),
    Code("SCT", "42400003"): ("R", "UL"),
    Code("SCT", "72481006"): ("R", "ML"),
    Code("SCT", "266005"): ("R", "LL"),
    Code("SCT", "44714003"): ("L", "UL"),
    Code("SCT", "41224006"): ("L", "LL"),
}
# Only these are plainly something else: an unknown code could be a segment of the lung.
ELSEWHERE = (
    sct(15825003, 54247002, 32672002, 113262008, 7832008, 80891009)  # aorta and its parts, heart
    | sct(55940004, 75573002, 69748006, 237495005)  # tonsils, thyroid, thyroid nodule
    | sct(51282000, 76752008, 10200004, 64033007, 23451007)  # vertebra, breast, liver, kidney, adrenal
    | sct(78961009, 15776009, 12738006, 41216001)  # spleen, pancreas, brain, prostate
)

TYPES = {
    Code("RADLEX", "RID50151"): "solid",
    Code("RADLEX", "RID50152"): "part_solid",
    Code("RADLEX", "RID50153"): "non_solid",
}
SPICULATED = sct(129742005) | {Code("DCM", "112136")}

VOLUMES = sct(118565006) | {Code("RADLEX", "RID28668")}
LONG_AXES = sct(103339001)
SHORT_AXES = sct(103340004)
DIAMETERS = sct(81827009)
OTHER_DIAMETERS = {Code("IBSI", "L0JK"), Code("RADLEX", "RID50155")}  # 3D and mean

# Modifiers that leave a measurement what its name says: site, laterality, method and algorithm family.
NEUTRAL_MODIFIERS = {SITE, LATERALITY, Code("SCT", "370129005"), Code("DCM", "111000")}
MAXIMUM = Code("SCT", "56851009")

TO_MM = {"mm": Decimal(1), "cm": Decimal(10)}
TO_MM3 = {"mm3": Decimal(1), "ml": Decimal(1000), "mL": Decimal(1000), "cm3": Decimal(1000)}
