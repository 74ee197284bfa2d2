"""Whether the probabilities are the right size: Brier, Hosmer-Lemeshow, and calibration intercept and slope."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from app.audit.sample import Floats, NotComputable, Sample
from app.clinical.models.logistic import Z_95

GROUPS = 10
NEAREST_TO_CERTAIN = 1e-12  # a large mass scores exactly 1, whose log odds are infinite


@dataclass(frozen=True)
class Group:
    n: int
    expected: float
    observed: int


def brier(sample: Sample) -> float:
    sample.require_nodules()
    return float(np.mean((sample.probability - sample.cancer) ** 2))


def observed_over_expected(sample: Sample) -> float:
    sample.require_nodules()
    return float(sample.cancer.sum() / sample.probability.sum())


def groups(sample: Sample) -> list[Group]:
    """Tenths by probability. Tied nodules stay together, so there may be fewer."""
    sample.require_nodules()
    edges = np.quantile(sample.probability, np.arange(1, GROUPS) / GROUPS)
    member = np.searchsorted(edges, sample.probability)
    totals = zip(
        np.bincount(member), np.bincount(member, sample.probability), np.bincount(member, sample.cancer), strict=True
    )
    return [Group(int(n), float(expected), int(observed)) for n, expected, observed in totals if n]


def hosmer_lemeshow(sample: Sample) -> tuple[float, int, float]:
    """χ², degrees of freedom and P. Nothing was fitted to these data, so no degree of freedom is lost."""
    sample.require_both_outcomes()
    tenths = groups(sample)
    variances = [group.expected * (1 - group.expected / group.n) for group in tenths]
    if len(tenths) < 3:
        raise NotComputable("The probabilities fall into fewer than three groups.")
    if min(variances) <= 0:
        raise NotComputable("One group’s probabilities are all 100%.")
    chi_square = sum(
        (one.observed - one.expected) ** 2 / variance for one, variance in zip(tenths, variances, strict=True)
    )
    return chi_square, len(tenths), float(special.chdtrc(len(tenths), chi_square))


def intercept(sample: Sample) -> tuple[float, float, float]:
    """With the slope held at 1: the shift in log odds that makes expected equal observed. Then its 95% interval."""
    sample.require_both_outcomes()
    log_odds = _log_odds(sample)
    return _last_coefficient(sample, np.ones((len(log_odds), 1)), log_odds)


def slope(sample: Sample) -> tuple[float, float, float]:
    sample.require_both_outcomes()
    log_odds = _log_odds(sample)
    benign, cancers = log_odds[~sample.cancer], log_odds[sample.cancer]
    if np.ptp(log_odds) == 0:
        raise NotComputable("Every nodule has the same probability.")
    if benign.max() <= cancers.min() or cancers.max() <= benign.min():
        raise NotComputable("The probabilities separate cancers from benign nodules perfectly, so no slope fits.")
    return _last_coefficient(sample, np.column_stack([np.ones(len(log_odds)), log_odds]), np.zeros(len(log_odds)))


def _log_odds(sample: Sample) -> Floats:
    return np.asarray(special.logit(np.clip(sample.probability, NEAREST_TO_CERTAIN, 1 - NEAREST_TO_CERTAIN)))


def _last_coefficient(sample: Sample, design: Floats, offset: Floats) -> tuple[float, float, float]:
    """A logistic regression. As in the UKLS paper, a sandwich variance allows for each person's several nodules."""

    def loss(beta: Floats) -> tuple[float, Floats]:
        x = design @ beta + offset
        return float(np.sum(np.logaddexp(0, x) - sample.cancer * x)), design.T @ (special.expit(x) - sample.cancer)

    def information(beta: Floats) -> Floats:
        fitted = special.expit(design @ beta + offset)
        return np.asarray((design.T * fitted * (1 - fitted)) @ design)

    if sample.participant.max() < design.shape[1]:
        raise NotComputable("There are too few participants.")
    start = np.zeros(design.shape[1])
    fit = optimize.minimize(loss, start, jac=True, hess=information, method="trust-exact", options={"gtol": 1e-8})
    if np.abs(fit.jac).max() > 1e-3:
        raise NotComputable("The regression did not settle on an answer.")
    residuals = sample.cancer - special.expit(design @ fit.x + offset)
    scores = np.column_stack([np.bincount(sample.participant, column * residuals) for column in design.T])
    influence = scores @ np.linalg.pinv(information(fit.x))
    estimate, margin = float(fit.x[-1]), Z_95 * float(np.linalg.norm(influence[:, -1]))
    return estimate, estimate - margin, estimate + margin
