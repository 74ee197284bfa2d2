"""PLCOm2012: an ever-smoker's risk of lung cancer over 6 years. Table 2 of Tammemägi 2013."""

from app.clinical.models.logistic import PREVIOUS_LUNG_CANCER, Beta, Levels, Model, Risk, Slope, if_yes
from app.clinical.participant import Participant
from app.clinical.sources import Caution, Rule

YOUNGEST, OLDEST = 55, 74  # in the study
REQUIRED = ("age", "smoking_years", "years_quit", "cigarettes_per_day", "height_cm", "weight_kg")

MODEL = Model(
    "PLCOm2012",
    source="Tammemägi MC, et al. N Engl J Med 2013;368:728, Table 2.",
    population=f"Ever-smokers aged {YOUNGEST} to {OLDEST}. The figure is the risk of lung cancer over 6 years.",
    reference="a white person of 62 with further education, BMI 27 and no other history, who smoked 25 a day for 27 "
    "years and stopped 10 years ago",
    thresholds=(0.0151,),
    intercept=Beta("Constant", -4.532506),
    terms=(
        Slope("age", Beta("Age − 62", 0.0778868), centre=62),
        Slope("education", Beta("Education − 4", -0.0812744), centre=4, unknown=(1, 6)),
        Slope("bmi", Beta("BMI − 27", -0.0274194), centre=27, name="BMI", shown_as="{:.1f}"),
        if_yes("copd", Beta("COPD", 0.3553063)),
        if_yes("previous_cancer", Beta("Previous cancer", 0.4589971)),
        Levels(
            "family_history",
            dict.fromkeys(["early", "late", "onset_unknown"], Beta("Family history", 0.587185)),
            zero=["none"],
        ),
        Slope("smokes_now", Beta("Current smoker", 0.2597431), name="Current smoking"),
        Slope(
            "cigarettes_per_day",
            Beta("10 / cigarettes a day − 0.4021541613", -1.822606),
            transform=lambda per_day: 10 / per_day,
            centre=0.4021541613,
            reference=25,
        ),
        Slope("smoking_years", Beta("Smoking years − 27", 0.0317321), centre=27),
        Slope("years_quit", Beta("Years quit − 10", -0.0308572), centre=10),
        Levels(
            "ethnicity",
            {"black": Beta("Black", 0.3944778), "asian": Beta("Asian", -0.466585)},
            zero=["white", "mixed", "other"],
        ),
    ),
)

RULES = (
    Rule("ethnicity", "Mixed and other ethnicities score as white.", "second_hand"),
    Rule("education", "The six levels of education are mapped to UK qualifications.", "second_hand"),
    Rule(
        "just_stopped",
        "Years quit is 0 only for a current smoker. Someone who stopped at their present age has 0.5.",
        "our_reading",
    ),
    Rule("previous_lung_cancer", "Previous lung cancer counts as previous cancer.", "our_reading"),
)

AGE = Caution("age_outside_study", f"PLCOm2012 was built on ages {YOUNGEST} to {OLDEST}.")


def score(person: Participant) -> Risk:
    if person.smoking_years == 0:
        return MODEL.not_applicable("It covers ever-smokers only.")
    numbers = {field: getattr(person, field) for field in REQUIRED}
    if None in numbers.values():
        return MODEL.needs_input(**numbers)
    answers = numbers | {
        "education": person.education,
        "bmi": numbers["weight_kg"] / (numbers["height_cm"] / 100) ** 2,
        "copd": person.copd,
        "previous_cancer": person.had_any_cancer,
        "family_history": person.family_history,
        "smokes_now": person.years_quit == 0,
        "ethnicity": person.ethnicity,
    }
    outside_study = (
        (PREVIOUS_LUNG_CANCER, person.previous_lung_cancer),
        (AGE, not YOUNGEST <= numbers["age"] <= OLDEST),
    )
    return MODEL.score(answers, [caution for caution, applies in outside_study if applies])
