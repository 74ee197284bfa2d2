"""A very small size typed with no unit may be in ml or cm, which would turn a referral into no action."""

from collections.abc import Mapping
from typing import Any

from app.clinical.measures.size import MAY_BE_CM_UP_TO, MAY_BE_ML_BELOW
from app.clinical.nodule import SCAN_INPUTS
from app.entry.numbers import USUAL_UNITS

UNITS = {"volume_mm3": USUAL_UNITS["mm³"], "long_axis_mm": USUAL_UNITS["mm"]}


def is_small(field: str, size: float) -> bool:
    return size < MAY_BE_ML_BELOW if field == "volume_mm3" else size <= MAY_BE_CM_UP_TO


def size_to_confirm(scan: Mapping[str, Any]) -> str | None:
    """The field, when it is small and no other size of the whole nodule confirms its unit."""
    given = [field for field in UNITS if scan.get(field)]
    return given[0] if len(given) == 1 and is_small(given[0], scan[given[0]]) else None


def unit_question(field: str, text: str) -> str:
    if any(map(str.isalpha, text.lower().replace("x", ""))):  # as in 3 x 2
        return ""
    own, other = (f"{text.strip()} {unit}" for unit in UNITS[field])
    return f"{SCAN_INPUTS[field].label} needs its unit: type {own} or {other}."


def with_unit(field: str, text: str) -> str:
    return f"{text} {UNITS[field][0]}"
