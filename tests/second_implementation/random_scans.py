"""Valid random scans of one nodule, crowded around the rules' thresholds."""

import math
from datetime import date, timedelta
from decimal import Decimal

from .findings import add_months, sphere


def decimals(text):
    return [Decimal(word) for word in text.split()]


TYPES = ["solid"] * 4 + ["part_solid", "non_solid"]
AXES = decimals("2 3 3 4 4 5 5 5 6 6 6.2 6.8 8 8 8 9 10 10 14 22 30 30")
VOLUMES = decimals("15 30 50 80 80.4 300 500 14137")
SOLID_DIAMETERS = decimals("1 2 3 3 4.2 6.2 10")
NUDGES = decimals("-0.1 0 0 0.1")
AXIS_CHANGES = decimals("0 0 0 0 0 0 0 -2 -0.5 0.4 1.4 1.5 1.6 1.9 2 2.1")
VOLUME_FACTORS = decimals("1 1 1 1 1 0.3 0.8 1.05 1.22 1.249 1.25 1.25 1.251 1.499 1.5 2")
# Days and volume factors that put the doubling time on, or a day either side of, 400 days.
NEAR_VDT_400 = [(399, 2), (400, 2), (400, 2), (401, 2), (800, 4), (128, Decimal("1.25")), (129, Decimal("1.25"))]
MEASURES = {
    "solid": [["volume_mm3"], ["long_axis_mm"], ["volume_mm3", "long_axis_mm"], ["volume_mm3", "long_axis_mm"]],
    "non_solid": [["long_axis_mm"], ["long_axis_mm"], ["long_axis_mm"], ["long_axis_mm", "volume_mm3"]],
    "part_solid": [
        ["long_axis_mm", "solid_volume_mm3"],
        ["long_axis_mm", "solid_diameter_mm"],
        ["long_axis_mm", "volume_mm3", "solid_diameter_mm"],
        ["long_axis_mm", "volume_mm3", "solid_volume_mm3", "solid_diameter_mm"],
    ],
}


def volume_for(rng, diameter):
    """A volume that suits the diameter: at a threshold if one is near, otherwise arbitrary."""
    near = [volume for volume in VOLUMES if 0.25 < float(volume) / sphere(diameter) < 2.5]
    if near and rng.random() < 0.7:
        return rng.choice(near) + rng.choice(NUDGES)
    return Decimal(f"{sphere(diameter) * rng.uniform(0.4, 1.3):.1f}")


def plausible(volume, diameter):
    """The nearest volume that is comfortably possible for the diameter."""
    low, high = math.ceil(sphere(diameter) * 0.02), math.floor(sphere(diameter) * 7)
    return round(Decimal(min(max(volume, low), high)), 5)


def sizes(axis, volume, solid_diameter, solid_volume):
    """Every measurement of one nodule on one day, made consistent with each other."""
    axis = max(axis, Decimal("1.5"))
    volume = plausible(volume, axis)
    solid_diameter = min(max(solid_diameter, Decimal("0.8")), axis)
    solid_volume = min(plausible(solid_volume, solid_diameter), volume, math.floor(sphere(axis)))
    return {
        "long_axis_mm": axis,
        "volume_mm3": volume,
        "solid_diameter_mm": solid_diameter,
        "solid_volume_mm3": solid_volume,
    }


def first_sizes(rng):
    axis = rng.choice(AXES) + rng.choice(NUDGES)
    core = min(rng.choice(SOLID_DIAMETERS) + rng.choice(NUDGES), axis)
    volume = volume_for(rng, axis)
    if axis > 7 and rng.random() < 0.25:  # Either side of the tenth of a sphere at which the sizes disagree.
        volume = Decimal(f"{sphere(axis) * rng.choice([0.04, 0.099, 0.099, 0.101]):.1f}")
    return sizes(axis, volume, core, volume_for(rng, core))


def later_sizes(rng, old, factor):
    return sizes(
        old["long_axis_mm"] + rng.choice(AXIS_CHANGES),
        old["volume_mm3"] * factor,
        old["solid_diameter_mm"] + rng.choice(AXIS_CHANGES),
        old["solid_volume_mm3"] * factor,
    )


def random_start(rng):
    first = date(rng.randint(2015, 2020), rng.randint(1, 12), 1)
    if rng.random() < 0.4:
        return add_months(first, 1) - timedelta(rng.randint(1, 3))
    return first + timedelta(rng.randrange(28))


def near_due(rng, start, months):
    return add_months(start, months) + timedelta(rng.choice([-29, -28, -27, 0, 0, rng.randint(-20, 60)]))


def wandering_history(rng, start):
    history = {start: first_sizes(rng)}
    wanted = rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 5])
    while len(history) < wanted:
        base = rng.choice([start, max(history)])
        if rng.random() < 0.2:
            days, factor = rng.choice(NEAR_VDT_400)
            day = base + timedelta(days)
        else:
            day = near_due(rng, start, rng.choice([1, 3, 3, 3, 6, 12, 12, 12, 24, 24, 48]))
            factor = rng.choice(VOLUME_FACTORS)
        if day > start and day not in history and day.year < 2026:
            history[day] = later_sizes(rng, history[base], factor)
    return history


def settled_history(rng, start):
    """A nodule that changes once at most, early on, and is then watched for long enough to be let go."""
    first = first_sizes(rng)
    second_day = near_due(rng, start, 3)
    second = later_sizes(rng, first, rng.choice(VOLUME_FACTORS)) if rng.random() < 0.5 else first
    last_day = near_due(rng, rng.choice([start, start, second_day]), rng.choice([12, 24, 24, 48, 48]))
    return {start: first, second_day: second, last_day: second}


def random_history(rng, start):
    """The nodule's true sizes on 1 to 5 days, oldest first."""
    history = settled_history if rng.random() < 0.2 else wandering_history
    return sorted(history(rng, start).items())


def without_details(rng, scan):
    """An atypical finding's scan, which may lack its type, its sizes or both."""
    kept = rng.choice([["date"], ["date", "type"], ["date", "long_axis_mm", "volume_mm3"], list(scan), list(scan)])
    return {name: value for name, value in scan.items() if name in kept}


def random_scans(rng, nodule, start):
    kind, style = rng.choice(TYPES), rng.randrange(4)
    if nodule.get("benign_feature") and rng.random() < 0.6:
        kind = "solid"
    scans = []
    for day, true in random_history(rng, start):
        if rng.random() < 0.07:
            kind = rng.choice(TYPES)
        if rng.random() < 0.12:
            style = rng.randrange(4)
        names = MEASURES[kind][style] + ["long_axis_mm"] * bool(nodule.get("pleural"))
        if kind == "solid" and nodule.get("benign_feature") in ("calcification", "fat") and rng.random() < 0.3:
            names = []
        scan = {"date": day.isoformat(), "type": kind} | {name: float(true[name]) for name in names}
        if "long_axis_mm" in scan and rng.random() < 0.3:
            scan["short_axis_mm"] = round(scan["long_axis_mm"] * rng.choice([0.5, 0.7, 0.9, 1]), 1)
        scans.append(without_details(rng, scan) if nodule.get("atypical") else scan)
    if len(scans) == 1 and rng.random() < 0.3:
        del scans[0]["date"]
    if len(scans) > 1 and rng.random() < 0.06:
        scans[-1] = {"date": scans[-1]["date"], "resolved": True}
    rng.shuffle(scans)
    return scans
