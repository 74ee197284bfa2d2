"""Actions and their urgency: from a guideline's table to a nodule's outcome, and from nodules to the participant's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from app.clinical.facts import Facts
from app.clinical.growth import Verdict
from app.clinical.risk.logistic import Risk
from app.clinical.schedule import add_months
from app.clinical.sources import Caution, Rule, Standing

Action = Literal["none", "ct", "discuss", "refer"]
# An undecided nodule might be a referral, so only a referral outranks it.
URGENCY: dict[Action | None, int] = {"refer": 0, None: 1, "discuss": 2, "ct": 3, "none": 4}
ANY_DAY = date(2000, 1, 1)  # ranks CTs in a case that has no dates at all

RULES = (
    Rule(
        "The participant gets the highest category and the most urgent action among the nodules: refer, discuss, the "
        "earliest CT, then none. An undated scan ranks as if on the case’s latest date; tied CTs go to the nodule "
        "with more left, and other ties to the first entered.",
        "our_reading",
    ),
)


class Undecided(NamedTuple):
    """A row cannot say whether it applies until these inputs are answered."""

    needs: Sequence[str]


@dataclass(slots=True)
class State:
    """What a guideline's rows read. Each guideline adds its own measures."""

    facts: Facts
    verdict: Verdict
    schedule: tuple[int, ...]
    months_left: tuple[int, ...]


GuidelineState = TypeVar("GuidelineState", bound=State)


@dataclass(frozen=True, eq=False)
class Row(Generic[GuidelineState]):
    code: str
    when: str
    action: Action
    standing: Standing
    applies: Callable[[GuidelineState], object]
    # Where part of a published row is our reading: which part, and a test for it.
    ours: tuple[str, Callable[[GuidelineState], object]] | None = None


@dataclass(slots=True)
class Outcome:
    """One nodule under one guideline. The action is None while a row is undecided."""

    row: Row[Any]
    state: State
    action: Action | None
    needs: Sequence[str]
    cautions: list[Caution]
    ct_months: tuple[int, ...] = ()
    next_ct_due: date | None = None
    category: int | None = None

    @property
    def standing(self) -> Standing:
        return "our_reading" if self.row.ours and self.row.ours[1](self.state) else self.row.standing

    def outranks(self, other: "Outcome") -> bool:
        return self.urgency < other.urgency

    @property
    def urgency(self) -> tuple[int, date]:
        """Sorts the most urgent first."""
        if self.action != "ct":
            return URGENCY[self.action], date.min
        return URGENCY["ct"], self.next_ct_due or add_months(self.state.facts.latest_ct or ANY_DAY, self.ct_months[0])


@dataclass(frozen=True, eq=False)
class Guideline:
    name: str
    source: str
    rows: Sequence[Row[Any]]
    follow_up: Callable[[Facts, Mapping[str, Risk]], Outcome]
    clear_scan_category: int | None = None


@dataclass(slots=True)
class Overall:
    """The participant under one guideline. With no nodules there is no deciding outcome."""

    guideline: Guideline
    action: Action | None
    category: int | None
    deciding: Outcome | None


def first_match(rows: Sequence[Row[GuidelineState]], state: GuidelineState) -> Outcome:
    for row in rows:  # pragma: no branch (a guideline's last row applies to everything)
        if answer := row.applies(state):
            break
    if type(answer) is Undecided:
        return Outcome(row, state, None, answer.needs, [])
    if row.action != "ct":
        return Outcome(row, state, row.action, (), [])
    baseline = state.facts.scans[0].date
    due = add_months(baseline, state.months_left[0]) if baseline else None
    return Outcome(row, state, "ct", (), [], state.months_left, due)


def combine(guideline: Guideline, outcomes: Sequence[Outcome], *, clear_scan: bool) -> Overall:
    if not outcomes:
        if clear_scan:
            return Overall(guideline, "none", guideline.clear_scan_category, None)
        return Overall(guideline, None, None, None)
    deciding = outcomes[0]
    category = deciding.category
    for outcome in outcomes[1:]:
        if (outcome.urgency, -len(outcome.ct_months)) < (deciding.urgency, -len(deciding.ct_months)):
            deciding = outcome
        if (outcome.category or 0) > (category or 0):
            category = outcome.category
    return Overall(guideline, deciding.action, category, deciding)
