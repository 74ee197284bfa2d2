"""The result columns that follow each input row."""

from collections.abc import Iterator

from app.clinical.risk.logistic import Risk
from app.entry.cases import Site
from app.reporting.cautions import pathway_caution, risk_caution
from app.reporting.inputs import named
from app.reporting.summary import shown_risks
from app.worklist.rows import Sheet
from app.worklist.scoring import Scored, ScoredNodule, score_sheet

RESULT_COLUMNS = (
    *("ukls_probability", "ukls_probability_low", "ukls_probability_high"),
    *("ukls_category", "ukls_action", "ukls_next_ct_due", "participant_action", "vdt_days"),
    *("brock_probability", "brock_probability_low", "brock_probability_high"),
    *("herder_probability", "herder_probability_low", "herder_probability_high"),
    *("bts_action", "bts_next_ct_due", "cautions", "error"),
)
UNKNOWN_LOBE = "The lobe was not recognised, and is taken as unknown."
OTHERS_REFUSED = "Another row of this participant is refused, so the case and its nodule count may be incomplete."


def output_header(sheet: Sheet) -> list[str]:
    return [*sheet.table.header, *([] if "guideline" in sheet.columns.index else ["guideline"]), *RESULT_COLUMNS]


def output_rows(sheet: Sheet, site: Site) -> Iterator[tuple[list[str], list[str]]]:
    """Every input row with its results, in order. A result waits only until the rows above it are scored."""
    waiting: dict[int, list[str]] = {}
    position, add_guideline = 0, "guideline" not in sheet.columns.index
    for scored in score_sheet(sheet, site):
        action, on_latest = scored.action, {nodule.latest: nodule for nodule in scored.nodules}
        for row in scored.rows:
            if row in on_latest:
                results = _results(scored, on_latest[row], action)
            else:
                results = [*[""] * 6, action, *[""] * 10, " ".join(row.errors)]
            waiting[row.position] = [scored.assessment.leading, *results] if add_guideline else results
        while position in waiting:
            yield sheet.table.rows[position], waiting.pop(position)
            position += 1


def _results(scored: Scored, nodule: ScoredNodule, participant_action: str) -> list[str]:
    assessed = nodule.assessed
    risks, ukls, bts = assessed.risks, assessed.pathways["ukls"], assessed.pathways["bts"]
    pair = assessed.facts.growth.headline
    return [
        *_figures(risks["ukls"]),
        str(ukls.category or ""),
        ukls.action or "needs_input",
        str(ukls.next_ct_due or ""),
        participant_action,
        str(pair.volume.vdt_days or "") if pair and pair.volume else "",
        *_figures(risks["brock"]),
        *_figures(risks["herder"]),
        bts.action or "needs_input",
        str(bts.next_ct_due or ""),
        _cautions(scored, nodule),
        "",
    ]


def _figures(risk: Risk) -> tuple[str, str, str]:
    if risk.low is None:
        return "", "", ""
    low = repr(risk.low)
    return (low, low, low) if risk.low == risk.high else ("", low, repr(risk.high))


def _cautions(scored: Scored, nodule: ScoredNodule) -> str:
    assessed = nodule.assessed
    leading = assessed.pathways[scored.assessment.leading]
    cautions = [OTHERS_REFUSED] if scored.refused else []
    for key, outcome in assessed.pathways.items():
        if outcome.action is None:
            cautions.append(f"{key.upper()} needs {named(outcome.needs)}.")
        elif outcome is not leading and outcome.outranks(leading):
            cautions.append(f"{key.upper()} is more urgent.")
        for caution in outcome.cautions:
            cautions.append(pathway_caution(caution, outcome))
    for risk in shown_risks(assessed):
        for caution in risk.cautions:
            cautions.append(risk_caution(caution, risk))
    for row in nodule.rows:
        if "lobe" in row.unreadable:
            cautions.append(UNKNOWN_LOBE)
    return " ".join(dict.fromkeys(cautions))
