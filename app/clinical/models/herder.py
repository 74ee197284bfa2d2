"""The Herder model, which adds PET uptake to Mayo: Herder 2005."""

from collections.abc import Mapping

from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import PREVIOUS_LUNG_CANCER, Beta, Between, Levels, Model, Risk, Slope
from app.clinical.models.mayo import NOT_SOLITARY
from app.clinical.models.unscored import unscored_by_diameter
from app.clinical.sources import Caution, Rule

LARGEST_MM = 30  # in the study

MODEL = Model(
    "Herder",
    source="Herder GJ, et al. Chest 2005;128:2490.",
    population=f"106 patients referred for PET with a solitary nodule up to {LARGEST_MM} mm, 57% of them malignant.",
    reference="a nodule with a Mayo probability of 10% and no uptake",
    thresholds=(0.10, 0.70),
    intercept=Beta("Constant", -4.739),
    terms=(
        Slope("mayo", Beta("Mayo probability, as a fraction", 3.691), reference=0.1, name="Mayo"),
        Levels(
            "pet_uptake",
            {
                "faint": Beta("Faint uptake", 2.322),
                "moderate": Beta("Moderate uptake", 4.617),
                "intense": Beta("Intense uptake", 4.771),
            },
            zero=["absent"],
        ),
    ),
)

RULES = (
    Rule(
        "mayo_as_fraction",
        "The Mayo probability enters unrounded, as a fraction: the paper’s text says percentage, but its Figure 3 "
        "runs from 0 to 1. It is never Brock’s.",
        "our_reading",
    ),
)

NO_PET = MODEL.not_applicable("There was no PET.")
SUBSOLID = Caution("subsolid", "Herder is less reliable for subsolid nodules.")
SIZE = Caution("size_outside_study", f"Herder was built on nodules up to {LARGEST_MM} mm.")


def score(facts: Facts, others: Mapping[str, Risk]) -> Risk:
    if facts.nodule.pet_uptake is None:
        return NO_PET
    if risk := unscored_by_diameter(MODEL, facts):
        return risk
    mayo = others["mayo"]
    assert mayo.low is not None and mayo.high is not None
    answers = {"mayo": Between(mayo.low, mayo.high, mayo.needs), "pet_uptake": facts.nodule.pet_uptake}
    cautions = []
    if facts.background.person.previous_lung_cancer:
        cautions.append(PREVIOUS_LUNG_CANCER)
    if facts.latest.type != "solid":
        cautions.append(SUBSOLID)
    if facts.latest.long_axis_mm and facts.latest.long_axis_mm > LARGEST_MM:
        cautions.append(SIZE)
    if facts.background.nodule_count > 1:
        cautions.append(NOT_SOLITARY)
    return MODEL.score(answers, cautions)
