"""The participant's inputs."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from app.clinical.inputs import Checklist, Day, Entered, Number, Options, Tick, YesNo, inputs_of

HEAVIEST_KG, TOO_HEAVY = 200, "over_200_kg"
SYMPTOMS = {
    "cough": "Cough",
    "fatigue": "Fatigue",
    "breathlessness": "Breathlessness",
    "chest_pain": "Chest pain",
    "weight_loss": "Weight loss",
    "appetite_loss": "Appetite loss",
    "chest_infection": "Persistent or recurrent chest infection",
}
EXCLUSIONS = {
    "recent_lung_cancer": "Lung cancer within 5 years",
    "metastatic_cancer": "Metastatic cancer",
    "palliative_care": "Palliative care",
    "unfit_for_treatment": "Unfit for curative treatment",
    TOO_HEAVY: f"Over {HEAVIEST_KG} kg",
    "unable_to_lie_flat": "Unable to lie flat",
    "unable_to_consent": "Unable to consent",
}


@dataclass(kw_only=True)
class ScreeningHistory(Entered):
    """Asked in clinic. None of it sets a nodule's follow-up."""

    haemoptysis: Annotated[bool | None, YesNo("Coughing up blood", question="Have you coughed up any blood?")] = None
    symptoms: Annotated[
        list[str] | None,
        Checklist("Other symptoms", SYMPTOMS, question="Have you had any of these, with no clear cause?"),
    ] = None
    copd: Annotated[
        bool | None,
        YesNo(
            "COPD",
            hint="Includes emphysema and chronic bronchitis.",
            question="Has a doctor ever told you that you have COPD or emphysema?",
        ),
    ] = None
    pneumonia: Annotated[
        bool | None, YesNo("Pneumonia", question="Has a doctor ever told you that you had pneumonia?")
    ] = None
    tuberculosis: Annotated[
        bool | None, YesNo("Tuberculosis", question="Has a doctor ever told you that you had TB?")
    ] = None
    years_quit: Annotated[
        float | None, Number("Years since stopping", "years", 0, 100, hint="0 for a current smoker.")
    ] = None
    cigarettes_per_day: Annotated[
        float | None,
        Number(
            "Cigarettes a day",
            "a day",
            0,
            200,
            above_low=True,
            hint="The average while smoking.",
            question="On a usual day when smoking, how many cigarettes?",
        ),
    ] = None
    height_cm: Annotated[float | None, Number("Height", "cm", 120, 230, question="How tall are you?")] = None
    weight_kg: Annotated[float | None, Number("Weight", "kg", 25, 300, question="How much do you weigh?")] = None
    education: Annotated[
        int | None,
        Options(
            "Education",
            {
                1: "Left school by 15",
                2: "GCSEs or O-levels",
                3: "A-levels",
                4: "Further education",
                5: "Degree",
                6: "Postgraduate",
            },
            hint="1 left school by 15, 2 GCSEs or O-levels, 3 A-levels, 4 further education, 5 degree, 6 postgraduate.",
            question="What is the highest level of education that you finished?",
        ),
    ] = None
    ethnicity: Annotated[
        str | None,
        Options(
            "Ethnicity",
            {"white": "White", "black": "Black", "asian": "Asian", "mixed": "Mixed", "other": "Other"},
            question="What is your ethnic group?",
        ),
    ] = None
    exclusions: Annotated[
        list[str] | None, Checklist("Exclusions", EXCLUSIONS, question="Does any of these apply?")
    ] = None
    last_chest_ct: Annotated[
        date | None, Day("Last chest CT", question="Have you had a CT scan of your chest in the past year? When?")
    ] = None
    cessation_offer: Annotated[
        str | None,
        Options(
            "Stop-smoking offer",
            {"accepted": "Accepted", "declined": "Declined", "has_help": "Has help already"},
            question="Stopping is the best thing for your lungs, and it is easier with help. May I refer you?",
        ),
    ] = None

    @property
    def smokes(self) -> bool:
        return self.years_quit == 0

    @property
    def all_exclusions(self) -> list[str]:
        by_weight = [TOO_HEAVY] if (self.weight_kg or 0) > HEAVIEST_KG else []
        return list(dict.fromkeys([*(self.exclusions or ()), *by_weight]))


@dataclass(kw_only=True)
class Participant(ScreeningHistory):
    age: Annotated[
        int | None,
        Number("Age", "years", 18, 110, whole=True, hint="At the latest scan.", question="How old are you?"),
    ] = None
    sex: Annotated[
        str | None, Options("Sex", {"female": "Female", "male": "Male"}, question="Are you female or male?")
    ] = None
    smoking_years: Annotated[float | None, Number("Smoking", "years", 0, 100, hint="0 for a never-smoker.")] = None
    fvc_l: Annotated[float | None, Number("FVC", "L", 0.3, 9, hint="Forced vital capacity.")] = None
    fev1_l: Annotated[float | None, Number("FEV1", "L", 0.2, 8, hint="In no model. Shown as FEV1/FVC.")] = None
    asthma: Annotated[
        bool | None,
        YesNo(
            "Asthma", hint="Ever diagnosed by a doctor.", question="Has a doctor ever told you that you have asthma?"
        ),
    ] = None
    bronchitis: Annotated[
        bool | None,
        YesNo(
            "Bronchitis",
            hint="Ever diagnosed. The UKLS paper does not say if it means chronic, and it multiplies the odds by 5.8.",
            question="Has a doctor ever told you that you have bronchitis?",
        ),
    ] = None
    asbestos: Annotated[
        bool | None,
        YesNo("Asbestos", hint="Exposure at work.", question="Have you ever worked with or near asbestos?"),
    ] = None
    previous_cancer: Annotated[
        bool | None,
        YesNo(
            "Previous cancer",
            hint="Any but lung cancer, at any time.",
            question="Have you ever had any cancer, other than lung cancer?",
        ),
    ] = None
    previous_lung_cancer: Annotated[
        bool | None, Tick("Previous lung cancer", hint="Outside the population of every model.")
    ] = None
    family_history: Annotated[
        str | None,
        Options(
            "Family history",
            {"none": "None", "early": "Yes, under 60", "late": "Yes, 60+", "onset_unknown": "Yes, age unknown"},
            hint="Lung cancer in a parent, sibling or child. Early onset is under 60, and wins if there are both.",
            question="Has a parent, brother, sister or child of yours had lung cancer? How old were they?",
        ),
    ] = None
    emphysema_on_ct: Annotated[
        bool | None, YesNo("Emphysema on CT", hint="Seen on the scan. Not a diagnosis of COPD.")
    ] = None
    fleischner_risk: Annotated[
        str | None,
        Options(
            "Fleischner risk",
            {"low": "Low", "high": "High"},
            hint="Fleischner only: your judgement. High is a chance of cancer of 5% or more.",
        ),
    ] = None
    immunocompromised: Annotated[
        bool | None, YesNo("Immunocompromised", hint="Fleischner only, which then does not apply.")
    ] = None

    @property
    def had_any_cancer(self) -> bool | None:
        return True if self.previous_lung_cancer else self.previous_cancer


SCREENING_INPUTS = inputs_of(ScreeningHistory)
PARTICIPANT_INPUTS = inputs_of(Participant)
HISTORY_INPUTS = {name: one for name, one in PARTICIPANT_INPUTS.items() if name not in SCREENING_INPUTS}
