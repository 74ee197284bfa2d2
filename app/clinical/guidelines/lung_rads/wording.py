"""The Lung-RADS category in words."""

from app.clinical.guidelines.common.growth import growth_by_volume
from app.clinical.guidelines.common.wording import change_text
from app.clinical.guidelines.contract import Action, Placement, Remark, Rise
from app.clinical.guidelines.lung_rads import later_scans
from app.clinical.guidelines.lung_rads.atypical import AIRWAY
from app.clinical.guidelines.lung_rads.findings import INFECTION_MONTHS, Findings
from app.clinical.guidelines.lung_rads.later_scans import CT_MONTHS, Growth
from app.clinical.guidelines.lung_rads.sizes import solid_size, whole_size
from app.clinical.measures.dates import day_of
from app.clinical.wording.figures import capitalised, long_date, measured
from app.clinical.wording.names import answer_text, band_text, unit_of

PET_OPTION_FROM_MM, SCREENING_MONTHS = 8, 12
ANNUAL, WORK_UP = "Continue annual screening", "diagnostic CT, PET-CT or tissue sampling"
AFTER_INFECTION = "{} to {} months".format(*INFECTION_MONTHS)
OF_SOLID_PART = (later_scans.SOLID_PART_GREW, later_scans.SOLID_PART_CREPT)
SLOW = (later_scans.CREPT, later_scans.SOLID_PART_CREPT)
MANAGEMENT = {
    "0": f"CT at {AFTER_INFECTION} for infection. Otherwise fetch the earlier CT, or complete the imaging",
    "1": ANNUAL,
    "2": ANNUAL,
    "3": f"CT at {CT_MONTHS['3']} months",
    "4A": f"CT at {CT_MONTHS['4A']} months. PET-CT is an option if {PET_OPTION_FROM_MM} mm or more is solid",
    "4B": capitalised(WORK_UP),
    "4X": capitalised(WORK_UP),
}


def spiculation_decides(n: Findings) -> bool:
    nodule = n.facts.nodule
    is_open = n.could_be_4x and n.category not in ("4B", "4X") and nodule.spiculated is None
    return is_open and not (n.facts.benign or nodule.benign_workup or nodule.atypical)


def placement(n: Findings) -> Placement:
    """It is drawn on a scale only where its size gave it."""
    by_size = n.course.placement if n.category == n.course.category else None
    unless = "4X if spiculated" if spiculation_decides(n) else ""
    return (
        Placement(n.category, by_size.scale, by_size.size, unless) if by_size else Placement(n.category, unless=unless)
    )


def category_reason(n: Findings) -> str:
    by_scans = _by_scans(n)
    if n.category == "0":
        return "It is new, and may be infection: category 0."
    if n.is_cleared:
        return f"{by_scans} But work-up has shown it to be benign, which makes it 2."
    if n.category == "4X":
        return f"{by_scans} It is {'spiculated' if n.facts.nodule.spiculated else 'marked suspicious'}, so 4X."
    return by_scans


def _by_scans(n: Findings) -> str:
    course, nodule = n.course, n.facts.nodule
    is_category = f"is category {course.category}."
    if n.facts.resolved:
        return f"A resolved nodule {is_category}"
    if course.rule is later_scans.STABLE:
        return (
            f"Stable, so {course.was} becomes {course.category}."
            if course.was != course.category
            else f"Stable, so still {course.category}."
        )
    if course.rule in (later_scans.UNCHANGED, later_scans.STAYS_4B):
        return f"It is still {course.category}, as on {long_date(day_of(course.set_on))}."
    if nodule.atypical:
        still_there = ", still there," * (course.rule is AIRWAY)
        return f"{capitalised(answer_text('atypical', nodule.atypical))}{still_there} {is_category}"
    if course.growth and course.rule is not later_scans.BENIGN:
        return f"{_growth(course.growth, n)} That {is_category}"
    if course.placement and (scale := course.placement.scale) and (size := course.size):
        sized = f"{size.measure} {measured(size.value, unit_of(scale))} ({band_text(scale, scale.band_of(size.value))})"
        better = " Add the short axis, to use the mean." * (size.measure == "long axis")
        return f"{capitalised('new, with ' * (n.facts.new and not n.scans) + sized)} {is_category}{better}"
    if course.rule is later_scans.CROSSED and not n.facts.benign:
        return f"It has reached a larger size band, so it is still {course.category}."
    return f"A benign feature ({answer_text('benign_feature', nodule.benign_feature)}) {is_category}"


def _growth(growth: Growth, n: Findings) -> str:
    since = f"since {long_date(day_of(growth.since))}"
    if growth.rise_mm is None:
        return f"It has become {answer_text('type', n.facts.latest.type)} {since}."
    what = "Its solid part" if growth.rule in OF_SOLID_PART else "It"
    return f"{what} has grown{' slowly,' * (growth.rule in SLOW)} by {growth.rise_mm:.1f} mm {since}."


def rise(n: Findings) -> Rise | None:
    if (growth := n.course.growth) is None or growth.rise_mm is None:
        return None
    measure = "solid part" if growth.rule in OF_SOLID_PART else "diameter"
    return Rise(growth.rise_mm, growth.since, measure, is_slow=growth.rule in SLOW)


def volume_growth(n: Findings) -> str:
    change = growth_by_volume(n.facts.pairs)
    return f"By volume it has grown, which Lung-RADS does not count. {change_text(change)}" if change else ""


def terms(n: Findings, action: Action) -> str:
    scan = n.facts.latest
    if n.category == "0":
        return f"Without infection it would be {n.course.category}."
    if action != "ct" or n.category != "4A" or n.facts.nodule.atypical or scan.type == "non_solid":
        return ""
    solid = whole_size(scan) if scan.type == "solid" else solid_size(scan)
    return f"PET-CT is an option, as {PET_OPTION_FROM_MM} mm or more is solid." * solid.reaches(PET_OPTION_FROM_MM)


REMARKS = (
    Remark[Findings](
        "volume_growth",
        "Its solid volume meets UKLS’s rule for growth, and a CT or a discussion is already due",
        lambda n: volume_growth(n) if n.category not in ("1", "2") else "",
        beside=("ct", "discuss"),
    ),
)
