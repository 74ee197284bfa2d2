"""One model's probability for one nodule."""

from app.clinical.models.logistic import Risk
from app.reporting import risk as risk_words
from app.reporting.fhir.elements import Json, concept, element, notes, quantity
from app.reporting.nodule_line import NoduleLine, Probability


def risk_assessment(nodule: NoduleLine, probability: Probability, subject: Json, latest_scan: Json) -> Json:
    risk, day = probability.risk, nodule.facts.latest.date
    outcome = concept(f"{nodule.name} is cancer")
    return element(
        resourceType="RiskAssessment",
        status="preliminary",
        method=concept(probability.name),
        subject=subject,
        occurrenceDateTime=day and day.isoformat(),
        basis=[latest_scan],
        prediction=[{"outcome": outcome, **_figure(risk), "rationale": risk_words.explanation(risk)}],
        note=notes(*(caution.message for caution in probability.cautions), f"Source: {risk.model.source}"),
    )


def _figure(risk: Risk) -> Json:
    if risk.probability is not None:
        return {"probabilityDecimal": _percentage(risk.probability)}
    assert risk.low is not None and risk.high is not None
    low, high = (quantity(_percentage(end), "%") for end in (risk.low, risk.high))
    return {"probabilityRange": {"low": low, "high": high}}


def _percentage(probability: float) -> float:
    """R4 wants 3.2 for 3.2%. Six places, since a receiver may compare it with a threshold."""
    return round(100 * probability, 6)
