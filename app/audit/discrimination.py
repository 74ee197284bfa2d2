"""AUC, its bootstrap interval and the ROC curve."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from app.audit.sample import Floats, NotComputable, Sample

RESAMPLES, SEED = 2000, 2019
BATCH_CELLS = 1_000_000  # bounds the memory, whatever the cohort's size
LEAST_USABLE = 0.9


def auc(sample: Sample) -> float:
    sample.require_both_outcomes()
    return float(_Ranking(sample).auc(np.ones((1, sample.participant.max() + 1), np.int32))[0])


def resampled_aucs(sample: Sample, resamples: int = RESAMPLES) -> Floats:
    """The same participants give the same draws, so two models' AUCs can be subtracted. NaN where one class is lost."""
    sample.require_both_outcomes()
    ranking = _Ranking(sample)
    return np.concatenate([ranking.auc(weights) for weights in draws(sample, resamples)])


def interval(resampled: Floats) -> tuple[float, float]:
    usable = resampled[~np.isnan(resampled)]
    if len(usable) < LEAST_USABLE * len(resampled):
        raise NotComputable("Too few participants have one of the outcomes for resampling to give an interval.")
    if usable.min() == usable.max():
        raise NotComputable("There is no interval: with perfect separation, or all ties, every resample is alike.")
    low, high = np.percentile(usable, [2.5, 97.5])
    return float(low), float(high)


def draws(sample: Sample, resamples: int) -> Iterator[NDArray[np.int32]]:
    """How often each participant is drawn, a row for each resample. One person's nodules go in or out together."""
    people, random = int(sample.participant.max()) + 1, np.random.default_rng(SEED)
    batch = max(1, BATCH_CELLS // len(sample.cancer))
    for start in range(0, resamples, batch):
        counts = [
            np.bincount(random.integers(people, size=people), minlength=people)
            for _ in range(start, min(start + batch, resamples))
        ]
        yield np.array(counts, np.int32)


def roc_curve(sample: Sample) -> tuple[Floats, Floats]:
    """False and true positive rates at each distinct probability, from the highest down."""
    sample.require_both_outcomes()
    values, level = np.unique(-sample.probability, return_inverse=True)
    benign, cancers = (
        np.r_[0, np.bincount(level, side, len(values)).cumsum()] for side in (~sample.cancer, sample.cancer)
    )
    return benign / benign[-1], cancers / cancers[-1]


class _Ranking:
    """Sorts once. Each resample is then a running sum of its weights, with no further sort."""

    def __init__(self, sample: Sample) -> None:
        benign, cancers = sample.probability[~sample.cancer], sample.probability[sample.cancer]
        order = np.argsort(benign)
        self.benign_owner = sample.participant[~sample.cancer][order]
        self.cancer_owner = sample.participant[sample.cancer]
        self.below = np.searchsorted(benign[order], cancers, "left")
        self.below_or_tied = np.searchsorted(benign[order], cancers, "right")

    def auc(self, weights: NDArray[np.int32]) -> Floats:
        running = np.zeros((len(weights), len(self.benign_owner) + 1), np.int32)
        np.cumsum(weights.take(self.benign_owner, axis=1), axis=1, out=running[:, 1:])
        cancers = weights.take(self.cancer_owner, axis=1).astype(np.float64)
        beaten = (running.take(self.below, axis=1) + running.take(self.below_or_tied, axis=1)) / 2
        with np.errstate(invalid="ignore"):
            return np.asarray((cancers * beaten).sum(axis=1) / (cancers.sum(axis=1) * running[:, -1]))
