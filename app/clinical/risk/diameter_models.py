"""What Brock and Mayo both ask of a nodule before they score it."""

from app.clinical.facts import Facts
from app.clinical.risk.logistic import Model, Risk
from app.clinical.sources import Rule

RULES = (
    Rule(
        "Brock, Mayo and Herder need an age and a long axis. They get no diameter from a volume, which would "
        "understate risk, and they do not score resolved nodules or those marked benign.",
        "our_reading",
    ),
)


def unscored(model: Model, facts: Facts) -> Risk | None:
    if facts.latest.resolved:
        return model.not_applicable("The nodule has resolved.")
    if facts.benign:
        return model.not_applicable("The nodule is marked benign.")
    if facts.person.age is None or facts.latest.long_axis_mm is None:
        return model.needs_input(age=facts.person.age, long_axis_mm=facts.latest.long_axis_mm)
    return None
