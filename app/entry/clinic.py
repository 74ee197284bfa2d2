"""The clinic's form, which asks as a nurse does: smoking by ages or years, any tobacco, and a CT by its month."""

import contextlib
import re
from copy import copy
from datetime import date, timedelta
from typing import Any

from app.clinical.inputs import Input, Number, Options
from app.clinical.measures.dates import add_months
from app.clinical.participant import PARTICIPANT_INPUTS
from app.entry.cases import Site
from app.entry.checks import Fault
from app.entry.dates import read_date
from app.entry.draft import Draft
from app.entry.problems import REQUIRED, Unreadable
from app.entry.reading import Reading, read_draft
from app.entry.typed import NOTHING, as_typed

SMOKER = Options(
    "Smoking", {"never": "Never", "former": "Used to", "current": "Smokes now"}, question="Have you ever smoked?"
)
AGES: dict[str, Input] = {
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
# Each with its worth in cigarettes a day, from NHS Education for Scotland, seen second-hand.
TOBACCO = {
    "cigarettes": (Number("Cigarettes", "a day", 0, 200), 1),
    "loose_tobacco": (Number("Roll-up tobacco", "g a week", 0, 700, hint="A pouch is 30 or 50 g."), 50 / 25 / 7),
    "pipes": (Number("Pipes", "a day", 0, 80), 2.5),
    "small_cigars": (Number("Small cigars", "a day", 0, 100), 1.5),
    "medium_cigars": (Number("Medium cigars", "a day", 0, 100), 2),
    "large_cigars": (Number("Large cigars", "a day", 0, 50), 4),
}
AMOUNTS: dict[str, Input] = {name: declared for name, (declared, _) in TOBACCO.items()}
DERIVED = ("smoking_years", "years_quit", "cigarettes_per_day")
MONTH_ALONE = re.compile(r"([A-Za-z]+|\d\d?)[-/. ]\d{4}", re.ASCII)
NOT_BOTH = "{} does not agree with the ages. Give one or the other."


def read_clinic(draft: Draft, site: Site) -> Reading:
    asked = Reading()
    answers = _read_answers(draft, asked)
    for fault in () if asked.problems else _faults(answers):
        asked.object_to(*fault)
    derived = copy(draft)
    derived.participant = {name: text for name, text in draft.participant.items() if name not in DERIVED}
    if not asked.problems:
        derived.participant |= {name: as_typed(float(value)) for name, value in _worked_out(answers).items()}
    if answers.get("smoker") in ("never", "former"):
        derived.participant.pop("cessation_offer", None)  # the form hides it
    derived.participant["last_chest_ct"] = _as_a_day(draft.participant.get("last_chest_ct", ""), site.today)
    reading = read_draft(derived, site)
    if total := reading.problems.pop("participant.cigarettes_per_day", None):
        asked.object_to("cigarettes", total.code, f"With all tobacco counted: {total.message}")
    reading.problems = asked.problems | reading.problems
    reading.case = None if reading.problems else reading.case
    return reading


def as_asked(draft: Draft) -> Draft:
    """A saved case holds the years and the total, and not what they came from."""
    years, quit_for = (draft.participant.get(name, "") for name in ("smoking_years", "years_quit"))
    draft.texts["smoker"] = "never" if years == "0" else {"": "", "0": "current"}.get(quit_for, "former")
    draft.texts["cigarettes"] = draft.participant.pop("cigarettes_per_day", "")
    draft.participant |= {"smoking_years": ""} if years == "0" else {}
    draft.participant |= {"years_quit": ""} if quit_for == "0" else {}
    return draft


def _as_a_day(text: str, today: date) -> str:
    """Few people know the day of their last CT. The month's last cannot bring the next one forward."""
    if text.strip().lower() in NOTHING:
        return ""
    if MONTH_ALONE.fullmatch(text.strip()):
        with contextlib.suppress(Unreadable):
            first = read_date("", f"1 {text}")
            return as_typed(max(first, min(today, add_months(first, 1) - timedelta(days=1))))
    return text


def _read_answers(draft: Draft, asked: Reading) -> dict[str, Any]:
    """Only those that the form shows for this kind of smoker."""
    answers = asked.read("", {"smoker": SMOKER}, draft.texts)
    smoker = answers.get("smoker")
    if smoker == "never":
        return answers
    hidden = {"current": ("stopped_at", "years_quit"), "former": ()}.get(str(smoker), tuple(AGES))
    own = {name: PARTICIPANT_INPUTS[name] for name in ("age", "smoking_years", "years_quit") if name not in hidden}
    answers |= asked.read("", {name: one for name, one in (AGES | AMOUNTS).items() if name not in hidden}, draft.texts)
    return answers | asked.read("participant.", own, draft.participant)


def _faults(answers: dict[str, Any]) -> list[Fault]:
    if answers.keys().isdisjoint(AGES):
        return []
    if "age" not in answers:
        return [("participant.age", REQUIRED, "Age is needed, to work out the smoking years.")]
    if answers.get("stopped_at", 0) > answers["age"]:
        return [("stopped_at", "above_age", "Stopping age cannot be above the present age.")]
    if "started_at" in answers:
        if (end := _last_smoked_at(answers)) is None:
            return [("stopped_at", REQUIRED, "Stopping age is needed, or the years since stopping.")]
        if answers["started_at"] > end:
            return [("started_at", "above_age", "Starting age cannot be above the stopping age or the present age.")]
        if answers.get("years_off") and answers["years_off"] >= end - answers["started_at"]:
            return [("years_off", "too_long", "Years off must be fewer than the years from starting to stopping.")]
    return [
        (f"participant.{name}", "disagree", NOT_BOTH.format(PARTICIPANT_INPUTS[name].label))
        for name, years in _from_ages(answers).items()
        if abs(answers.get(name, years) - years) >= 1
    ]


def _last_smoked_at(answers: dict[str, Any]) -> float | None:
    quit_for = 0 if answers["smoker"] == "current" else answers.get("years_quit")
    age: float | None = answers.get("stopped_at", None if quit_for is None else answers["age"] - quit_for)
    return age


def _from_ages(answers: dict[str, Any]) -> dict[str, float]:
    years = {"years_quit": answers["age"] - answers["stopped_at"]} if "stopped_at" in answers else {}
    if "started_at" in answers:
        years["smoking_years"] = _last_smoked_at(answers) - answers["started_at"] - answers.get("years_off", 0)
    return years


def _worked_out(answers: dict[str, Any]) -> dict[str, float]:
    smoker = answers.get("smoker")
    if smoker == "never":
        return {"smoking_years": 0}
    years = _from_ages(answers) | {name: answers[name] for name in DERIVED if name in answers}
    if smoker:  # 0 years smoked would mean never, and 0 years quit a current smoker
        years = {name: value or 0.5 for name, value in years.items()}
        years |= {"years_quit": 0} if smoker == "current" else {}
    if total := sum(answers.get(name, 0) * worth for name, (_, worth) in TOBACCO.items()):
        years["cigarettes_per_day"] = round(total, 2) or total
    return {name: round(value, 6) for name, value in years.items()}
