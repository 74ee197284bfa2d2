"""What can be read off a picture: its labels, and where each mark stands against them."""

import pytest

from app.examples.cases import gone, ground_glass, one, scan, solid
from app.reporting import charts
from tests.cases import summary_of


def chart(*scans, **features):
    return charts.growth_chart(summary_of(one(*scans, **features)).nodules[0].facts)


def scale(*scans, **features):
    return charts.category_scale(summary_of(one(*scans, **features)).nodules[0].graded.placement)


def read_off(drawn, line, days):
    """The day and size at each point of a line, going by the axes. `days` is from the first scan to the last."""
    (bottom, _), (top, most) = drawn.ticks[0], drawn.ticks[-1]
    left, right = drawn.points[0][0], drawn.points[-1][0]
    points = [map(float, point.split(",")) for point in line.split()]
    return [(days * (x - left) / (right - left), float(most) * (bottom - y) / (bottom - top)) for x, y in points]


def test_volumes_are_drawn_to_scale_on_their_dates():
    drawn = chart(solid(100, 0), solid(110, 91), solid(180, 365))
    assert drawn.title == "Volume, mm³"
    assert [label for _, _, label in drawn.points] == ["5 Jan 2021", "6 Apr 2021", "5 Jan 2022"]
    assert [label for _, label in drawn.ticks] == ["0", "50", "100", "150", "200"]
    assert read_off(drawn, drawn.line, 365) == [pytest.approx(at, abs=0.2) for at in [(0, 100), (91, 110), (365, 180)]]
    heights = [y for y, _ in drawn.ticks]
    assert heights == pytest.approx([charts.BOTTOM + (charts.TOP - charts.BOTTOM) * i / 4 for i in range(5)], abs=0.1)


@pytest.mark.parametrize(("days", "drawn_for"), [(365, 365), (1461, 400)])
def test_the_curve_doubles_in_400_days_until_it_is_twice_the_nodule(days, drawn_for):
    drawn = chart(solid(100, 0), solid(100, days))
    curve = read_off(drawn, drawn.threshold, days)
    assert drawn.threshold_name == "Doubling in 400 days"
    assert (curve[0][0], curve[-1][0]) == pytest.approx((0, drawn_for), abs=0.5)
    assert [size for _, size in curve] == pytest.approx([100 * 2 ** (day / 400) for day, _ in curve], abs=0.2)


@pytest.mark.parametrize(
    ("later", "days", "drawn_for"),
    [(100, 365, 365), (150, 300, 300), (450, 91, 91), (50, 1461, 400), (200, 1461, 800)],
)
def test_the_nodule_and_the_curve_stay_on_the_chart(later, days, drawn_for):
    drawn = chart(solid(100, 0), solid(later, days))
    assert read_off(drawn, drawn.threshold, days)[-1][0] == pytest.approx(drawn_for, abs=0.5)
    for point in f"{drawn.line} {drawn.threshold}".split():
        x, y = map(float, point.split(","))
        assert charts.LEFT <= x <= charts.RIGHT
        assert charts.TOP <= y <= charts.BOTTOM


def test_without_two_solid_volumes_the_long_axis_is_drawn_against_2_mm_more():
    drawn = chart(ground_glass(6, 0), solid(150, 91, 7))
    assert (drawn.title, drawn.threshold_name) == ("Long axis, mm", "2 mm larger")
    assert read_off(drawn, drawn.line, 91) == [pytest.approx(at, abs=0.05) for at in [(0, 6), (91, 7)]]
    assert read_off(drawn, drawn.threshold, 91) == [pytest.approx(at, abs=0.05) for at in [(0, 8), (91, 8)]]


def test_a_subsolid_volume_is_left_off_a_chart_of_solid_ones():
    drawn = chart(ground_glass(6, 0, volume_mm3=90), solid(100, 91), solid(110, 365))
    assert [label for _, _, label in drawn.points] == ["6 Apr 2021", "5 Jan 2022"]


def test_a_date_gives_way_to_the_first_and_the_last():
    drawn = chart(*(solid(100, day) for day in (0, 10, 182, 192, 355, 365)))
    assert [label for _, _, label in drawn.points] == ["5 Jan 2021", "", "6 Jul 2021", "", "", "5 Jan 2022"]


def test_there_is_no_chart_without_two_sizes_to_compare():
    assert chart(solid(100, 0)) is None
    assert chart(solid(100, 0), gone(91)) is None
    assert chart(solid(100, 0), solid(mm=6, day=91)) is None
    assert chart(scan(None, 0, long_axis_mm=9), scan(None, 91, long_axis_mm=9), atypical="cyst") is None


def test_the_category_scale_shows_table_1():
    drawn = scale(solid(120))
    assert [(category, limit) for category, _, _, limit in drawn.bands] == [
        *(("1", "15"), ("2", "50"), ("3", "500"), ("4", ""))
    ]
    assert drawn.unit == "mm³"
    assert sum(width for _, _, width, _ in drawn.bands) == charts.SCALE_WIDTH
    assert scale(solid(120), benign_feature="fat") is None


def test_the_marker_moves_right_with_size_and_stays_in_its_category():
    markers = []
    for volume, category in {1: "1", 14.9: "1", 15: "2", 49.9: "2", 50: "3", 500: "3", 501: "4", 9000: "4"}.items():
        drawn = scale(solid(volume))
        assert [band for band, x, width, _ in drawn.bands if x < drawn.marker < x + width] == [category]
        markers.append(drawn.marker)
    assert markers == sorted(set(markers))


# The bar is 160 wide, and runs from ×0.1 to ×10 on a log scale.
@pytest.mark.parametrize(
    ("low", "high", "bar"),
    [
        (2, 2, (80, 24, "up")),
        (0.5, 0.5, (56, 24, "down")),
        (0.5, 2, (56, 48, "open")),
        (100, 100, (80, 80, "up")),
        (0.01, 0.01, (0, 80, "down")),
    ],
)
def test_a_factors_bar_points_the_way_it_moves_the_odds(low, high, bar):
    assert charts.factor_bar(low, high) == bar
