from datetime import date

import pytest

from app.clinical.pathways.ukls import ROWS
from tests.cases import answer, case, codes, gone, ground_glass, nodule, only, part_solid, solid

CALCIFIED = {"benign_feature": "calcification"}
SITUATIONS = [
    (nodule(solid(900, 0), gone(91)), "resolved", "none"),
    (nodule(solid(900), **CALCIFIED), "benign", "none"),
    (nodule(solid(90), **CALCIFIED, pet_uptake="faint"), "benign", "none"),
    (nodule(solid(90), **CALCIFIED, pet_uptake="moderate"), "benign_but_doubted", "discuss"),
    (nodule(solid(90), **CALCIFIED, spiculated=True), "benign_but_doubted", "discuss"),
    (nodule(solid(90, 0), solid(180, 91), **CALCIFIED), "benign_but_doubted", "discuss"),
    (nodule(solid(90, 0), solid(120, 700), **CALCIFIED), "benign_but_doubted", "discuss"),
    (nodule(solid(501)), "category_4", "refer"),
    (nodule(solid(501, 0), solid(10, 91)), "earlier_category_4", "refer"),
    (nodule(ground_glass(30)), "ct_remains", "ct"),
    (nodule(ground_glass(30.1)), "mass", "refer"),
    (nodule(solid(5, 0), solid(14, 91)), "category_1", "none"),
    (nodule(solid(5, 0), solid(15, 91)), "growth", "refer"),
    (nodule(solid(100, 0), solid(mm=6, day=91)), "not_comparable", "discuss"),
    (nodule(solid(100, 0), solid(140, 365)), "slow_growth", "discuss"),
    (nodule(ground_glass(5, 0), ground_glass(5, 365)), "subsolid_persists", "discuss"),
    (nodule(ground_glass(5, 0), ground_glass(4.9, 365)), "complete", "none"),
    (nodule(solid(100, 0), solid(100, 365)), "complete", "none"),
]


def ukls(one):
    return only(one)["pathways"]["ukls"]


def overall(*nodules, **rest):
    return answer(case(*nodules, **rest))["pathways"]["ukls"]


@pytest.mark.parametrize(("one", "rule", "action"), SITUATIONS)
def test_each_row(one, rule, action):
    assert (ukls(one)["rule"], ukls(one)["action"]) == (rule, action)


def test_no_row_is_untested():
    assert {rule for _, rule, _ in SITUATIONS} == {row.code for row in ROWS}


@pytest.mark.parametrize(
    ("second", "months", "due"),
    [
        ("2025-03-07", [3, 12], date(2025, 4, 5)),
        ("2025-03-08", [12], date(2026, 1, 5)),
        ("2025-12-07", [12], date(2026, 1, 5)),
        ("2025-12-08", [], None),
        ("2026-09-01", [], None),
    ],
)
def test_a_ct_is_done_from_28_days_before_it_is_due(second, months, due):
    result = ukls(nodule(solid(100, "2025-01-05"), solid(100, second)))
    assert (result["ct_months"], result["next_ct_due"]) == (months, due)


def test_the_schedule_is_the_highest_categorys_and_the_category_the_latest():
    result = ukls(nodule(solid(60, 0), solid(40, 30)))
    assert (result["category"], result["ct_months"]) == ("2", [3, 12])
    assert "category 3 on the first scan" in result["explanation"]


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (nodule(solid(100, 0), solid(105, 91)), set()),
        (nodule(solid(100, 0), solid(130, 200)), {"slow_growth"}),
        (nodule(solid(100, 0), solid(122, 91)), {"fast_doubling_small_change"}),
        (nodule(part_solid(9, 0, core=100), part_solid(9, 91, core=122)), {"fast_doubling_small_change"}),
        (nodule(solid(100, 0), solid(140, 91), solid(110, 365)), {"earlier_growth"}),
        (nodule(solid(5, 0, 2), solid(14, 91, 3)), {"growing_category_1"}),
        (nodule(solid(100), new=True), {"new_nodule"}),
        (nodule(solid(100), spiculated=True), {"spiculation_ignored"}),
        (nodule(solid(100), pet_uptake="faint"), {"pet_ignored"}),
        (nodule(solid(100), pet_uptake="absent"), set()),
        (nodule(solid(900), new=True, spiculated=True, pet_uptake="intense"), set()),
    ],
)
def test_cautions_at_the_top(one, expected):
    assert codes(overall(one)) == expected


def test_a_nodule_left_off_the_latest_ct_is_flagged():
    result = overall(nodule(solid(100, 0), solid(100, 91)), nodule(solid(100, 0), label="apex"))
    assert [caution["message"][:15] for caution in result["cautions"]] == ["Nodule 2 (apex)"]
    assert codes(result) == {"older_scan"}


@pytest.mark.parametrize(
    ("nodules", "deciding", "action", "category"),
    [
        ([nodule(solid(100)), nodule(solid(900))], 1, "refer", "4"),
        ([nodule(solid(100)), nodule(solid(40), **CALCIFIED, spiculated=True)], 1, "discuss", "3"),
        ([nodule(solid(10)), nodule(solid(20))], 1, "ct", "2"),
        ([nodule(solid(20)), nodule(solid(100))], 1, "ct", "3"),
        ([nodule(solid(100, "2025-12-01")), nodule(solid(20, "2025-01-05"))], 1, "ct", "3"),
        ([nodule(solid(100)), nodule(solid(20, "2025-01-05"), solid(20, "2025-11-01"))], 1, "ct", "3"),
        ([nodule(solid(20, "2025-01-05")), nodule(solid(100, "2025-10-05"))], 1, "ct", "3"),
        ([nodule(solid(100)), nodule(solid(200))], 0, "ct", "3"),
        ([nodule(solid(100, 0), gone(91))], 0, "none", None),
    ],
)
def test_the_participant_gets_the_most_urgent_action_and_highest_category(nodules, deciding, action, category):
    result = overall(*nodules)
    assert (result["deciding_nodule"], result["action"], result["category"]) == (deciding, action, category)


def test_no_nodules_is_a_clear_scan_only_when_the_count_says_so():
    assert (overall(nodule_count=0)["category"], overall(nodule_count=0)["action"]) == ("1", "none")
    assert (overall()["status"], overall()["action"], overall()["needs"]) == ("needs_input", None, ["nodules"])
    assert overall(nodule_count=2)["status"] == "needs_input"
