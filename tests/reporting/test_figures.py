import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.clinical import eligibility
from app.clinical.guidelines.bts import findings as bts
from app.clinical.guidelines.common import wording
from app.clinical.models import brock, herder, llp, plco
from app.clinical.wording import figures


@pytest.mark.parametrize(
    ("probability", "shown"),
    [
        *((0.00099, "<0.1%"), (0.001, "0.1%"), (0.0824, "8.2%"), (0.999, "99.9%"), (0.9991, ">99.9%")),
        *((0.0994, "9.9%"), (0.0996, "9.96%"), (0.099996, "9.9996%"), (0.1, "10.0%"), (0.1004, "10.04%")),
    ],
)
def test_percentages(probability, shown):
    assert figures.percent(probability, [0.1]) == shown


def test_rounding_knows_every_threshold_that_a_rule_uses():
    assert bts.INVESTIGATE_FROM in brock.MODEL.thresholds
    assert {bts.INVESTIGATE_FROM, bts.TREAT_ABOVE} <= set(herder.MODEL.thresholds)
    assert eligibility.THRESHOLDS["llp_v2"] in llp.MODEL.thresholds
    assert 0.05 in llp.MODEL.thresholds  # the UKLS trial's
    assert eligibility.THRESHOLDS["plco_m2012"] in plco.MODEL.thresholds


def test_growth_figures_gain_digits_near_their_thresholds():
    assert [wording.doubling_time(days) for days in (399.6, 400, 400.04, 1292.8)] == [
        *("399.6 days", "400 days", "400.04 days", "1,293 days")
    ]
    assert [wording.volume_change(part) for part in (0.2496, 0.25, -0.2, 0)] == [
        *("up 24.96%", "up 25.0%", "down 20.0%", "unchanged")
    ]
    assert wording.length_change(1.96) == "up 1.96 mm"
    assert figures.lung_ratio(0.699) == "FEV1/FVC 0.699, below 0.70"
    assert figures.lung_ratio(0.7) == "FEV1/FVC 0.70"


@given(st.floats(0.099, 0.101).map(lambda value: round(value, 11)))
def test_a_figure_is_never_shown_across_its_threshold(probability):
    assert (float(figures.percent(probability, [0.1])[:-1]) < 10) == (probability < 0.1)
