"""An Assessment in words. Every output states what is here and works out nothing for itself, so they cannot differ."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from app.clinical.assess import Assessment, NoduleAssessment, assess
from app.clinical.case import Case
from app.clinical.guidelines import GUIDELINES
from app.clinical.guidelines.contract import Guideline
from app.clinical.guidelines.outcome import Outcome
from app.clinical.models import ukls
from app.clinical.models.logistic import Risk
from app.clinical.overall import CT_LIMITATION, LIMITATIONS
from app.clinical.wording.figures import counted, in_sentence, months_text
from app.clinical.wording.names import answer_text
from app.entry.cases import Site
from app.reporting import risk as risk_words
from app.reporting.follow_up import FollowUp, sentences
from app.reporting.inputs import nodule_name, path_of
from app.reporting.nodule_line import NoduleLine, Probability, by_remark, names_of
from app.reporting.plan import PlanLine

COUGHING_BLOOD = "Coughing up blood: needs an urgent suspected-cancer referral, whatever the CT shows."


@dataclass
class Summary:
    assessment: Assessment
    today: date
    recommendation: FollowUp
    nodules: list[NoduleLine]
    has_outside_doubt: bool = False  # something that is not in the case, such as a cancer in the person's record

    @cached_property
    def pathways(self) -> dict[str, FollowUp]:
        return {
            key: _worded(self.assessment.pathway(key), [one.pathways[key] for one in self.nodules], self.today)
            for key in GUIDELINES
        }

    @cached_property
    def graded(self) -> Outcome:
        """By the guideline whose category is shown."""
        return self.assessment.pathway(grading_guideline(self.assessment.leading).key)

    @property
    def case(self) -> Case:
        return self.assessment.case

    @property
    def plan(self) -> PlanLine | None:
        return PlanLine(self.assessment.agreed, self.today) if self.assessment.agreed else None

    @property
    def standing_plan(self) -> PlanLine | None:
        """What to act on, in place of the recommendation."""
        return self.plan if self.plan and self.plan.stands else None

    @property
    def action(self) -> str:
        """The standing plan's, or else the recommendation's."""
        return self.standing_plan.agreed.action if self.standing_plan else self.recommendation.action

    @property
    def has_findings(self) -> bool:
        """Whether anything about a CT has been entered."""
        return self.case.has_findings

    @property
    def deciding(self) -> NoduleLine | None:
        return self.deciding_for(self.recommendation)

    def deciding_for(self, follow_up: FollowUp) -> NoduleLine | None:
        facts = follow_up.outcome.facts
        return self.nodules[facts.index] if facts else None

    def why(self, follow_up: FollowUp, *, with_growth: bool = True, with_rest: bool = True) -> str:
        """The whole reason for the recommendation, or for one guideline's result."""
        nodule, rest = self.deciding_for(follow_up), self._about_rest if with_rest else ""
        if nodule is None or not follow_up.is_about_a_nodule:
            return sentences(follow_up.reason, rest)
        own = (
            nodule.recommendation
            if follow_up is self.recommendation
            else nodule.pathways[follow_up.outcome.guideline.key]
        )
        return sentences(
            f"{nodule.name} decides." if len(self.nodules) > 1 else "",
            own.reason,
            nodule.growth if with_growth else "",
            own.remarks,
            _owed_to_another(follow_up),
            rest,
        )

    @property
    def asides(self) -> list[str]:
        """What a screen must add to the recommendation's brief reason."""
        lines = [self.deciding] if self.recommendation.action == "refer" else self.nodules
        remarks = [
            sentences(f"{names_of(about)}:" if len(self.nodules) > 1 else "", said)
            for said, about in by_remark([(line.recommendation.remarks, line) for line in lines if line]).items()
        ]
        return list(filter(None, (_owed_to_another(self.recommendation), self._about_rest, *remarks)))

    @property
    def has_nodule_table(self) -> bool:
        """A lone nodule's result is the recommendation itself, unless a rule about the whole case has replaced it."""
        return len(self.nodules) > 1 or (bool(self.nodules) and not self.recommendation.is_about_a_nodule)

    def note_on(self, nodule: NoduleLine) -> str:
        """What a list of nodules must add to a nodule's step. A routine step needs no reason."""
        if nodule is self.deciding and self.recommendation.is_about_a_nodule:
            return ""
        return nodule.recommendation.remarks if nodule.recommendation.action in ("ct", "none") else nodule.why

    @property
    def notes_on_nodules(self) -> list[str]:
        """The same, with what is true of several said once."""
        notes = by_remark([(self.note_on(line), line) for line in self.nodules if self.has_nodule_table])
        return [f"{names_of(about)}: {said}" for said, about in notes.items()]

    @property
    def about_case(self) -> str:
        """The part of the recommendation's reason that is about no one nodule."""
        return sentences("" if self.recommendation.is_about_a_nodule else self.recommendation.reason, self._about_rest)

    @property
    def leading_alone(self) -> str:
        """The leading guideline's own result, where the recommendation is another."""
        own = FollowUp(self.assessment.pathway(self.assessment.leading), self.today)
        step = self.recommendation.outcome.step
        if step is None or own.outcome.step is None or own.outcome.step.urgency == step.urgency:
            return ""
        category = f"category {own.outcome.category}, " if own.outcome.category else ""
        return f"{own.outcome.guideline.name} alone: {category}{in_sentence(own.in_full)}."

    @property
    def category_name(self) -> str:
        return self.graded.guideline.category_name

    @property
    def category(self) -> str | None:
        return self.graded.category

    @property
    def category_mark(self) -> str:
        """With its modifier."""
        return f"{self.category}{self.graded.modifier or ''}" if self.category else ""

    @property
    def unless(self) -> str:
        return next(filter(None, (line.unless for line in self.nodules)), "") if self.graded.questions else ""

    @property
    def category_text(self) -> str:
        return f"{self.category_name} {self.category_mark}{self.unless}" if self.category else ""

    @property
    def category_why(self) -> str:
        if self.highest:
            return self.highest.category_why
        return (
            LIMITATIONS[self.case.ct_limitation]
            if self.case.ct_limitation and self.graded.guideline.when_limited
            else "No nodules."
        )

    @property
    def in_its_terms(self) -> str:
        """Whose recommendation it is, with the category or window that its users would quote."""
        recommendation, schedule = self.recommendation, self.recommendation.schedule
        if recommendation.basis == self.category_name and self.category:
            return f"{self.category_name} {self.category_mark}"
        if schedule and schedule.due_by and not recommendation.outcome.questions:
            return f"{recommendation.basis}, {months_text(schedule.months[0], schedule.windows)} months"
        return recommendation.basis_in_words

    @property
    def highest(self) -> NoduleLine | None:
        """The nodule that sets the category."""
        return next((one for one in (self.deciding, *self.nodules) if one and one.category == self.category), None)

    @property
    def not_assessed(self) -> int:
        return self.assessment.background.not_assessed

    @property
    def is_settled(self) -> bool:
        """Whether the participant can be told the next step before a clinician has agreed one."""
        return self.recommendation.action in ("ct", "none")

    @property
    def alert(self) -> str:
        """For every clinician's output, whatever the recommendation."""
        return COUGHING_BLOOD if self.case.participant.haemoptysis else ""

    @property
    def symptoms(self) -> str:
        given = self.case.participant.symptoms
        return f"Symptoms, which need their own assessment: {answer_text('symptoms', given)}." if given else ""

    @property
    def other_finding(self) -> str:
        outcome = self.recommendation.outcome
        return outcome.guideline.categories.modifier_means if outcome.modifier and outcome.guideline.categories else ""

    @property
    def leading_category(self) -> str:
        """In words, unless it is only shown for comparison."""
        return self.category_text if self.graded.guideline.key == self.assessment.leading else ""

    @property
    def is_in_doubt(self) -> bool:
        """No action, beside something that a clinician should see before anyone is discharged."""
        suspicious = any(line.facts.nodule.suspicious for line in self.nodules)
        return self.recommendation.action == "none" and bool(
            self.remarks or suspicious or self.alert or self.symptoms or self.other_finding
        )

    @property
    def is_under_review(self) -> bool:
        """Whether a letter must wait for a clinician to agree the next step."""
        return not self.standing_plan and (self.is_in_doubt or self.has_outside_doubt or not self.is_settled)

    @property
    def is_untroubled(self) -> bool:
        """Whether nothing about the case speaks against reassurance."""
        if not self.is_settled or self.not_assessed or self.case.ct_limitation or self.remarks:
            return False
        if self.alert or self.symptoms or self.other_finding or self.has_outside_doubt:
            return False
        return not any(
            line.facts.new or line.facts.nodule.spiculated or line.facts.nodule.suspicious for line in self.nodules
        )

    @property
    def remarks(self) -> list[tuple[NoduleLine, str, str]]:
        """What the reasons add about each nodule, by its code. Beside a referral none of it could change the action."""
        if self.recommendation.action == "refer":
            return []
        return [(line, *remark) for line in self.nodules for remark in line.recommendation.outcome.remarks.items()]

    @property
    def unknown(self) -> list[str]:
        """The unanswered inputs behind the probabilities shown."""
        needs = (field for nodule in self.nodules for one in nodule.probabilities for field in one.risk.needs)
        return list(dict.fromkeys(needs))

    @property
    def awaited(self) -> dict[str, str]:
        """The path and field of each answer that the recommendation is waiting for."""
        return needs_of(self.recommendation.outcome)

    @property
    def _about_rest(self) -> str:
        assessment, parts = self.assessment, []
        if assessment.chosen != assessment.leading:
            chosen, leading = assessment.pathway(assessment.chosen), GUIDELINES[assessment.leading]
            parts.append(f"{chosen.guideline.name} does not apply: {in_sentence(chosen.why_not)} {leading.name} leads.")
        step = self.recommendation.outcome.step
        if (
            self.case.ct_limitation
            and step
            and (step.row is not CT_LIMITATION or self.recommendation.is_about_a_nodule)
        ):
            parts.append(LIMITATIONS[self.case.ct_limitation])
        if self.not_assessed:
            others = counted(self.not_assessed, "other nodule" if self.nodules else "nodule")
            parts.append(f"{others} {'was' if self.not_assessed == 1 else 'were'} not assessed.")
        return sentences(*parts, self.other_finding, self.symptoms)


