"""Valid random cases that crowd around the thresholds of Lung-RADS and Fleischner."""

from datetime import timedelta
from decimal import Decimal

from .findings import add_months, ct_days, is_counted, read_scans, sphere
from .random_cases import ATYPICAL, forget, random_ct_dates, random_nodule, random_participant, twin
from .random_scans import MEASURES, decimals, near_due, random_start, sizes, without_details

TYPES = ["solid"] * 4 + ["part_solid"] * 3 + ["non_solid"] * 2
MEANS = decimals("3 4 4 4.5 5 5.5 5.5 6 6 6 7 7 8 8 8.5 8.5 10 10 15 15 30")
SOLID_DIAMETERS = decimals("1 2 2 3 4 4 5.5 6 6 8 8.5")
# 0.05 under a threshold is the half that rounds up to it.
NUDGES = decimals("-0.1 -0.06 -0.05 0 0 0.1")
VOLUMES = decimals("34 100 113 250 268 500 524 1767 14137")
VOLUME_NUDGES = decimals("-1 -0.6 -0.5 -0.1 0 0 0.1")
# The spheres of 5.5 and 8.5 mm, at which Fleischner's solid part rounds up, are 87.11 and 321.56 mm³.
SOLID_VOLUMES = decimals("34 87.1 87.2 113 268 321.5 321.6")
RISES = decimals("0 0 0 0 -2 -0.5 0.1 0.8 1.4 1.5 1.5 1.54 1.55 1.6 1.9 2 2.1")
VOLUME_FACTORS = decimals("1 1 0.8 1.001 1.1 1.249 1.25 1.28 1.5")
# How far each axis is from the mean.
SPREADS = decimals("0 0.05 0.25 0.5 1 1 2")


def volume_near(rng, diameter, thresholds):
    near = [volume for volume in thresholds if 0.6 < float(volume) / sphere(diameter) < 1.6]
    if near and rng.random() < 0.7:
        return rng.choice(near) + rng.choice(VOLUME_NUDGES)
    return Decimal(f"{sphere(diameter):.1f}")


def first_sizes(rng, kind):
    """The true sizes. Here the "long axis" is the mean, which a scan with both axes then spreads."""
    mean = Decimal(30) if kind == "non_solid" and rng.random() < 0.15 else rng.choice(MEANS)
    mean += rng.choice(NUDGES)
    core = min(rng.choice(SOLID_DIAMETERS) + rng.choice(NUDGES), mean)
    return sizes(mean, volume_near(rng, mean, VOLUMES), core, volume_near(rng, core, SOLID_VOLUMES))


def risen_volume(volume, rise):
    """The volume whose sphere is wider by `rise`."""
    width = (float(volume) / sphere(1)) ** (1 / 3) + float(rise)
    return Decimal(f"{sphere(max(width, 1.3)):.1f}")


def later_sizes(rng, old, habit):
    mean, volume, core, core_volume = (
        old[name] for name in ("long_axis_mm", "volume_mm3", "solid_diameter_mm", "solid_volume_mm3")
    )
    if habit == "stable":
        return old
    if habit == "swelling":  # Growth by volume that the diameter misses.
        factor = rng.choice(VOLUME_FACTORS)
        return sizes(mean + rng.choice(decimals("0 0.1")), volume * factor, core, core_volume * factor)
    if habit == "doubling" and mean < 30:
        return sizes(2 * mean + rng.choice(decimals("-0.1 0 0.1")), volume * 8, core, core_volume)
    if habit == "creeping":  # Two such steps fall on or next to 1.5 mm.
        rise, core_rise = rng.choice(decimals("0.7 0.8 0.8 1")), rng.choice(decimals("0 0.7 0.8 0.8 1"))
    else:
        rise, core_rise = rng.choice(RISES), rng.choice(RISES)
    return sizes(mean + rise, risen_volume(volume, rise), core + core_rise, risen_volume(core_volume, core_rise))


def next_day(rng, days):
    if rng.random() < 0.25:  # On or next to the last day that is within 12 months.
        return add_months(rng.choice(days[-2:]), 12) + timedelta(rng.choice([-1, 0, 1]))
    if rng.random() < 0.5:
        return near_due(rng, days[-1], rng.choice([1, 3, 3, 6, 6, 12]))
    return near_due(rng, days[0], rng.choice([3, 3, 6, 6, 12, 18, 18, 24, 24, 30, 36, 48, 54, 60]))


def random_days(rng, start):
    days = [start]
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 3, 5])):
        day = next_day(rng, days)
        if day > days[-1] and day.year < 2026:
            days.append(day)
    return days


