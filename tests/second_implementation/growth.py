"""How a nodule has changed between its scans."""

import math
from collections import namedtuple
from fractions import Fraction

from .findings import has_volumetry, sizes_disagree

DENSITY = {"non_solid": 0, "part_solid": 1, "solid": 2}

Change = namedtuple("Change", "growth slow comparable")


def compare(old, new, guideline):
    days = (new.date - old.date).days
    growth = slow = False
    comparable = True
    ratios = []
    longer = new.long - old.long if old.long and new.long else None

    if has_volumetry(old, new):
        ratios.append(new.volume / old.volume)
        slow = longer is not None and longer >= 2
    elif longer is not None:
        growth = longer >= 2
        slow = longer > Fraction(3, 2)
    else:
        comparable = False

    if old.type == new.type == "part_solid":
        if old.solid_volume and new.solid_volume:
            ratios.append(new.solid_volume / old.solid_volume)
        elif old.solid_diameter and new.solid_diameter:
            growth |= new.solid_diameter - old.solid_diameter >= 2
        else:
            comparable = False

    for ratio in ratios:
        if ratio >= Fraction(5, 4):
            slow = True
            # days * ln 2 / ln ratio < 400, rearranged so that nothing is rounded. BTS also takes exactly 400.
            growth |= ratio**400 >= 2**days if guideline == "bts" else ratio**400 > 2**days

    growth |= DENSITY[new.type] > DENSITY[old.type]
    return Change(growth, slow and not growth, comparable)


def overall_change(scans, guideline):
    """Growth and slow growth since any earlier scan; comparability with the first."""
    pairs = [compare(old, scans[-1], guideline) for old in scans[:-1]]
    return Change(any(p.growth for p in pairs), any(p.slow for p in pairs), not pairs or pairs[0].comparable)


def doubts(scans, guideline):
    """The names of the doubts that the scans raise."""
    change = overall_change(scans, guideline)
    grew_before = any(overall_change(scans[:end], guideline).growth for end in range(2, len(scans)))
    raised = {
        "not_comparable": not change.comparable,
        "growth_diluted": change.slow and grew_before,
        "sizes_disagree": sizes_disagree(scans[-1]),
    }
    return [name for name, holds in raised.items() if holds]


def has_crept(scans):
    """Whether the volume is up 50%, or the long axis 2 mm, on the first scan that has that measure."""
    latest = scans[-1]
    if latest.volume and latest.volume / next(scan.volume for scan in scans if scan.volume) >= Fraction(3, 2):
        return True
    return bool(latest.long) and latest.long - next(scan.long for scan in scans if scan.long) >= 2


def headline_growth(nodule, scans):
    *earlier, latest = scans
    if not earlier:
        return None
    for old in earlier:
        if has_volumetry(old, latest) and not nodule.get("atypical"):
            ratio = latest.volume / old.volume
            vdt = (latest.date - old.date).days * math.log(2) / math.log(ratio) if ratio > 1 else None
            return {"volume_change": float(ratio - 1), "vdt_days": vdt}
    return {"volume_change": None, "vdt_days": None}
