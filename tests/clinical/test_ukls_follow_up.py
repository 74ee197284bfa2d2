from datetime import date

import pytest

from app.examples.cases import case, gone, ground_glass, nodule, solid
from tests.cases import answer, only

CALCIFIED = {"benign_feature": "calcification"}
SITUATIONS = [
    (nodule(solid(900, 0), gone(91)), "resolved", "none"),
    (nodule(solid(900), **CALCIFIED), "benign", "none"),
    (nodule(solid(90), **CALCIFIED, pet_uptake="faint"), "benign", "none"),
    (nodule(solid(90), **CALCIFIED, pet_uptake="moderate"), "benign_but_doubted", "discuss"),
    (nodule(solid(90), **CALCIFIED, spiculated=True), "benign_but_doubted", "discuss"),
    (nodule(solid(90, 0), solid(180, 91), **CALCIFIED), "benign_but_doubted", "discuss"),
    (nodule(solid(90, 0), solid(134.9, 700), **CALCIFIED), "benign", "none"),
    (nodule(solid(90, 0), solid(135, 700), **CALCIFIED), "benign_but_doubted", "discuss"),
    (nodule(solid(90, 0), solid(135.1, 700), **CALCIFIED), "benign_but_doubted", "discuss"),
    (
        nodule(solid(day=0), solid(90, 300), solid(110, 900), solid(135, 1500), **CALCIFIED),
        "benign_but_doubted",
        "discuss",
    ),
    (nodule(solid(90, 0, 6.2), solid(90, 700, 8.19), **CALCIFIED), "benign", "none"),
    (nodule(solid(90, 0, 6.2), solid(90, 700, 8.2), **CALCIFIED), "benign_but_doubted", "discuss"),
    (nodule(solid(90, 0, 6.2), solid(90, 700, 8.21), **CALCIFIED), "benign_but_doubted", "discuss"),
    (nodule(solid(mm=30), atypical="cyst"), "atypical", "discuss"),
    (nodule(solid(mm=30.1), atypical="cyst"), "atypical_mass", "refer"),
    (nodule({"date": "2021-01-05"}, gone(91), atypical="cyst"), "resolved", "none"),
    (nodule(solid(14, mm=7.99)), "category_1", "none"),
    (nodule(solid(14, mm=8)), "sizes_disagree", "discuss"),
    (nodule(solid(14, mm=8.01)), "sizes_disagree", "discuss"),
    (nodule(solid(52.3, mm=10)), "sizes_disagree", "discuss"),  # a tenth of the sphere is 52.36 mm³
    (nodule(solid(52.4, mm=10)), "ct_remains", "ct"),
    (nodule(ground_glass(10, volume_mm3=20)), "ct_remains", "ct"),
    (nodule(solid(5, 0), solid(14, 91, 9)), "growth", "refer"),
    (nodule(solid(100, 0), solid(130, 91), solid(124.9, 243)), "ct_remains", "ct"),
    (nodule(solid(100, 0), solid(130, 91), solid(125, 243)), "growth_diluted", "discuss"),
    (nodule(solid(100, 0), solid(124.9, 91), solid(125, 243)), "ct_remains", "ct"),
    (nodule(solid(501)), "category_4", "refer"),
    (nodule(solid(501, 0), solid(10, 91)), "earlier_category_4", "refer"),
    (nodule(ground_glass(30)), "ct_remains", "ct"),
    (nodule(ground_glass(30.1)), "mass", "refer"),
    (nodule(solid(5, 0), solid(14, 91)), "growing_category_1", "discuss"),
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
    ("nodules", "deciding", "action", "category"),
    [
        ([nodule(solid(100)), nodule(solid(900))], 1, "refer", "4"),
        ([nodule(solid(100)), nodule(solid(40), **CALCIFIED, spiculated=True)], 1, "discuss", "3"),
        ([nodule(solid(10)), nodule(solid(20))], 1, "ct", "2"),
        ([nodule(solid(20)), nodule(solid(100))], 1, "ct", "3"),
        ([nodule(solid(100, "2025-12-01")), nodule(solid(20, "2025-01-05"))], 1, "ct", "3"),
        ([nodule(solid(100)), nodule(solid(20, "2025-01-05"), solid(20, "2025-11-01"))], 1, "ct", "3"),
        ([nodule(solid(20, "2025-01-05")), nodule(solid(100, "2025-10-05"))], 1, "ct", "3"),
        ([nodule(solid(100)), nodule(solid(100))], 0, "ct", "3"),
        ([nodule(solid(100)), nodule(solid(200))], 1, "ct", "3"),
        ([nodule(solid(200)), nodule(solid(100, mm=7.3))], 1, "ct", "3"),  # the sphere on 200 mm³ is 7.26 mm
        ([nodule(solid(200)), nodule(solid(100, mm=7.2))], 0, "ct", "3"),
        ([nodule(solid(200)), nodule(solid(100, 0))], 1, "ct", "3"),
        ([nodule(solid(900, 0), solid(900, 91)), nodule(solid(60, 0), solid(90, 91))], 1, "refer", "4"),
        ([nodule(solid(60, 0), solid(90, 91)), nodule(solid(mm=31, day=91))], 1, "refer", "4"),
        ([nodule(solid(90, 0), gone(91)), nodule(solid(day=91), **CALCIFIED)], 1, "none", "1"),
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
