"""The UKLS nodule risk model: Table 4 of Marcus 2019."""

from collections.abc import Mapping

from app.clinical import schedule, sources
from app.clinical.facts import Facts
from app.clinical.growth import under_400_days
from app.clinical.pathways.ukls_category import categorise
from app.clinical.risk.logistic import PREVIOUS_LUNG_CANCER, Beta, Levels, Model, Risk, Slope, if_yes
from app.clinical.size import mean_axis, sphere_volume
from app.clinical.sources import Caution, Rule

USUAL_FVC_L = (1.7, 5.3)  # the benign group's mean ± 1.96 SD
LOW_PROBABILITY = 0.10  # chooses wording only, never an action

MODEL = Model(
    "UKLS",
    source=sources.UKLS,
    population="1,013 people aged 50 to 75 at high risk, with 5,063 nodules of categories 2 to 4; 52 had cancer. "
    "AUC 0.885, or 0.882 (0.848 to 0.907) after bootstrap correction. The paper’s validation is internal only.",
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
)

RULES = (
    Rule("The negative signs on age, asthma and upper lobe are as published."),
    Rule("The paper gives no covariances, so a probability has no confidence interval, and no action threshold."),
    Rule("The UKLS probability never sets or softens the follow-up.", "our_reading"),
    Rule("The lingula counts as upper lobe.", "our_reading"),
    Rule("Category 1 and resolved nodules are not scored: the model never saw them.", "our_reading"),
    Rule("Volume is the whole nodule’s. With no volumetry it is the sphere on the mean of the axes.", "our_reading"),
    Rule("An unknown FVC spans 1.7 to 5.3 L, the benign group’s mean ± 1.96 SD.", "our_reading"),
    Rule("A scan more than 28 days past 12 months, or after the 12-month CT, is beyond the trial.", "our_reading"),
)

ESTIMATED_VOLUME = Caution("estimated_volume", "Estimated: with no volumetry, the volume is a sphere on the mean axis.")
AGE = Caution("age_outside_study", "The UKLS model was built on ages 50 to 75.")
NEVER_SMOKER = Caution("never_smoker", "The UKLS model was built on people at high risk, not on never-smokers.")
INCIDENTAL = Caution("incidental_setting", "The UKLS model was built on screening CT, not on incidental nodules.")
LATE_SCAN = Caution("after_12_months", "The UKLS model was built on scans up to 12 months from baseline.")
UNUSUAL_FVC = Caution("fvc_outside_study", "FVC is outside 1.7 to 5.3 L, the usual range in the UKLS trial.")
EXCLUDED_NODULE = Caution(
    "nodule_outside_study",
    "The methods of the UKLS paper leave out subsolid, subpleural, unreliably segmented and changing nodules, "
    "so this figure is less certain.",
)
LOW_BESIDE_REFERRAL = Caution(
    "low_probability_beside_referral",
    "A low UKLS probability does not change the referral. The nodule’s own findings, such as size and growth, decide; "
    "the model leans on history, and ignores growth and spiculation.",
)
LOW_BESIDE_OTHER_REFERRAL = Caution(
    "low_probability_beside_other_referral",
    "A low UKLS probability is no reason to set the other guideline’s referral aside. "
    "The model leans on history, and ignores growth, spiculation and PET.",
)
HIGH_WITHOUT_REFERRAL = Caution(
    "high_probability_without_referral", "A high probability does not set the follow-up: the nodule’s own findings do."
)


def score(facts: Facts, others: Mapping[str, Risk]) -> Risk:
    person, scan = facts.person, facts.latest
    if scan.resolved:
        return MODEL.not_applicable("The nodule has resolved.")
    if categorise(facts.nodule, scan).category == 1:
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
    verdict = facts.growth.judge(under_400_days)
    changing = facts.nodule.new or verdict.growth or verdict.slow
    cautions = []
    if scan.volume_mm3 is None:
        cautions.append(ESTIMATED_VOLUME)
    if person.previous_lung_cancer:
        cautions.append(PREVIOUS_LUNG_CANCER)
    if not 50 <= person.age <= 75:
        cautions.append(AGE)
    if person.smoking_years == 0:
        cautions.append(NEVER_SMOKER)
    if facts.incidental:
        cautions.append(INCIDENTAL)
    if schedule.is_after(12, facts.scans):
        cautions.append(LATE_SCAN)
    if person.fvc_l is not None and not USUAL_FVC_L[0] <= person.fvc_l <= USUAL_FVC_L[1]:
        cautions.append(UNUSUAL_FVC)
    if scan.type != "solid" or facts.nodule.pleural or scan.volume_mm3 is None or changing:
        cautions.append(EXCLUDED_NODULE)
    return MODEL.score(answers, cautions)


def qualify(risk: Risk, *, referred: bool, referred_by_any: bool) -> None:
    """A probability that seems to contradict the follow-up gets a sentence that says why it does not."""
    if risk.low is None:
        return
    if referred_by_any and risk.low < LOW_PROBABILITY:
        risk.cautions.insert(0, LOW_BESIDE_REFERRAL if referred else LOW_BESIDE_OTHER_REFERRAL)
    elif not referred and risk.low >= LOW_PROBABILITY:
        risk.cautions.insert(0, HIGH_WITHOUT_REFERRAL)
