"""Valid random cases that crowd around the rules' thresholds."""

import copy
from datetime import date, timedelta

from .findings import add_months, ct_days, is_counted, read_scans
from .random_scans import random_scans, random_start

ATYPICAL = ["airway_subsegmental", "airway_segmental", "cyst", "cyst_expanding", "cyst_growing"]


def forget(rng, answers, chance):
    """Make some answers unknown, by null or by a missing key."""
    kept = {}
    for name, answer in answers.items():
        if rng.random() >= chance:
            kept[name] = answer
        elif rng.random() < 0.5:
            kept[name] = None
    return kept


def random_nodule(rng, start, unknown):
    lobe = rng.choice(["RUL", "RML", "RLL", "LUL", "lingula", "LLL"])
    nodule = forget(rng, {"lobe": lobe, "spiculated": rng.random() < 0.25}, unknown)
    for name, chance in [("pleural", 0.25), ("new", 0.25), ("suspicious", 0.1)]:
        if rng.random() < chance:
            nodule[name] = rng.random() < 0.6
    if rng.random() < 0.05:
        nodule["atypical"] = rng.choice(ATYPICAL)
    elif rng.random() < 0.16:
        nodule["benign_feature"] = rng.choice(["calcification", "fat", "lymph_node", "lymph_node"])
    if rng.random() < 0.15:
        nodule["pet_uptake"] = rng.choice(["absent", "absent", "faint", "faint", "moderate", "intense"])
    nodule["scans"] = random_scans(rng, nodule, start)
    return nodule


def twin(rng, nodule):
    """A copy, whole or of its first scan alone, so that nodules are often equally urgent."""
    other = copy.deepcopy(nodule)
    if rng.random() < 0.25:
        return other
    first = min(other["scans"], key=lambda scan: scan.get("date", ""))
    day = first.pop("date", None)
    if day and rng.random() < 0.7:  # Nine months on, its 3-month CT falls with the original's 12-month one.
        first["date"] = add_months(date.fromisoformat(day), 9).isoformat()
    return other | {"scans": [first]}


def random_nodules(rng, start, unknown):
    nodules = [
        random_nodule(rng, start if rng.random() < 0.85 else random_start(rng), unknown)
        for _ in range(rng.choices(range(5), [1, 10, 5, 2, 2])[0])
    ]
    if nodules and rng.random() < 0.15:
        nodules.append(twin(rng, rng.choice(nodules)))
        rng.shuffle(nodules)
    return nodules


def random_ct_dates(rng, days):
    """Some of the scans' own days, perhaps with a clear CT before them and another after."""
    listed = [day for day in days if rng.random() < 0.5]
    if rng.random() < 0.5:
        listed.append(days[0] - timedelta(rng.choice([1, 91, 365, 730])))
    if rng.random() < 0.5:  # Scans end with 2025, so this is never after November 2026.
        listed.append(days[-1] + timedelta(rng.choice([1, 91, 274, 334])))
    rng.shuffle(listed)
    return [day.isoformat() for day in listed]


def random_participant(rng, unknown):
    age = rng.randint(50, 80) if rng.random() < 0.85 else rng.choice([18, 49, 50, 75, 76, 110])
    fvc = round(rng.uniform(1.2, 6), 2)
    answers = {
        "age": age,
        "sex": rng.choice(["female", "male"]),
        "smoking_years": 0 if rng.random() < 0.15 else rng.randint(1, min(age - 1, 60)),
        "fvc_l": fvc,
        "fev1_l": round(fvc * rng.uniform(0.4, 1), 2),
        "family_history": rng.choice(["none", "none", "early", "late", "onset_unknown"]),
    }
    for name in ("asthma", "bronchitis", "asbestos", "previous_cancer", "emphysema_on_ct"):
        answers[name] = rng.random() < 0.25
    person = forget(rng, answers, unknown)
    if rng.random() < 0.05:
        person["previous_lung_cancer"] = True
    return person


def random_case(rng):
    unknown = rng.choice([0, 0, 0.1, 0.1, 0.4])
    start = random_start(rng)
    nodules = random_nodules(rng, start, unknown)
    case = {"nodules": nodules}
    if rng.random() < 0.95:
        case["participant"] = random_participant(rng, unknown)
    if rng.random() < (0.25 if nodules else 0.7):
        entered = sum(is_counted(nodule, read_scans(nodule)[-1]) for nodule in nodules)
        case["nodule_count"] = entered + rng.choice([0, 0, 0, 1, 4, 12, 40])
    if rng.random() < 0.3:
        case["setting"] = rng.choice(["screening", "incidental"])
    if rng.random() < 0.3:
        case["guideline"] = rng.choice(["ukls", "bts"])
    if rng.random() < 0.2:
        case["ct_dates"] = random_ct_dates(rng, ct_days(case) or [start])
    if rng.random() < 0.08:
        case["ct_limitation"] = rng.choice(["prior_awaited", "incomplete", "infection"])
    return case
