"""Short ways to write a case."""

from datetime import date, timedelta
from typing import Any

Values = dict[str, Any]
When = int | str | None  # days from the baseline, or an ISO date

TODAY, BASELINE = date(2026, 12, 1), date(2021, 1, 5)
NO_HISTORY: Values = dict.fromkeys(("asthma", "bronchitis", "asbestos", "previous_cancer", "emphysema_on_ct"), False)
NO_HISTORY |= {"family_history": "none"}
PERSON = {"age": 66, "sex": "female", "smoking_years": 40, "fvc_l": 3.0} | NO_HISTORY
FEATURES = {"lobe": "RUL", "spiculated": False}
USUAL_CASE = (
    "a woman of 66 in screening who smoked for 40 years, has an FVC of 3 L and answers no to the rest of the history. "
    "Her nodule is in the right upper lobe and is not spiculated"
)


def scan(kind: str | None, day: When = None, **sizes: Any) -> Values:
    when = (BASELINE + timedelta(days=day)).isoformat() if isinstance(day, int) else day
    return {key: value for key, value in {"type": kind, "date": when, **sizes}.items() if value is not None}


def solid(volume: float | None = None, day: When = None, mm: float | None = None, **sizes: Any) -> Values:
    return scan("solid", day, volume_mm3=volume, long_axis_mm=mm, **sizes)


def ground_glass(mm: float, day: When = None, **sizes: Any) -> Values:
    return scan("non_solid", day, long_axis_mm=mm, **sizes)


def part_solid(
    mm: float, day: When = None, core: float | None = None, core_mm: float | None = None, **sizes: Any
) -> Values:
    return scan("part_solid", day, long_axis_mm=mm, solid_volume_mm3=core, solid_diameter_mm=core_mm, **sizes)


def gone(day: When) -> Values:
    return scan(None, day, resolved=True)


def nodule(*scans: Values, **features: Any) -> Values:
    return {"scans": list(scans), **features}


def case(*nodules: Values, person: Values | None = None, **rest: Any) -> Values:
    return {"participant": person or {}, "nodules": list(nodules), **rest}


def smooth(*scans: Values, **features: Any) -> Values:
    return nodule(*scans, **FEATURES | features)


def hers(*nodules: Values, person: Values | None = None, **rest: Any) -> Values:
    return case(*nodules, person=PERSON | (person or {}), **rest)


def one(*scans: Values, person: Values | None = None, **features: Any) -> Values:
    return hers(smooth(*scans, **features), person=person)
