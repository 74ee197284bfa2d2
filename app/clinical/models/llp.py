"""The Liverpool Lung Project model, version 2: a person's risk of lung cancer over 5 years."""

from app.clinical.measures.bands import Band, Scale
from app.clinical.models.logistic import PREVIOUS_LUNG_CANCER, Beta, Between, Levels, Model, Risk, Slope, if_yes
from app.clinical.participant import Participant
from app.clinical.sources import Rule

YOUNGEST, OLDEST = 40, 84
AGE_BANDS = (40, 45, 50, 55, 60, 65, 70, 75, 80)
ALPHA = {
    "male": (-9.06, -8.16, -7.31, -6.63, -5.97, -5.56, -5.31, -4.83, -4.68),
    "female": (-9.90, -8.06, -7.46, -6.50, -6.22, -5.99, -5.49, -5.23, -5.42),
}
SMOKED = Scale(
    "smoked",
    "Ever-smoker",
    "smoking_years",
    [
        Band("under 20", below=20),
        Band("20 to under 40", below=40),
        Band("40 to under 60", below=60),
        Band("60 or more"),
    ],
)
LUNG_DISEASES = ("pneumonia", "bronchitis", "copd", "tuberculosis")

MODEL = Model(
    "LLPv2",
    source="Cassidy A, et al. Br J Cancer 2008;98:270, with the coefficients of version 2.",
    population=f"People aged {YOUNGEST} to {OLDEST}. The figure is the risk of lung cancer over 5 years.",
    reference="a man of 55 who never smoked and has no other history",
    thresholds=(0.025, 0.05),
    intercept=Beta("No constant", 0),
    terms=(
        Slope("alpha", Beta("α, from the table of age and sex", 1), reference=-6.564, name="Age and sex"),
        Levels(
            "smoking_years",
            {
                "under 20": Beta("Smoked under 20 years", 0.7692),
                "20 to under 40": Beta("Smoked 20 to under 40 years", 1.4516),
                "40 to under 60": Beta("Smoked 40 to under 60 years", 2.5072),
                "60 or more": Beta("Smoked 60 years or more", 2.7243),
            },
            zero=["never"],
        ),
        Slope("lung_disease", Beta("Pneumonia, bronchitis, COPD or tuberculosis", 0.6025), name="Lung disease"),
        if_yes("asbestos", Beta("Asbestos", 0.6343)),
        if_yes("previous_cancer", Beta("Previous cancer", 0.6754)),
        Levels(
            "family_history",
            {"early": Beta("Family history, early", 0.7034), "late": Beta("Family history, late", 0.1677)},
            zero=["none"],
            either={"onset_unknown": ["early", "late"]},
        ),
    ),
    notes=("Version 2’s coefficients are second-hand, from four implementations that agree.",),
)

RULES = (
    Rule("alpha", "For age b + y, with b the band and y from 0 to 4, α = ((4.5 − y) α(b) + (y + 0.5) α(b + 5)) / 5."),
    Rule("last_band", f"From age {AGE_BANDS[-1]}, α is that of the last band.", "second_hand"),
    Rule("previous_lung_cancer", "Previous lung cancer counts as previous cancer.", "our_reading"),
    Rule(
        "lung_disease",
        "Pneumonia, bronchitis, COPD and tuberculosis count once between them. The 2008 model has pneumonia alone, "
        "and version 2’s own definition could not be checked.",
        "our_reading",
    ),
)


def score(person: Participant) -> Risk:
    if person.age is not None and not YOUNGEST <= person.age <= OLDEST:
        return MODEL.not_applicable(f"It covers ages {YOUNGEST} to {OLDEST}.")
    if person.age is None or person.smoking_years is None:
        return MODEL.needs_input(age=person.age, smoking_years=person.smoking_years)
    alphas = [_alpha(sex, person.age) for sex in ([person.sex] if person.sex else ALPHA)]
    answers = {
        "alpha": alphas[0] if person.sex else Between(min(alphas), max(alphas), ["sex"]),
        "smoking_years": SMOKED.band_of(person.smoking_years).grade if person.smoking_years else "never",
        "lung_disease": _lung_disease(person),
        "asbestos": person.asbestos,
        "previous_cancer": person.had_any_cancer,
        "family_history": person.family_history,
    }
    return MODEL.score(answers, [PREVIOUS_LUNG_CANCER] if person.previous_lung_cancer else [])


def _alpha(sex: str, age: int) -> float:
    band, years = divmod(age - AGE_BANDS[0], 5)
    if age >= AGE_BANDS[-1]:
        return ALPHA[sex][-1]
    return ((4.5 - years) * ALPHA[sex][band] + (years + 0.5) * ALPHA[sex][band + 1]) / 5


def _lung_disease(person: Participant) -> bool | Between:
    if any(getattr(person, disease) for disease in LUNG_DISEASES):
        return True
    unanswered = [disease for disease in LUNG_DISEASES if getattr(person, disease) is None]
    return Between(0, 1, unanswered) if unanswered else False
