"""The nodules of a worklist that have an outcome, and a count of everything left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from app.clinical.measures.dates import add_months
from app.clinical.models.herder import NO_PET
from app.clinical.models.logistic import Risk
from app.clinical.wording.names import NAMES
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.reporting.follow_up import FollowUp
from app.reporting.nodule_line import NoduleLine
from app.reporting.summary import Summary
from app.worklist.rows import Row, Sheet
from app.worklist.scoring import RisksOnly, Scored, ScoredNodule, score_sheet

AUDITED_MODELS = ("ukls", "brock", "herder")
RECOMMENDATION = "recommendation"
UNREADABLE_OUTCOME = "Its outcome is neither yes nor no"


@dataclass(slots=True)
class Record:
    participant: str
    cancer: bool
    probabilities: dict[str, float]
    # By guideline, with the recommendation beside them. They are empty for a nodule whose follow-up is withheld.
    categories: dict[str, str | None] = field(default_factory=dict)
    actions: dict[str, str] = field(default_factory=dict)
    discharged_by: list[str] = field(default_factory=list)  # those that would follow none of the person’s nodules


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
        audited = {row for nodule in scored.without_follow_up for row in nodule.rows}
        refused = [row for row in scored.rows if row.errors and row not in audited]
        cohort.refused_rows.update(row.errors[0] for row in refused)
        cohort.refused_cancer_rows += sum(_outcome(sheet, [row]) is True for row in refused)
        included = []
        whole: list[ScoredNodule | RisksOnly] = [nodule for nodule in scored.nodules if audited.isdisjoint(nodule.rows)]
        for nodule in [*whole, *scored.without_follow_up]:
            incomplete = any(row in refused for row in nodule.rows)
            outcome = "One of its rows is refused" if incomplete else _outcome(sheet, nodule.rows)
            if isinstance(outcome, str):
                cohort.left_out[outcome] += 1
                continue
            record = _record(cohort, sheet, scored, nodule.risks, outcome)
            if isinstance(nodule, ScoredNodule):
                _add_follow_up(record, scored, nodule.line)
                included.append(nodule.line)
            cohort.records.append(record)
        for key, overall in _results(scored.summary).items():
            cohort.cts_ordered[key] += 0 if overall.action == "refer" else _count_cts(included, key)
    cohort.records.sort(key=lambda record: record.participant)  # so that the order of rows cannot move an interval
    return cohort


def _outcome(sheet: Sheet, rows: list[Row]) -> bool | str:
    """The outcome, or why the nodule is left out."""
    try:
        answers = {sheet.read_cell("cancer", sheet.text(row.cells, "cancer")) for row in rows} - {None}
    except Unreadable:
        return UNREADABLE_OUTCOME
    answers = answers or {sheet.assumed.get("cancer")} - {None}
    if len(answers) != 1:
        return "Its rows give different outcomes" if answers else "It has no outcome"
    return bool(answers.pop())


def _record(cohort: Cohort, sheet: Sheet, scored: Scored, risks: Mapping[str, Risk], cancer: bool) -> Record:
    probabilities = {}
    for key in AUDITED_MODELS:
        risk = risks[key]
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
    cohort.any_pet |= risks["herder"] is not NO_PET
    return Record(sheet.identity(first.cells, "participant_id") or f"{first.position:09}", cancer, probabilities)


def _add_follow_up(record: Record, scored: Scored, nodule: NoduleLine) -> None:
    record.categories = {key: one.settled_category for key, one in _results(nodule).items()}
    record.actions = {key: one.action for key, one in _results(nodule).items()}
    if not scored.refused:
        record.discharged_by = [key for key, one in _results(scored.summary).items() if one.action == "none"]


def _results(whose: Summary | NoduleLine) -> dict[str, FollowUp]:
    return {RECOMMENDATION: whose.recommendation, **whose.pathways}


def _count_cts(nodules: list[NoduleLine], key: str) -> int:
    """One CT serves every nodule that is due on the same day."""
    schedules = [one.schedule for nodule in nodules if (one := _results(nodule)[key]).action == "ct" and one.schedule]
    return len({add_months(one.start, months) if one.start else months for one in schedules for months in one.months})
