"""Simulated cohorts. Outcomes are drawn from the UKLS equation itself, so they are no evidence for it."""

import math
import random

from tests.worklist.sheets import as_csv


def simulated_rows(nodules, *, odds_factor=1, seed=0):
    rng, made, person = random.Random(seed), 0, 0
    while made < nodules:
        person += 1
        age, years, fvc = rng.randint(52, 75), rng.randint(25, 50), round(rng.uniform(1.7, 4.6), 2)
        female, bronchitis, early = (rng.random() < share for share in (0.4, 0.3, 0.2))
        history = {"simulated": "yes", "participant_id": f"SIMULATED-{person}", "age": age, "smoking_years": years}
        history |= {
            "fvc_l": fvc,
            "sex": "F" if female else "M",
            "bronchitis": bronchitis,
            "asthma": "no",
            "asbestos": "no",
        }
        history |= {"previous_cancer": "no", "family_history": "early" if early else "none", "emphysema_on_ct": "no"}
        for nodule in range(min(rng.choice((1, 1, 2, 4)), nodules - made)):
            made += 1
            mm, upper = round(min(3.5 + rng.expovariate(0.3), 20), 1), rng.random() < 0.5
            volume = round(mm**3 * rng.uniform(0.36, 0.52), 1)
            x = -2.2915 - 0.0257 * age + 0.5105 * female + 1.7616 * bronchitis + 1.9985 * early + 0.0565 * years
            x += -1.1693 * fvc - 0.1799 * upper + 0.000822 * volume + math.log(odds_factor)
            yield history | {
                "nodule_id": nodule + 1,
                "date": f"{person % 28 + 1}/{person % 12 + 1}/2025",
                "type": "solid",
                "volume_mm3": volume,
                "long_axis_mm": mm,
                "lobe": "RUL" if upper else "LLL",
                "spiculated": "no",
                "pet_uptake": rng.choice(("absent", "faint", "moderate")) if mm > 10 else "",
                "cancer": "yes" if rng.random() < 1 / (1 + math.exp(-x)) else "no",
            }


def simulated_csv(nodules, **options):
    rows = list(simulated_rows(nodules, **options))
    return as_csv([rows[0].keys(), *(row.values() for row in rows)])
