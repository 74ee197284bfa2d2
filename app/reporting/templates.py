"""The Jinja environment, for pages and for the reports that the command writes."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import INTENDED_USE, __version__
from app.clinical.case import INPUTS
from app.clinical.wording import figures, names
from app.entry.typed import as_typed
from app.reporting import charts, inputs, methods, risk
from app.reporting.follow_up import ACTIONS

ROOT = Path(__file__).parents[2]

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
    ACTIONS=ACTIONS,
    STANDINGS=methods.STANDINGS,
    bands_in_words=methods.bands_in_words,
    zip=zip,
    charts=charts,
    figures=figures,
    named=names.named,
    input_words=inputs,
    risk_words=risk,
)
templates.filters.update(
    typed=as_typed, as_pattern=lambda text: "".join(f"\\u{{{ord(character):x}}}" for character in text)
)
