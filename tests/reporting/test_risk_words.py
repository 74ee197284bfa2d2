"""A probability's explanation and working. A multiplier is exp(published β × the gap from the reference)."""

from dataclasses import replace

import pytest

from app.clinical.eligibility import check_eligibility
from app.clinical.models import ukls
from app.clinical.wording.figures import times
from app.examples.cases import case, one, solid
from app.reporting import eligibility, risk
from tests.cases import MAN, summary_of
from tests.clinical.test_eligibility import SMOKER

REFERENCE = one(solid(35), lobe="RLL", person=MAN)


def scored(values, model="ukls"):
    return summary_of(values).nodules[0].risks[model].risk


def screened(**changes):
    return check_eligibility(summary_of(case(person=SMOKER | changes)).case.participant)


def working(result):
    return [(factor.name, factor.answer, factor.effect) for factor in risk.factors(result)]


def reference_but(**answers):
    return scored(one(solid(35), lobe="RLL", person=MAN | answers))


def test_the_working_lists_what_differs_from_the_reference_with_the_strongest_first():
    result = reference_but(sex="female", asthma=True, bronchitis=True, fvc_l=3.25, asbestos=None)
    assert working(result) == [
        ("Bronchitis", "yes", "×5.8"),
        ("Asthma", "yes", "×0.46"),
        ("Asbestos", "unknown", "×1.00 to ×1.80"),
        ("Sex", "female", "×1.67"),
        ("FVC", "3.25 L", "×1.34"),
    ]


def test_nothing_differs_for_the_reference_that_each_model_names():
    assert working(scored(REFERENCE)) == []
    never_smoker = one(solid(mm=10), lobe="RLL", person=MAN | {"age": 60, "smoking_years": 0})
    assert working(scored(never_smoker, "mayo")) == []
    assert working(screened(cigarettes_per_day=25).risks["plco_m2012"]) == []


def test_an_unknown_fvc_spans_the_usual_range_around_the_reference():
    assert working(reference_but(fvc_l=None)) == [("FVC", "unknown", "×0.12 to ×8.2")]


def test_an_answer_is_shown_as_what_the_model_read():
    assert ("Volume", "179.59 mm³", "×1.13") in working(scored(one(solid(mm=7))))
    assert ("Smoking", "40 years", "×0.95") in working(scored(one(solid(120))))
    assert ("Mean diameter", "7 mm", "×0.68") in working(scored(one(solid(mm=8, short_axis_mm=6)), "mayo"))
    assert ("Smoking", "20 to under 40", "×4.3") in working(screened().risks["llp_v2"])
    assert ("Lung disease", "unknown", "×1.00 to ×1.83") in working(screened(copd=None).risks["llp_v2"])


def test_brocks_size_is_measured_against_4_mm():
    assert ("Long axis", "10 mm", "×22.9") in working(scored(one(solid(mm=10)), "brock"))


def test_herders_working_shows_the_mayo_probability():
    values = one(solid(mm=12, short_axis_mm=8), pet_uptake="moderate", person=MAN | {"age": 60})
    assert working(scored(values, "herder")) == [("PET uptake", "moderate", "×101.2"), ("Mayo", "16.4%", "×1.26")]


@pytest.mark.parametrize(
    ("odds_ratio", "shown"),
    [
        *((0.0099, "under ×0.01"), (0.01, "×0.01"), (1.99, "×1.99"), (2, "×2.0"), (2.54, "×2.5")),
        *((1000, "×1000.0"), (1000.5, "over ×1,000")),
    ],
)
def test_multipliers(odds_ratio, shown):
    assert times(odds_ratio) == shown


def test_it_names_the_three_answers_that_raise_it_most():
    result = reference_but(sex="female", bronchitis=True, asbestos=True, family_history="early")
    assert risk.why(result) == "Raised most by family history, bronchitis and asbestos."
    assert risk.why(reference_but(sex="female", age=67)) == "Raised most by sex."
    assert risk.why(scored(REFERENCE)).startswith("Nothing raises it")


def test_an_unanswered_question_is_never_said_to_raise_it():
    assert risk.drivers(reference_but(bronchitis=None, asbestos=True)) == "asbestos"


def test_a_range_names_the_answer_that_would_narrow_it_most():
    result = reference_but(asthma=None, bronchitis=None, asbestos=None)
    for sentence in (risk.why(result), risk.explanation(result)):
        assert "not a confidence interval" in sentence
        assert sentence.endswith("Answering bronchitis would narrow it most.")


# By hand, Brock over spiculation and lobe is 8.67% to 28.42% at 11.4 mm, and 8.84% to 28.87% at 11.5 mm.
def test_a_range_wider_than_20_points_gives_way_to_the_missing_answers():
    narrow, wide = (scored(one(solid(mm=mm), spiculated=None, lobe=None), "brock") for mm in (11.4, 11.5))
    assert risk.headline(narrow) == "8.7% to 28.4%"
    assert risk.headline(wide) == "Needs spiculation and lobe"
    assert "too wide" in risk.why(wide)
    assert risk.has_figure(replace(wide, low=0.2, high=0.4))


@pytest.mark.parametrize(("probability", "low"), [(0.0999, True), (0.1, False), (0.1001, False)])
def test_a_ukls_probability_is_qualified_when_it_seems_to_contradict_the_step(probability, low):
    result = replace(scored(REFERENCE), low=probability, high=probability)
    assert ukls.qualifier(result, referred=True) is (ukls.LOW_BESIDE_REFERRAL if low else None)
    assert ukls.qualifier(result, referred=False) is (None if low else ukls.HIGH_WITHOUT_REFERRAL)


# PLCOm2012 is the published example's 1.75%. By hand, it is 1.48% at 15.5 years quit, and LLPv2 is 1.32%.
@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({}, "PLCOm2012 is 1.8%, at or above 1.51%. They have smoked"),
        ({"years_quit": 15.5}, "LLPv2 is 1.3%, under 2.5% and PLCOm2012 is 1.5%, under 1.51%."),
        ({"age": 75}, "Screening is offered from age 55 to 74."),
        ({"education": None}, "The answer turns on education."),
    ],
)
def test_why_a_scan_is_offered_or_not(changes, why):
    said = eligibility.why(screened(**changes))
    assert said.startswith(why)
    assert ("They have smoked" in said) == ("at or above" in why)


@pytest.mark.parametrize("cigarettes", [None, 20])
def test_a_never_smoker_is_queried_only_if_cigarettes_are_given_too(cigarettes):
    said = eligibility.why(screened(smoking_years=0, years_quit=None, cigarettes_per_day=cigarettes))
    assert said.startswith("Screening is offered only to people who have smoked.")
    assert ("check which answer is right" in said) == (cigarettes is not None)
