"""What an input, a type of nodule and a size band are called in a sentence."""

from collections.abc import Sequence
from typing import Any

from app.clinical.inputs import Checklist, Day, Number, Options, YesNo
from app.clinical.measures.bands import Band, Scale
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.clinical.participant import PARTICIPANT_INPUTS
from app.clinical.wording.figures import in_sentence, listed, long_date, measured

DECLARED = PARTICIPANT_INPUTS | NODULE_INPUTS | SCAN_INPUTS
NAMES = {field: in_sentence(declared.label) for field, declared in DECLARED.items()} | {
    "smoking_years": "smoking years",
    "spiculated": "spiculation",
    "nodule_count": "nodule count",
    "fleischner_risk": "Fleischner risk",
}


def named(fields: Sequence[str]) -> str:
    return listed([NAMES[field] for field in fields])


def answer_text(field: str, answer: Any) -> str:
    declared = DECLARED.get(field)
    if isinstance(declared, Checklist):
        return (
            listed([in_sentence(declared.items[item]) if item in declared.items else item for item in answer]) or "none"
        )
    if isinstance(declared, Day):
        return long_date(answer)
    if isinstance(declared, Number):
        return measured(answer, declared.unit)
    return in_sentence(declared.options[answer]) if isinstance(declared, Options | YesNo) else str(answer)


def unit_of(scale: Scale[Any]) -> str:
    number = DECLARED[scale.field]
    assert isinstance(number, Number)
    return number.unit


def measure_of(scale: Scale[Any]) -> str:
    return scale.measure or NAMES[scale.field]


def band_text(scale: Scale[Any], band: Band[Any]) -> str:
    index, unit = scale.bands.index(band), unit_of(scale)
    upper = f"under {band.below:,}" if band.below else f"{band.up_to}"
    if index == 0:
        return f"{upper} {unit}" if band.below else f"up to {upper} {unit}"
    before = scale.bands[index - 1]
    lower = f"{before.below:,}" if before.below else f"over {before.up_to}"
    if band is scale.bands[-1]:
        return f"{lower} {unit} or more" if before.below else f"{lower} {unit}"
    return f"{lower} to {upper} {unit}"


def size_in_band(scale: Scale[Any], size: float) -> str:
    return f"{NAMES[scale.field]} {measured(size, unit_of(scale))} ({band_text(scale, scale.band_of(size))})"
