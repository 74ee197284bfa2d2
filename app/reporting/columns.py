"""A Summary as a worklist's result columns."""

from collections.abc import Mapping

from app.clinical.guidelines import GUIDELINES
from app.clinical.models.logistic import Risk
from app.reporting.follow_up import FollowUp, sentences
from app.reporting.nodule_line import NoduleLine
from app.reporting.summary import Summary

Cells = dict[str, str]
MODELS = ("ukls", "brock", "herder")
# The first group keeps the order in which it was released.
FIRST_COLUMNS = (
    *("ukls_probability", "ukls_probability_low", "ukls_probability_high"),
    *("ukls_category", "ukls_action", "ukls_next_ct_due", "participant_action", "vdt_days"),
    *("brock_probability", "brock_probability_low", "brock_probability_high"),
    *("herder_probability", "herder_probability_low", "herder_probability_high"),
    *("bts_action", "bts_next_ct_due", "cautions", "error"),
)
RECOMMENDATION_COLUMNS = (
    *("participant_at_least", "participant_next_ct_due", "participant_next_ct_by", "participant_category"),
    *("participant_reason", "deciding_nodule"),
    *("nodule_action", "nodule_at_least", "nodule_next_ct_due", "nodule_next_ct_by"),
    *("nodule_reason", "nodule_growth"),
)
GUIDELINE_COLUMNS = tuple(
    column
    for key, guideline in GUIDELINES.items()
    for name in ("category", "action", "next_ct_due")
    if (column := f"{key}_{name}") not in FIRST_COLUMNS and (guideline.categories or name != "category")
)
RESULT_COLUMNS = (*FIRST_COLUMNS, *RECOMMENDATION_COLUMNS, *GUIDELINE_COLUMNS, "plan_stands")


def participant_cells(summary: Summary) -> Cells:
    reason = sentences(summary.alert, summary.about_case)
    cells = _recommendation("participant", summary.recommendation) | {"participant_reason": reason}
    if summary.graded.guideline.key == summary.assessment.leading:
        cells["participant_category"] = f"{summary.category_mark}{summary.unless}"
    if plan := summary.plan:
        cells["plan_stands"] = "yes" if plan.stands else "no"
        cells["participant_reason"] = sentences(reason, plan.statement)
    return cells


def nodule_cells(nodule: NoduleLine, summary: Summary) -> Cells:
    volume = nodule.facts.pairs.headline
    cells = _recommendation("nodule", nodule.recommendation) | {
        "deciding_nodule": "yes" if nodule is summary.deciding else "",
        "nodule_reason": sentences(nodule.recommendation.statement, nodule.why),
        "nodule_growth": nodule.growth,
        "vdt_days": str(volume.vdt_days or "") if volume else "",
        "cautions": sentences(*dict.fromkeys(caution.message for caution in nodule.cautions)),
    }
    for key, pathway in nodule.pathways.items():
        cells[f"{key}_category"] = pathway.settled_category or ""
        cells[f"{key}_action"] = pathway.action
        cells[f"{key}_next_ct_due"] = str(pathway.due or "") if pathway.action == "ct" else ""
    return cells | risk_cells(nodule.assessed.risks)


def risk_cells(risks: Mapping[str, Risk]) -> Cells:
    cells = {}
    for key in MODELS:
        if (risk := risks[key]).status == "ok":
            low = repr(risk.low)
            high = low if risk.low == risk.high else repr(risk.high)
            cells[f"{key}_probability"] = low if low == high else ""
            cells[f"{key}_probability_low"], cells[f"{key}_probability_high"] = low, high
    return cells


def _recommendation(whose: str, follow_up: FollowUp) -> Cells:
    return {
        f"{whose}_action": follow_up.action,
        f"{whose}_at_least": follow_up.at_least or "",
        f"{whose}_next_ct_due": str(follow_up.due or ""),
        f"{whose}_next_ct_by": str((follow_up.schedule and follow_up.schedule.due_by) or ""),
    }
