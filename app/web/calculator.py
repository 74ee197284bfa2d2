"""The calculator page and its live result."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from app.clinical.case import INPUTS
from app.clinical.participant import SCREENING_INPUTS
from app.entry.case_file import read_case
from app.entry.cases import Site, case_from_values
from app.entry.draft import Draft, draft_from_case, draft_from_form, read_draft
from app.entry.problems import Unreadable
from app.reporting.report_text import report_text
from app.reporting.summary import summarise
from app.web import editing
from app.web.dependencies import CurrentSite
from app.web.example import example_case
from app.web.forms import Note, PostedForm, form_context, parse_fields, render_form
from app.web.rendering import render

router = APIRouter()


class Undo(NamedTuple):
    done: str
    before: str  # the whole form, encoded


def _result(draft: Draft, site: Site) -> dict[str, Any]:
    reading = read_draft(draft, site)
    summary = summarise(reading.case, site) if reading.case else None
    awaited = summary.awaited if summary else {}
    asked = {reading.form_name(path): INPUTS[field].label for path, field in awaited.items() if field in INPUTS}
    context = form_context(draft, reading)
    for line in summary.nodules if summary else ():
        if line.facts.new and line.facts.nodule.new is None:
            context["notes"][f"nodules.{line.facts.index}.new"] = Note("needed", "Taken as yes")
    context["notes"] |= dict.fromkeys(asked, Note("needed", "Needed"))
    opened = draft.texts["open"].split() if "open" in draft.texts else None
    return context | {
        "opened": opened,
        "summary": summary,
        "asked": asked,
        "report": report_text(summary) if summary else "",
    }


def calculator_page(
    request: Request, site: Site, draft: Draft, *, focus: str = "", message: str = "", undo: Undo | None = None
) -> Response:
    draft.texts = {"setting": "screening"} | {k: v for k, v in draft.texts.items() if v}
    screening = SCREENING_INPUTS if SCREENING_INPUTS.keys() & draft.participant.keys() else ()
    context = _result(draft, site) | {"editing": editing, "undo": undo, "screening": screening}
    return render_form(request, "calculator/page.html", context, focus=focus, message=message)


@router.get("/")
async def empty(request: Request, site: CurrentSite) -> Response:
    return calculator_page(request, site, Draft(), focus=editing.FIRST_FIELD)


@router.post("/")
async def submit(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    action, before = posted.texts.pop("action", ""), posted.texts.pop("earlier_form", "")
    draft = draft_from_form(parse_fields(before) if action == "undo" else posted.texts)
    done = editing.UNDOABLE.get(action.partition(":")[0])
    undo = Undo(done, urlencode(posted.texts)) if done else None
    if posted.files:
        try:
            case = read_case(posted.files[0][1], site)
        except Unreadable as error:
            return calculator_page(request, site, draft, message=f"{error.message} The form is unchanged.")
        return calculator_page(
            request, site, draft_from_case(case), focus="add_ct" if case.nodules else editing.FIRST_FIELD
        )
    if action == "new":
        return await empty(request, site)
    if action == "example":
        example = case_from_values(example_case(site.today), site)
        undo = undo if read_draft(draft, site).texts.keys() - {"setting"} else None  # it was empty
        return calculator_page(request, site, draft_from_case(example), focus=editing.FIRST_FIELD, undo=undo)
    return calculator_page(request, site, draft, focus=editing.edit(draft, action), undo=undo)


@router.post("/live")
async def live(posted: PostedForm, site: CurrentSite) -> Response:
    context = _result(draft_from_form(posted.texts), site)
    return render("calculator/result.html", 200 if context["incomplete"] else 422, **context)
