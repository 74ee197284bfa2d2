import math

import pytest

from app.clinical.models.ukls import MODEL
from app.examples.cases import case, gone, ground_glass, nodule, part_solid, solid
from tests.cases import MAN, WOMAN, assessed, codes, only

# Marcus et al., Thorax 2019, Table 4: odds ratio and 95% interval.
TABLE_4 = {
    "Age, per year": (0.975, 0.942, 1.008),
    "Female": (1.666, 1.205, 2.304),
    "Asthma": (0.459, 0.305, 0.693),
    "Bronchitis": (5.823, 3.894, 8.704),
    "Asbestos": (1.801, 1.252, 2.591),
    "Previous cancer": (1.699, 1.189, 2.430),
    "Family history, early": (7.378, 4.834, 11.262),
    "Family history, late": (4.818, 3.220, 7.209),
    "Smoking, per year": (1.059, 1.038, 1.078),
    "FVC, per litre": (0.311, 0.250, 0.386),
    "Non-solid": (5.153, 2.662, 9.976),
    "Part-solid": (1.635, 0.938, 2.852),
    "Upper lobe": (0.835, 0.610, 1.144),
    "Volume, per mm³": (1.001, 1.000, 1.001),
}
USUAL = nodule(solid(120), lobe="RLL")


def ukls(one=USUAL, person=MAN, **rest):
    return only(one, person, **rest)["risks"]["ukls"]


def odds(risk):
    return risk["probability"] / (1 - risk["probability"])


def test_table_4_is_reproduced():
    betas = {beta.label: beta for term in MODEL.terms for beta in term.betas}
    assert betas.keys() == TABLE_4.keys()
    for label, printed in TABLE_4.items():
        assert (betas[label].odds_ratio, *betas[label].interval) == pytest.approx(printed, abs=0.002)


@pytest.mark.parametrize(
    ("label", "person", "one"),
    [
        ("Age, per year", {"age": 69}, USUAL),
        ("Female", {"sex": "female"}, USUAL),
        ("Asthma", {"asthma": True}, USUAL),
        ("Bronchitis", {"bronchitis": True}, USUAL),
        ("Asbestos", {"asbestos": True}, USUAL),
        ("Previous cancer", {"previous_cancer": True}, USUAL),
        ("Family history, early", {"family_history": "early"}, USUAL),
        ("Family history, late", {"family_history": "late"}, USUAL),
        ("Smoking, per year", {"smoking_years": 42}, USUAL),
        ("FVC, per litre", {"fvc_l": 4.5}, USUAL),
        ("Non-solid", {}, nodule(ground_glass(7, volume_mm3=120), lobe="RLL")),
        ("Part-solid", {}, nodule(part_solid(7, core=20, volume_mm3=120), lobe="RLL")),
        *(("Upper lobe", {}, nodule(solid(120), lobe=lobe)) for lobe in ("RUL", "LUL", "lingula")),
    ],
)
def test_each_answer_moves_the_odds_by_its_published_ratio(label, person, one):
    assert odds(ukls(one, MAN | person)) / odds(ukls()) == pytest.approx(TABLE_4[label][0], abs=0.002)


def test_a_case_worked_by_hand():
    x = -2.2915 - 0.0257 * 68 + 0.0565 * 41 - 1.1693 * 3.5 - 0.1799 + 0.000822 * 126
    assert ukls(nodule(solid(126), lobe="RUL"))["probability"] == pytest.approx(1 / (1 + math.exp(-x)))


def test_a_low_probability_beside_a_referral_is_qualified():
    person = MAN | {"age": 65, "smoking_years": 40, "fvc_l": 4.5}
    result = only(nodule(solid(4189, mm=20), lobe="RUL", spiculated=True), person)
    assert result["risks"]["ukls"]["probability"] == pytest.approx(0.024, abs=0.0005)
    assert result["pathways"]["ukls"]["action"] == "refer"
    assert "low_probability_beside_referral" in codes(result["risks"]["ukls"])


def test_a_high_probability_without_a_referral_names_its_drivers():
    person = WOMAN | {"smoking_years": 45, "fvc_l": 2.0, "bronchitis": True, "family_history": "early"}
    risk = ukls(nodule(solid(17, mm=3.2), lobe="LLL"), person)
    assert risk["probability"] == pytest.approx(0.63, abs=0.005)
    assert "driven by family history, bronchitis and FVC" in risk["cautions"][0]["message"]


def test_the_largest_volume_does_not_overflow():
    assert ukls(nodule(solid(1_000_000), lobe="RUL"))["probability"] == 1


