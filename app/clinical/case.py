"""The inputs and their limits. None is unknown, which is never the same as no."""

import datetime
from dataclasses import dataclass, field
from typing import Annotated, Any, get_type_hints

from pydantic import ConfigDict, Field

from app.clinical.inputs import Day, Input, Number, Options, Text, Tick, YesNo, null_means

MOST_NODULES = 20
MOST_SCANS = 12


class Entered:
    """Pydantic validates these. They are plain dataclasses because a BaseModel's attributes are slower to read."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    def answers(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(kw_only=True)
class Scan(Entered):
    """One nodule on one CT."""

    date: Annotated[
        datetime.date | None, Day("CT date", hint="From 1990 to tomorrow. Needed once a nodule has several scans.")
    ] = None
    type: Annotated[
        str | None,
        Options(
            "Type",
            {"solid": "Solid", "part_solid": "Part-solid", "non_solid": "Non-solid"},
            hint="Non-solid is pure ground glass. The type can change between scans.",
        ),
    ] = None
    volume_mm3: Annotated[
        float | None,
        Number("Volume", "mm³", 1, 1_000_000, hint="Whole nodule. Leave blank if segmentation was unreliable."),
    ] = None
    long_axis_mm: Annotated[float | None, Number("Long axis", "mm", 1, 150, hint="Whole nodule, at its widest.")] = None
    short_axis_mm: Annotated[float | None, Number("Short axis", "mm", 0.5, 150, hint="Needs the long axis.")] = None
    solid_volume_mm3: Annotated[
        float | None, Number("Solid part volume", "mm³", 1, 1_000_000, hint="Part-solid nodules only.")
    ] = None
    solid_diameter_mm: Annotated[
        float | None, Number("Solid part diameter", "mm", 0.5, 150, hint="Part-solid nodules only.")
    ] = None
    resolved: Annotated[
        bool | None, Tick("Resolved", hint="Gone on this scan: only the last of several, with no measurements.")
    ] = None


@dataclass(kw_only=True)
class Nodule(Entered):
    label: Annotated[str | None, Text("Label", hint="Your own name for the nodule.")] = None
    lobe: Annotated[
        str | None,
        Options("Lobe", {"RUL": "RUL", "RML": "RML", "RLL": "RLL", "LUL": "LUL", "lingula": "Lingula", "LLL": "LLL"}),
    ] = None
    pleural: Annotated[bool | None, Tick("Pleural", hint="Pleural or juxtapleural.")] = None
    benign_feature: Annotated[
        str | None,
        Options(
            "Benign feature",
            {"calcification": "Calcification", "fat": "Fat", "lymph_node": "Lymph node"},
            hint="Calcification: diffuse, central, laminated or popcorn. Lymph node: solid, smooth, homogeneous, "
            "lentiform or triangular, and within 1 cm of a fissure or the pleura.",
        ),
    ] = None
    spiculated: Annotated[bool | None, YesNo("Spiculated")] = None
    new: Annotated[bool | None, Tick("New", hint="Absent from an earlier CT.")] = None
    pet_uptake: Annotated[
        str | None,
        Options(
            "PET uptake",
            {"absent": "Absent", "faint": "Faint", "moderate": "Moderate", "intense": "Intense"},
            hint="Absent: as background lung. Faint: up to the mediastinal blood pool. Moderate: above it. "
            "Intense: markedly above it. Leave unanswered if there was no PET.",
        ),
    ] = None
    scans: Annotated[list[Scan], Field(min_length=1, max_length=MOST_SCANS, description="In any order.")]


@dataclass(kw_only=True)
class ScreeningHistory(Entered):
    """Asked in clinic, for eligibility only."""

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


@dataclass(kw_only=True)
class Case(Entered):
    reference: Annotated[str | None, Text("Reference", hint="Your own case reference, shown on every output.")] = None
    participant: Annotated[Participant, null_means(Participant)] = field(default_factory=Participant)
    nodules: Annotated[list[Nodule], Field(max_length=MOST_NODULES), null_means(list)] = field(default_factory=list)
    nodule_count: Annotated[
        int | None,
        Number(
            "Nodule count",
            "",
            0,
            100,
            whole=True,
            hint="Non-calcified nodules on the latest CT, if not all are entered. 0 is a clear scan.",
        ),
    ] = None
    setting: Annotated[
        str | None,
        Options("Setting", {"screening": "Screening", "incidental": "Incidental"}, hint="Screening unless stated."),
    ] = None
    guideline: Annotated[
        str | None,
        Options("Guideline", {"ukls": "UKLS", "bts": "BTS"}, hint="Which one leads. The site’s default unless stated."),
    ] = None


def inputs_of(entered: type[Entered]) -> dict[str, Input]:
    notes = {name: hint.__metadata__[0] for name, hint in get_type_hints(entered, include_extras=True).items()}
    return {name: note for name, note in notes.items() if isinstance(note, Input)}


CASE_INPUTS = inputs_of(Case)
SCREENING_INPUTS = inputs_of(ScreeningHistory)
PARTICIPANT_INPUTS = inputs_of(Participant)
HISTORY_INPUTS = {name: one for name, one in PARTICIPANT_INPUTS.items() if name not in SCREENING_INPUTS}
NODULE_INPUTS = inputs_of(Nodule)
SCAN_INPUTS = inputs_of(Scan)
INPUTS = CASE_INPUTS | PARTICIPANT_INPUTS | NODULE_INPUTS | SCAN_INPUTS
