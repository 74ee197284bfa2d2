"""Each statistic against scikit-learn or statsmodels, on simulated numbers with and without ties."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn import metrics
from statsmodels.stats.diagnostic_gen import test_chisquare_binning as chisquare_binning

from app.audit import calibration, discrimination
from app.audit.sample import NotComputable, Sample


@pytest.fixture(params=[None, 1], ids=["distinct", "tied"])
def sample(request):
    rng = np.random.default_rng(6)
    participant = np.unique(rng.integers(300, size=800), return_inverse=True)[1]
    log_odds = rng.normal(-2, 1, 300)[participant] + rng.normal(0, 0.7, 800)
    log_odds = log_odds.round(request.param) if request.param else log_odds
    return Sample(expit(log_odds), rng.random(800) < expit(0.8 * log_odds - 0.2), participant)


def test_auc_brier_and_roc(sample):
    assert discrimination.auc(sample) == pytest.approx(metrics.roc_auc_score(sample.cancer, sample.probability))
    assert calibration.brier(sample) == pytest.approx(metrics.brier_score_loss(sample.cancer, sample.probability))
    theirs = metrics.roc_curve(sample.cancer, sample.probability, drop_intermediate=False)
    assert np.allclose(discrimination.roc_curve(sample), theirs[:2])


def test_the_bootstrap_resamples_whole_participants(sample):
    rng, people, theirs = np.random.default_rng(discrimination.SEED), sample.participant.max() + 1, []
    nodules_of = [np.flatnonzero(sample.participant == person) for person in range(people)]
    for _ in range(200):
        drawn = np.concatenate([nodules_of[person] for person in rng.integers(people, size=people)])
        theirs.append(metrics.roc_auc_score(sample.cancer[drawn], sample.probability[drawn]))
    ours = discrimination.resampled_aucs(sample, 200)
    assert ours == pytest.approx(theirs)
    assert discrimination.interval(ours) == pytest.approx(np.quantile(theirs, [0.025, 0.975]))


def test_intercept_and_slope_with_their_clustered_intervals(sample):
    log_odds, ones = logit(sample.probability), np.ones((800, 1))
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": sample.participant, "use_correction": False}}
    for ours, design, offset in (
        (calibration.intercept, ones, log_odds),
        (calibration.slope, np.c_[ones, log_odds], None),
    ):
        fit = sm.GLM(sample.cancer.astype(float), design, sm.families.Binomial(), offset=offset).fit(**clustered)
        assert ours(sample) == pytest.approx((fit.params[-1], *fit.conf_int()[-1]), abs=1e-4)


def test_hosmer_lemeshow_has_the_degrees_of_freedom_for_external_data(sample):
    cells = pd.DataFrame(
        {"y": sample.cancer * 1.0, "not_y": ~sample.cancer * 1.0, "p": sample.probability, "q": 1 - sample.probability}
    )
    tenths = cells.groupby(pd.qcut(cells.p, 10, duplicates="drop")).sum().to_numpy()
    theirs = chisquare_binning(tenths[:, :2], tenths[:, 2:], bins=len(tenths), df=len(tenths))
    assert calibration.hosmer_lemeshow(sample) == pytest.approx((theirs.statistic, 10, theirs.pvalue))


def bootstrap(sample):
    return discrimination.interval(discrimination.resampled_aucs(sample))


@pytest.mark.parametrize(
    ("statistic", "probability", "cancer", "reason"),
    [
        (discrimination.auc, [0.1, 0.2], [0, 0], "no nodule is a cancer"),
        (calibration.intercept, [0.1, 0.2], [1, 1], "every nodule is a cancer"),
        (calibration.brier, [], [], "No nodule"),
        (calibration.slope, [0.1, 0.2, 0.3, 0.4], [0, 0, 1, 1], "perfectly"),
        (calibration.slope, [0.1, 0.2, 0.2, 0.4], [0, 0, 1, 1], "perfectly"),
        (calibration.slope, [0.2] * 4, [0, 0, 1, 1], "same probability"),
        (calibration.hosmer_lemeshow, [0.2] * 4, [0, 0, 1, 1], "fewer than three"),
        (calibration.hosmer_lemeshow, [0.1, 0.2, 1], [0, 1, 1], "100%"),
        (bootstrap, [0.1, 0.2, 0.3, 0.4], [0, 0, 1, 0], "Too few"),
        (bootstrap, [0.1] * 9 + [0.4] * 9, [0] * 9 + [1] * 9, "perfect separation"),
    ],
)
def test_what_cannot_be_computed_is_explained(statistic, probability, cancer, reason):
    with pytest.raises(NotComputable, match=reason):
        statistic(Sample(np.array(probability, float), np.array(cancer, bool), np.arange(len(cancer))))
