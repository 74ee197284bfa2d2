"""The UKLS nodule risk model: Table 4 of Marcus 2019."""

from collections.abc import Mapping

from app.clinical.guidelines.common.growth import judge
from app.clinical.guidelines.ukls.category import TRIAL_MONTHS, categorise
from app.clinical.measures.dates import LEEWAY, is_after
from app.clinical.measures.facts import Facts
from app.clinical.measures.size import mean_axis, sphere_volume
from app.clinical.models.logistic import PREVIOUS_LUNG_CANCER, Beta, Levels, Model, Risk, Slope, if_yes
from app.clinical.models.unscored import outside_every_model
from app.clinical.sources import MARCUS_2019, Caution, Rule

YOUNGEST, OLDEST = 50, 75  # in the trial
USUAL_FVC_L = (1.7, 5.3)  # the benign group's mean ± 1.96 SD
USUAL_FVC = "{} to {} L".format(*USUAL_FVC_L)
LOW_PROBABILITY = 0.10  # chooses wording only, never an action

MODEL = Model(
    "UKLS",
    source=MARCUS_2019,
    population=f"1,013 people aged {YOUNGEST} to {OLDEST} at high risk, with 5,063 nodules of categories 2 to 4; "
    "52 had cancer. AUC 0.885, or 0.882 (0.848 to 0.907) after bootstrap correction. The paper’s validation is "
    "internal only.",
    reference="a man of 68 who smoked for 41 years, with FVC 3.5 L, no other history and a solid 35 mm³ lower-lobe "
    "nodule",
    thresholds=(LOW_PROBABILITY,),
    intercept=Beta("Intercept", -2.2915, 1.2921),
    terms=(
        Slope("age", Beta("Age, per year", -0.0257, 0.0174), reference=68),
        Levels("sex", {"female": Beta("Female", 0.5105, 0.1653)}, zero=["male"]),
        if_yes("asthma", Beta("Asthma", -0.7777, 0.2093)),
        if_yes("bronchitis", Beta("Bronchitis", 1.7616, 0.2052)),
        if_yes("asbestos", Beta("Asbestos", 0.5884, 0.1855)),
        if_yes("previous_cancer", Beta("Previous cancer", 0.5305, 0.1824)),
        Levels(
            "family_history",
            {
                "early": Beta("Family history, early", 1.9985, 0.2158),
                "late": Beta("Family history, late", 1.5724, 0.2055),
            },
            zero=["none"],
            either={"onset_unknown": ["early", "late"]},
        ),
        Slope("smoking_years", Beta("Smoking, per year", 0.0565, 0.0097), reference=41),
        Slope("fvc_l", Beta("FVC, per litre", -1.1693, 0.1108), reference=3.5, unknown=USUAL_FVC_L),
        Levels(
            "type",
            {"non_solid": Beta("Non-solid", 1.6396, 0.3370), "part_solid": Beta("Part-solid", 0.4919, 0.2837)},
            zero=["solid"],
        ),
        Levels(
            "lobe",
            dict.fromkeys(["RUL", "LUL", "lingula"], Beta("Upper lobe", -0.1799, 0.1607)),
            zero=["RLL", "RML", "LLL"],
        ),
        Slope("volume_mm3", Beta("Volume, per mm³", 0.000822, 0.000186), reference=35),
    ),
    notes=(
        "The negative signs on age, asthma and upper lobe are as published.",
        "The paper gives no covariances, so a probability has no confidence interval. It gives no action threshold.",
    ),
)

RULES = (
    Rule("never_decides", "The UKLS probability never sets or softens the follow-up.", "our_reading"),
    Rule("lingula", "The lingula counts as upper lobe.", "our_reading"),
    Rule("category_1", "Category 1 nodules are not scored: the model never saw them.", "our_reading"),
    Rule(
        "estimated_volume",
        "Volume is the whole nodule’s. With no volumetry it is the sphere on the mean of the axes, which never sets a "
        "category or a doubling time.",
        "our_reading",
    ),
    Rule("unknown_fvc", f"An unknown FVC spans {USUAL_FVC}, the benign group’s mean ± 1.96 SD.", "our_reading"),
    Rule(
        "late_scan",
        f"A scan more than {LEEWAY.days} days past {TRIAL_MONTHS} months, or after the CT due then, is beyond the "
        "trial. It is scored, with a caution.",
        "our_reading",
    ),
)

