"""A case's resources, gathered into one collection."""

from typing import Any
from uuid import uuid4

from app.clinical.case import Case
from app.reporting.fhir.conclusion import conclusion
from app.reporting.fhir.elements import Json, element
from app.reporting.fhir.observation import observation
from app.reporting.fhir.risk_assessment import risk_assessment
from app.reporting.fhir.service_request import service_requests
from app.reporting.summary import Summary

FHIR_JSON = "application/fhir+json"


def fhir_bundle(summary: Summary) -> dict[str, Any]:
    entries: list[Json] = []

    def add(resource: Json) -> Json:
        """Gives the reference to it. Random, because two people's cases can be alike in every input."""
        url = uuid4().urn
        entries.append({"fullUrl": url, "resource": resource})
        return {"reference": url}

    subject = add(_patient(summary.case))
    scans: list[Json] = []
    for nodule in summary.nodules:
        scans += [add(observation(nodule, scan, subject)) for scan in nodule.facts.scans]
        for probability in nodule.probabilities:
            if probability.has_figure:
                add(risk_assessment(nodule, probability, subject, latest_scan=scans[-1]))
    concluded = add(conclusion(summary, subject, scans))
    for request in service_requests(summary, subject, concluded):
        add(request)
    return {"resourceType": "Bundle", "type": "collection", "entry": entries}


def _patient(case: Case) -> Json:
    """The reference is the user's own, so its system is not known."""
    identifier = [{"value": case.reference}] if case.reference else None
    return element(resourceType="Patient", identifier=identifier, gender=case.participant.sex)
