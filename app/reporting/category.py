"""Size bands and the UKLS category in words."""

from functools import cache
from typing import Any

from app.clinical.bands import Band, Scale
from app.clinical.case import INPUTS
from app.clinical.inputs import Number
from app.clinical.pathways.outcome import Outcome
from app.clinical.pathways.ukls import UklsState
from app.clinical.pathways.ukls_category import PLEURAL, Placement
from app.reporting.figures import measured
from app.reporting.inputs import NAMES, answer_text


def unit_of(scale: Scale[Any]) -> str:
    number = INPUTS[scale.field]
    assert isinstance(number, Number)
    return number.unit


@cache
def band_text(scale: Scale[Any], band: Band[Any]) -> str:
    index, unit = scale.bands.index(band), unit_of(scale)
    upper = f"under {band.below}" if band.below else f"{band.up_to}"
    if index == 0:
        return f"{upper} {unit}" if band.below else f"up to {upper} {unit}"
    before = scale.bands[index - 1]
    lower = f"{before.below}" if before.below else f"over {before.up_to}"
    if band is scale.bands[-1]:
        return f"{lower} {unit} or more" if before.below else f"{lower} {unit}"
    return f"{lower} to {upper} {unit}"


def size_in_band(scale: Scale[Any], size: float) -> str:
    return f"{NAMES[scale.field]} {measured(size, unit_of(scale))} ({band_text(scale, scale.band_of(size))})"


def placements_of(outcome: Outcome) -> list[Placement]:
    assert isinstance(outcome.state, UklsState)
    return outcome.state.placements


def category_why(outcome: Outcome) -> str:
    if outcome.category is None:
        return "The nodule has resolved, so it has no category."
    placements = placements_of(outcome)
    first, latest = placements[0], placements[-1]
    if latest.scale is None:
        reason = f"a benign feature ({answer_text('benign_feature', outcome.state.facts.nodule.benign_feature)})"
    else:
        reason = ("pleural " if latest.scale is PLEURAL else "") + size_in_band(latest.scale, latest.size)
    was = f" It was category {first.category} on the first scan." if first.category != latest.category else ""
    return f"{reason[0].upper()}{reason[1:]} is category {latest.category}.{was}"
