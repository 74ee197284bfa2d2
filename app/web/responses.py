"""The API's public shapes. Version 1 only ever gains keys."""

from datetime import date
from typing import Literal

from typing_extensions import TypedDict

from app.clinical.eligibility import Eligible
from app.clinical.pathways.outcome import Action
from app.clinical.risk.logistic import Status


class CautionOut(TypedDict):
    code: str
    message: str


class Explained(TypedDict):
    status: Status
    explanation: str
    source: str
    cautions: list[CautionOut]
    needs: list[str]


class RiskOut(Explained):
    """Fractions, unrounded. With unknown answers `low` and `high` differ, and `probability` is null."""

    probability: float | None
    low: float | None
    high: float | None


class PathwayOut(Explained):
    """`ct_months` are the CTs left, in months from the nodule's first scan."""

    category: Literal["1", "2", "3", "4"] | None
    action: Action | None
    ct_months: list[int] | None
    next_ct_due: date | None


class NodulePathwayOut(PathwayOut):
    """`rule` names the row of the guideline's table that matched."""

    rule: str


class OverallOut(PathwayOut):
    """`deciding_nodule` is an index into `nodules`."""

    deciding_nodule: int | None


class GrowthOut(TypedDict):
    """Against the earliest solid scan with a volume. `volume_change` is a fraction."""

    volume_change: float | None
    vdt_days: float | None


class NoduleOut(TypedDict):
    label: str | None
    risks: dict[str, RiskOut]
    growth: GrowthOut | None
    pathways: dict[str, NodulePathwayOut]


class AssessmentOut(TypedDict):
    """`guideline` names the pathway that leads. Show `notices` above its result."""

    version: str
    reference: str | None
    guideline: str
    notices: list[CautionOut]
    fev1_fvc: float | None
    pathways: dict[str, OverallOut]
    nodules: list[NoduleOut]
    report_text: str


class EligibilityOut(TypedDict):
    version: str
    eligible: Eligible
    explanation: str
    cautions: list[CautionOut]
    needs: list[str]
    risks: dict[str, RiskOut]


class ErrorOut(TypedDict):
    path: str
    code: str
    message: str


class RefusalOut(TypedDict):
    errors: list[ErrorOut]
