import math

import pytest

from app.clinical.models.llp import MODEL as LLP
from app.entry.cases import case_from_values
from app.examples.cases import NO_HISTORY, case
from app.reporting.check import summarise_check
from app.web.api_bodies import eligibility_body
from tests.cases import SITE, codes, refusals

WELL = NO_HISTORY | dict.fromkeys(("pneumonia", "tuberculosis", "copd"), False)
PLCO = {"height_cm": 200, "weight_kg": 108, "education": 4, "ethnicity": "white"}  # BMI 27
SMOKER = WELL | PLCO | {"sex": "male", "age": 62, "smoking_years": 27, "years_quit": 10, "cigarettes_per_day": 80}


def result(**changes):
    return eligibility_body(summarise_check(case_from_values(case(person=SMOKER | changes), SITE), SITE.today))


def log_odds(model, **changes):
    probability = result(**changes)["risks"][model]["probability"]
    return math.log(probability / (1 - probability))


# Cassidy et al., Br J Cancer 2008, Table 3.
@pytest.mark.parametrize(
    ("sex", "age", "smoked", "history", "percent"),
    [
        ("female", 65, 37, {"family_history": "late", "pneumonia": True}, 2.37),
        ("female", 69, 50, {}, 4.60),
        ("male", 64, 42, {"family_history": "late", "previous_cancer": True}, 9.53),
        ("male", 66, 48, {"pneumonia": True, "asbestos": True}, 14.91),
        ("male", 67, 0, {"family_history": "early", "asbestos": True, "previous_cancer": True}, 3.16),
        ("male", 77, 45, {"family_history": "early", "asbestos": True}, 28.68),
    ],
)
def test_llp_examples(sex, age, smoked, history, percent):
    risk = result(sex=sex, age=age, smoking_years=smoked, **history)["risks"]["llp_v2"]
    assert 100 * risk["probability"] == pytest.approx(percent, abs=0.02)


def test_plco_examples():
    """From resplab's R package, and an NHS prototype's notes."""
    assert 100 * result()["risks"]["plco_m2012"]["probability"] == pytest.approx(1.750922, abs=5e-7)
    risk = result(age=65, cigarettes_per_day=20, smoking_years=15, years_quit=0)["risks"]["plco_m2012"]
    assert 100 * risk["probability"] == pytest.approx(1.35, abs=0.005)


@pytest.mark.parametrize(
    ("years", "beta"),
    {0.1: 0.7692, 19.9: 0.7692, 20: 1.4516, 39.9: 1.4516, 40: 2.5072, 59.9: 2.5072, 60: 2.7243, 61: 2.7243}.items(),
)
def test_llp_smoking_bands(years, beta):
    assert log_odds("llp_v2", age=75, smoking_years=years) - log_odds(
        "llp_v2", age=75, smoking_years=0
    ) == pytest.approx(beta)


@pytest.mark.parametrize(
    ("sex", "alphas"),
    [
        ("male", [-9.06, -8.16, -7.31, -6.63, -5.97, -5.56, -5.31, -4.83, -4.68]),
        ("female", [-9.90, -8.06, -7.46, -6.50, -6.22, -5.99, -5.49, -5.23, -5.42]),
    ],
)
def test_llp_alpha_at_both_edges_of_every_age_band(sex, alphas):
    for band, here, following in zip(range(40, 85, 5), alphas, [*alphas[1:], alphas[-1]], strict=True):
        assert log_odds("llp_v2", sex=sex, age=band, smoking_years=0) == pytest.approx(0.9 * here + 0.1 * following)
        assert log_odds("llp_v2", sex=sex, age=band + 4, smoking_years=0) == pytest.approx(0.1 * here + 0.9 * following)


def test_llp_reference_is_the_man_it_names():
    assert LLP.reference_probability == pytest.approx(result(age=55, smoking_years=0)["risks"]["llp_v2"]["probability"])


@pytest.mark.parametrize(
    ("model", "change", "beta"),
    [
        *(("llp_v2", {disease: True}, 0.6025) for disease in ("pneumonia", "bronchitis", "copd", "tuberculosis")),
        ("llp_v2", {"pneumonia": True, "copd": True, "tuberculosis": None}, 0.6025),
        ("plco_m2012", {"education": 5}, -0.0812744),
        ("plco_m2012", {"weight_kg": 112}, -0.0274194),
        ("plco_m2012", {"copd": True}, 0.3553063),
        ("plco_m2012", {"previous_cancer": True}, 0.4589971),
        ("plco_m2012", {"family_history": "onset_unknown"}, 0.587185),
        *(
            ("plco_m2012", {"ethnicity": k}, beta)
            for k, beta in {"black": 0.3944778, "asian": -0.466585, "mixed": 0}.items()
        ),
    ],
)
def test_each_term(model, change, beta):
    assert log_odds(model, **change) - log_odds(model) == pytest.approx(beta)


