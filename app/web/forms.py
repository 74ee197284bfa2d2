"""Reads a posted form, and holds what a template needs to draw its fields."""

from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request

from app.clinical.case import INPUTS
from app.clinical.inputs import Number
from app.clinical.size import sphere_diameter
from app.clinical.spirometry import fev1_over_fvc
from app.entry.draft import Reading
from app.entry.problems import REQUIRED
from app.entry.typed import as_typed
from app.reporting import figures

MOST_FIELDS = 4000


@dataclass(slots=True)
class Posted:
    texts: dict[str, str]
    files: list[tuple[str, bytes]] = field(default_factory=list)


@dataclass(slots=True)
class Note:
    """Stands beside a field: an `error`, a calm `needed`, or an `echo` of how the text was read."""

    kind: str
    text: str


async def read_form(request: Request) -> Posted:
    if not request.headers.get("content-type", "").startswith("multipart/"):
        text = (await request.body()).decode(errors="replace")
        try:
            return Posted(dict(parse_qsl(text, keep_blank_values=True, max_num_fields=MOST_FIELDS)))
        except ValueError:
            raise HTTPException(400, f"A form has at most {MOST_FIELDS:,} fields.") from None
    posted = Posted({})
    async with request.form(max_fields=MOST_FIELDS) as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                posted.texts[name] = value
            elif value.filename:
                posted.files.append((value.filename, await value.read()))
    return posted


def is_scripted(request: Request) -> bool:
    return "hx-request" in request.headers


def notes_for(reading: Reading) -> dict[str, Note]:
    notes = {}
    for name, value in reading.values.items():
        key = name.rpartition(".")[2]
        declared, echoes = INPUTS.get(key), []
        if key == "date":
            echoes.append(figures.long_date(value))
        elif isinstance(declared, Number) and reading.texts[name].strip() != as_typed(value):
            echoes.append(f"Read as {figures.measured(value, declared.unit)}")
        if key.endswith("volume_mm3"):
            echoes.append(f"Sphere of {sphere_diameter(value):.1f} mm")
        elif key == "fev1_l" and (ratio := fev1_over_fvc(value, reading.values.get("participant.fvc_l"))):
            echoes.append(figures.lung_ratio(ratio))
        if echoes:
            notes[name] = Note("echo", ". ".join(echoes))
    for name, problem in reading.problems.items():
        notes[name] = Note("needed" if problem.code == REQUIRED else "error", problem.message)
    return notes
