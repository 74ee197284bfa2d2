"""The case's result in words. It is always there, so that a bundle with no nodule or no request still says why."""

from app.reporting.fhir.elements import Json, concept, element, notes
from app.reporting.follow_up import sentences
from app.reporting.summary import Summary


def conclusion(summary: Summary, subject: Json, scans: list[Json]) -> Json:
    plan, cts, statement = summary.standing_plan, summary.case.cts, summary.recommendation.statement
    return element(
        resourceType="Observation",
        status="preliminary",
        code=concept("Lung nodule assessment"),
        subject=subject,
        effectiveDateTime=cts[-1].isoformat() if cts else None,
        # A receiver may show the value alone, and "No further action" must not hide an alert or an unassessed nodule.
        valueString=sentences(summary.alert, plan.statement if plan else statement, _about_case(summary)),
        note=notes(
            sentences(f"Recommendation: {statement}", summary.why(summary.recommendation)),
            lapsed_plan(summary),
            *summary.notes_on_nodules,
            *(caution.message for caution in summary.graded.cautions),
        ),
        derivedFrom=scans,
        component=[{"code": concept("Category"), "valueString": summary.category_text}] if summary.category else None,
    )


def lapsed_plan(summary: Summary) -> str:
    return summary.plan.statement if summary.plan and not summary.plan.stands else ""


def _about_case(summary: Summary) -> str:
    """A plan made before any CT has no use for the prompt to enter a nodule."""
    return summary.symptoms if summary.standing_plan and not summary.has_findings else summary.about_case
