"""Fleischner's cell, windows and conditions in words."""

from collections.abc import Sequence

from app.clinical.guidelines.contract import Action, Remark
from app.clinical.guidelines.fleischner.findings import Findings, is_multiple
from app.clinical.guidelines.fleischner.schedule import WINDOWS, scale_and_size
from app.clinical.measures.facts import Background
from app.clinical.wording.figures import listed, measured, months_text
from app.clinical.wording.names import answer_text, band_text, unit_of

YOUNGEST = 35


def why_not(case: Background) -> str:
    person = case.person
    if not case.incidental:
        return "It is for incidental nodules, and not for screening."
    if person.age is not None and person.age < YOUNGEST:
        return f"It is not for anyone under {YOUNGEST}."
    if person.immunocompromised:
        return "It is not for someone who is immunocompromised."
    return "It is not for someone who has had cancer." if person.had_any_cancer else ""


def described(n: Findings) -> str:
    scan, (scale, size) = n.facts.latest, scale_and_size(n.facts.latest)
    number = "one of multiple nodules" if is_multiple(n.facts, scan) else "single"
    sized = f"{measured(size, unit_of(scale))} ({band_text(scale, scale.band_of(size))})"
    return f"It is {answer_text('type', scan.type)}, {number}, and counts as {sized}."


def terms(n: Findings, action: Action) -> str:
    windows = f"CT at {_at(n.months_left)}." if action == "ct" else ""
    by_risk = [month for month in n.months_left if month not in n.if_low_risk] if action == "ct" else []
    parts = (
        windows,
        f"That at {_at(by_risk)} is optional if the risk is low." if by_risk else "",
        _optional(n) if action == "ct" else "",
        _conditions(n),
    )
    return " ".join(filter(None, parts))


def _at(months: Sequence[int]) -> str:
    return f"{listed([months_text(month, WINDOWS) for month in months])} months"


def _optional(n: Findings) -> str:
    if not n.optional or n.facts.benign:
        return ""
    is_by_risk = n.facts.background.person.fleischner_risk is None and n.facts.latest.type == "solid"
    return f"CT at {_at(n.optional)} is optional{' if the risk is high' * is_by_risk}."


def _conditions(n: Findings) -> str:
    person = n.facts.background.person
    assumed = {f"age {YOUNGEST} or over": person.age, "no immune compromise": person.immunocompromised}
    unknown = [
        words for words, answer in (assumed | {"no known cancer": person.previous_cancer}).items() if answer is None
    ]
    return f"This assumes {listed(unknown)}." if unknown else ""


REMARKS = (Remark[Findings]("optional_ct", "No CT is scheduled, but one is optional", _optional, beside=("none",)),)
