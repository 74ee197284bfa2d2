"""Smoking years from the ages of starting and stopping, as a nurse asks for them."""

from copy import copy
from typing import Any

from app.clinical.inputs import Input, Number, Options
from app.clinical.participant import PARTICIPANT_INPUTS
from app.entry.cases import Site
from app.entry.checks import Fault
from app.entry.draft import Draft
from app.entry.problems import REQUIRED, Problem
from app.entry.reading import Reading, read_draft

SMOKING_INPUTS: dict[str, Input] = {
    "smoker": Options(
        "Smoking", {"never": "Never", "former": "Used to", "current": "Smokes now"}, question="Have you ever smoked?"
    ),
    "started_at": Number("Starting age", "years", 1, 110, whole=True, question="How old were you when you started?"),
    "stopped_at": Number(
        "Stopping age", "years", 1, 110, whole=True, question="How old were you when you last stopped?"
    ),
    "years_off": Number(
        "Years off",
        "years",
        0,
        100,
        hint="Leave blank if they never stopped for as long as a year.",
        question="In between, for how many years in all did you stop?",
    ),
}
ASKED_OF = {"never": (), "former": ("started_at", "stopped_at", "years_off"), "current": ("started_at", "years_off")}


def read_clinic(draft: Draft, site: Site) -> Reading:
    asked = Reading()
    answers = asked.read("", SMOKING_INPUTS, {"smoker": draft.texts.get("smoker", "")})
    wanted = ASKED_OF.get(answers.get("smoker", ""), ())  # the form hides the rest
    answers |= asked.read("", SMOKING_INPUTS, {name: draft.texts.get(name, "") for name in wanted})
    answers |= asked.read("participant.", PARTICIPANT_INPUTS, {"age": draft.participant.get("age", "")})
    derived = copy(draft)
    if wanted and not asked.problems:
        asked.problems = {name: Problem((name,), code, text) for name, code, text in _faults(answers, wanted)}
    if not asked.problems and "smoker" in answers:
        derived.participant = draft.participant | {name: f"{years:g}" for name, years in _years(answers).items()}
    reading = read_draft(derived, site)
    reading.problems |= asked.problems
    reading.case = None if reading.problems else reading.case
    return reading


def _faults(answers: dict[str, Any], wanted: tuple[str, ...]) -> list[Fault]:
    missing = [name for name in wanted if name not in answers and name != "years_off"]
    faults = [(name, REQUIRED, f"{SMOKING_INPUTS[name].label} is needed.") for name in missing]
    if "age" not in answers:
        faults.append(("participant.age", REQUIRED, "Age is needed, to work out the smoking years."))
    if faults:
        return faults
    end = answers.get("stopped_at", answers["age"])
    if end > answers["age"]:
        return [("stopped_at", "above_age", "Stopping age cannot be above the present age.")]
    if answers["started_at"] > end:
        return [("started_at", "above_age", "Starting age cannot be above the stopping age or the present age.")]
    if answers.get("years_off") and answers["years_off"] >= end - answers["started_at"]:
        return [("years_off", "too_long", "Years off must be fewer than the years from starting to stopping.")]
    return []


def _years(answers: dict[str, Any]) -> dict[str, float]:
    if answers["smoker"] == "never":
        return {"smoking_years": 0}
    end = answers.get("stopped_at", answers["age"])
    # Starting and stopping at one age is some smoking, and 0 would mean never.
    smoked = end - answers["started_at"] - answers.get("years_off", 0) or 0.5
    # Likewise 0 years quit would mean a current smoker.
    quit_for = (answers["age"] - end or 0.5) if answers["smoker"] == "former" else 0
    return {"smoking_years": smoked, "years_quit": quit_for}
