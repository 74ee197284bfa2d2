import pytest

from app.clinical.case import INPUTS
from app.clinical.wording.names import answer_text

LIMITS = {
    "nodule_count": (0, 100),
    "smoking_years": (0, 100),
    "fvc_l": (0.3, 9),
    "fev1_l": (0.2, 8),
    "cigarettes_per_day": (0, 200),
    "height_cm": (120, 230),
    "weight_kg": (25, 300),
    "volume_mm3": (1, 1_000_000),
}


@pytest.mark.parametrize("field", LIMITS)
def test_limits(field):
    assert (INPUTS[field].low, INPUTS[field].high) == LIMITS[field]


@pytest.mark.parametrize(
    ("part", "whole"),
    [("short_axis_mm", "long_axis_mm"), ("solid_diameter_mm", "long_axis_mm"), ("solid_volume_mm3", "volume_mm3")],
)
def test_a_part_can_be_as_large_as_the_whole(part, whole):
    assert INPUTS[part].high == INPUTS[whole].high


def test_each_level_of_education_is_the_one_that_plco_scores():
    assert [answer_text("education", level).lower() for level in range(1, 7)] == [
        *("left school by 15", "gcses or o-levels", "a-levels", "further education", "degree", "postgraduate")
    ]