def test_with_no_volumetry_the_volume_is_the_sphere_on_the_mean_axis():
    estimated = ukls(nodule(solid(mm=9, short_axis_mm=7), lobe="RLL"))
    assert estimated["probability"] == pytest.approx(ukls(nodule(solid(268.0826), lobe="RLL"))["probability"])
    assert "estimated_volume" in codes(estimated)


@pytest.mark.parametrize(
    ("unknown", "lowest", "highest"),
    [
        ({"bronchitis": None}, {"bronchitis": False}, {"bronchitis": True}),
        ({"asthma": None}, {"asthma": True}, {"asthma": False}),
        ({"family_history": None}, {"family_history": "none"}, {"family_history": "early"}),
        ({"family_history": "onset_unknown"}, {"family_history": "late"}, {"family_history": "early"}),
        ({"fvc_l": None}, {"fvc_l": 5.3}, {"fvc_l": 1.7}),
    ],
)
def test_unknown_is_a_range_and_never_no(unknown, lowest, highest):
    risk = ukls(person=MAN | unknown)
    assert risk["probability"] is None
    assert risk["low"] == pytest.approx(ukls(person=MAN | lowest)["probability"])
    assert risk["high"] == pytest.approx(ukls(person=MAN | highest)["probability"])


def test_the_answer_that_narrows_the_range_most_comes_first():
    risk = ukls(nodule(solid(120)), MAN | {"asthma": None, "fvc_l": None})
    assert risk["needs"] == ["participant.fvc_l", "participant.asthma", "nodules.0.lobe"]
    assert "not a confidence interval" in risk["explanation"]


@pytest.mark.parametrize("missing", ["age", "smoking_years"])
def test_age_and_smoking_years_are_required(missing):
    risk = ukls(person=MAN | {missing: None})
    assert (risk["status"], risk["low"], risk["needs"]) == ("needs_input", None, [f"participant.{missing}"])


@pytest.mark.parametrize(
    "one", [nodule(solid(14.9)), nodule(solid(90, 0), gone(91)), nodule(solid(), benign_feature="fat")]
)
def test_not_applicable_wins_over_needs_input(one):
    assert ukls(one, {})["status"] == "not_applicable"


@pytest.mark.parametrize(
    ("one", "person", "expected"),
    [
        *((USUAL, {"age": age}, set()) for age in (50, 75)),
        *((USUAL, {"age": age}, {"age_outside_study"}) for age in (49, 76)),
        *((USUAL, {"fvc_l": fvc}, set()) for fvc in (1.7, 5.3)),
        *((USUAL, {"fvc_l": fvc}, {"fvc_outside_study"}) for fvc in (1.69, 5.31)),
        (USUAL, {"smoking_years": 0}, {"never_smoker"}),
        (USUAL, {"previous_lung_cancer": True}, {"previous_lung_cancer"}),
        (nodule(solid(120, 0), solid(120, 365 + 28)), {}, set()),
        (nodule(solid(120, 0), solid(120, 365 + 29)), {}, {"after_12_months"}),
        (nodule(solid(120, 0), solid(120, 91), solid(120, 365 + 29)), {}, {"after_12_months"}),
        (nodule(solid(120, 0), solid(120, 350), solid(120, 380)), {}, {"after_12_months"}),
        (nodule(solid(120, mm=7), pleural=True), {}, {"nodule_outside_study"}),
        (nodule(solid(120), new=True), {}, {"nodule_outside_study"}),
        (nodule(ground_glass(7, volume_mm3=120)), {}, {"nodule_outside_study"}),
        (nodule(solid(60, 0), solid(120, 91)), {}, {"nodule_outside_study", "low_probability_beside_referral"}),
    ],
)
def test_population_cautions(one, person, expected):
    assert codes(ukls(one, MAN | person)) == expected


def test_the_incidental_setting_is_outside_the_study():
    assert codes(ukls(setting="incidental")) == {"incidental_setting"}


def test_contributions_multiply_the_reference_odds_into_the_result():
    risk = assessed(case(nodule(solid(300), lobe="RUL"), person=WOMAN | {"asthma": True})).nodules[0].risks["ukls"]
    reference = MODEL.reference_probability
    assert reference == pytest.approx(ukls(nodule(solid(35), lobe="RLL"))["probability"])
    product = math.prod(part.low for part in risk.contributions())
    assert reference / (1 - reference) * product == pytest.approx(risk.low / (1 - risk.low))
