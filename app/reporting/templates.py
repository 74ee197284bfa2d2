"""The Jinja environment, for pages and for the reports that the command writes."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import INTENDED_USE, __version__
from app.clinical.case import CASE_INPUTS, INPUTS
from app.clinical.guidelines import ASKED_BY
from app.clinical.models import brock
from app.clinical.nodule import NODULE_INPUTS
from app.clinical.participant import PARTICIPANT_INPUTS
from app.clinical.plan import PLAN_INPUTS
from app.clinical.wording import figures, names
from app.entry.typed import choices
from app.reporting import charts, inputs, methods, risk
from app.reporting.comparison import why_they_differ
from app.reporting.follow_up import ACTIONS

ROOT = Path(__file__).parents[2]
PATTERN_ESCAPES = {ord(sign): f"\\{sign}" for sign in "^$\\.*+?()[]{}|/"}

templates = Environment(
    loader=FileSystemLoader(ROOT / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(
    VERSION=__version__,
    INTENDED_USE=INTENDED_USE,
    INPUTS=INPUTS,
    LEVELS={"case": CASE_INPUTS, "participant": PARTICIPANT_INPUTS, "nodule": NODULE_INPUTS},
    ACTIONS=ACTIONS,
    STANDINGS=methods.STANDINGS,
    bands_in_words=methods.bands_in_words,
    zip=zip,
    choices=choices,
    PLAN_INPUTS=PLAN_INPUTS,
    BROCK=brock.MODEL,
    charts=charts,
    figures=figures,
    named=names.named,
    measure_of=names.measure_of,
    ASKED_BY=ASKED_BY,
    why_they_differ=why_they_differ,
    answer_text=names.answer_text,
    input_words=inputs,
    risk_words=risk,
)
templates.filters.update(as_pattern=lambda text: text.translate(PATTERN_ESCAPES))


def styles(*names: str) -> str:
    return "".join((ROOT / "static" / f"{name}.css").read_text(encoding="utf-8") for name in names)
