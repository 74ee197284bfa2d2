import pytest

from app.clinical.guidelines.bts.rules import ROWS, reaches_threshold
from app.clinical.guidelines.contract import Unknown
from app.clinical.guidelines.outcome import first_match
from app.clinical.models.brock import MODEL
from app.clinical.models.logistic import Risk
from app.examples.cases import case, gone, ground_glass, nodule, part_solid, solid
from tests.cases import MAN, WOMAN, answer, assessed, only

# For WOMAN, a smooth solitary RUL nodule has Brock 6.3% at 8 mm and 11.2% at 10 mm.
SMOOTH = {"lobe": "RUL", "spiculated": False}


def bts(one, person=WOMAN, **rest):
    return only(SMOOTH | one, person, **rest)["pathways"]["bts"]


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
    (nodule(solid(mm=25), pet_uptake="intense"), "herder_treat", "refer", "Above 70%"),
    (nodule(solid(mm=10), pet_uptake="absent"), "ct_remains", "ct", "Herder"),
    (nodule(solid(40, 0), solid(79.9, 91)), "small_growth", "discuss", "grown"),
    (nodule(solid(40, 0), solid(80, 91)), "growth", "refer", "imaging, biopsy or resection"),
    (nodule(solid(100, 0), solid(200, 400)), "growth", "refer", "VDT 400 days"),
    (nodule(solid(100, 0), solid(200, 401)), "slow_growth", "discuss", "yearly CT"),
    (nodule(solid(100, 0), solid(200, 600)), "slow_growth", "discuss", "yearly CT"),
    (nodule(solid(100, 0), solid(200, 601)), "very_slow_growth", "discuss", "discharge or more CT"),
    (nodule(ground_glass(6, 0), part_solid(6, 91, core_mm=2)), "solid_part_growth", "refer", "favoured"),
    (nodule(ground_glass(6, 0), ground_glass(8, 91)), "ground_glass_growth", "refer", "CT within 6 months"),
    (nodule(solid(300, mm=8), new=True), "large_and_new", "refer", "new"),
    (nodule(solid(299.9, mm=10), new=True), "ct_remains", "ct", "3 and 12"),
    (nodule(solid(300, mm=10)), "pet_ct", "refer", "11.2%"),
    (nodule(solid(300, mm=8)), "ct_remains", "ct", "6.3%"),
    (nodule(solid(mm=8), spiculated=True), "pet_ct", "refer", "PET-CT"),
    (nodule(solid(mm=7.99), spiculated=True), "ct_remains", "ct", "24 months"),
    (nodule(solid(100, 0), solid(mm=6, day=91)), "not_comparable", "discuss", "both scans"),
    (nodule(solid(20), new=True), "small_and_new", "discuss", "new"),
    (nodule(solid(20, 0), solid(20, 336), new=True), "small_and_new", "discuss", "new"),
    (nodule(solid(20, 0), solid(20, 337), new=True), "small", "none", "under 80"),
    (nodule(solid(mm=10), pet_uptake="intense", spiculated=None, lobe=None), "herder", "refer", "Above 70%"),
    (nodule(part_solid(9, 0, core=40), part_solid(9, 91, core=50)), "solid_part_growth", "refer", "favoured"),
    (nodule(part_solid(9, 0, core_mm=2), part_solid(9, 91, core_mm=4)), "solid_part_growth", "refer", "favoured"),
    (nodule(solid(100, 0), solid(100, 700), solid(130, 900)), "slow_growth", "discuss", "VDT of 528 days"),
    (nodule(solid(40), new=True), "ct_remains", "ct", "As a new nodule, its BTS schedule is 3 and 12"),
    (nodule(solid(90, 0), solid(60, 91)), "ct_remains", "ct", "From its size on an earlier scan"),
    (nodule(solid(40, 0), solid(50, 365)), "small_slow_growth", "discuss", "grown"),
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


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.05, 0.0999, False), (0.0999, 0.1, ["sex"]), (0.1, 0.1, True), (0.1001, 0.3, True)],
)
def test_exactly_10_percent_reaches_the_threshold(low, high, expected):
    reached = reaches_threshold(Risk(MODEL, "ok", low, high, ["sex"], [], {}), "PET-CT")
    assert (reached.needs if isinstance(reached, Unknown) else reached) == expected


def test_unknown_cannot_pass_for_yes_or_no():
    with pytest.raises(TypeError):
        bool(Unknown(["sex"], "PET-CT", ""))


@pytest.mark.parametrize(("herder", "rule"), [(0.6999, "herder"), (0.7, "herder"), (0.7001, "herder_treat")])
def test_treatment_is_advised_only_above_70_percent(herder, rule):
    findings = (
        assessed(case(nodule(solid(mm=10), pet_uptake="intense"), person=WOMAN)).nodules[0].pathway("bts").findings
    )
    findings.herder.low = findings.herder.high = herder
    assert first_match(ROWS, findings)[0].code == rule


def test_a_table_in_which_no_row_matches_gives_no_answer():
    with pytest.raises(LookupError):
        first_match([], None)


def test_cancer_history_decides_a_small_nodule():
    small = nodule(solid(40))
    assert bts(small, WOMAN | {"previous_cancer": True})["action"] == "discuss"
    assert bts(small, WOMAN | {"previous_lung_cancer": True})["action"] == "discuss"
    assert (bts(small, {})["action"], "previous cancer" in bts(small, {})["explanation"]) == ("none", True)
    assert "previous cancer" not in bts(small)["explanation"]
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
def test_the_reason_says_when_a_count_alone_keeps_brock_low(guideline):
    def said(mm, count, volume=400):
        values = case(nodule(solid(volume, mm=mm), **SMOOTH), person=WOMAN, nodule_count=count, guideline=guideline)
        return "Only the nodule count" in answer(values)["recommendation"]["explanation"]

    # Brock at a count of 4 is 6.9% for 9 mm and 13.7% for 12 mm; at a count of 12, 12 mm gives 7.6%.
    assert [said(12, 12), said(12, 5), said(9, 12), said(12, 12, 200)] == [True, False, False, False]
    # For 10.6 mm it is 10.4% at a count of 4, and 9.7% at 5.
    assert [said(10.6, 4), said(10.6, 5)] == [False, True]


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
    assert assessed(case(one, person=MAN)).nodules[0].pathway(guideline).step.standing == standing
