"""The four probability models. Each term lists every value it could take, and every combination is tried."""

import math
from itertools import product

from .findings import is_counted, sphere

UPTAKE = {"absent": 0, "faint": 2.322, "moderate": 4.617, "intense": 4.771}
UKLS_FAMILY = {
    "none": [0],
    "early": [1.9985],
    "late": [1.5724],
    "onset_unknown": [1.9985, 1.5724],
    None: [0, 1.9985, 1.5724],
}


def logistic(x):
    return 1 / (1 + math.exp(-x)) if x >= 0 else math.exp(x) / (1 + math.exp(x))


def every_probability(*terms):
    return [logistic(sum(values)) for values in product(*terms)]


def term(beta, answer, yes=(True,)):
    if answer is None:
        return [0, beta]
    return [beta if answer in yes else 0]


def span(probabilities):
    low, high = min(probabilities), max(probabilities)
    return {"status": "ok", "probability": low if low == high else None, "low": low, "high": high}


def no_risk(status):
    return {"status": status, "probability": None, "low": None, "high": None}


def mean_axis(scan):
    return float((scan.long + scan.short) / 2 if scan.short else scan.long)


def ukls(person, nodule, scan):
    volume = float(scan.volume) if scan.volume else sphere(mean_axis(scan))
    fvcs = [1.7, 5.3] if person.get("fvc_l") is None else [person["fvc_l"]]
    return every_probability(
        [-2.2915 - 0.0257 * person["age"] + 0.0565 * person["smoking_years"] + 0.000822 * volume],
        [{"solid": 0, "part_solid": 0.4919, "non_solid": 1.6396}[scan.type]],
        [-1.1693 * fvc for fvc in fvcs],
        term(0.5105, person.get("sex"), ["female"]),
        term(-0.7777, person.get("asthma")),
        term(1.7616, person.get("bronchitis")),
        term(0.5884, person.get("asbestos")),
        term(0.5305, person.get("previous_cancer")),
        UKLS_FAMILY[person.get("family_history")],
        term(-0.1799, nodule.get("lobe"), ["RUL", "LUL", "lingula"]),
    )


def brock(person, nodule, scan, count):
    size = (float(scan.long) / 10) ** -0.5 - 1.58113883
    return every_probability(
        [-6.7892 + 0.0287 * (person["age"] - 62) - 5.3854 * size - 0.0824 * (count - 4)],
        [{"solid": 0, "part_solid": 0.3770, "non_solid": -0.1276}[scan.type]],
        term(0.6011, person.get("sex"), ["female"]),
        term(0.2961, person.get("family_history"), ["early", "late", "onset_unknown"]),
        term(0.2953, person.get("emphysema_on_ct")),
        term(0.6581, nodule.get("lobe"), ["RUL", "LUL", "lingula"]),
        term(0.7729, nodule.get("spiculated")),
    )


def mayo(person, nodule, scan):
    years = person.get("smoking_years")
    return every_probability(
        [-6.8272 + 0.0391 * person["age"] + 0.1274 * mean_axis(scan)],
        term(0.7917, None if years is None else years > 0),
        term(1.3388, person.get("previous_cancer")),
        term(1.0407, nodule.get("spiculated")),
        term(0.7838, nodule.get("lobe"), ["RUL", "LUL"]),
    )


def herder(person, nodule, scan):
    return [logistic(-4.739 + 3.691 * p + UPTAKE[nodule["pet_uptake"]]) for p in mayo(person, nodule, scan)]


def all_risks(person, nodule, scan, count, category):
    scored = is_counted(nodule, scan) and not nodule.get("atypical")

    def run(applies, ready, model, *extra):
        if not applies:
            return no_risk("not_applicable")
        if not ready or person.get("age") is None:
            return no_risk("needs_input")
        return span(model(person, nodule, scan, *extra))

    return {
        "ukls": run(scored and category != "1", person.get("smoking_years") is not None, ukls),
        "brock": run(scored, scan.long, brock, count),
        "mayo": run(scored, scan.long, mayo),
        "herder": run(scored and nodule.get("pet_uptake"), scan.long, herder),
    }