ESTIMATED_VOLUME = Caution("estimated_volume", "Estimated: with no volumetry, the volume is a sphere on the mean axis.")
AGE = Caution("age_outside_study", f"The UKLS model was built on ages {YOUNGEST} to {OLDEST}.")
NEVER_SMOKER = Caution("never_smoker", "The UKLS model was built on people at high risk, not on never-smokers.")
INCIDENTAL = Caution("incidental_setting", "The UKLS model was built on screening CT, not on incidental nodules.")
LATE_SCAN = Caution("after_12_months", f"The UKLS model was built on scans up to {TRIAL_MONTHS} months from baseline.")
UNUSUAL_FVC = Caution("fvc_outside_study", f"FVC is outside {USUAL_FVC}, the usual range in the UKLS trial.")
EXCLUDED_NODULE = Caution(
    "nodule_outside_study",
    "UKLS left out subsolid, pleural, unmeasured and changing nodules.",
)
LOW_BESIDE_REFERRAL = Caution(
    "low_probability_beside_referral",
    "A low UKLS probability does not change the referral. "
    "The nodule decides: the model ignores growth and spiculation.",
)
HIGH_WITHOUT_REFERRAL = Caution(
    "high_probability_without_referral", "A high probability does not set the follow-up: the nodule’s own findings do."
)


def score(facts: Facts, others: Mapping[str, Risk]) -> Risk:
    person, scan = facts.background.person, facts.latest
    if risk := outside_every_model(MODEL, facts):
        return risk
    if scan.type == "solid" and categorise(facts.nodule, scan).category == "1":
        return MODEL.not_applicable("The model never saw category 1 nodules.")
    if person.age is None or person.smoking_years is None:
        return MODEL.needs_input(age=person.age, smoking_years=person.smoking_years)
    answers = {
        "age": person.age,
        "sex": person.sex,
        "asthma": person.asthma,
        "bronchitis": person.bronchitis,
        "asbestos": person.asbestos,
        "previous_cancer": person.previous_cancer,
        "family_history": person.family_history,
        "smoking_years": person.smoking_years,
        "fvc_l": person.fvc_l,
        "type": scan.type,
        "lobe": facts.nodule.lobe,
        "volume_mm3": scan.volume_mm3 or sphere_volume(mean_axis(scan)),
    }
    verdict = judge(facts.pairs)
    changing = facts.new or verdict.growth or verdict.slow
    cautions = []
    if scan.volume_mm3 is None:
        cautions.append(ESTIMATED_VOLUME)
    if person.previous_lung_cancer:
        cautions.append(PREVIOUS_LUNG_CANCER)
    if not YOUNGEST <= person.age <= OLDEST:
        cautions.append(AGE)
    if person.smoking_years == 0:
        cautions.append(NEVER_SMOKER)
    if facts.background.incidental:
        cautions.append(INCIDENTAL)
    if is_after(TRIAL_MONTHS, facts.scans):
        cautions.append(LATE_SCAN)
    if person.fvc_l is not None and not USUAL_FVC_L[0] <= person.fvc_l <= USUAL_FVC_L[1]:
        cautions.append(UNUSUAL_FVC)
    if scan.type != "solid" or facts.nodule.pleural or scan.volume_mm3 is None or changing:
        cautions.append(EXCLUDED_NODULE)
    return MODEL.score(answers, cautions)


def qualifier(risk: Risk, *, referred: bool) -> Caution | None:
    """A probability that seems to contradict the follow-up gets a sentence that says why it does not."""
    if risk.low is None:
        return None
    if referred:
        return LOW_BESIDE_REFERRAL if risk.low < LOW_PROBABILITY else None
    return HIGH_WITHOUT_REFERRAL if risk.low >= LOW_PROBABILITY else None