@pytest.mark.parametrize(
    ("changes", "model", "status"),
    [
        *(({"age": age}, "llp_v2", "not_applicable") for age in (39, 85)),
        ({"age": 85, "smoking_years": None}, "llp_v2", "not_applicable"),
        ({"age": None}, "llp_v2", "needs_input"),
        ({"smoking_years": 0, "age": None}, "plco_m2012", "not_applicable"),
        ({"height_cm": None}, "plco_m2012", "needs_input"),
        ({"cigarettes_per_day": 1e-9}, "plco_m2012", "ok"),
    ],
)
def test_statuses(changes, model, status):
    assert result(**changes)["risks"][model]["status"] == status


@pytest.mark.parametrize(
    ("changes", "eligible", "needs"),
    [
        *(
            ({"age": age, "smoking_years": 42}, eligible, [])
            for age, eligible in {54: "no", 55: "yes", 74: "yes", 75: "no"}.items()
        ),
        ({"smoking_years": 0, "age": None}, "no", []),
        # By hand from the published example, PLCOm2012 is 1.51% at 14.88 years quit.
        ({"years_quit": 14.8}, "yes", []),
        ({"years_quit": 14.9}, "no", []),
        # LLPv2 with asbestos is 2.46% at 62 and 2.66% at 63.
        ({"cigarettes_per_day": 5, "asbestos": True}, "no", []),
        ({"cigarettes_per_day": 5, "asbestos": True, "age": 63}, "yes", []),
        ({"education": None}, "needs_input", ["education"]),
        ({"cigarettes_per_day": None}, "needs_input", ["cigarettes_per_day"]),
        ({"cigarettes_per_day": None, "smoking_years": 45, "sex": None, "copd": None}, "yes", []),
        ({"age": None}, "needs_input", ["age"]),
    ],
)
def test_who_is_offered_a_scan(changes, eligible, needs):
    assert (result(**changes)["eligible"], result(**changes)["needs"]) == (
        eligible,
        [f"participant.{n}" for n in needs],
    )


def test_it_says_when_eligibility_rests_on_the_widened_lung_disease_term():
    borderline = {"cigarettes_per_day": 5, "age": 65}
    assert codes(result(**borderline, tuberculosis=True)) == {"rests_on_lung_disease"}
    assert codes(result(**borderline, pneumonia=True)) == set()
    assert codes(result(**borderline, tuberculosis=True, smoking_years=45)) == set()


@pytest.mark.parametrize(
    "change",
    [
        {"years_quit": 35},
        {"cigarettes_per_day": 0},
        {"education": True},
        {"education": 7},
        {"education": 2.5},
        {"years_quit": -0.5},
    ],
)
def test_screening_inputs_have_limits(change):
    assert list(refusals(case(person=SMOKER | change))) == [f"participant.{next(iter(change))}"]


# By hand, LLPv2 is 1.321% for this man, 0.944% for such a woman, and 2.387% for the man with a lung disease.
@pytest.mark.parametrize(("unknown", "percents"), [("sex", [0.944, 1.321]), ("tuberculosis", [1.321, 2.387])])
def test_llp_spans_both_answers_to_an_unknown(unknown, percents):
    risk = result(**{unknown: None})["risks"]["llp_v2"]
    assert [100 * risk["low"], 100 * risk["high"]] == pytest.approx(percents, abs=0.0005)
    assert risk["needs"] == [f"participant.{unknown}"]


@pytest.mark.parametrize(("age", "outside"), {54: True, 55: False, 74: False, 75: True}.items())
def test_plco_has_a_caution_outside_its_ages(age, outside):
    assert ("age_outside_study" in codes(result(age=age)["risks"]["plco_m2012"])) == outside


@pytest.mark.parametrize("model", ["llp_v2", "plco_m2012"])
def test_previous_lung_cancer_has_a_caution(model):
    assert codes(result()["risks"][model]) == set()
    assert codes(result(previous_lung_cancer=True)["risks"][model]) == {"previous_lung_cancer"}


def test_unknown_education_spans_all_six_levels():
    risk = result(education=None)["risks"]["plco_m2012"]
    limits = [math.log(risk[end] / (1 - risk[end])) - log_odds("plco_m2012") for end in ("low", "high")]
    assert limits == pytest.approx([-0.0812744 * (6 - 4), -0.0812744 * (1 - 4)])


def test_next_to_no_cigarettes_gives_next_to_no_risk():
    assert result(cigarettes_per_day=1e-9)["risks"]["plco_m2012"]["probability"] == pytest.approx(0)
