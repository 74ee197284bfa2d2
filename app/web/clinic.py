"""The nurse's page: history first, and whether to offer a scan."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.clinical.case import Case
from app.clinical.eligibility import check_eligibility
from app.entry.case_file import read_case
from app.entry.cases import Site
from app.entry.draft import Draft, draft_from_case, draft_from_form
from app.entry.problems import Unreadable
from app.entry.reading import Reading
from app.entry.smoking import SMOKING_INPUTS, read_clinic
from app.reporting import eligibility
from app.reporting.summary import Probability
from app.web import editing
from app.web.calculator import calculator_page
from app.web.case_outputs import case_download
from app.web.dependencies import CurrentSite
from app.web.forms import PostedForm, form_context, render_form
from app.web.notes import notes_on
from app.web.rendering import render
from app.web.undo import Undo, take_action

FIRST_FIELD = "reference"
CONDITIONS = (*editing.CONDITIONS, "copd", "pneumonia", "tuberculosis")

router = APIRouter(prefix="/clinic")


def _result(draft: Draft, reading: Reading) -> dict[str, Any]:
    result = check_eligibility(reading.case.participant) if reading.case else None
    return form_context(draft, reading) | {
        "notes": notes_on(reading),
        "case": reading.case,
        "result": result,
        "words": eligibility,
        "probabilities": {key: Probability(risk) for key, risk in result.risks.items()} if result else {},
    }


def _page(
    request: Request, site: Site, draft: Draft, *, focus: str = "", message: str = "", undo: Undo | None = None
) -> Response:
    context = _result(draft, read_clinic(draft, site)) | {"smoking": SMOKING_INPUTS}
    return render_form(request, "clinic/page.html", context, focus=focus, message=message, undo=undo)


def _history_only(case: Case) -> Draft:
    findings = (case.ct_dates, case.nodule_count, case.ct_limitation, case.participant.emphysema_on_ct)
    if case.nodules or case.plan or any(finding is not None for finding in findings):
        raise Unreadable("has_scan", "This case has CT findings. Open it in the calculator.")
    return draft_from_case(case)


@router.get("")
async def empty(request: Request, site: CurrentSite) -> Response:
    return _page(request, site, Draft(), focus=FIRST_FIELD)


@router.post("")
async def submit(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    action, texts, undo = take_action(posted)
    draft = draft_from_form(texts)
    if posted.files:
        try:
            return _page(
                request, site, _history_only(read_case(posted.files[0][1], site)), focus=FIRST_FIELD, undo=undo
            )
        except Unreadable as error:
            return _page(request, site, draft, message=f"{error.message} The form is unchanged.")
    if action == "new":
        return _page(request, site, Draft(), focus=FIRST_FIELD, undo=undo)
    if action == "none_of_these":
        return _page(request, site, draft, focus=editing.none_of_these(draft, CONDITIONS))
    case = read_clinic(draft, site).case
    if case and action == "carry":
        return calculator_page(request, site, draft_from_case(case), focus=editing.FIRST_FIELD)
    return case_download(case) if case and action == "save" else _page(request, site, draft)


@router.post("/live")
async def live(posted: PostedForm, site: CurrentSite) -> Response:
    draft = draft_from_form(posted.texts)
    context = _result(draft, read_clinic(draft, site))
    return render("clinic/result.html", 200 if context["incomplete"] else 422, **context)
