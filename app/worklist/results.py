"""The result columns that follow each input row."""

from collections.abc import Iterator

from app.entry.cases import Site
from app.reporting import columns
from app.reporting.columns import Cells, nodule_cells, participant_cells, risk_cells
from app.reporting.follow_up import sentences
from app.worklist.review import assumptions
from app.worklist.rows import Row, Sheet
from app.worklist.scoring import Scored, score_in_stages

OTHERS_REFUSED = "Another row of this participant is refused, so the case and its nodule count may be incomplete."
RESULT_COLUMNS = (*columns.RESULT_COLUMNS, "site_guideline", "assumed")


def result_columns(sheet: Sheet) -> list[str]:
    return [*([] if "guideline" in sheet.columns.index else ["guideline"]), *RESULT_COLUMNS]


def results_by_row(sheet: Sheet, site: Site) -> Iterator[tuple[int, Cells]]:
    """Each scored row's position and results."""
    assumed = assumptions(sheet)
    for some in score_in_stages(sheet, site):
        yield from [result for scored in some for result in _results(scored, assumed)]


def _results(scored: Scored, assumed: str) -> Iterator[tuple[int, Cells]]:
    summary, chosen = scored.summary, scored.summary.assessment.chosen
    shared = participant_cells(summary) if scored.action else {}
    shared |= {"guideline": chosen, "site_guideline": "" if summary.case.guideline else chosen, "assumed": assumed}
    own = {nodule.latest: nodule_cells(nodule.line, summary) for nodule in scored.nodules}
    own |= {nodule.latest: risk_cells(nodule.risks) for nodule in scored.without_follow_up}
    for row in scored.rows:
        cells = shared | own.get(row, {})
        if scored.refused:
            cells |= {"error": " ".join(row.errors)} | ({} if scored.action else {"deciding_nodule": ""})
        if row in own and (cautions := _cautions(scored, row)):
            cells["cautions"] = sentences(cells.get("cautions", ""), *cautions)
        yield row.position, cells


def _cautions(scored: Scored, latest: Row) -> list[str]:
    """On how the participant's rows were read."""
    others_refused = scored.refused and any(row.errors and row is not latest for row in scored.rows)
    return [OTHERS_REFUSED] * others_refused + scored.cautions
