"""The Brock full model with spiculation: Table 2, model 2b, of McWilliams 2013."""

from collections.abc import Mapping

from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import PREVIOUS_LUNG_CANCER, Beta, Levels, Model, Risk, Slope, if_yes
from app.clinical.models.unscored import unscored_by_diameter
from app.clinical.sources import Caution, Rule

CENTRAL_COUNT = 4
YOUNGEST, OLDEST, MOST_NODULES = 50, 75, 31  # in the study

MODEL = Model(
    "Brock",
    source="McWilliams A, et al. N Engl J Med 2013;369:910, Table 2, model 2b.",
    population=f"Baseline screening CT of ever-smokers aged {YOUNGEST} to {OLDEST}, with no previous lung cancer and "
    f"at most {MOST_NODULES} nodules.",
    reference="a man of 62 with no family history or emphysema, and a smooth solid 4 mm lower-lobe nodule, one of four",
    thresholds=(0.10,),
    intercept=Beta("Constant", -6.7892),
    terms=(
        Slope("age", Beta("Age − 62", 0.0287), centre=62),
        Levels("sex", {"female": Beta("Female", 0.6011)}, zero=["male"]),
        Levels(
            "family_history",
            dict.fromkeys(["early", "late", "onset_unknown"], Beta("Family history", 0.2961)),
            zero=["none"],
        ),
        if_yes("emphysema_on_ct", Beta("Emphysema on CT", 0.2953)),
        Slope(
            "long_axis_mm",
            Beta("(long axis / 10)^−0.5 − 1.58113883", -5.3854),
            transform=lambda mm: (mm / 10) ** -0.5,
            centre=1.58113883,
            reference=4,
        ),
        Levels(
            "type", {"non_solid": Beta("Non-solid", -0.1276), "part_solid": Beta("Part-solid", 0.3770)}, zero=["solid"]
        ),
        Levels(
            "lobe", dict.fromkeys(["RUL", "LUL", "lingula"], Beta("Upper lobe", 0.6581)), zero=["RLL", "RML", "LLL"]
        ),
        Slope("nodule_count", Beta("Nodule count − 4", -0.0824), centre=CENTRAL_COUNT),
        if_yes("spiculated", Beta("Spiculated", 0.7729)),
    ),
)

RULES = (
    Rule("size", "Size is the maximum diameter."),
    Rule(
        "centring",
        "4 mm is not subtracted first, whatever Table 2’s footnote suggests: 1.58113883 centres it.",
        "our_reading",
    ),
    Rule("lingula", "The lingula counts as upper lobe.", "our_reading"),
)

AGE = Caution("age_outside_study", f"Brock was built on ages {YOUNGEST} to {OLDEST}.")
NEVER_SMOKER = Caution("never_smoker", "Brock was built on ever-smokers.")
INCIDENTAL = Caution("incidental_setting", "Brock was built on screening CT.")
NOT_BASELINE = Caution("not_baseline", "Brock was built on baseline scans.")
MANY_NODULES = Caution(
    "count_outside_study", f"Brock saw at most {MOST_NODULES} nodules, and a high count drives it down hard."
)


def score(facts: Facts, others: Mapping[str, Risk]) -> Risk:
    if risk := unscored_by_diameter(MODEL, facts):
        return risk
    person, nodule = facts.background.person, facts.nodule
    answers = {
        "age": person.age,
        "sex": person.sex,
        "family_history": person.family_history,
        "emphysema_on_ct": person.emphysema_on_ct,
        "long_axis_mm": facts.latest.long_axis_mm,
        "type": facts.latest.type,
        "lobe": nodule.lobe,
        "nodule_count": facts.background.nodule_count,
        "spiculated": nodule.spiculated,
    }
    cautions = []
    if person.previous_lung_cancer:
        cautions.append(PREVIOUS_LUNG_CANCER)
    if person.age and not YOUNGEST <= person.age <= OLDEST:
        cautions.append(AGE)
    if person.smoking_years == 0:
        cautions.append(NEVER_SMOKER)
    if facts.background.incidental:
        cautions.append(INCIDENTAL)
    if facts.new or len(facts.scans) > 1:
        cautions.append(NOT_BASELINE)
    if facts.background.nodule_count > MOST_NODULES:
        cautions.append(MANY_NODULES)
    return MODEL.score(answers, cautions)


def at_central_count(risk: Risk) -> Risk:
    return MODEL.score({**risk.answers, "nodule_count": CENTRAL_COUNT}, [])
