"""FEV1/FVC, which is shown but is in no model."""

from app.clinical.measures.size import exact

LOW_RATIO = 0.70


def fev1_over_fvc(fev1_l: float | None, fvc_l: float | None) -> float | None:
    return float(exact(fev1_l) / exact(fvc_l)) if fev1_l and fvc_l else None