def summarise(case: Case, site: Site) -> Summary:
    assessment, today = assess(case, site.profile.policy), site.today
    grading = grading_guideline(assessment.leading).key
    nodules = [
        NoduleLine(
            nodule,
            FollowUp(nodule.recommendation, today, is_all=assessment.recommendation.answer == "none"),
            nodule.pathway(grading),
            {key: _probability(risk, nodule) for key, risk in nodule.risks.items()},
        )
        for nodule in assessment.nodules
    ]
    recommendation = _worded(assessment.recommendation, [nodule.recommendation for nodule in nodules], today)
    return Summary(assessment, today, recommendation, nodules)


def _worded(outcome: Outcome, of_nodules: list[FollowUp], today: date) -> FollowUp:
    """A lone nodule's result is often the participant's too, and is then worded once."""
    return of_nodules[0] if of_nodules and of_nodules[0].outcome is outcome else FollowUp(outcome, today)


def _owed_to_another(follow_up: FollowUp) -> str:
    """While one nodule waits for an answer, another may already need something."""
    known = follow_up.outcome.step
    if not (known and known.facts and follow_up.is_about_a_nodule):
        return ""
    if known.action == "none" or known.facts is follow_up.outcome.facts:
        return ""
    return f"{nodule_name(known.facts)} needs {'that CT' if follow_up.schedule else 'discussion'} whatever the answer."


def needs_of(outcome: Outcome) -> dict[str, str]:
    return {path_of(field, one.facts): field for one in outcome.questions for field in one.unknown.needs}


def grading_guideline(leading: str) -> Guideline[Any]:
    """The leading guideline if it has categories, or else the first that has."""
    return next(one for one in (GUIDELINES[leading], *GUIDELINES.values()) if one.categories)


def _probability(risk: Risk, nodule: NoduleAssessment) -> Probability:
    qualifier = (
        ukls.qualifier(risk, referred=nodule.recommendation.answer == "refer") if risk.model is ukls.MODEL else None
    )
    return Probability(risk, risk_words.with_drivers(qualifier, risk) if qualifier else None)
