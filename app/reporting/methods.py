"""The methods page's contents, gathered from the objects that calculate."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from app.clinical import eligibility, growth, schedule, size
from app.clinical.bands import Scale
from app.clinical.pathways import bts, bts_schedule, common, outcome, ukls_category
from app.clinical.pathways import ukls as ukls_pathway
from app.clinical.pathways.outcome import Guideline
from app.clinical.risk import brock, diameter_models, herder, llp, logistic, mayo, plco, ukls
from app.clinical.sources import Caution, Rule

STANDINGS = {"published": "Published", "second_hand": "Seen second-hand", "our_reading": "Our reading"}


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    rules: Sequence[Rule]
    cautions: Sequence[Caution]
    scales: Sequence[Scale[Any]]
    model: logistic.Model | None
    guideline: Guideline | None
    table: Sequence[Sequence[object]]  # any other table, headings first


def _section(anchor: str, title: str, *modules: ModuleType, table: Sequence[Sequence[object]] = ()) -> Section:
    declared = {name: value for module in modules for name, value in vars(module).items()}
    return Section(
        anchor,
        title,
        [rule for module in modules for rule in getattr(module, "RULES", ())],
        [value for value in declared.values() if isinstance(value, Caution)],
        declared.get("SCALES", ()),
        declared.get("MODEL"),
        declared.get("GUIDELINE"),
        table,
    )


SECTIONS = (
    _section("ukls-follow-up", "UKLS follow-up", ukls_pathway),
    _section(
        "ukls-category",
        "UKLS category",
        ukls_category,
        table=[("Category", "Management"), *ukls_category.MANAGEMENT.items()],
    ),
    _section("ukls-model", "UKLS probability", ukls),
    _section("bts", "BTS follow-up", bts, bts_schedule),
    _section("brock", "Brock", brock, diameter_models),
    _section("mayo", "Mayo", mayo),
    _section("herder", "Herder", herder),
    _section("eligibility", "Who is offered a scan", eligibility),
    _section(
        "llp",
        "LLPv2",
        llp,
        table=[("Age band", *llp.AGE_BANDS), *((f"α, {sex}", *row) for sex, row in llp.ALPHA.items())],
    ),
    _section("plco", "PLCOm2012", plco),
    _section("growth", "Growth", growth),
    _section("general", "Rules for every model and guideline", size, schedule, outcome, logistic, common),
)
