"""Sentences that must be true of the case that they stand beside."""

import pytest

from app.clinical.guidelines.common.wording import doubling_time, length_change, volume_change
from app.examples.cases import gone, ground_glass, hers, one, part_solid, scan, smooth, solid
from tests.cases import summary_of


def recommendation(values):
    return summary_of(values).recommendation


def why(values):
    summary = summary_of(values)
    return summary.why(summary.recommendation)


@pytest.mark.parametrize(
    ("values", "timing"),
    [
        (one(solid(120, 0)), "3 months from baseline, then at 12 months"),
        (one(solid(20, 0)), "12 months from baseline"),
        (one(solid(120)), "then at 12 months"),
        (one(solid(20)), ""),
    ],
)
def test_the_months_that_follow_a_cts_headline(values, timing):
    assert recommendation(values).timing == timing


@pytest.mark.parametrize(
    ("baseline", "overdue"), [("2026-09-02", ""), ("2026-09-01", ""), ("2026-08-30", "Overdue by 1 day")]
)
def test_a_ct_is_overdue_from_the_day_after_it_is_due(baseline, overdue):
    assert recommendation(one(solid(120, baseline))).overdue == overdue


@pytest.mark.parametrize(("count", "asked"), [(None, "Enter a nodule"), (2, "nodules that are not entered")])
def test_a_case_with_no_nodule_entered(count, asked):
    assert asked in recommendation(hers(nodule_count=count)).reason


@pytest.mark.parametrize("third", [[], [smooth(solid(120, 0), suspicious=True)]], ids=["CT", "discussion"])
def test_when_two_nodules_need_answers_the_question_is_about_the_deciding_one(third):
    smaller, larger = smooth(solid(320, 0)), smooth(solid(450, 0, 10), spiculated=None, lobe=None)
    summary = summary_of(hers(smaller, larger, *third))
    assert summary.deciding.name == "Nodule 2"
    assert summary.recommendation.ask.startswith("Spiculation and lobe will show")
    assert "so far it is" in summary.recommendation.reason


def test_when_no_ct_is_left_the_headline_asks_about_the_deciding_nodule():
    smaller = smooth(ground_glass(10, 0), ground_glass(10, 1461), spiculated=None)
    larger = smooth(ground_glass(12, 0), ground_glass(12, 1461), lobe=None)
    assert recommendation(hers(smaller, larger)).headline == "Needs lobe"


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (one(solid(120, 0), gone(91)), "A resolved nodule has no category."),
        (one(scan(None, 0), atypical="cyst"), "An atypical finding has no category."),
        (one(solid(120, 0, 4)), "Volume 120 mm³ (50 to 500 mm³) is category 3."),
        (one(solid(120, 0, 4), pleural=True), "Pleural long axis 4 mm (over 3 to under 5 mm) is category 2."),
    ],
)
def test_the_category_names_the_measure_behind_it(values, reason):
    assert summary_of(values).nodules[0].category_why == reason


@pytest.mark.parametrize(
    ("phrase", "values", "said"),
    [
        ("so BTS decides", one(solid(600, 0, 11), solid(600, 730, 11)), True),
        ("decides", one(solid(120, 0), solid(120, 365)), False),
        # 40 to 48 mm³ is 20% more, and in 91 days that is a VDT of 346 days.
        ("A VDT of 346 days is short", one(part_solid(7, 0, core=40), part_solid(7, 91, core=48)), True),
        ("is short", one(part_solid(7, 0, core=40), part_solid(7, 182, core=48)), False),
        ("but the latest does not", one(solid(100, 0), solid(130, 91), solid(100, 182)), True),
        ("but the latest does not", one(solid(100, 0), solid(130, 91), solid(132, 243)), False),
        ("too little or too slowly", one(solid(100, 0), solid(126, 200)), True),
        ("too little or too slowly", one(solid(600, 0), solid(760, 200)), False),
        ("latest CT, of 5 January 2023", one(solid(120, 0)) | {"ct_dates": ["2022-01-05", "2023-01-05"]}, True),
        ("not measured on the latest CT", one(solid(120, 0), gone(91)) | {"ct_dates": ["2022-01-05"]}, False),
        ("the unit", one(solid(14.9, 0)), True),
        ("the unit", one(solid(15, 0)), False),
        ("If there has been a previous cancer", one(solid(20, 0), person={"previous_cancer": None}), True),
        ("If there has been a previous cancer", one(solid(120, 0), person={"previous_cancer": None}), False),
        (
            "If there has been a previous cancer",
            one(solid(20, 0), benign_feature="fat", person={"previous_cancer": None}),
            False,
        ),
        ("long axis alone", one(solid(mm=9, day=0), solid(290, 91, 10)), True),
        ("long axis alone", one(solid(290, 0, 9.9)), False),
        ("long been stable", one(solid(600, 0), solid(600, 730), spiculated=None), True),
        ("long been stable", one(solid(600, 0), spiculated=None), False),
        ("long been stable", one(solid(600, 0), solid(600, 730), spiculated=True), False),
    ],
)
def test_a_remark_is_made_only_where_it_is_true(phrase, values, said):
    assert (phrase in why(values)) == said


def test_what_would_make_scans_comparable_is_about_the_first_scan():
    values = one(solid(100, 0), solid(100, 91, 6), solid(mm=6, day=182))
    assert "It needs the volume, or the long axis, on both scans." in why(values)


def test_growth_is_stated_against_the_earliest_scan_alone_unless_another_decides():
    [stable] = summary_of(one(solid(100, 0), solid(105, 91), solid(100, 365))).nodules
    assert stable.growth == "Volume unchanged in 365 days from 5 January 2021; no doubling time."


def test_a_larger_solid_part_outranks_a_longer_axis_on_another_pair():
    values = one(part_solid(8, 0, core_mm=4), part_solid(10, 91, core_mm=3), part_solid(10, 182, core_mm=5))
    assert "new or larger solid part" in summary_of(values).pathways["bts"].reason


def test_a_small_change_is_never_shown_as_zero():
    assert (volume_change(0.0004), length_change(-0.04)) == ("up 0.04%", "down 0.04 mm")
    assert doubling_time(0.4) == "0.4 days"
