from dataclasses import replace

import pytest

from app.clinical.guidelines import GUIDELINES
from app.entry.cases import case_from_values
from app.entry.profile import Leading, Profile
from app.examples.cases import gone, ground_glass, hers, one, part_solid, smooth, solid
from app.reporting.summary import summarise
from tests.cases import SITE, answer
from tests.clinical.dummy_guideline import GUIDELINE as DUMMY

CALCIFIED, FAT = {"benign_feature": "calcification"}, {"benign_feature": "fat"}


def recommended(values):
    result = answer(values)["recommendation"]
    return result["action"] or f"at least {result['at_least']}", result["guideline"]


def leading(**by_setting):
    return Profile(guideline=Leading.model_construct(**by_setting))  # the dummy is not on the list


def under(profile, values):
    return summarise(case_from_values(values, SITE), replace(SITE, profile=profile))


# 24 months is 730 days here and 48 months is 1,461, and a CT counts from 28 days before.
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (one(solid(600, 0, 11), solid(600, 701, 11)), ("refer", "ukls")),
        (one(solid(600, 0, 11), solid(600, 702, 11)), ("none", "bts")),
        (one(solid(600, 0, 11), solid(400, 702, 11)), ("none", "bts")),
        (one(solid(mm=11, day=0), solid(600, 1432, 11)), ("refer", "ukls")),
        (one(solid(mm=11, day=0), solid(600, 1433, 11)), ("none", "bts")),
        (one(solid(600, 0, 11), solid(mm=11, day=1432)), ("refer", "ukls")),
        (one(solid(490, 0), solid(510, 365), solid(510, 1066)), ("refer", "ukls")),
        (one(solid(490, 0), solid(510, 365), solid(510, 1067)), ("none", "bts")),
        (one(solid(600, 0), solid(749, 730)), ("none", "bts")),
        (one(solid(600, 0), solid(750, 730)), ("refer", "ukls")),
        (one(solid(600, 0), solid(3000, 730)), ("refer", "ukls")),
        *((one(solid(600, 0), solid(600, 730), spiculated=answer), ("refer", "ukls")) for answer in (True, None)),
        (one(solid(9000, 0, 31), solid(9000, 730, 30)), ("refer", "ukls")),
        (one(part_solid(14, 0, core=600), part_solid(14, 1461, core=600)), ("refer", "ukls")),
        (one(solid(600, 0, 11), part_solid(11, 1461, core=100)), ("refer", "ukls")),
        (one(solid(600, 0, 11), solid(600, 730, 11), suspicious=True), ("discuss", "bts")),
        (one(ground_glass(6, 0), ground_glass(7.5, 365)), ("ct", "bts")),
        (one(ground_glass(6, 0), ground_glass(7.6, 365)), ("discuss", "ukls")),
    ],
)
def test_bts_decides_alone_only_for_a_nodule_that_is_stable_beyond_ukls(values, expected):
    assert recommended(values) == expected


@pytest.mark.parametrize("guideline", ["ukls", "bts"])
@pytest.mark.parametrize(
    ("nodule", "action"),
    [
        (smooth(solid(10, 0, 3), suspicious=True), "discuss"),
        (smooth(solid(120, 0, 7), suspicious=True), "discuss"),
        (smooth(solid(120, 0, 7), suspicious=False), "ct"),
        (smooth(solid(mm=31), suspicious=True), "refer"),
        (smooth(solid(120, 0), gone(91), suspicious=True), "none"),
        (smooth(solid(120, 0), pet_uptake="moderate"), "at least discuss"),
        (smooth(solid(120, 0), pet_uptake="faint"), "at least ct"),
    ],
)
def test_a_sign_of_cancer_is_at_least_discussed_whichever_guideline_leads(guideline, nodule, action):
    assert recommended(hers(nodule, guideline=guideline))[0] == action


@pytest.mark.parametrize("guideline", ["ukls", "bts"])
@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        pytest.param(smooth(solid(250, 0)), smooth(solid(90, 0), suspicious=True), id="a discussion before a CT"),
        pytest.param(smooth(solid(250)), smooth(solid(90, 0)), id="dated"),
        pytest.param(smooth(solid(mm=20, day=0)), smooth(solid(mm=31, day=0)), id="a mass"),
        pytest.param(smooth(solid(mm=20, day=0)), smooth(solid(90, 0), solid(180, 91)), id="growing"),
        pytest.param(smooth(solid(90, 0)), smooth(solid(250, 0)), id="the larger"),
    ],
)
def test_which_nodule_decides_in_either_order(guideline, loser, winner):
    for place, nodules in enumerate([(winner, loser), (loser, winner)]):
        assert answer(hers(*nodules, guideline=guideline))["recommendation"]["deciding_nodule"] == place


def test_of_two_cts_on_one_day_the_nodule_with_more_to_come_decides():
    values = hers(smooth(solid(250, 0)), smooth(ground_glass(5, 0)), guideline="bts")
    result = answer(values)["recommendation"]
    assert (result["deciding_nodule"], result["ct_months"]) == (1, [3, 12, 24, 48])


