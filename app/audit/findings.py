"""Every figure of the audit, in the shape that `nodule-desk validate --json` prints."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from app import __version__
from app.audit import calibration, discrimination
from app.audit.cohort import AUDITED_MODELS, RECOMMENDATION, Cohort, Record, gather_cohort
from app.audit.sample import NotComputable, Sample
from app.clinical.guidelines import GUIDELINES
from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.reporting.follow_up import ACTIONS
from app.worklist.review import remarks_on
from app.worklist.rows import Sheet

Figures = dict[str, Any]
ENOUGH_CANCERS = 100
ROC_POINTS = 200


def audit(sheet: Sheet, site: Site) -> Figures:
    cohort = gather_cohort(sheet, site)
    records = cohort.records
    if not records:
        causes = " ".join(
            f"{cause.rstrip('.')} ({n:,})." for cause, n in (cohort.refused_rows + cohort.left_out).most_common(3)
        )
        raise Unreadable("nothing_to_audit", f"No nodule could be audited. {causes}".rstrip())
    models = {key: _model(cohort, key) for key in AUDITED_MODELS if key != "herder" or cohort.any_pet}
    return {
        "version": __version__,
        "simulated": "simulated" in sheet.columns.index,
        "rows": len(sheet.table.rows) - len(sheet.table.unscored),
        "participants": len({record.participant for record in records}),
        "nodules": len(records),
        "cancers": sum(record.cancer for record in records),
        "refused_rows": dict(cohort.refused_rows.most_common()),
        "refused_cancer_rows": cohort.refused_cancer_rows,
        "left_out": dict(cohort.left_out.most_common()),
        "without_follow_up": sum(not record.actions for record in records),
        "remarks": remarks_on(sheet),
        "models": models,
        "ukls_minus_brock": _difference(records),
        RECOMMENDATION: _pathway(cohort, RECOMMENDATION),
        "pathways": {key: _pathway(cohort, key) for key in GUIDELINES},
    }


def sample_of(records: Sequence[Record], model: str) -> Sample:
    return Sample(
        np.array([record.probabilities[model] for record in records], np.float64),
        np.array([record.cancer for record in records], bool),
        np.unique([record.participant for record in records], return_inverse=True)[1],
    )


def _attempt(figures: Figures, names: str, compute: Callable[[], Any]) -> None:
    """A statistic that cannot be computed is null, with its reason under the first of its names."""
    keys = names.split()
    try:
        values = compute()
        figures.update(zip(keys, values if len(keys) > 1 else [values], strict=True))
    except NotComputable as reason:
        figures.update(dict.fromkeys(keys))
        figures["not_computed"][keys[0]] = str(reason)


def _model(cohort: Cohort, key: str) -> Figures:
    sample = sample_of([record for record in cohort.records if key in record.probabilities], key)
    events = int(sample.cancer.sum())
    figures: Figures = {
        "n": len(sample.cancer),
        "events": events,
        "few_cancers": events < ENOUGH_CANCERS,
        "expected": float(sample.probability.sum()),
        "left_out": dict(cohort.unscored[key].most_common()),
        "left_out_cancers": cohort.unscored_cancers[key],
        "not_computed": {},
    }
    _attempt(figures, "auc", lambda: discrimination.auc(sample))
    _attempt(figures, "auc_low auc_high", lambda: discrimination.interval(discrimination.resampled_aucs(sample)))
    _attempt(figures, "brier", lambda: calibration.brier(sample))
    _attempt(figures, "observed_expected", lambda: calibration.observed_over_expected(sample))
    _attempt(
        figures, "hosmer_lemeshow hosmer_lemeshow_df hosmer_lemeshow_p", lambda: calibration.hosmer_lemeshow(sample)
    )
    _attempt(figures, "intercept intercept_low intercept_high", lambda: calibration.intercept(sample))
    _attempt(figures, "slope slope_low slope_high", lambda: calibration.slope(sample))
    _attempt(figures, "groups", lambda: [asdict(group) for group in calibration.groups(sample)])
    _attempt(figures, "roc", lambda: _thinned_roc(sample))
    return figures


def _thinned_roc(sample: Sample) -> list[list[float]]:
    points = np.column_stack(discrimination.roc_curve(sample))
    along = points.sum(axis=1)
    kept = np.unique(np.searchsorted(along, np.linspace(0, along[-1], ROC_POINTS)))
    return [[float(x), float(y)] for x, y in points[kept]]


def _difference(records: Sequence[Record]) -> Figures:
    both = [record for record in records if {"ukls", "brock"} <= record.probabilities.keys()]
    ukls, brock = sample_of(both, "ukls"), sample_of(both, "brock")
    figures: Figures = {"n": len(both), "events": int(ukls.cancer.sum()), "not_computed": {}}
    _attempt(figures, "auc_difference", lambda: discrimination.auc(ukls) - discrimination.auc(brock))
    resampled = discrimination.resampled_aucs
    _attempt(figures, "low high", lambda: discrimination.interval(resampled(ukls) - resampled(brock)))
    return figures


def _pathway(cohort: Cohort, key: str) -> Figures:
    records = [record for record in cohort.records if record.actions]
    missed = [record for record in records if record.cancer and record.actions[key] == "none"]
    figures: Figures = {
        "by_action": {action: _tally([one for one in records if one.actions[key] == action]) for action in ACTIONS},
        "missed_cancers": len(missed),
        "missed_with_participant_discharged": sum(key in record.discharged_by for record in missed),
        "cts_ordered": cohort.cts_ordered[key],
    }
    if key in GUIDELINES and (categories := GUIDELINES[key].categories):
        figures["by_category"] = {
            category or "resolved": _tally([one for one in records if one.categories[key] == category])
            for category in (*categories.management, None)
        }
    return figures


def _tally(records: Sequence[Record]) -> dict[str, int]:
    cancers = sum(record.cancer for record in records)
    return {"cancers": cancers, "benign": len(records) - cancers}
