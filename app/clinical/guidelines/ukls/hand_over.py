"""When UKLS has run out. The trial stopped early, and its table would send a stable nodule back to the MDT for ever."""

from app.clinical.guidelines.ukls.findings import Findings
from app.clinical.measures.dates import is_done
from app.clinical.measures.size import is_mass
from app.clinical.sources import Rule

STABLE_MONTHS, STABLE_MONTHS_WITHOUT_VOLUMES = 24, 48

RULES = (
    Rule(
        "hands_over_subsolid",
        "When a subsolid nodule persists after the last UKLS scan, with neither growth nor slow growth and never a "
        "mass, the guideline that binds beside UKLS decides alone.",
        "our_reading",
    ),
    Rule(
        "hands_over_category_4",
        f"So it does for a category 4 nodule that is as stable, is known not to be spiculated, has always been solid, "
        f"and has had a CT {STABLE_MONTHS} months after its first category 4 scan "
        f"({STABLE_MONTHS_WITHOUT_VOLUMES} months, unless that scan and the latest both have volumes).",
        "our_reading",
    ),
)


def is_stable(n: Findings) -> bool:
    return not (n.verdict.growth or n.verdict.slow or any(map(is_mass, n.facts.scans)))


def is_long_stable(n: Findings) -> bool:
    """For a nodule that has been category 4."""
    scans = n.facts.scans
    since = scans[[placement.category for placement in n.placements].index("4") :]
    months = STABLE_MONTHS if since[0].volume_mm3 and since[-1].volume_mm3 else STABLE_MONTHS_WITHOUT_VOLUMES
    return is_done(months, since) and is_stable(n) and all(scan.type == "solid" for scan in scans)


def is_smooth_and_long_stable(n: Findings) -> bool:
    return n.facts.nodule.spiculated is False and is_long_stable(n)
