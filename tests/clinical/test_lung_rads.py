"""Lung-RADS v2022 below, at and above each threshold. The expected categories are the published table's."""

import pytest

from app.examples.cases import ground_glass, hers, one, part_solid, scan, smooth, solid
from app.examples.guidelines.lung_rads import across
from app.reporting.letters.after_scan import letter_after_scan
from app.reporting.letters.to_gp import gp_letter_after_scan
from tests.cases import SITE, answer, summary_of


def result(values):
    return answer(values | {"guideline": "lung_rads"})["pathways"]["lung_rads"]


def around(threshold, step=0.1):
    return [round(threshold + offset, 2) for offset in (-step, 0, step)]


def categories(case_of, sizes):
    return [result(case_of(size))["category"] for size in sizes]


@pytest.mark.parametrize(
    ("make", "new", "mm", "below", "reached"),
    [
        (across, False, 6, "2", "3"),
        (across, False, 8, "3", "4A"),
        (across, False, 15, "4A", "4B"),
        (across, True, 4, "2", "3"),
        (across, True, 6, "3", "4A"),
        (across, True, 8, "4A", "4B"),
        (lambda mm: part_solid(mm, 0, core_mm=2), False, 6, "2", "3"),
        (lambda mm: part_solid(14, 0, core_mm=mm), False, 6, "3", "4A"),
        (lambda mm: part_solid(14, 0, core_mm=mm), False, 8, "4A", "4B"),
        (lambda mm: part_solid(mm, 0, core_mm=2), True, 6, "3", "4A"),
        (lambda mm: part_solid(14, 0, core_mm=mm), True, 4, "4A", "4B"),
        (lambda mm: ground_glass(mm, 0), False, 30, "2", "3"),
        (lambda mm: ground_glass(mm, 0), True, 30, "2", "3"),
    ],
)
def test_a_first_scan_by_diameter(make, new, mm, below, reached):
    assert categories(lambda size: one(make(size), new=new), around(mm)) == [below, reached, reached]


@pytest.mark.parametrize(
    ("new", "volume", "below", "reached"),
    [
        (False, 113, "2", "3"),
        (False, 268, "3", "4A"),
        (False, 1767, "4A", "4B"),
        (True, 34, "2", "3"),
        (True, 113, "3", "4A"),
        (True, 268, "4A", "4B"),
    ],
)
def test_a_first_scan_by_volume_rounded_to_a_whole_number(new, volume, below, reached):
    sizes = [volume - 0.6, volume - 0.5, volume + 1]
    assert categories(lambda size: one(solid(size, 0), new=new), sizes) == [below, reached, reached]


def test_a_lymph_node_counts_under_10_mm():
    assert categories(lambda mm: one(across(mm), benign_feature="lymph_node"), around(10)) == ["2", "4A", "4A"]


@pytest.mark.parametrize(
    ("case_of", "threshold", "expected"),
    [
        (lambda mm: one(across(4), across(mm, 365)), 5.5, ["2", "2", "4A"]),
        (lambda mm: one(across(6.8), across(mm, 182)), 8.3, ["4A", "4A", "4B"]),
        (lambda mm: one(across(5), across(mm, 365)), 8, ["4A", "4B", "4B"]),
        (lambda mm: one(part_solid(9, 0, core_mm=1), part_solid(9, 365, core_mm=mm)), 2.5, ["2", "2", "4A"]),
        (lambda mm: one(ground_glass(9, 0), part_solid(9, 365, core_mm=mm)), 4, ["4A", "4B", "4B"]),
        (lambda mm: one(part_solid(9, 0, core_mm=2), part_solid(mm, 365, core_mm=2)), 10.5, ["2", "2", "4A"]),
        (lambda mm: one(ground_glass(25, 0), ground_glass(mm, 365)), 30, ["2", "3", "3"]),
        (lambda mm: one(across(4), across(4.8, 365), across(mm, 730)), 5.5, ["2", "2", "4B"]),
        (
            lambda mm: one(part_solid(9, 0, core_mm=2), part_solid(9, 365, core_mm=3), part_solid(9, 730, core_mm=mm)),
            3.5,
            ["2", "2", "4B"],
        ),
        (lambda mm: one(across(5.5), across(mm, 365)), 6, ["2", "3", "3"]),
    ],
)
def test_a_later_scan(case_of, threshold, expected):
    assert categories(case_of, around(threshold)) == expected


