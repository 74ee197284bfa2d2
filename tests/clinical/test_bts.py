import pytest

from app.clinical.pathways.bts import ROWS, Undecided, reaches_10_percent
from app.clinical.risk.brock import MODEL
from app.clinical.risk.logistic import Risk
from tests.cases import MAN, WOMAN, answer, assessed, case, codes, gone, ground_glass, nodule, only, part_solid, solid

# For WOMAN, a smooth solitary RUL nodule has Brock 6.3% at 8 mm and 11.2% at 10 mm.
SMOOTH = {"lobe": "RUL", "spiculated": False}


def bts(one, person=WOMAN, **rest):
    return only(SMOOTH | one, person, **rest)["pathways"]["bts"]


def notices(*nodules, person=WOMAN, **rest):
    return {notice["code"]: notice["message"] for notice in answer(case(*nodules, person=person, **rest))["notices"]}


@pytest.mark.parametrize(
    ("one", "months"),
    [
        *(
            (nodule(solid(v, mm=7)), months)
            for v, months in {79.9: [], 80: [3, 12], 299.9: [3, 12], 300: [3, 12]}.items()
        ),
        *(
            (nodule(solid(mm=mm)), months)
            for mm, months in {4.9: [], 5: [12, 24], 5.9: [12, 24], 6: [3, 12, 24]}.items()
        ),
        (nodule(ground_glass(4.9)), []),
        (nodule(ground_glass(5)), [3, 12, 24, 48]),
        (nodule(part_solid(5, core_mm=2)), [3, 12, 24, 48]),
        (nodule(solid(29.9), new=True), []),
        (nodule(solid(30), new=True), [3, 12]),
        (nodule(solid(mm=3.9), new=True), []),
        (nodule(solid(mm=4), new=True), [3, 12, 24]),
        (nodule(solid(90, 0), solid(60, 91)), [12]),
        (nodule(solid(mm=6, day=0), solid(90, 91, 6)), [12, 24]),
        (nodule(solid(90, 0, 6), solid(mm=6, day=91)), [12, 24]),
    ],
)
def test_bands_and_schedules(one, months):
    assert bts(one)["ct_months"] == months


SITUATIONS = [
    (nodule(solid(400, 0), gone(91)), "resolved", "none", "resolved"),
    (nodule(solid(400), benign_feature="fat"), "benign", "none", "benign"),
    (nodule(solid(400), benign_feature="fat", pet_uptake="intense"), "benign_but_doubted", "discuss", "intense"),
    (nodule(solid(mm=30.1)), "mass", "refer", "urgent cancer pathway"),
    (nodule(solid(mm=30)), "pet_ct", "refer", "PET-CT"),
    (nodule(solid(mm=10), pet_uptake="moderate"), "herder", "refer", "biopsy"),
    (nodule(solid(mm=25), pet_uptake="intense"), "herder", "refer", "Above 70%"),
    (nodule(solid(mm=10), pet_uptake="absent"), "ct_remains", "ct", "Herder"),
    (nodule(solid(40, 0), solid(79.9, 91)), "small_growth", "discuss", "grown"),
    (nodule(solid(40, 0), solid(80, 91)), "growth", "refer", "imaging, biopsy or resection"),
    (nodule(solid(100, 0), solid(200, 400)), "growth", "refer", "VDT 400 days"),
    (nodule(solid(100, 0), solid(200, 401)), "slow_growth", "discuss", "yearly CT"),
    (nodule(solid(100, 0), solid(200, 600)), "slow_growth", "discuss", "yearly CT"),
    (nodule(solid(100, 0), solid(200, 601)), "slow_growth", "discuss", "discharge or more CT"),
    (nodule(ground_glass(6, 0), part_solid(6, 91, core_mm=2)), "growth", "refer", "favoured"),
    (nodule(ground_glass(6, 0), ground_glass(8, 91)), "growth", "refer", "CT within 6 months"),
    (nodule(solid(300, mm=8), new=True), "large_and_new", "refer", "new"),
    (nodule(solid(299.9, mm=10), new=True), "ct_remains", "ct", "3 and 12"),
    (nodule(solid(300, mm=10)), "pet_ct", "refer", "11.2%"),
    (nodule(solid(300, mm=8)), "ct_remains", "ct", "6.3%"),
    (nodule(solid(mm=8), spiculated=True), "pet_ct", "refer", "PET-CT"),
    (nodule(solid(mm=7.99), spiculated=True), "ct_remains", "ct", "24 months"),
    (nodule(solid(100, 0), solid(mm=6, day=91)), "not_comparable", "discuss", "both scans"),
    (nodule(solid(20), new=True), "small_but_watched", "discuss", "new"),
    (nodule(solid(40, 0), solid(50, 365)), "small_but_watched", "discuss", "grown"),
    (nodule(solid(40)), "small", "none", "routine screening"),
    (nodule(solid(300, 0, 10), solid(300, 61, 10)), "pet_ct", "refer", "PET-CT"),
    (nodule(solid(300, 0, 10), solid(300, 62, 10)), "pet_ct_outstanding", "discuss", "does not cancel"),
    (nodule(solid(300, 0, 10), solid(300, 701, 10)), "pet_ct_outstanding", "discuss", "does not cancel"),
    (nodule(solid(300, 0, 10), solid(300, 702, 10)), "complete", "none", "complete"),
    (nodule(ground_glass(15, 0), ground_glass(15, 61)), "ct_remains", "ct", "48 months"),
    (nodule(ground_glass(15, 0), ground_glass(15, 62)), "subsolid_high_risk", "discuss", "biopsy"),
    (nodule(ground_glass(8, 0), ground_glass(8, 62)), "ct_remains", "ct", "48 months"),
    (nodule(ground_glass(8, 0), ground_glass(8, 1461)), "complete", "none", "complete"),
]


