"""The nodules that a model does not score."""

from app.clinical.measures.facts import Facts
from app.clinical.models.logistic import Model, Risk
from app.clinical.sources import Rule

RULES = (
    Rule("not_scored", "No model scores a resolved nodule, an atypical finding or one marked benign.", "our_reading"),
    Rule(
        "needs_diameter",
        "Brock, Mayo and Herder need an age and a long axis. They get no diameter from a volume, which would "
        "understate risk.",
        "our_reading",
    ),
)


def outside_every_model(model: Model, facts: Facts) -> Risk | None:
    if facts.resolved:
        return model.not_applicable("The nodule has resolved.")
    if facts.nodule.atypical:
        return model.not_applicable("The finding is atypical.")
    return model.not_applicable("The nodule is marked benign.") if facts.benign else None


def unscored_by_diameter(model: Model, facts: Facts) -> Risk | None:
    if risk := outside_every_model(model, facts):
        return risk
    age, long_axis_mm = facts.background.person.age, facts.latest.long_axis_mm
    return model.needs_input(age=age, long_axis_mm=long_axis_mm) if age is None or long_axis_mm is None else None
