"""What the scans show: exact sizes, benign features and due dates."""

import calendar
import math
from collections import namedtuple
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

SIZES = ("volume_mm3", "long_axis_mm", "short_axis_mm", "solid_volume_mm3", "solid_diameter_mm")

Scan = namedtuple("Scan", "date type resolved volume long short solid_volume solid_diameter")


def read_scans(nodule):
    """The nodule's scans, oldest first, with each size exactly as it was typed."""
    scans = []
    for scan in nodule["scans"]:
        day = date.fromisoformat(scan["date"]) if scan.get("date") else None
        sizes = [None if scan.get(name) is None else Fraction(str(scan[name])) for name in SIZES]
        scans.append(Scan(day, scan.get("type"), bool(scan.get("resolved")), *sizes))
    return sorted(scans, key=lambda scan: scan.date or date.min)


def ct_days(case):
    """The day of every CT of the case, oldest first, whether listed or given on a scan."""
    scanned = [scan.get("date") for nodule in case.get("nodules") or [] for scan in nodule["scans"]]
    return sorted({date.fromisoformat(day) for day in scanned + (case.get("ct_dates") or []) if day})


def is_new(nodule, first, days):
    if nodule.get("new") is not None:
        return nodule["new"]
    return first.date is not None and first.date > days[0]


def sphere(diameter):
    return math.pi / 6 * float(diameter) ** 3


def sphere_diameter(volume):
    return math.cbrt(6 * volume / math.pi)


def mean_of_axes(scan):
    """The mean of the axes given, unrounded."""
    return (scan.long + scan.short) / 2 if scan.short else scan.long


def round_half_up(size, step):
    numerator, denominator = size.as_integer_ratio()
    return (Decimal(numerator) / denominator).quantize(Decimal(step), ROUND_HALF_UP)


def diameter(scan):
    """The long axis, else that of the volume's sphere, else zero."""
    return float(scan.long) if scan.long else sphere_diameter(scan.volume or 0)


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


def is_avid(nodule):
    return nodule.get("pet_uptake") in ("moderate", "intense")


def has_volumetry(*scans):
    return all(scan.type == "solid" and scan.volume for scan in scans)


def sizes_disagree(scan):
    return has_volumetry(scan) and (scan.long or 0) >= 8 and scan.volume < sphere(scan.long) / 10


def add_months(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def ct_done(scans, months):
    return any((add_months(scans[0].date, months) - scan.date).days <= 28 for scan in scans[1:])


def cts_left(scans, schedule):
    return [months for months in sorted(schedule) if not ct_done(scans, months)]
