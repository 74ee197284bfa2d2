"""Each figure was worked out from the published coefficients, apart from the product."""

from typing import Any

from app.examples.cases import Values, hers, one, solid
from app.examples.situation import asking, offered, recommended, scored_by, screened_by

ukls, brock, mayo, herder = map(scored_by, ("ukls", "brock", "mayo", "herder"))
llp, plco = map(screened_by, ("llp_v2", "plco_m2012"))
cautioned = asking(lambda summary: " ".join(one.message for one in summary.nodules[0].risks["ukls"].cautions))
TEN_MM = solid(mm=10, day=0)
CLINIC = dict.fromkeys(("pneumonia", "tuberculosis", "copd"), False)
SMOKING = {"years_quit": 10, "cigarettes_per_day": 20, "height_cm": 170, "weight_kg": 78.03}
BACKGROUND = {"education": 4, "ethnicity": "white"}


def in_clinic(**answers: Any) -> Values:
    return hers(person=CLINIC | answers)


def ex_smoker(**answers: Any) -> Values:
    return in_clinic(**SMOKING | BACKGROUND | answers)


SECTIONS = {
    "models": {
        "range": [brock("Spiculation unanswered", one(TEN_MM, spiculated=None), "Brock: 11.5% to 22.0%.")],
        "latest_scan": [brock("8 mm, then 10 mm", one(solid(mm=8, day=0), solid(mm=10, day=91)), "Brock: 11.5%.")],
        "not_scored": [
            brock("A cyst", one(TEN_MM, atypical="cyst"), "Brock: Not applicable. The finding is atypical.")
        ],
        "needs_diameter": [brock("A volume alone", one(solid(500, 0)), "Brock: Needs long axis.")],
    },
    "ukls-model": {
        "never_decides": [
            recommended(
                "Category 2, with a history that gives 51%",
                one(solid(30, 0), person={"fvc_l": 2, "bronchitis": True, "family_history": "early"}),
                "CT due 5 January 2022 (UKLS).",
            )
        ],
        "lingula": [
            ukls("In the lingula", one(solid(300, 0), lobe="lingula"), "UKLS: 0.9%."),
            ukls("In a lower lobe", one(solid(300, 0), lobe="LLL"), "UKLS: 1.1%."),
        ],
        "category_1": [
            ukls("A tiny nodule", one(solid(10, 0, 3)), "UKLS: Not applicable. The model never saw category 1 nodules.")
        ],
        "estimated_volume": [
            ukls("Two axes alone", one(solid(mm=9, day=0, short_axis_mm=7)), "UKLS: 0.9% (estimated).")
        ],
        "unknown_fvc": [ukls("No spirometry", one(solid(300, 0), person={"fvc_l": None}), "UKLS: <0.1% to 4.2%.")],
        "late_scan": [
            cautioned(
                "Scanned at 14 months",
                one(solid(120, 0), solid(120, 425)),
                "The UKLS model was built on scans up to 12 months from baseline.",
            )
        ],
    },
    "brock": {
        "size": [brock("10 by 6 mm", one(solid(mm=10, day=0, short_axis_mm=6)), "Brock: 11.5%.")],
        "centring": [brock("4 mm, in a lower lobe", one(solid(mm=4, day=0), lobe="RLL"), "Brock: 0.3%.")],
        "lingula": [brock("In the lingula", one(TEN_MM, lobe="lingula"), "Brock: 11.5%.")],
    },
    "mayo": {
        "size": [mayo("12 by 8 mm", one(solid(mm=12, day=0, short_axis_mm=8)), "Mayo: 19.8%.")],
        "lingula": [mayo("In the lingula", one(TEN_MM, lobe="lingula"), "Mayo: 10.1%.")],
        "previous_cancer": [
            mayo("After another cancer", one(TEN_MM, person={"previous_cancer": True}), "Mayo: 48.5%.")
        ],
    },
    "herder": {
        "mayo_as_fraction": [herder("Mayo is 19.8%", one(TEN_MM, pet_uptake="moderate"), "Herder: 64.8%.")],
    },
    "eligibility": {
        "criteria": [
            offered("LLPv2 is 3.4%", in_clinic(), "Eligible for a CT."),
            offered("Aged 75", in_clinic(age=75), "Not eligible for a CT."),
        ],
        "whole_range": [
            offered(
                "Smoked for 30 years, with asbestos unanswered",
                in_clinic(smoking_years=30, pneumonia=True, asbestos=None),
                "Eligibility needs more answers.",
            )
        ],
    },
    "llp": {
        "alpha": [llp("Aged 66", in_clinic(), "3.4%")],
        "last_band": [llp("Aged 82", in_clinic(age=82), "5.2%")],
        "previous_lung_cancer": [llp("After lung cancer", in_clinic(previous_lung_cancer=True), "6.6%")],
        "lung_disease": [llp("Both pneumonia and COPD", in_clinic(pneumonia=True, copd=True), "6.1%")],
    },
    "plco": {
        "ethnicity": [plco("Of mixed ethnicity", ex_smoker(ethnicity="mixed"), "1.8%")],
        "education": [plco("With GCSEs", ex_smoker(education=2), "2.1%")],
        "just_stopped": [plco("Stopped this year", ex_smoker(years_quit=0.5), "2.4%")],
        "previous_lung_cancer": [plco("After lung cancer", ex_smoker(previous_lung_cancer=True), "2.9%")],
    },
}
