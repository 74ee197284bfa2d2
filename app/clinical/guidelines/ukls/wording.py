"""The UKLS category in words, and what else UKLS has to say about a nodule."""

from app.clinical.guidelines.contract import Remark
from app.clinical.guidelines.ukls.category import CT_MONTHS, PLEURAL, SOLID, SOLID_NO_VOLUME, TABLE_STOPS_AT_MM
from app.clinical.guidelines.ukls.findings import Findings
from app.clinical.guidelines.ukls.hand_over import is_long_stable
from app.clinical.sources import Caution
from app.clinical.wording.figures import capitalised, listed
from app.clinical.wording.names import answer_text, size_in_band

MANAGEMENT = {
    "1": "No further action",
    "2": f"CT at {listed(CT_MONTHS['2'])} months",
    "3": f"CT at {listed(CT_MONTHS['3'])} months",
    "4": "Refer to the MDT now",
}
BEYOND_TABLE = Caution(
    "subsolid_beyond_table", f"The UKLS table stops at {TABLE_STOPS_AT_MM} mm for subsolid nodules; this is larger."
)


def category_reason(n: Findings) -> str:
    if not n.placements:
        return f"{'A resolved nodule' if n.facts.resolved else 'An atypical finding'} has no category."
    first, latest = n.placements[0], n.placements[-1]
    if latest.scale is None:
        reason = f"a benign feature ({answer_text('benign_feature', n.facts.nodule.benign_feature)})"
    else:
        reason = ("pleural " if latest.scale is PLEURAL else "") + size_in_band(latest.scale, latest.size)
    was = f" It was category {first.category} on the first scan." if first.category != latest.category else ""
    return f"{capitalised(reason)} is category {latest.category}.{was}"


def is_beyond_table(n: Findings) -> bool:
    scan = n.facts.latest
    if not n.placements or n.category == "4" or scan.type == "solid":
        return False
    return scan.long_axis_mm is not None and scan.long_axis_mm > TABLE_STOPS_AT_MM


def _long_axis_is_category_4(n: Findings) -> str:
    mm = n.facts.latest.long_axis_mm
    if mm and n.placements and n.placements[-1].scale is SOLID and SOLID_NO_VOLUME.band_of(mm).grade == "4":
        return "" if n.category == "4" else "Its long axis alone would be UKLS category 4, but volume decides."
    return ""


def _spiculation_would_settle(n: Findings) -> str:
    if n.facts.nodule.spiculated is None and n.highest == "4" and is_long_stable(n):
        return "It has long been stable: if it is not spiculated, the UKLS referral no longer applies."
    return ""


REMARKS = (
    Remark[Findings](
        "long_axis_category_4",
        "The long axis alone would give category 4",
        _long_axis_is_category_4,
        beside=("none", "ct"),
        in_report=False,
    ),
    Remark[Findings](
        "spiculation_would_settle",
        "Only unanswered spiculation keeps a long-stable category 4 nodule referred",
        _spiculation_would_settle,
        beside=("refer",),
    ),
)
