"""Reads a posted form, and holds what a template needs to draw its fields."""

from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, Request, Response
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser

from app.entry.draft import Draft
from app.entry.problems import Unreadable
from app.entry.reading import QUESTIONS, Reading
from app.reporting.summary import COUGHING_BLOOD
from app.web.notes import lung_ratio
from app.web.rendering import render
from app.worklist.page_rows import MOST_BYTES

LARGEST_BODY, MOST_FIELDS, MOST_FILES = 512 * 1024, 4000, 1000
LARGEST_UPLOAD = MOST_BYTES + LARGEST_BODY  # with room for the form around the file
TOO_MANY_FILES = f"At most {MOST_FILES:,} saved cases can be opened at a time. Open some, then add the rest."

MultiPartParser.spool_max_size = 2 * LARGEST_UPLOAD  # above this, Starlette would put an upload on disk


@dataclass(slots=True)
class Posted:
    texts: dict[str, str]
    files: list[tuple[str, bytes]] = field(default_factory=list)
    mapping: bytes = b""  # a saved one

    def __getitem__(self, name: str) -> str:
        return self.texts.get(name, "")


def parse_fields(text: str) -> dict[str, str]:
    if len(text) > LARGEST_BODY:  # an upload route allows more, but only as files
        raise HTTPException(413)
    try:
        return dict(parse_qsl(text, keep_blank_values=True, max_num_fields=MOST_FIELDS))
    except ValueError:
        raise HTTPException(400, f"A form has at most {MOST_FIELDS:,} fields.") from None


async def read_form(request: Request) -> Posted:
    if not request.headers.get("content-type", "").startswith("multipart/"):
        return Posted(parse_fields((await request.body()).decode(errors="replace")))
    posted = Posted({})
    try:
        form = await request.form(max_fields=MOST_FIELDS, max_files=MOST_FILES)
    except HTTPException as error:
        if "Too many files" in error.detail:
            raise Unreadable("too_many_files", TOO_MANY_FILES) from None
        raise
    for name, value in form.multi_items():
        if isinstance(value, str):
            posted.texts[name] = value
        elif name == "mapping":
            posted.mapping = await value.read()
        elif value.filename:
            posted.files.append((value.filename, await value.read()))
    await form.close()
    return posted


PostedForm = Annotated[Posted, Depends(read_form)]


def form_context(draft: Draft, reading: Reading) -> dict[str, Any]:
    return {
        "draft": draft,
        "coughing_blood": COUGHING_BLOOD if reading.values.get("participant.haemoptysis") else "",
        "opened": draft.texts.get("open", "").split(),
        "lung_ratio": lung_ratio(reading),
        "problems": [(name, _place(name, draft), problem) for name, problem in reading.problems.items()],
        "incomplete": all(problem.code in QUESTIONS for problem in reading.problems.values()),
    }


def render_form(request: Request, template: str, context: dict[str, Any], *, message: str, **page: Any) -> Response:
    status = 200 if context["incomplete"] and not message else 422
    return render(template, status, **context, **page, message=message, scripted="hx-request" in request.headers)


def _place(name: str, draft: Draft) -> str:
    """Which nodule and CT a field is under, where there are several."""
    parts, places = name.split("."), []
    if parts[0] == "nodules" and len(draft.nodules) > 1:
        places.append(f"Nodule {int(parts[1]) + 1}")
    if len(draft.cts) > 1 and (parts[0] == "cts" or len(parts) == 5):
        places.append(f"CT {int(parts[-2]) + 1}")
    return ", ".join(places)
