"""The calculator page and its live result."""

from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from app.clinical.assess import assess
from app.clinical.case import SCREENING_INPUTS
from app.entry.case_file import read_case
from app.entry.cases import Site, case_from_values
from app.entry.draft import Draft, draft_from_case, draft_from_form, read_draft
from app.entry.problems import Unreadable
from app.reporting.report_text import report_text
from app.reporting.summary import summarise
from app.settings import current_site
from app.web import editing
from app.web.example import example_case
from app.web.forms import Note, form_context, parse_fields, read_form, render_form
from app.web.rendering import render


class Undo(NamedTuple):
    done: str
    before: str  # the whole form, encoded


def _result(draft: Draft, site: Site) -> dict[str, Any]:
    reading = read_draft(draft, site)
    summary = summarise(assess(reading.case), site.today) if reading.case else None
    asked = {reading.form_name(path): label for path, label in summary.awaited.items()} if summary else {}
    context = form_context(draft, reading)
    for n in editing.perhaps_new(draft):
        context["notes"][f"nodules.{n}.new"] = Note("needed", "Was it absent from the earlier CT?")
    context["notes"] |= dict.fromkeys(asked, Note("needed", "Needed for BTS"))
    opened = draft.texts["open"].split() if "open" in draft.texts else None
    return context | {
        "opened": opened,
        "summary": summary,
        "asked": asked,
        "report": report_text(summary) if summary else "",
    }


def calculator_page(
    request: Request, draft: Draft, *, focus: str = "", message: str = "", undo: Undo | None = None
) -> Response:
    site = current_site()
    draft.texts = {"setting": "screening", "guideline": site.guideline} | {k: v for k, v in draft.texts.items() if v}
    screening = SCREENING_INPUTS if SCREENING_INPUTS.keys() & draft.participant.keys() else ()
    context = _result(draft, site) | {"editing": editing, "undo": undo, "screening": screening}
    return render_form(request, "calculator/page.html", context, focus=focus, message=message)


@cache
def _empty_page() -> bytes:
    """It holds no input and no date, so it is drawn once."""
    return bytes(calculator_page(Request({"type": "http", "headers": []}), Draft(), focus=editing.FIRST_FIELD).body)


async def calculator(request: Request) -> Response:
    if request.method != "POST":
        return HTMLResponse(_empty_page())
    posted, site = await read_form(request), current_site()
    action, before = posted.texts.pop("action", ""), posted.texts.pop("earlier_form", "")
    draft = draft_from_form(parse_fields(before) if action == "undo" else posted.texts)
    done = editing.UNDOABLE.get(action.partition(":")[0])
    undo = Undo(done, urlencode(posted.texts)) if done else None
    if posted.files:
        try:
            case = read_case(posted.files[0][1], site)
        except Unreadable as error:
            return calculator_page(request, draft, message=f"{error.message} The form is unchanged.")
        return calculator_page(request, draft_from_case(case), focus="add_ct" if case.nodules else editing.FIRST_FIELD)
    if action == "new":
        return HTMLResponse(_empty_page())
    if action == "example":
        example = case_from_values(example_case(site.today), site)
        undo = undo if read_draft(draft, site).texts.keys() - {"setting", "guideline"} else None  # it was empty
        return calculator_page(request, draft_from_case(example), focus=editing.FIRST_FIELD, undo=undo)
    return calculator_page(request, draft, focus=editing.edit(draft, action), undo=undo)


async def live(request: Request) -> Response:
    context = _result(draft_from_form((await read_form(request)).texts), current_site())
    return render("calculator/result.html", 200 if context["incomplete"] else 422, **context)


ROUTES = [Route("/live", live, methods=["POST"]), Route("/", calculator, methods=["GET", "POST"])]
