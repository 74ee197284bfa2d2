"""The contents of the methods page and the sign-off page, gathered from the objects that calculate."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from app.clinical import check, eligibility, overall, planning, recommendation
from app.clinical.guidelines import GUIDELINES
from app.clinical.guidelines.common import growth
from app.clinical.guidelines.contract import Guideline, Remark, Row
from app.clinical.measures import change, dates, facts, size
from app.clinical.measures.bands import Scale
from app.clinical.models import brock, herder, llp, logistic, mayo, plco, ukls, unscored
from app.clinical.sources import Caution, Rule
from app.clinical.wording.figures import capitalised
from app.clinical.wording.names import band_text

STANDINGS = {"published": "Published", "second_hand": "Seen second-hand", "our_reading": "Our reading"}
Table = Sequence[Sequence[object]]  # headings first


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    rules: Sequence[Rule]
    source: str = ""
    notes: Sequence[str] = ()
    rows: Sequence[Row[Any]] = ()
    rows_caption: str = "The first row that matches sets the action"
    case_rows: Sequence[Row[Any]] = ()
    scales: Sequence[Scale[Any]] = ()
    remarks: Sequence[Remark[Any]] = ()
    cautions: Sequence[Caution] = ()
    model: logistic.Model | None = None
    table: Table = ()

    @property
    def row_tables(self) -> dict[str, Sequence[Row[Any]]]:
        limited = "For the participant, unless a nodule’s action is more urgent"
        return {caption: rows for caption, rows in ((self.rows_caption, self.rows), (limited, self.case_rows)) if rows}


def bands_in_words(scale: Scale[Any]) -> list[str]:
    grades = [f"category {band.grade}" if isinstance(band.grade, str) else band.grade for band in scale.bands]
    return [f"{capitalised(band_text(scale, band))}: {grade}" for band, grade in zip(scale.bands, grades, strict=True)]


def _guideline(guideline: Guideline[Any]) -> Section:
    return Section(
        guideline.key,
        f"{guideline.name} {guideline.edition}",
        guideline.rules,
        guideline.citation,
        guideline.notes,
        guideline.rows,
        case_rows=guideline.when_limited.rows if guideline.when_limited else (),
        scales=guideline.scales,
        remarks=guideline.remarks,
        cautions=list(guideline.cautions),
        table=[("Category", "Management"), *guideline.categories.management.items()] if guideline.categories else (),
    )


def _model(anchor: str, module: ModuleType, table: Table = ()) -> Section:
    model = module.MODEL
    title = f"{model.name} probability"
    return Section(
        anchor, title, module.RULES, model.source, model.notes, cautions=_cautions(module), model=model, table=table
    )


def _cautions(module: ModuleType) -> list[Caution]:
    return [value for value in vars(module).values() if isinstance(value, Caution)]


SECTIONS = (
    Section(
        "recommendation",
        "The recommendation for a nodule",
        recommendation.RULES,
        rows=recommendation.SAFETY_ROWS,
        rows_caption="Whichever guideline leads, these replace a CT or no action, unless the nodule has resolved",
    ),
    Section(
        "participant",
        "The recommendation for the participant",
        overall.RULES,
        rows=(overall.CLEAR_SCAN, overall.CT_LIMITATION),
        rows_caption="For the whole case",
    ),
    Section(
        "plan",
        "The agreed plan",
        planning.RULES,
        rows=(planning.LAPSED_OVERRIDE,),
        rows_caption="This replaces a CT or no action, until another plan is agreed",
    ),
    *map(_guideline, GUIDELINES.values()),
    Section("growth", "Growth", (*change.RULES, *growth.RULES)),
    Section("definitions", "Definitions", (*size.RULES, *facts.RULES, *dates.RULES)),
    Section("models", "Every model", (*logistic.RULES, *unscored.RULES)),
    _model("ukls-model", ukls),
    _model("brock", brock),
    _model("mayo", mayo),
    _model("herder", herder),
    Section(
        "eligibility",
        "Who is offered a scan",
        eligibility.RULES,
        notes=eligibility.NOTES,
        cautions=_cautions(eligibility),
    ),
    Section("check", "The outcome of the nurse’s check", check.RULES, notes=check.NOTES),
    _model("llp", llp, [("Age band", *llp.AGE_BANDS), *((f"α, {sex}", *row) for sex, row in llp.ALPHA.items())]),
    _model("plco", plco),
)