def measured(kind, true, style, spread, pleural):
    """One scan's sizes. `spread` is None for a scan without a short axis."""
    scan = {name: true[name] for name in MEASURES[kind][style] + ["long_axis_mm"] * pleural}
    if "long_axis_mm" in scan and spread is not None:
        mean = scan["long_axis_mm"]
        spread = spread if mean >= 4 * spread else 0
        scan |= {"long_axis_mm": mean + spread, "short_axis_mm": mean - spread}
    return {name: float(size) for name, size in scan.items()}


def random_scans(rng, nodule, start):
    kind = "solid" if nodule.get("benign_feature") and rng.random() < 0.85 else rng.choice(TYPES)
    habit = rng.choice(["stable", "stable", "swelling", "swelling", "creeping", "creeping", "any", "any", "doubling"])
    true, scans = first_sizes(rng, kind), []
    for day in random_days(rng, start):
        if not scans or rng.random() < 0.12:
            style, spread = rng.randrange(4), rng.choice(SPREADS) if rng.random() < 0.6 else None
        if scans:
            true = later_sizes(rng, true, habit if rng.random() < 0.85 else "stable")
            kind = rng.choice(TYPES) if rng.random() < 0.08 else kind
        scan = {"date": day.isoformat(), "type": kind} | measured(kind, true, style, spread, "pleural" in nodule)
        scans.append(without_details(rng, scan) if nodule.get("atypical") else scan)
    if len(scans) == 1 and rng.random() < 0.15:
        del scans[0]["date"]
    if len(scans) > 1 and rng.random() < 0.05:
        scans[-1] = {"date": scans[-1]["date"], "resolved": True}
    rng.shuffle(scans)
    return scans


def threshold_nodule(rng, start, unknown):
    nodule = forget(rng, {"lobe": rng.choice(["RUL", "RML", "LLL"]), "spiculated": rng.random() < 0.1}, unknown)
    for name, chance in [("pleural", 0.1), ("suspicious", 0.05)]:
        if rng.random() < chance:
            nodule[name] = True
    if rng.random() < 0.4:
        nodule["new"] = rng.random() < 0.75
    if rng.random() < 0.08:
        nodule["atypical"] = rng.choice(ATYPICAL)
    elif rng.random() < 0.15:
        nodule["benign_feature"] = rng.choice(["calcification", "fat", "lymph_node", "lymph_node", "lymph_node"])
    if rng.random() < 0.06:
        nodule["pet_uptake"] = rng.choice(["absent", "faint", "moderate", "intense"])
    nodule["scans"] = random_scans(rng, nodule, start)
    return nodule


def random_nodules(rng, start, unknown):
    nodules = []
    for _ in range(rng.choices(range(5), [1, 14, 6, 3, 2])[0]):
        make = threshold_nodule if rng.random() < 0.85 else random_nodule
        nodule = make(rng, start if rng.random() < 0.9 else random_start(rng), unknown)
        nodules.append(nodule | ({"benign_workup": True} if rng.random() < 0.08 else {}))
    if nodules and rng.random() < 0.1:
        nodules.append(twin(rng, rng.choice(nodules)))
        rng.shuffle(nodules)
    return nodules


def random_person(rng, unknown):
    person = random_participant(rng, unknown)
    if rng.random() < 0.8:  # Otherwise Fleischner would too seldom apply.
        person["previous_cancer"] = False
    if rng.random() < 0.06:
        person |= {"age": rng.choice([34, 35]), "smoking_years": rng.choice([0, 10])}
    answers = {"immunocompromised": rng.random() < 0.04, "fleischner_risk": rng.choice(["low", "low", "high"])}
    return person | forget(rng, answers, 0.15)


def random_case_for_other_guidelines(rng):
    unknown = rng.choice([0, 0, 0, 0.1, 0.4])
    start = random_start(rng)
    nodules = random_nodules(rng, start, unknown)
    case = {"nodules": nodules}
    if rng.random() < 0.97:
        case["participant"] = random_person(rng, unknown)
    if rng.random() < (0.25 if nodules else 0.7):
        entered = sum(is_counted(nodule, read_scans(nodule)[-1]) for nodule in nodules)
        case["nodule_count"] = entered + rng.choice([0, 0, 1, 1, 4])
    suited, unsuited = "lung_rads", "fleischner"
    if rng.random() < 0.5:
        case["setting"] = "incidental"
        suited, unsuited = unsuited, suited
    elif rng.random() < 0.5:
        case["setting"] = "screening"
    if guideline := rng.choices([suited, unsuited, "ukls", "bts", None], [40, 4, 1, 1, 2])[0]:
        case["guideline"] = guideline
    if rng.random() < 0.15:
        case["ct_dates"] = random_ct_dates(rng, ct_days(case) or [start])
    if rng.random() < 0.15:
        case["ct_limitation"] = rng.choice(["prior_awaited", "incomplete", "infection", "infection"])
    if rng.random() < 0.15:
        case["other_finding"] = rng.random() < 0.8
    return case
