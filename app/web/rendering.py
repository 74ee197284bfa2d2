"""Templates, and the responses made from them."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from app import INTENDED_USE, __version__
from app.clinical.case import INPUTS
from app.entry.typed import as_typed
from app.reporting import charts, figures, inputs, methods, risk
from app.reporting.category import band_text

ROOT = Path(__file__).parents[2]


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is copied key by key on every render, which is slow.
        return {**self.globals, **(d or {})}


templates = Templates(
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
    STANDINGS=methods.STANDINGS,
    charts=charts,
    figures=figures,
    input_words=inputs,
    risk_words=risk,
    band_text=band_text,
)
templates.filters.update(
    typed=as_typed, as_pattern=lambda text: "".join(f"\\u{{{ord(character):x}}}" for character in text)
)


def render(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(context), status)


def download(content: bytes, filename: str, media_type: str) -> Response:
    return Response(
        content, media_type=media_type, headers={"content-disposition": f'attachment; filename="{filename}"'}
    )