@pytest.mark.parametrize(("first", "later", "action"), [(30, 29, "ct"), (29, 30, "discuss")])
def test_bts_follows_a_new_nodule_by_its_size_on_its_first_scan(first, later, action):
    values = one(solid(first, 0), solid(later, 91), new=True)
    assert answer(values)["pathways"]["bts"]["action"] == action


def test_a_missing_answer_about_one_nodule_never_hides_anothers_discussion():
    body = answer(hers(smooth(solid(400, 0)), smooth(solid(12, 0, 12))))
    result = body["recommendation"]
    assert (result["status"], result["at_least"], result["at_least_due"]) == ("needs_input", "discuss", None)
    assert (result["action"], result["category"], result["ct_months"], result["deciding_nodule"]) == (None,) * 4
    assert result["needs"] == ["nodules.0.scans.0.long_axis_mm"]
    assert "Nodule 2 needs discussion whatever the answer." in result["explanation"]
    assert "A volume of 12 mm3 is too small" in body["report_text"]


@pytest.mark.parametrize(
    ("nodules", "count", "action", "others"),
    [
        ([smooth(solid(), **CALCIFIED)], 0, "none", 0),
        ([smooth(solid(), **CALCIFIED)], 1, "at least none", 1),
        ([smooth(solid(), **FAT)], 0, "none", 0),
        ([smooth(solid(), **FAT)], 1, "none", 0),
        ([smooth(solid(), **FAT), smooth(solid(), **FAT)], 1, "none", 0),
        ([smooth(solid(), **FAT)], 2, "at least none", 1),
        ([smooth(solid(90, 0), gone(91))], 1, "at least none", 1),
        ([smooth(solid(), **CALCIFIED), smooth(solid(10, mm=3))], 3, "none", 2),
        ([smooth(solid(), spiculated=True, **CALCIFIED)], 3, "discuss", 3),
        ([smooth(solid(mm=31), **CALCIFIED)], 1, "refer", 0),
    ],
)
def test_no_action_needs_the_nodules_that_matter_to_be_entered(nodules, count, action, others):
    values = hers(*nodules, nodule_count=count)
    assert (recommended(values)[0], answer(values)["not_assessed"]) == (action, others)


@pytest.mark.parametrize("limitation", ["prior_awaited", "incomplete", "infection"])
@pytest.mark.parametrize(
    ("values", "action"),
    [
        (hers(nodule_count=0), "discuss"),
        (one(solid(10, 0, 3)), "discuss"),
        (one(solid(120, 0)), "ct"),
        (one(ground_glass(9, 0), ground_glass(9, 1461), spiculated=None), "at least discuss"),
        (hers(smooth(solid(), **CALCIFIED), nodule_count=2), "at least discuss"),
        (hers(), "at least discuss"),
    ],
)
def test_a_ct_that_cannot_be_fully_read_never_ends_in_no_action(limitation, values, action):
    values = values | {"ct_limitation": limitation}
    assert recommended(values)[0] == action
    assert answer(values)["report_text"].count("cannot be fully read") == 1


@pytest.mark.parametrize(
    ("new", "earliest", "action"), [(None, 0, "ct"), (None, -1, "refer"), (False, -1, "ct"), (True, 0, "refer")]
)
def test_new_is_worked_out_from_the_dates_only_when_it_is_unanswered(new, earliest, action):
    values = hers(smooth(solid(320, 0, 9), new=new), ct_dates=[solid(day=earliest)["date"]])
    assert recommended(values)[0] == action
    assert ("taken as new" in answer(values)["full_report_text"]) == (new is None and action == "refer")


def test_a_site_chooses_which_guideline_leads_and_whether_bts_binds():
    spiculated, stable = one(solid(420, 0, 13), spiculated=True), one(solid(600, 0), solid(600, 730))
    assert [under(Profile(bts_binds=False), values).recommendation.action for values in (spiculated, stable)] == [
        "ct",
        "refer",
    ]
    incidental = one(solid(60, 0)) | {"setting": "incidental"}
    assert under(leading(incidental="ukls"), incidental).recommendation.action == "ct"
    assert under(leading(incidental="ukls"), incidental | {"guideline": "bts"}).recommendation.action == "none"


def test_a_guideline_that_neither_leads_nor_binds_changes_nothing(monkeypatch):
    monkeypatch.setitem(GUIDELINES, "dummy", DUMMY)
    assert under(Profile(), one(solid(10, 0, 3))).recommendation.action == "none"
    led = under(leading(screening="dummy"), one(solid(10, 0, 3))).recommendation
    assert (led.headline, led.overdue) == ("CT due 5 August 2021 to 5 October 2021", "Overdue by 1,883 days")
    passed_over = under(leading(incidental="dummy"), one(solid(10, 0, 3)) | {"setting": "incidental"})
    assert passed_over.recommendation.statement == "Discharge (BTS)."
    assert passed_over.pathways["dummy"].statement == "Does not apply (Dummy)."
    assert passed_over.about_case == "Dummy does not apply: it is for screening. BTS leads."
