"""The Mayo model: Swensen 1997."""

from collections.abc import Mapping

from app.clinical.measures.facts import Facts
from app.clinical.measures.size import mean_axis
from app.clinical.models.logistic import PREVIOUS_LUNG_CANCER, Beta, Levels, Model, Risk, Slope, if_yes
from app.clinical.models.unscored import unscored_by_diameter
from app.clinical.sources import Caution, Rule

SMALLEST_MM, LARGEST_MM = 4, 30  # in the study

MODEL = Model(
    "Mayo",
    source="Swensen SJ, et al. Arch Intern Med 1997;157:849.",
    population=f"Solitary nodules of {SMALLEST_MM} to {LARGEST_MM} mm on radiographs, 23% of them malignant. It "
    "overstates risk in screening, so it is shown only as Herder’s input or in the incidental setting.",
    reference="a never-smoker of 60 with no previous cancer and a smooth 10 mm lower-lobe nodule",
    thresholds=(),
    intercept=Beta("Constant", -6.8272),
    terms=(
        Slope("age", Beta("Age, per year", 0.0391), reference=60),
        if_yes("smoking_years", Beta("Ever-smoker", 0.7917)),
        if_yes("previous_cancer", Beta("Previous cancer", 1.3388)),
        Slope(
            "diameter", Beta("Mean diameter, per mm", 0.1274), reference=10, name="Mean diameter", shown_as="{:g} mm"
        ),
        if_yes("spiculated", Beta("Spiculated", 1.0407)),
        Levels(
            "lobe", dict.fromkeys(["RUL", "LUL"], Beta("Upper lobe", 0.7838)), zero=["RLL", "RML", "LLL", "lingula"]
        ),
    ),
)

RULES = (
    Rule("size", "Diameter is the mean of the axes given."),
    Rule("lingula", "The lingula does not count as upper lobe.", "our_reading"),
    Rule(
        "previous_cancer",
        "Any previous cancer other than lung cancer counts, as in the BTS calculator. The paper counts only "
        "extrathoracic cancer over 5 years old, and left out people with a more recent one.",
        "our_reading",
    ),
)

SCREENING = Caution(
    "screening_setting", "Mayo was built on nodules seen on radiographs, and overstates risk in screening."
)
SIZE = Caution("size_outside_study", f"Mayo was built on nodules of {SMALLEST_MM} to {LARGEST_MM} mm.")
NOT_SOLITARY = Caution("not_solitary", "Mayo and Herder were built on solitary nodules.")
RECENT_CANCER = Caution("previous_cancer_any", "Mayo’s study counted only cancer outside the chest, over 5 years old.")


def score(facts: Facts, others: Mapping[str, Risk]) -> Risk:
    if risk := unscored_by_diameter(MODEL, facts):
        return risk
    person, diameter = facts.background.person, mean_axis(facts.latest)
    answers = {
        "age": person.age,
        "smoking_years": None if person.smoking_years is None else person.smoking_years > 0,
        "previous_cancer": person.previous_cancer,
        "diameter": diameter,
        "spiculated": facts.nodule.spiculated,
        "lobe": facts.nodule.lobe,
    }
    cautions = []
    if person.previous_lung_cancer:
        cautions.append(PREVIOUS_LUNG_CANCER)
    if not facts.background.incidental:
        cautions.append(SCREENING)
    if not SMALLEST_MM <= diameter <= LARGEST_MM:
        cautions.append(SIZE)
    if facts.background.nodule_count > 1:
        cautions.append(NOT_SOLITARY)
    if person.previous_cancer:
        cautions.append(RECENT_CANCER)
    return MODEL.score(answers, cautions)
