"""The FHIR data types that the resources share."""

from typing import Any

Json = dict[str, Any]

SNOMED = "http://snomed.info/sct"
RADLEX = "http://radlex.org"
RADELEMENT = "https://radelement.org"
UCUM = "http://unitsofmeasure.org"


def element(**parts: Any) -> Json:
    """Without its empty parts, which FHIR forbids. Zero and false are values."""
    return {name: part for name, part in parts.items() if part not in (None, "", [], {})}


def concept(text: str, system: str = "", code: str | None = None) -> Json:
    """The words are ours, so they go in `text`: a coding's `display` must be its code system's own."""
    return element(coding=[{"system": system, "code": code}] if code else None, text=text)


def quantity(value: float, ucum: str) -> Json:
    return {"value": value, "unit": ucum, "system": UCUM, "code": ucum}


def notes(*texts: str) -> list[Json]:
    return [{"text": text} for text in dict.fromkeys(texts) if text]
