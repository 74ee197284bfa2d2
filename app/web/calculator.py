"""The calculator page and its live result."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.clinical.assess import assess
from app.entry.cases import Site, case_from_values
from app.entry.draft import Draft, draft_from_case, draft_from_form, read_draft
from app.entry.problems import REQUIRED, Unreadable
from app.reporting.summary import summarise
from app.settings import current_site
from app.web import editing
from app.web.example import example_case
from app.web.forms import Note, is_scripted, notes_for, read_form
from app.web.rendering import render


def posted_draft(texts: dict[str, str]) -> Draft:
    try:
        return draft_from_form(texts)
    except Unreadable as error:
        raise HTTPException(422, error.message) from None


def result_context(draft: Draft, site: Site) -> dict[str, Any]:
    reading = read_draft(draft, site)
    summary = summarise(assess(reading.case), site.today) if reading.case else None
    asked = {reading.form_name(path): label for path, label in summary.awaited.items()} if summary else {}
    return {
        "summary": summary,
        "asked": asked,
        "notes": notes_for(reading) | dict.fromkeys(asked, Note("needed", "Needed for BTS")),
        "problems": [(name, _place(name, draft), problem) for name, problem in reading.problems.items()],
        "incomplete": all(problem.code == REQUIRED for problem in reading.problems.values()),
    }


def calculator_page(request: Request, draft: Draft, *, focus: str = "", message: str = "") -> Response:
    site = current_site()
    draft.texts = {"setting": "screening", "guideline": site.guideline} | {k: v for k, v in draft.texts.items() if v}
    context = result_context(draft, site)
    status = 200 if context["incomplete"] and not message else 422
    page = {"draft": draft, "editing": editing, "focus": focus, "message": message, "scripted": is_scripted(request)}
    return render("calculator/page.html", status, **page, **context)


async def calculator(request: Request) -> Response:
    if request.method != "POST":
        return calculator_page(request, Draft(), focus=editing.FIRST_FIELD)
    posted, site = await read_form(request), current_site()
    match action := posted.texts.pop("action", ""):
        case "new":
            return calculator_page(request, Draft(), focus=editing.FIRST_FIELD)
        case "example":
            example = case_from_values(example_case(site.today), site)
            return calculator_page(request, draft_from_case(example), focus=editing.FIRST_FIELD)
    draft = posted_draft(posted.texts)
    return calculator_page(request, draft, focus=editing.edit(draft, action))


async def live(request: Request) -> Response:
    texts = (await read_form(request)).texts
    context = result_context(posted_draft(texts), current_site())
    return render("calculator/result.html", 200 if context["incomplete"] else 422, **context)


def _place(name: str, draft: Draft) -> str:
    """Which nodule and CT a field is under, where there are several."""
    parts, places = name.split("."), []
    if parts[0] == "nodules" and len(draft.nodules) > 1:
        places.append(f"Nodule {int(parts[1]) + 1}")
    if len(draft.dates) > 1 and (parts[0] == "cts" or len(parts) == 5):
        places.append(f"CT {int(parts[-2]) + 1}")
    return ", ".join(places)


ROUTES = [Route("/live", live, methods=["POST"]), Route("/", calculator, methods=["GET", "POST"])]
