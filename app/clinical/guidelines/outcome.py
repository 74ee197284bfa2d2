"""Runs a guideline's table on one nodule, and ranks what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from app.clinical.guidelines.contract import Action, Guideline, Placement, Row, Unknown
from app.clinical.measures.dates import Schedule, add_months
from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import Risk, Status
from app.clinical.sources import Caution, Standing

Answer = Action | Literal["needs_input"]
# A missing answer might mean a referral, so only a referral outranks it.
URGENCY: dict[Answer, int] = {"refer": 0, "needs_input": 1, "discuss": 2, "ct": 3, "none": 4}
ANY_DAY = date(2000, 1, 1)  # ranks the CTs of a case that has no dates at all
Urgency = tuple[int, date]  # sorts the most urgent first


@dataclass(slots=True)
class Step:
    """A row that matched."""

    row: Row[Any]
    findings: Any
    guideline: Guideline[Any] | None = None  # None for a rule of our own
    facts: Facts | None = None  # None for a rule about the whole case
    schedule: Schedule | None = None

    @property
    def action(self) -> Action:
        return self.row.action

    @property
    def reason(self) -> str:
        return self.row.reason(self.findings)

    @property
    def terms(self) -> str:
        return self.guideline.terms(self.findings, self.action) if self.guideline and self.facts else ""

    @property
    def standing(self) -> Standing:
        extension = self.row.extension
        return "our_reading" if extension and extension.applies(self.findings) else self.row.standing

    @property
    def urgency(self) -> Urgency:
        if self.schedule is None:
            return URGENCY[self.action], date.min
        cts = self.facts.background.cts if self.facts else ()
        return URGENCY["ct"], self.schedule.due or add_months(cts[-1] if cts else ANY_DAY, self.schedule.months[0])


@dataclass(slots=True)
class Question:
    """What a row needs to know about a nodule or, with neither, what the case lacks."""

    unknown: Unknown
    row: Row[Any] | None = None
    facts: Facts | None = None
    headline: str = ""  # where naming the inputs would not do


@dataclass(slots=True, eq=False)
class Outcome:
    """One guideline's result or the recommendation, for a nodule or, with the deciding nodule's facts, for the case.

    While there are questions, `step` is the least that will be needed, whatever their answers.
    """

    guideline: Guideline[Any]
    step: Step | None = None
    questions: Sequence[Question] = ()
    category: str | None = None
    facts: Facts | None = None
    findings: Any = None
    why_not: str = ""  # why the guideline does not apply
    binding: Sequence["Outcome"] = ()  # for a recommendation, the results that it was chosen from
    handed_over_by: Guideline[Any] | None = None
    modifier: str | None = None

    @property
    def status(self) -> Status:
        return "not_applicable" if self.why_not else "needs_input" if self.questions else "ok"

    @property
    def answer(self) -> Answer | None:
        return "needs_input" if self.questions else self.step.action if self.step else None

    @property
    def urgency(self) -> Urgency:
        return self.step.urgency if self.step and not self.questions else (URGENCY["needs_input"], date.min)

    @property
    def placement(self) -> Placement | None:
        categories = self.guideline.categories
        return categories.place(self.findings) if categories and self.facts else None

    @property
    def remarks(self) -> dict[str, str]:
        """By code, those of every guideline behind the result."""
        if self.step is None or self.facts is None or self.facts.resolved:
            return {}
        action, said = self.step.action, dict[str, str]()
        for source in self.binding or [self]:
            for remark in source.guideline.remarks:
                if action in remark.beside and remark.code not in said:
                    said[remark.code] = remark.say(source.findings)
        return {code: sentence for code, sentence in said.items() if sentence}

    @property
    def cautions(self) -> list[Caution]:
        if self.facts is None or self.facts.resolved:
            return []
        sources = self.binding or [self]
        raised = (caution for one in sources for caution, test in one.guideline.cautions.items() if test(one.findings))
        return list(dict.fromkeys(raised))


def follow_up(guideline: Guideline[Any], facts: Facts, risks: Mapping[str, Risk]) -> Outcome:
    if why_not := guideline.why_not(facts.background):
        return Outcome(guideline, why_not=why_not)
    if facts.nodule.benign_feature and guideline.is_marked_benign(facts.nodule, facts.latest) != facts.benign:
        facts = replace(facts, benign=not facts.benign)
    findings = guideline.examine(facts, risks)
    row, unanswered = first_match(guideline.rows, findings)
    step = Step(row, findings, guideline, facts, guideline.schedule(findings) if row.action == "ct" else None)
    questions = [Question(unknown, asking, facts) for asking, unknown in unanswered[:1]]
    outcome = Outcome(guideline, step, still_open(questions, step), facts=facts, findings=findings)
    if placement := outcome.placement:
        outcome.category = placement.category
    return outcome


def first_match(rows: Sequence[Row[Any]], findings: object) -> tuple[Row[Any], list[tuple[Row[Any], Unknown]]]:
    """The first row to answer yes, and those above it that could not answer."""
    unanswered = []
    for row in rows:
        answer = row.applies(findings)
        if isinstance(answer, Unknown):
            unanswered.append((row, answer))
        elif answer:
            return row, unanswered
    raise LookupError("No row of the table matches.")


def still_open(questions: Sequence[Question], known: Step) -> Sequence[Question]:
    """No missing answer holds back a referral."""
    return () if known.action == "refer" else questions


def known_step(outcome: Outcome) -> Step:
    """A guideline that applies has a step for every nodule."""
    assert outcome.step is not None
    return outcome.step