def test_a_rise_is_growth_up_to_12_months_and_slow_growth_after():
    assert categories(lambda day: one(across(4), across(5, 182), across(5.8, day)), (364, 365, 366)) == [
        "4A",
        "4A",
        "4B",
    ]


# From 5 January, 28 days before the CT at 3 months is day 62, and before that at 6 months is day 153.
@pytest.mark.parametrize(
    ("case_of", "day", "early", "done"),
    [
        (lambda day: one(across(9), across(9, day)), 62, "4A", "3"),
        (lambda day: one(across(7), across(7, day)), 153, "3", "2"),
        (lambda day: one(scan(None, 0), scan(None, day), atypical="cyst"), 62, "4A", "3"),
        (lambda day: one(scan(None, 0), scan(None, day), atypical="airway_segmental"), 62, "4A", "4B"),
    ],
)
def test_a_ct_counts_from_28_days_before_it_is_due(case_of, day, early, done):
    assert categories(case_of, (day - 1, day, day + 1)) == [early, done, done]


@pytest.mark.parametrize(
    ("case_of", "sizes", "expected"),
    [
        (lambda mm: one(ground_glass(8, 0), ground_glass(mm, 365)), around(16), ["none", "discuss", "discuss"]),
        (lambda volume: one(solid(60, 0), solid(volume, 91)), around(75), ["none", "discuss", "discuss"]),
        (lambda mm: one(scan(None, 0, long_axis_mm=mm), atypical="cyst"), around(30), ["ct", "ct", "discuss"]),
        (
            lambda mm: one(scan(None, 0, long_axis_mm=12), scan(None, 91, long_axis_mm=mm), atypical="cyst"),
            around(13.5),
            ["ct", "ct", "discuss"],
        ),
    ],
)
def test_what_the_category_would_miss_is_discussed(case_of, sizes, expected):
    assert [result(case_of(size))["action"] for size in sizes] == expected


def test_pet_ct_is_an_option_from_8_mm_of_solid():
    reasons = [result(one(across(6), across(mm, 30), new=True))["explanation"] for mm in (7, 7.4)]
    reasons += [result(one(across(mm)))["explanation"] for mm in (8, 8.1)]
    assert ["PET-CT is an option" in reason for reason in reasons] == [False, False, True, True]


@pytest.mark.parametrize(
    ("values", "why"),
    [
        (one(across(7)), "Mean diameter 7 mm (6 to under 8 mm) is category 3."),
        (one(across(7), new=True), "New, with mean diameter 7 mm (6 to under 8 mm) is category 4A."),
        (one(across(9), across(9, 91)), "Stable, so 4A becomes 3."),
        (one(across(7), across(7, 91)), "It is still 3, as on 5 January 2021."),
        (one(across(5), across(7, 365)), "It has grown by 2.0 mm since 5 January 2021. That is category 4A."),
        (one(ground_glass(5, 0), across(5, 365)), "It has become solid since 5 January 2021. That is category 4A."),
        (
            one(across(7), spiculated=True),
            "Mean diameter 7 mm (6 to under 8 mm) is category 3. It is spiculated, so 4X.",
        ),
        (
            hers(smooth(across(7)), ct_limitation="incomplete"),
            "The latest CT is incomplete, so it cannot be fully read.",
        ),
    ],
)
def test_the_category_is_explained(values, why):
    assert summary_of(values | {"guideline": "lung_rads"}).category_why == why


def test_what_has_grown_by_its_mean_is_nowhere_called_stable():
    grown = one(solid(None, 0, 6, short_axis_mm=4), solid(None, 365, 7.4, short_axis_mm=6.2))
    report = answer(grown | {"guideline": "lung_rads"})["report_text"]
    assert "was 6x4 mm, growing (+1.8 mm in diameter)" in report
    assert "CT due 5 April 2022" in report and "(Lung-RADS 4A)" in report


def test_no_nodule_is_left_to_annual_screening_beside_one_that_needs_a_ct():
    report = answer(hers(smooth(across(9)), smooth(across(4)), guideline="lung_rads"))["report_text"]
    assert "annual" not in report


def test_both_letters_pass_on_another_finding_after_a_plan_is_agreed():
    plan = {"step": "screening", "due": "2027-11-02"}
    clear = hers(nodule_count=0, ct_dates=["2026-11-02"], guideline="lung_rads", other_finding=True, plan=plan)
    summary = summary_of(clear)
    assert "something else that needs a check" in letter_after_scan(summary, SITE).findings[-1]
    assert "make sure that it is followed up" in gp_letter_after_scan(summary).asked_of_gp
