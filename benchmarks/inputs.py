"""Made-up cases and worklists. Each run draws new ones, so nothing can be tuned or cached."""

import random
from datetime import date, timedelta

from app.worklist.template import COLUMNS
from tests.worklist.sheets import as_csv

rng = random.Random()


def history():
    person = {"age": rng.randint(55, 75), "sex": rng.choice(("female", "male")), "smoking_years": rng.randint(15, 45)}
    person |= {"fvc_l": round(rng.uniform(2, 5), 2), "family_history": rng.choice(("none", "none", "early", "late"))}
    conditions = ("asthma", "bronchitis", "asbestos", "previous_cancer", "emphysema_on_ct")
    return person | {name: rng.random() < 0.2 for name in conditions}


def screening_history():
    numbers = {
        "years_quit": rng.randint(0, 9),
        "cigarettes_per_day": rng.randint(5, 40),
        "education": rng.randint(1, 6),
    }
    return history() | numbers | {"height_cm": rng.randint(150, 195), "weight_kg": rng.randint(50, 120)}


def case(nodules=1, scans=1):
    first = date(2020, 1, 1) + timedelta(days=rng.randrange(1000))
    dates = [(first + timedelta(days=91 * n)).isoformat() for n in range(scans)]
    return {"participant": history(), "nodules": [_nodule(dates) for _ in range(nodules)]}


def _nodule(dates):
    kind, mm, scans = rng.choice(("solid",) * 6 + ("non_solid", "part_solid")), 3.5 + rng.expovariate(0.3), []
    for day in dates:
        mm = min(mm * rng.uniform(0.98, 1.04), 40)
        scan = {"date": day, "type": kind, "volume_mm3": round(0.45 * mm**3, 1), "long_axis_mm": round(mm, 1)}
        scans.append(scan | ({"solid_diameter_mm": round(mm / 2, 1)} if kind == "part_solid" else {}))
    return {"lobe": rng.choice(("RUL", "RML", "RLL", "LUL", "LLL")), "spiculated": rng.random() < 0.1, "scans": scans}


def worklist_rows(count):
    """In the template's columns, with full histories: one or two nodules each, on one or two scans."""
    yield COLUMNS
    person = 0
    while count > 0:
        person, values = person + 1, case(rng.choice((1, 1, 2)), rng.choice((1, 1, 2)))
        for number, nodule in enumerate(values["nodules"], 1):
            for scan in nodule["scans"][: max(count, 0)]:
                count -= 1
                row = {"participant_id": f"{person:07}", "nodule_id": number} | values["participant"] | nodule | scan
                yield [
                    {True: "yes", False: "no"}[cell] if isinstance(cell, bool) else cell
                    for cell in map(row.get, COLUMNS)
                ]


def worklist_csv(count):
    return as_csv(worklist_rows(count)).encode()


def wide_rows(columns):
    """As many cells as the page's limits allow."""
    yield ["type", "long_axis_mm", *(f"Question {number}" for number in range(columns - 2))]
    for _ in range(50_000):
        yield ["solid", rng.randint(4, 12), *rng.choices(range(10), k=columns - 2)]


def report(nodules):
    findings = [
        f"There is a {rng.choice(['solid', 'ground-glass'])} {rng.uniform(5, 12):.1f} mm nodule in the "
        f"{rng.choice(['right upper', 'right middle', 'left lower'])} lobe (image {rng.randint(1, 400)}), "
        f"previously {rng.uniform(4, 5):.1f} mm. The airways around it are clear."
        for _ in range(nodules)
    ]
    return "\n".join(["CT chest", "Findings:", *findings, "No effusion. There is a 9 mm subcarinal node."])
