"""The result columns that follow each input row."""

from collections.abc import Iterator

from app.entry.cases import Site
from app.reporting.columns import RESULT_COLUMNS, Cells, nodule_cells, participant_cells
from app.reporting.follow_up import sentences
from app.worklist.rows import Sheet
from app.worklist.scoring import Scored, ScoredNodule, score_sheet

UNKNOWN_LOBE = "The lobe was not recognised, and is taken as unknown."
OTHERS_REFUSED = "Another row of this participant is refused, so the case and its nodule count may be incomplete."


def result_columns(sheet: Sheet) -> list[str]:
    return [*([] if "guideline" in sheet.columns.index else ["guideline"]), *RESULT_COLUMNS]


def output_rows(sheet: Sheet, site: Site) -> Iterator[tuple[list[str], Cells]]:
    """Every input row with its results, in order. A result waits only until the rows above it are scored."""
    waiting: dict[int, Cells] = {}
    position = 0
    for scored in score_sheet(sheet, site):
        shared = participant_cells(scored.summary) if scored.action else {}
        shared["guideline"] = scored.summary.assessment.chosen
        for row in scored.rows:
            waiting[row.position] = shared | {"error": " ".join(row.errors)}
        for nodule in scored.nodules:
            waiting[nodule.latest.position] |= _nodule_cells(scored, nodule)
        while position in waiting:
            yield sheet.table.rows[position], waiting.pop(position)
            position += 1


def _nodule_cells(scored: Scored, nodule: ScoredNodule) -> Cells:
    cells = nodule_cells(nodule.line, scored.summary)
    unknown_lobe = any("lobe" in row.unreadable for row in nodule.rows)
    cells["cautions"] = sentences(OTHERS_REFUSED * scored.refused, cells["cautions"], UNKNOWN_LOBE * unknown_lobe)
    return cells if scored.action else cells | {"deciding_nodule": ""}
