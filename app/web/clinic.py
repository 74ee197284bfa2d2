"""The nurse's page: history first, and whether to offer a scan."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.clinical.case import Case
from app.clinical.eligibility import check_eligibility
from app.entry.case_file import read_case
from app.entry.draft import Draft, Reading, draft_from_case, draft_from_form
from app.entry.problems import Unreadable
from app.entry.smoking import SMOKING_INPUTS, read_clinic
from app.reporting import eligibility
from app.reporting.summary import probability
from app.settings import current_site
from app.web import editing
from app.web.calculator import calculator_page
from app.web.case_outputs import case_download
from app.web.forms import form_context, read_form, render_form
from app.web.rendering import render

FIRST_FIELD = "reference"
CONDITIONS = (*editing.CONDITIONS, "copd", "pneumonia", "tuberculosis")


def _result(draft: Draft, reading: Reading) -> dict[str, Any]:
    result = check_eligibility(reading.case.participant) if reading.case else None
    return form_context(draft, reading) | {
        "case": reading.case,
        "result": result,
        "words": eligibility,
        "probabilities": {key: probability(risk) for key, risk in result.risks.items()} if result else {},
    }


def _page(request: Request, draft: Draft, *, focus: str = "", message: str = "") -> Response:
    context = _result(draft, read_clinic(draft, current_site())) | {"smoking": SMOKING_INPUTS}
    return render_form(request, "clinic/page.html", context, focus=focus, message=message)


def _history_only(case: Case) -> Draft:
    if case.nodules or case.nodule_count is not None or case.participant.emphysema_on_ct is not None:
        raise Unreadable("has_scan", "This case has CT findings. Open it in the calculator.")
    return draft_from_case(case)


async def clinic(request: Request) -> Response:
    if request.method != "POST":
        return _page(request, Draft(), focus=FIRST_FIELD)
    posted, site = await read_form(request), current_site()
    draft, action = draft_from_form(posted.texts), posted.texts.get("action")
    if posted.files:
        try:
            return _page(request, _history_only(read_case(posted.files[0][1], site)), focus=FIRST_FIELD)
        except Unreadable as error:
            return _page(request, draft, message=f"{error.message} The form is unchanged.")
    if action == "new":
        return _page(request, Draft(), focus=FIRST_FIELD)
    if action == "none_of_these":
        return _page(request, draft, focus=editing.none_of_these(draft, CONDITIONS))
    case = read_clinic(draft, site).case
    if case and action == "carry":
        return calculator_page(request, draft_from_case(case), focus=editing.FIRST_FIELD)
    return case_download(case) if case and action == "save" else _page(request, draft)


async def live(request: Request) -> Response:
    draft = draft_from_form((await read_form(request)).texts)
    context = _result(draft, read_clinic(draft, current_site()))
    return render("clinic/result.html", 200 if context["incomplete"] else 422, **context)


ROUTES = [Route("/clinic", clinic, methods=["GET", "POST"]), Route("/clinic/live", live, methods=["POST"])]
