"""The rows that open a table: a nodule that is resolved, atypical or marked benign."""

from app.clinical.guidelines.common.growth import GROWTH_MM, Examined
from app.clinical.guidelines.common.wording import length_change, volume_change
from app.clinical.guidelines.contract import Row
from app.clinical.measures import change
from app.clinical.measures.facts import Facts
from app.clinical.measures.size import LYMPH_NODE_MM
from app.clinical.sources import Caution
from app.clinical.wording.names import answer_text

BENIGN_VOLUME_RISE = 0.50  # less is within measurement error
AVID = ("moderate", "intense")


def against_benign(n: Examined) -> str:
    """What speaks against a benign feature, if anything does."""
    nodule, scans, latest = n.facts.nodule, n.facts.scans, n.facts.latest
    first_volume = next((scan.volume_mm3 for scan in scans if scan.volume_mm3), None)
    first_long_axis = next((scan.long_axis_mm for scan in scans if scan.long_axis_mm), None)
    volume = change.volume_change(change.exact_if_known(first_volume), change.exact_if_known(latest.volume_mm3), days=0)
    longer_mm = change.length_change(change.exact_if_known(first_long_axis), change.exact_if_known(latest.long_axis_mm))
    if n.verdict.growth:
        return "it has grown"
    if nodule.spiculated:
        return "it is spiculated"
    if nodule.pet_uptake in AVID:
        return f"it shows {nodule.pet_uptake} uptake on PET"
    if volume and volume.fraction >= BENIGN_VOLUME_RISE:
        return f"its volume is {volume_change(volume.fraction, [BENIGN_VOLUME_RISE])}"
    if longer_mm and longer_mm >= GROWTH_MM:
        return f"its long axis is {length_change(longer_mm)}"
    return ""


def _resolved_reason(n: Examined) -> str:
    if n.facts.nodule.suspicious:
        return "It has resolved. This does not cover the nodes or other sign for which it is marked suspicious."
    return "It has resolved."


def _benign_reason(n: Examined) -> str:
    within_error = " Its change is within measurement error." if n.verdict.slow else ""
    return f"It has a benign feature ({answer_text('benign_feature', n.facts.nodule.benign_feature)}).{within_error}"


def _atypical(facts: Facts) -> str:
    return f"An atypical finding ({answer_text('atypical', facts.nodule.atypical)})"


MASS = Row[Examined](
    "mass",
    "It is a mass",
    applies=lambda n: n.facts.mass,
    action="refer",
    reason=lambda n: "At this size it is a mass, not a nodule.",
    standing="our_reading",
)
RESOLVED = Row[Examined](
    "resolved",
    "The nodule has resolved",
    applies=lambda n: n.facts.resolved,
    action="none",
    reason=_resolved_reason,
    standing="our_reading",
)
ATYPICAL_MASS = Row[Examined](
    "atypical_mass",
    "It is an airway nodule or an atypical cyst, and is the size of a mass",
    applies=lambda n: n.facts.nodule.atypical is not None and n.facts.mass,
    action="refer",
    reason=lambda n: f"{_atypical(n.facts)} of this size is a mass.",
    standing="our_reading",
)
ATYPICAL = Row[Examined](
    "atypical",
    "It is an airway nodule or an atypical cyst, which the guideline does not cover",
    applies=lambda n: n.facts.nodule.atypical is not None,
    action="discuss",
    reason=lambda n: f"{_atypical(n.facts)} is outside the guideline.",
    standing="our_reading",
)
BENIGN_BUT_DOUBTED = Row[Examined](
    "benign_but_doubted",
    "It is marked benign, but has grown, is spiculated, has moderate or intense PET uptake, or is up "
    f"{BENIGN_VOLUME_RISE:.0%} in volume or {GROWTH_MM} mm in long axis since that was first measured",
    applies=lambda n: n.facts.benign and against_benign(n) != "",
    action="discuss",
    reason=lambda n: f"It is marked benign, but {against_benign(n)}.",
    standing="our_reading",
)
BENIGN = Row[Examined](
    "benign",
    "It is marked benign",
    applies=lambda n: n.facts.benign,
    action="none",
    reason=_benign_reason,
    standing="published",
)
OPENING_ROWS = (RESOLVED, ATYPICAL_MASS, ATYPICAL, BENIGN_BUT_DOUBTED, BENIGN)

BENIGN_NOT_COUNTED = Caution(
    "benign_feature_not_counted",
    "The benign feature does not count, so the ordinary rules apply. It needs a solid nodule that is not a mass; "
    f"a lymph node must also be under {LYMPH_NODE_MM} mm and not spiculated.",
)


def benign_not_counted(n: Examined) -> bool:
    return n.facts.nodule.benign_feature is not None and not n.facts.benign
