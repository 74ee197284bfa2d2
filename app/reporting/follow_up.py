"""One result in words: what happens next, when, on whose authority and why."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from app.clinical.guidelines.contract import Action
from app.clinical.guidelines.outcome import Outcome, Step, known_step
from app.clinical.measures.dates import Schedule
from app.clinical.wording.figures import capitalised, counted, listed, long_date, months_text, short_date
from app.clinical.wording.names import named

ACTIONS = {
    "none": "No further action",
    "ct": "CT",
    "discuss": "Discuss with the MDT",
    "refer": "Refer to the MDT",
    "needs_input": "Needs input",
    "not_applicable": "Does not apply",
}
OUR_RULE = "Nodule Desk’s own rule"


@dataclass
class FollowUp:
    outcome: Outcome
    today: date
    is_all: bool = True  # as against being one nodule's, when something else calls for more

    @property
    def action(self) -> str:
        return self.outcome.answer or "not_applicable"

    @property
    def at_least(self) -> Action | None:
        """While an answer is awaited, the action that is needed whatever it is."""
        return self.outcome.step.action if self.outcome.step and self.outcome.questions else None

    @property
    def schedule(self) -> Schedule | None:
        """While an answer is awaited, this is the latest that the CT can be."""
        return self.outcome.step.schedule if self.outcome.step else None

    @property
    def due(self) -> date | None:
        return self.schedule.due if self.schedule else None

    @property
    def headline(self) -> str:
        step, questions, schedule = self.outcome.step, self.outcome.questions, self.schedule
        if self.action == "none" and self.is_all and (own := self.outcome.guideline.no_action):
            return own
        if not questions:
            return _headline(step) if step else ACTIONS["not_applicable"]
        if schedule:
            when = f"by {long_date(schedule.due)}" if schedule.due else f"at {schedule.months[0]} months"
            return f"CT {when} at the latest"
        if self.at_least == "discuss":
            return f"{ACTIONS['discuss']}, at least"
        return questions[0].headline or f"Needs {named(questions[0].unknown.needs)}"

    @property
    def timing(self) -> str:
        """What follows the headline of a CT."""
        if self.schedule is None or self.outcome.questions:
            return ""
        first, *later = (months_text(month, self.schedule.windows) for month in self.schedule.months)
        facts, start = self.outcome.step and self.outcome.step.facts, self.schedule.start
        origin = (
            "baseline" if start is None or (facts and facts.scans[0].date == start) else f"the CT of {long_date(start)}"
        )
        parts = [f"{first} months from {origin}"] if self.schedule.due else []
        return ", ".join([*parts, f"then at {listed(later)} months"] if later else parts)

    @property
    def overdue(self) -> str:
        return overdue_text(self.schedule.due_by or self.schedule.due, self.today) if self.schedule else ""

    @property
    def ask(self) -> str:
        """What the missing answers would show."""
        if not self.outcome.questions or self.outcome.questions[0].facts is None:
            return ""
        question, step = self.outcome.questions[0], self.outcome.step
        unknown, instead = (
            question.unknown,
            " instead" if step and step.schedule and step.facts is question.facts else "",
        )
        return f"{capitalised(named(unknown.needs))} will show whether it needs {unknown.at_stake}{instead}."

    @property
    def basis(self) -> str:
        """The guidelines that give this result."""
        outcome, step = self.outcome, self.outcome.step
        if outcome.why_not:
            return outcome.guideline.name
        if step is None or step.guideline is None or (outcome.questions and not self.is_about_a_nodule):
            return OUR_RULE
        others = [outcome.guideline] if outcome.questions else [one.guideline for one in self._agreeing]
        return listed([*dict.fromkeys(guideline.name for guideline in (step.guideline, *others))])

    @property
    def basis_in_words(self) -> str:
        return f"{self.basis} agree" if " and " in self.basis and not self.outcome.questions else self.basis

    @property
    def in_two_parts(self) -> tuple[str, str]:
        """The headline, for a narrow cell."""
        if self.outcome.questions:
            least = "at least discuss" if self.at_least == "discuss" else "at least a CT" if self.schedule else ""
            return ACTIONS["needs_input"], f"CT by {short_date(self.due)}" if self.due else least
        if self.due and self.schedule and not self.schedule.due_by:
            return "CT overdue" if self.overdue else "CT due", short_date(self.due)
        if self.due and self.schedule and self.schedule.due_by:
            return "CT overdue" if self.overdue else "CT from", short_date(self.due)
        if self.action == "none":
            return "No action", ""
        first, _, rest = self.headline.partition(" ")
        return first, rest

    @property
    def dated_headline(self) -> str:
        return ", ".join(filter(None, (self.headline, self.overdue.lower())))

    @property
    def in_full(self) -> str:
        return ", ".join(filter(None, (self.headline, self.timing, self.overdue.lower())))

    @cached_property
    def statement(self) -> str:
        """The whole answer in a sentence or two, without its reason."""
        return sentences(f"{self.in_full} ({self.basis}).", self.ask)

    @cached_property
    def reason(self) -> str:
        outcome, step = self.outcome, self.outcome.step
        if step is None or (outcome.questions and step.action != "discuss"):
            return outcome.why_not or outcome.questions[0].unknown.why
        if outcome.questions:
            return sentences(outcome.questions[0].unknown.why, step.reason)
        return sentences(step.reason, step.terms, *self._further_advice, self._hand_over)

    @property
    def brief_reason(self) -> str:
        """That of the rule which decides, without what the other guidelines add."""
        step = self.outcome.step
        if step is None or self.outcome.questions:
            return sentences(self.reason, self._hand_over)
        return sentences((step.row.alone or step.row.reason)(step.findings), step.terms, self._hand_over)

    @property
    def settled_category(self) -> str | None:
        """None, while an answer could change it."""
        return None if self.outcome.questions else self.outcome.category

    @property
    def terms(self) -> str:
        return self.outcome.step.terms if self.outcome.step and not self.outcome.questions else ""

    @property
    def is_about_a_nodule(self) -> bool:
        """As against the whole case."""
        source = self.outcome.questions[0] if self.outcome.questions else self.outcome.step
        return source is not None and source.facts is not None

    @cached_property
    def remarks(self) -> str:
        return sentences(*self.outcome.remarks.values())

    @property
    def remarks_to_report(self) -> str:
        left_out = {
            one.code for source in self.outcome.binding for one in source.guideline.remarks if not one.in_report
        }
        return sentences(*(said for code, said in self.outcome.remarks.items() if code not in left_out))

    @property
    def _agreeing(self) -> list[Outcome]:
        """The other guidelines that bind, and give the same next step."""
        outcome = self.outcome
        return [one for one in outcome.binding if one.step is not outcome.step and one.urgency == outcome.urgency]

    @property
    def _further_advice(self) -> list[str]:
        """One that agrees on the next step may have more to say of the tests, or of the CTs after it."""
        step, advice = known_step(self.outcome), []
        for other in self._agreeing if step.action != "none" else ():
            theirs = known_step(other)
            same = theirs.schedule == step.schedule if step.schedule else theirs.row is step.row
            advice += [] if same else [f"{other.guideline.name}: {_without_opening(theirs.reason, step.reason)}"]
        return advice

    @property
    def _hand_over(self) -> str:
        earlier, now = self.outcome.handed_over_by, self.outcome.guideline
        return (
            f"{earlier.name} follow-up has ended with no growth by its rule, so {now.name} decides." if earlier else ""
        )


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _without_opening(reason: str, already_said: str) -> str:
    return reason.removeprefix(already_said.removesuffix(".") + ": ")


def overdue_text(last_day: date | None, today: date) -> str:
    return f"Overdue by {counted((today - last_day).days, 'day')}" if last_day and last_day < today else ""


def _headline(step: Step) -> str:
    schedule = step.schedule
    if step.row.headline:
        return step.row.headline(step.findings)
    if schedule is None:
        return ACTIONS[step.action]
    if schedule.due:
        return f"CT due {long_date(schedule.due)}" + (f" to {long_date(schedule.due_by)}" if schedule.due_by else "")
    return f"CT at {months_text(schedule.months[0], schedule.windows)} months"
