"""Scores one participant's rows through the same entry and assess code as the form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from app.clinical.assess import Assessment, NoduleAssessment, assess
from app.clinical.size import is_mass
from app.entry.cases import Site, case_from_values
from app.entry.problems import Problem, Refusal
from app.worklist import grouping
from app.worklist.rows import CASE, NODULE, PERSON, SCAN, Row, Sheet

NODULE_INCOMPLETE = "Not scored, because another row of this nodule is refused."
NOTHING_TO_SCORE = "The row has no nodule and no history."
MASS = "Its size is that of a mass, which needs referral now."


@dataclass(slots=True)
class ScoredNodule:
    rows: list[Row]
    latest: Row
    assessed: NoduleAssessment


@dataclass(slots=True)
class Scored:
    rows: list[Row]
    guideline: str
    assessment: Assessment
    nodules: list[ScoredNodule]
    refused: bool

    @property
    def action(self) -> str:
        """With a row refused the case is incomplete, and only a referral still stands."""
        action = self.assessment.pathways[self.guideline].action or "needs_input"
        return action if action == "refer" or not self.refused else ""


def score_sheet(sheet: Sheet, site: Site) -> Iterator[Scored]:
    has_ids = grouping.has_participant_ids(sheet)
    for positions in grouping.participants(sheet):
        rows = [sheet.read(position) for position in positions]
        if has_ids and not sheet.text(rows[0].cells, "participant_id"):
            rows[0].errors.append(grouping.NO_PARTICIPANT_ID)
        yield score_rows(sheet, rows, site)


def score_rows(sheet: Sheet, rows: list[Row], site: Site) -> Scored:
    groups = grouping.nodules(sheet, rows)
    values, person = grouping.merge(rows, CASE), grouping.merge(rows, PERSON)
    features = [grouping.merge(group, NODULE) for group in groups]
    if not (groups or person or "nodule_count" in values or rows[0].errors):
        rows[0].errors.append(NOTHING_TO_SCORE)
    values["participant"] = person
    while True:  # each refusal sets aside at least one scan or value
        kept = [
            (group, own, good)
            for group, own in zip(groups, features, strict=True)
            if (good := [row for row in group if not row.errors])
        ]
        values["nodules"] = [{**own, "scans": [row.values[SCAN] for row in good]} for _, own, good in kept]
        try:
            assessment = assess(case_from_values(values, site))
            break
        except Refusal as refusal:
            partial = [len(good) < len(group) for group, _, good in kept]
            for problem in refusal.problems:
                _refuse(problem, rows, values, [good for _, _, good in kept], partial)

    nodules = []
    for (group, _, good), assessed in zip(kept, assessment.nodules, strict=True):
        if len(good) == len(group) or assessed.pathways[assessment.leading].action == "refer":
            latest = good[0] if len(good) == 1 else next(row for row in good if row.day == assessed.facts.latest.date)
            nodules.append(ScoredNodule(group, latest, assessed))
        else:
            for row in good:
                row.errors.append(NODULE_INCOMPLETE)
    refused = [row for row in rows if row.errors]
    for row in refused:
        if is_mass(row.values[SCAN].get("long_axis_mm"), row.values[SCAN].get("volume_mm3")) or _beyond_limits(
            sheet, row
        ):
            row.errors.append(MASS)
    return Scored(rows, assessment.leading, assessment, nodules, bool(refused))


def _refuse(
    problem: Problem, rows: Sequence[Row], values: dict[str, Any], nodules: list[list[Row]], partial: list[bool]
) -> None:
    message = problem.message
    match problem.path:
        case ("nodules", int(n), "scans", int(s), _):
            at_fault = [nodules[n][s]]
            message = NODULE_INCOMPLETE if partial[n] and problem.code == "resolved_not_last" else message
        case ("nodules", int(n), *_):
            at_fault = nodules[n]
        case ("participant", str(name)):
            at_fault = grouping.giving(rows, PERSON, name)
            values["participant"].pop(name, None)
        case (str(name),) if name != "nodules":
            at_fault = grouping.giving(rows, CASE, name)
            values.pop(name, None)
        case _:
            at_fault = list(rows)
    for row in at_fault:
        row.errors.append(message)


def _beyond_limits(sheet: Sheet, row: Row) -> bool:
    """A long axis too large to accept is still a mass, unless it is a slip."""
    text = sheet.text(row.cells, "long_axis_mm") if "long_axis_mm" in row.unreadable else ""
    return text.replace(".", "", 1).isdecimal() and is_mass(float(text), None)
