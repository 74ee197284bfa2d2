"""An agreed plan in words."""

from dataclasses import dataclass
from datetime import date

from app.clinical.plan import SCANS, STEPS, Plan
from app.clinical.planning import Agreed
from app.clinical.wording.figures import in_sentence, long_date
from app.reporting.follow_up import overdue_text, sentences


def plan_headline(plan: Plan) -> str:
    return STEPS[str(plan.step)] + (f" due {long_date(plan.due)}" if plan.due else "")


@dataclass(slots=True)
class PlanLine:
    agreed: Agreed
    today: date

    @property
    def step(self) -> str:
        return str(self.agreed.plan.step)

    @property
    def due(self) -> date | None:
        return self.agreed.plan.due

    @property
    def stands(self) -> bool:
        return self.agreed.stands

    @property
    def headline(self) -> str:
        return plan_headline(self.agreed.plan)

    @property
    def overdue(self) -> str:
        return overdue_text(self.due, self.today) if self.stands else ""

    @property
    def beside_recommendation(self) -> str:
        """A guideline refers or discharges, and does not choose among tests or ways of leaving."""
        if self.agreed.differs:
            return "differs from the recommendation"
        return "as recommended" if self.step in (*SCANS, "mdt", "discharge") else ""

    @property
    def in_full(self) -> str:
        return ", ".join(filter(None, (f"Agreed plan: {in_sentence(self.headline)}", self.overdue.lower())))

    @property
    def reason(self) -> str:
        reason = self.agreed.plan.reason
        return f"Reason: {reason}{'' if reason[-1] in '.?!' else '.'}" if reason else ""

    @property
    def statement(self) -> str:
        """For clinicians."""
        if not self.stands:
            return f"The earlier plan ({in_sentence(self.headline)}) has lapsed, because the case has changed."
        differs = "It differs from the recommendation." if self.agreed.differs else ""
        return sentences(f"{self.in_full}.", differs, self.reason)
