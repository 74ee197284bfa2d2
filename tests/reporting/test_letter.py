import pytest

from app.examples.cases import gone, ground_glass, hers, one, smooth, solid
from app.reporting.letters.after_scan import letter_after_scan
from tests.cases import SITE, summary_of

RECENT = "2026-11-02"
HIGHEST = "This is for the spot with the highest chance."


def written(values):
    return letter_after_scan(summary_of(values), SITE, with_probability=True)


def spots(*lobes, **rest):
    return hers(*(smooth(solid(120, RECENT, 7), lobe=lobe) for lobe in lobes), **rest)


@pytest.mark.parametrize(
    ("values", "headline", "more_after"),
    [
        pytest.param(one(solid(120, RECENT)), "around 2 February 2027", True, id="first of two CTs"),
        pytest.param(one(solid(20, RECENT)), "around 2 November 2027", False, id="only CT"),
        pytest.param(one(solid(120, "2026-08-02"), solid(120, RECENT)), "around 2 August 2027", False, id="last CT"),
        pytest.param(one(solid(120)), "3 months after this one", True, id="undated"),
        pytest.param(one(solid(120, "2026-09-01")), "around 1 December 2026", True, id="due today"),
        pytest.param(one(solid(120, "2026-08-30")), "now. It was due on 30 November 2026", True, id="due yesterday"),
    ],
)
def test_it_gives_the_next_ct_and_says_whether_more_may_follow(values, headline, more_after):
    page = written(values)
    assert page.headline.endswith(headline)
    assert ("You may need more scans after that." in page.next_steps) == more_after


@pytest.mark.parametrize(
    ("values", "waiting"),
    [
        pytest.param(one(solid(600)), True, id="referred"),
        pytest.param(one(solid(120), suspicious=True), True, id="discussed"),
        pytest.param(one(solid(120)), True, id="another CT"),
        pytest.param(one(solid(10, mm=3)), False, id="no action"),
    ],
)
def test_they_expect_contact_unless_nothing_is_planned(values, waiting):
    assert bool(written(values).hear_by) == waiting


@pytest.mark.parametrize(("setting", "invited"), [(None, True), ("screening", True), ("incidental", False)])
def test_only_someone_in_screening_is_told_to_come_to_the_next_check(setting, invited):
    steps = written(hers(smooth(solid(10, mm=3)), setting=setting)).next_steps
    assert any("lung check again" in step for step in steps) == invited


@pytest.mark.parametrize(
    ("values", "seen"),
    [
        pytest.param(hers(nodule_count=0), "We did not see any spots", id="clear scan"),
        pytest.param(one(solid(120, 0), gone(91)), "What we saw before has gone", id="resolved"),
        pytest.param(spots("RUL"), "shows a spot on your lung.", id="one"),
        pytest.param(spots("RUL", "LLL"), "shows 2 spots", id="two"),
        pytest.param(spots("RUL", nodule_count=4), "shows 4 spots", id="four counted, one entered"),
        pytest.param(hers(smooth(solid(90, 0), gone(91)), smooth(solid(90, 0))), "shows a spot", id="one of two gone"),
    ],
)
def test_it_counts_the_spots_that_are_still_there(values, seen):
    assert seen in written(values).findings[0]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        (spots("RUL"), ["It is in the top of your right lung."]),
        (spots("LLL", "LLL"), ["They are in the lower part of your left lung."]),
        (
            spots("RML", "lingula", "RML"),
            ["They are in the middle of your right lung and the middle of your left lung."],
        ),
        (spots("RUL", "RUL", "RUL", "RUL"), []),
        (spots("RUL", None), []),
        (spots("RUL", nodule_count=3), ["This plan is based on 1 of them, and not the other 2."]),
    ],
)
def test_it_places_up_to_three_spots_and_only_if_it_can_place_them_all(values, said):
    assert written(values).findings[1:] == said


# By hand, Brock is 4.35% at 7 mm, or 4.02% as one of two. For ground glass it is 43.6% at 24 mm and 45.3% at 25 mm.
@pytest.mark.parametrize(
    ("values", "figure", "people", "lead"),
    [
        (one(solid(120, RECENT, 7)), "4.4%", 4, []),
        (one(ground_glass(24, RECENT)), "43.6%", 44, []),
        (one(ground_glass(25, RECENT)), "45.3%", 45, []),
        (hers(smooth(solid(90, RECENT, 6)), smooth(solid(120, RECENT, 7))), "4.0%", 4, [HIGHEST]),
    ],
)
def test_the_chance_is_that_of_the_worst_spot_as_people_in_100(values, figure, people, lead):
    told = f"The Brock tool gives {figure}. That is about {people} in every 100 people like you."
    assert written(values).chances == [*lead, told]


def test_there_is_no_figure_when_one_spot_has_only_a_range():
    assert written(spots("RUL", None)).chances == []


@pytest.mark.parametrize(
    ("other", "told"),
    [
        pytest.param(smooth(solid(120, RECENT, 7)), True, id="another like it"),
        pytest.param(smooth(solid(90, RECENT, 6), spiculated=True), False, id="spiculated"),
        pytest.param(smooth(solid(90, RECENT, 6), new=True), False, id="new"),
    ],
)
def test_one_worrying_spot_among_two_stops_the_figure_and_a_ct_never_reassures(other, told):
    page = written(hers(smooth(solid(120, RECENT, 7)), other))
    assert page.headline.startswith("You need another CT scan")
    assert (bool(page.chances), page.reassurance) == (told, "")
