"""What the scans show: exact sizes, benign features, growth and due dates."""

import calendar
import math
from collections import namedtuple
from datetime import date
from fractions import Fraction

SIZES = ("volume_mm3", "long_axis_mm", "short_axis_mm", "solid_volume_mm3", "solid_diameter_mm")
DENSITY = {"non_solid": 0, "part_solid": 1, "solid": 2}

Scan = namedtuple("Scan", "date type resolved volume long short solid_volume solid_diameter")
Change = namedtuple("Change", "growth slow comparable")


def read_scans(nodule):
    """The nodule's scans, oldest first, with each size exactly as it was typed."""
    scans = []
    for scan in nodule["scans"]:
        day = date.fromisoformat(scan["date"]) if scan.get("date") else None
        sizes = [None if scan.get(name) is None else Fraction(str(scan[name])) for name in SIZES]
        scans.append(Scan(day, scan.get("type"), bool(scan.get("resolved")), *sizes))
    return sorted(scans, key=lambda scan: scan.date or date.min)


def is_mass(scan):
    return scan.long > 30 if scan.long else (scan.volume or 0) > 14137


def is_benign(nodule, scan):
    """Whether the nodule's benign feature counts on this scan."""
    feature = nodule.get("benign_feature")
    if not feature or scan.resolved or scan.type != "solid" or is_mass(scan):
        return False
    if feature != "lymph_node":
        return True
    # A lymph node is smooth by definition, so only a "yes" to spiculation contradicts it.
    return not nodule.get("spiculated") and (scan.long < 10 if scan.long else scan.volume <= 500)


def is_counted(nodule, latest):
    return not latest.resolved and not is_benign(nodule, latest)


def has_volumetry(*scans):
    return all(scan.type == "solid" and scan.volume for scan in scans)


def compare(old, new, vdt_400_counts):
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
            # days * ln 2 / ln ratio < 400, rearranged so that nothing is rounded.
            growth |= ratio**400 >= 2**days if vdt_400_counts else ratio**400 > 2**days

    growth |= DENSITY[new.type] > DENSITY[old.type]
    return Change(growth, slow and not growth, comparable)


def overall_change(scans, vdt_400_counts):
    """Growth and slow growth since any earlier scan; comparability with the first."""
    pairs = [compare(old, scans[-1], vdt_400_counts) for old in scans[:-1]]
    return Change(any(p.growth for p in pairs), any(p.slow for p in pairs), not pairs or pairs[0].comparable)


def headline_growth(scans):
    *earlier, latest = scans
    if not earlier:
        return None
    for old in earlier:
        if has_volumetry(old, latest):
            ratio = latest.volume / old.volume
            vdt = (latest.date - old.date).days * math.log(2) / math.log(ratio) if ratio > 1 else None
            return {"volume_change": float(ratio - 1), "vdt_days": vdt}
    return {"volume_change": None, "vdt_days": None}


def add_months(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def ct_done(scans, months):
    return any((add_months(scans[0].date, months) - scan.date).days <= 28 for scan in scans[1:])


def cts_left(scans, schedule):
    return [months for months in sorted(schedule) if not ct_done(scans, months)]
