"""The nodules of a worklist that have an outcome, and a count of everything left out."""

from collections import Counter
from dataclasses import dataclass, field

from app.clinical.inputs import YesNo
from app.clinical.measures.dates import add_months
from app.clinical.wording.names import NAMES
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.entry.typed import read_typed
from app.reporting.follow_up import FollowUp
from app.reporting.summary import NoduleLine, Summary
from app.worklist.rows import Row, Sheet
from app.worklist.scoring import Scored, score_sheet

AUDITED_MODELS = ("ukls", "brock", "herder")
RECOMMENDATION = "recommendation"
OUTCOME = YesNo("Cancer")


@dataclass(slots=True)
class Record:
    participant: str
    cancer: bool
    probabilities: dict[str, float]
    categories: dict[str, str | None]  # these are by guideline, with the recommendation beside them
    actions: dict[str, str]
    discharged_by: list[str]  # the guidelines that would follow none of this participant’s nodules


@dataclass(slots=True)
class Cohort:
    records: list[Record] = field(default_factory=list)
    refused_rows: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)  # nodules
    unscored: dict[str, Counter[str]] = field(default_factory=lambda: {key: Counter() for key in AUDITED_MODELS})
    unscored_cancers: Counter[str] = field(default_factory=Counter)
    cts_ordered: Counter[str] = field(default_factory=Counter)
    refused_cancer_rows: int = 0
    any_pet: bool = False


def gather_cohort(sheet: Sheet, site: Site) -> Cohort:
    if "cancer" not in sheet.columns.index:
        raise Unreadable("no_outcome", "The file has no cancer column. Add one, with yes or no for each nodule.")
    cohort = Cohort()
    for scored in score_sheet(sheet, site):
        cohort.refused_rows.update(row.errors[0] for row in scored.rows if row.errors)
        cohort.refused_cancer_rows += sum(bool(row.errors) and _outcome(sheet, [row]) is True for row in scored.rows)
        included = []
        for nodule in scored.nodules:
            refused = any(row.errors for row in nodule.rows)
            outcome = "One of its rows is refused" if refused else _outcome(sheet, nodule.rows)
            if isinstance(outcome, str):
                cohort.left_out[outcome] += 1
            else:
                _add(cohort, sheet, scored, nodule.line, outcome)
                included.append(nodule.line)
        for key, overall in _results(scored.summary).items():
            cohort.cts_ordered[key] += 0 if overall.action == "refer" else _count_cts(included, key)
    cohort.records.sort(key=lambda record: record.participant)  # so that the order of rows cannot move an interval
    return cohort


def _outcome(sheet: Sheet, rows: list[Row]) -> bool | str:
    """The outcome, or why the nodule is left out."""
    try:
        answers = {read_typed("cancer", OUTCOME, sheet.text(row.cells, "cancer")) for row in rows} - {None}
    except Unreadable:
        return "Its outcome is neither yes nor no"
    if len(answers) != 1:
        return "Its rows give different outcomes" if answers else "It has no outcome"
    return bool(answers.pop())


def _add(cohort: Cohort, sheet: Sheet, scored: Scored, nodule: NoduleLine, cancer: bool) -> None:
    probabilities = {}
    for key in AUDITED_MODELS:
        risk = nodule.risks[key].risk
        if risk.probability is not None:
            probabilities[key] = risk.probability
            continue
        needs = (
            f"{'Only a range' if risk.status == 'ok' else 'No figure'}: {NAMES[risk.needs[0]]} unknown"
            if risk.needs
            else ""
        )
        cohort.unscored[key][needs or risk.why_not.rstrip(".")] += 1
        cohort.unscored_cancers[key] += cancer
    first = scored.rows[0]
    cohort.any_pet |= nodule.facts.nodule.pet_uptake is not None
    cohort.records.append(
        Record(
            sheet.identifier(first.cells, "participant_id").casefold() or f"{first.position:09}",
            cancer,
            probabilities,
            {key: one.outcome.category for key, one in _results(nodule).items()},
            {key: one.action for key, one in _results(nodule).items()},
            [key for key, one in _results(scored.summary).items() if one.action == "none" and not scored.refused],
        )
    )


def _results(whose: Summary | NoduleLine) -> dict[str, FollowUp]:
    return {RECOMMENDATION: whose.recommendation, **whose.pathways}


def _count_cts(nodules: list[NoduleLine], key: str) -> int:
    """One CT serves every nodule that is due on the same day."""
    schedules = [one.schedule for nodule in nodules if (one := _results(nodule)[key]).action == "ct" and one.schedule]
    return len({add_months(one.start, months) if one.start else months for one in schedules for months in one.months})
