"""The API's public shapes. Version 1 only ever gains keys."""

from datetime import date
from typing import Any

from typing_extensions import TypedDict

from app.clinical.check import Outcome
from app.clinical.eligibility import Eligible
from app.clinical.guidelines.contract import Action
from app.clinical.models.logistic import Status
from app.extraction.extract import Patient, Skipped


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
    """`ct_months` are the CTs left, counted from `months_from`. `next_ct_by` ends a window, where there is one.

    While the status is `needs_input`, `at_least` is the action that is needed whatever the answers. If that is a CT,
    `at_least_due` is the latest that it can be. `rule` names the row that matched, or that is waiting.
    """

    category: str | None
    action: Action | None
    ct_months: list[int] | None
    months_from: date | None
    next_ct_due: date | None
    next_ct_by: date | None
    at_least: Action | None
    at_least_due: date | None
    rule: str | None
    guideline: str


class OverallOut(PathwayOut):
    """`deciding_nodule` is an index into `nodules`. `modifier` follows the category, as Lung-RADS's S does."""

    deciding_nodule: int | None
    modifier: str | None


class GrowthOut(TypedDict):
    """Against the earliest solid scan with a volume. `volume_change` is a fraction."""

    volume_change: float | None
    vdt_days: float | None


class NoduleOut(TypedDict):
    id: str | None
    label: str | None
    recommendation: PathwayOut
    risks: dict[str, RiskOut]
    growth: GrowthOut | None
    pathways: dict[str, PathwayOut]


class PlanOut(TypedDict):
    """Keep `step`, `due`, `reason` and `basis` with the case, and send them again, so that the plan can lapse."""

    step: str
    due: date | None
    reason: str | None
    basis: str
    stands: bool


class AssessmentOut(TypedDict):
    """Act on a `plan` that stands, and otherwise on `recommendation`.

    `guideline` names the pathway that leads, and `notices` says when that differs.
    """

    version: str
    reference: str | None
    guideline: str
    recommendation: OverallOut
    plan: PlanOut | None
    not_assessed: int
    notices: list[CautionOut]
    fev1_fvc: float | None
    pathways: dict[str, OverallOut]
    nodules: list[NoduleOut]
    report_text: str
    full_report_text: str


class CheckOut(TypedDict):
    """`ct_not_before` is given when the outcome is `wait`."""

    outcome: Outcome
    explanation: str
    needs: list[str]
    ct_not_before: date | None
    pack_years: float | None
    note_text: str


class EligibilityOut(TypedDict):
    """`eligible` covers age, smoking and risk. Act on `check`, which adds symptoms and exclusions."""

    check: CheckOut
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


class ExtractOut(TypedDict):
    """Each nodule has only the inputs that its source states, with its current scan last, `evidence` and `notes`."""

    nodules: list[dict[str, Any]]
    skipped: list[Skipped]
    patient: Patient | None