@pytest.mark.parametrize(("one", "rule", "action", "words"), SITUATIONS)
def test_each_row(one, rule, action, words):
    result = bts(one)
    assert (result["rule"], result["action"], result["category"]) == (rule, action, None)
    assert words in result["explanation"]


def test_no_row_is_untested():
    assert {situation[1] for situation in SITUATIONS} == {row.code for row in ROWS}


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.05, 0.0999, False), (0.0999, 0.1, Undecided(["sex"])), (0.1, 0.1, True), (0.1001, 0.3, True)],
)
def test_exactly_10_percent_reaches_the_threshold(low, high, expected):
    assert reaches_10_percent(Risk(MODEL, "ok", low, high, ["sex"], [], {})) == expected


def test_cancer_history_decides_a_small_nodule():
    small = nodule(solid(40))
    assert bts(small, WOMAN | {"previous_cancer": True})["action"] == "discuss"
    assert bts(small, WOMAN | {"previous_lung_cancer": True})["action"] == "discuss"
    assert (bts(small, {})["action"], codes(bts(small, {}))) == ("none", {"cancer_history_unknown"})
    assert bts(small, setting="incidental")["explanation"].startswith("Discharge")


def test_an_undecided_herder_never_holds_back_a_referral_for_growth():
    assert bts(nodule(solid(100, 0), solid(200, 91), pet_uptake="faint"))["action"] == "refer"
    assert bts(nodule(solid(100, 0), solid(100, 91), pet_uptake="faint"))["status"] == "needs_input"


def test_one_undecided_nodule_leaves_the_participant_undecided_unless_another_is_referred():
    def overall(*nodules):
        return answer(case(*nodules, person=WOMAN))["pathways"]["bts"]

    assert overall(nodule(solid(20), new=True), nodule(solid(400)))["needs"] == ["nodules.1.scans.0.long_axis_mm"]
    assert overall(nodule(solid(400)), nodule(solid(mm=40)))["action"] == "refer"


@pytest.mark.parametrize("guideline", ["ukls", "bts"])
def test_a_count_that_alone_keeps_brock_low_is_a_notice(guideline):
    def flagged(mm, count, volume=400):
        return "count_keeps_brock_low" in notices(
            nodule(solid(volume, mm=mm), **SMOOTH), nodule_count=count, guideline=guideline
        )

    # Brock at a count of 4 is 6.9% for 9 mm and 13.7% for 12 mm; at a count of 12, 12 mm gives 7.6%.
    assert [flagged(12, 12), flagged(12, 5), flagged(9, 12), flagged(12, 12, 200)] == [True, False, False, False]


@pytest.mark.parametrize(
    ("one", "guideline", "expected"),
    [
        (nodule(solid(120)), "ukls", set()),
        (nodule(solid(60)), "ukls", set()),
        (nodule(solid(60)), "bts", {"other_guideline_more_urgent"}),
        (nodule(solid(mm=5.5)), "bts", {"other_guideline_more_urgent"}),
        (nodule(solid(400, mm=14), **SMOOTH), "ukls", {"other_guideline_more_urgent"}),
        (nodule(solid(400)), "ukls", {"other_guideline_needs_input"}),
        (nodule(solid(600)), "ukls", set()),
        (nodule(solid(600)), "bts", {"other_guideline_more_urgent"}),
    ],
)
def test_the_other_guideline_is_a_notice_only_when_more_pressing(one, guideline, expected):
    assert notices(one, person=MAN | {"age": 65}, guideline=guideline).keys() == expected


def test_unknown_cancer_history_is_a_notice_when_ukls_would_discharge():
    assert notices(nodule(solid(10, mm=3)), person={}).keys() == {"cancer_history_unknown"}
    assert notices(nodule(solid(60)), person={}) == {}


def test_a_low_ukls_probability_is_qualified_when_only_bts_refers():
    risk = only(nodule(solid(400, mm=14), **SMOOTH), MAN)["risks"]["ukls"]
    assert codes(risk) == {"low_probability_beside_other_referral"}


@pytest.mark.parametrize(
    ("one", "guideline", "standing"),
    [
        (nodule(solid(10)), "ukls", "published"),
        (nodule(solid(600)), "ukls", "published"),
        (nodule(solid(mm=10)), "ukls", "our_reading"),
        (nodule(solid(90, 0), solid(90, 91)), "ukls", "our_reading"),
        (nodule(solid(mm=12), pet_uptake="intense"), "bts", "published"),
        (nodule(ground_glass(12), pet_uptake="intense"), "bts", "our_reading"),
        (nodule(solid(90, 0), solid(180, 91)), "bts", "published"),
        (nodule(solid(mm=6, day=0), solid(mm=8, day=91)), "bts", "our_reading"),
    ],
)
def test_our_reading_is_never_attributed_to_the_publication(one, guideline, standing):
    assert assessed(case(one, person=MAN)).nodules[0].pathways[guideline].standing == standing
