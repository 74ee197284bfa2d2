"""Sizes and rises as Lung-RADS takes them."""

from .findings import add_months, is_benign, is_mass, mean_of_axes, round_half_up, sphere_diameter

PRINTED_VOLUMES = {4: 34, 6: 113, 8: 268, 10: 524, 15: 1767, 30: 14137}


def tenths(size):
    return round_half_up(size, "0.1")


def whole_reaches(scan, mm):
    if scan.short:
        return tenths(mean_of_axes(scan)) >= mm
    if scan.volume:
        return round_half_up(scan.volume, "1") >= PRINTED_VOLUMES[mm]
    return tenths(scan.long) >= mm


def solid_part_reaches(scan, mm):
    if scan.solid_diameter:
        return tenths(scan.solid_diameter) >= mm
    return round_half_up(scan.solid_volume, "1") >= PRINTED_VOLUMES[mm]


def is_marked_benign(nodule, scan):
    """As for the other guidelines, but with a lymph node's limit on the Lung-RADS size."""
    if scan.resolved or nodule.get("benign_feature") != "lymph_node":
        return is_benign(nodule, scan)
    return scan.type == "solid" and not is_mass(scan) and not nodule.get("spiculated") and not whole_reaches(scan, 10)


def whole_rise(old, new):
    """In mm, or None if the scans share no measure."""
    if old.short and new.short:
        return tenths(mean_of_axes(new)) - tenths(mean_of_axes(old))
    if old.volume and new.volume:
        return tenths(sphere_diameter(new.volume)) - tenths(sphere_diameter(old.volume))
    if old.long and new.long:
        return tenths(new.long) - tenths(old.long)
    return None


def solid_part_rise(old, new):
    """In mm, or None if the scans share no measure. Only part-solid scans have these measures."""
    if old.solid_diameter and new.solid_diameter:
        return tenths(new.solid_diameter) - tenths(old.solid_diameter)
    if old.solid_volume and new.solid_volume:
        return tenths(sphere_diameter(new.solid_volume)) - tenths(sphere_diameter(old.solid_volume))
    return None


def is_comparable(old, new):
    if old.type == new.type == "part_solid" and solid_part_rise(old, new) is None:
        return False
    return whole_rise(old, new) is not None


def has_risen(rise, old, new):
    mm = rise(old, new)
    return mm is not None and mm > 1.5


def recent(earlier, scan):
    """Those within 12 months, and the scan just before whatever the gap."""
    return [old for old in earlier[:-1] if scan.date <= add_months(old.date, 12)] + earlier[-1:]


def has_growth(rise, earlier, scan):
    return any(has_risen(rise, old, scan) for old in recent(earlier, scan))


def has_slow_growth(rise, earlier, scan):
    sharing = [old for old in earlier if rise(old, scan) is not None]
    return bool(sharing) and has_risen(rise, sharing[0], scan)


def non_solid_has_doubled(scans):
    return any(
        scan.type == "non_solid" and old.long and tenths(scan.long) >= 2 * tenths(old.long)
        for index, scan in enumerate(scans)
        for old in recent(scans[:index], scan)
    )
