"""The nurse's page: the whole check, its outcome and its note."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.clinical.case import Case
from app.entry.case_file import read_case
from app.entry.cases import Site
from app.entry.clinic import AGES, AMOUNTS, SMOKER, as_asked, read_clinic
from app.entry.draft import Draft, draft_from_case, draft_from_form
from app.entry.problems import Unreadable
from app.reporting import check, eligibility
from app.reporting.check import summarise_check
from app.reporting.letters.after_check import letter_after_check
from app.reporting.letters.to_gp import gp_letter_after_check
from app.web import editing
from app.web.calculator import calculator_page
from app.web.case_outputs import case_download, letters_page
from app.web.dependencies import CurrentSite
from app.web.forms import PostedForm, form_context, render_form
from app.web.notes import Note, notes_on
from app.web.rendering import render
from app.web.undo import Undo, take_action

FIRST_FIELD = "reference"

router = APIRouter(prefix="/clinic")


def _result(draft: Draft, site: Site) -> dict[str, Any]:
    reading = read_clinic(draft, site)
    summary = summarise_check(reading.case, site.today) if reading.case else None
    notes = notes_on(reading)
    if summary and summary.is_settled and summary.person.smokes and not summary.person.cessation_offer:
        notes["participant.cessation_offer"] = Note("needed", "Offer this, and record the answer.")
    smoking = check.smoking_text(summary.person) if summary and summary.person.smoking_years else ""
    return form_context(draft, reading) | {
        "notes": notes,
        "summary": summary,
        "smoking": smoking,
        "asked": {_field_for(name, draft): name for name in summary.check.needs} if summary else {},
        "words": eligibility,
        "check_words": check,
    }


def _field_for(name: str, draft: Draft) -> str:
    if name in ("smoking_years", "years_quit", "cigarettes_per_day") and not draft.texts.get("smoker"):
        return "smoker"
    return "cigarettes" if name == "cigarettes_per_day" else f"participant.{name}"


def _page(
    request: Request, site: Site, draft: Draft, *, focus: str = "", message: str = "", undo: Undo | None = None
) -> Response:
    context = _result(draft, site) | {"SMOKER": SMOKER, "AGES": AGES, "AMOUNTS": AMOUNTS, "profile": site.profile}
    return render_form(request, "clinic/page.html", context, focus=focus, message=message, undo=undo)


def _history_only(case: Case) -> Draft:
    findings = (case.ct_dates, case.nodule_count, case.ct_limitation, case.participant.emphysema_on_ct)
    if case.nodules or case.plan or any(finding is not None for finding in findings):
        raise Unreadable("has_scan", "This case has CT findings. Open it in the calculator.")
    return as_asked(draft_from_case(case))


@router.get("")
async def empty(request: Request, site: CurrentSite) -> Response:
    return _page(request, site, Draft(), focus=FIRST_FIELD)


@router.post("")
async def submit(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    action, texts, undo = take_action(posted)
    draft = draft_from_form(texts)
    if posted.files:
        try:
            opened = _history_only(read_case(posted.files[0][1], site))
        except Unreadable as error:
            return _page(request, site, draft, message=f"{error.message} The form is unchanged.")
        return _page(request, site, opened, focus=FIRST_FIELD, undo=undo)
    if action == "new":
        return _page(request, site, Draft(), focus=FIRST_FIELD, undo=undo)
    if action == "none_of_these":
        return _page(request, site, draft, focus=editing.none_of_these(draft, check.CONDITIONS))
    case = read_clinic(draft, site).case
    if case and action == "carry":
        return calculator_page(request, site, draft_from_case(case), focus=editing.FIRST_FIELD)
    return case_download(case) if case and action == "save" else _page(request, site, draft)


@router.post("/live")
async def live(posted: PostedForm, site: CurrentSite) -> Response:
    context = _result(draft_from_form(posted.texts), site)
    return render("clinic/live.html", 200 if context["incomplete"] else 422, **context)


# Beside /clinic and not under it, because every address in a page is relative.
printouts = APIRouter()


@printouts.post("/print-check")
async def printout(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    draft = draft_from_form(posted.texts)
    case = read_clinic(draft, site).case
    summary = summarise_check(case, site.today) if case else None
    wants_letters = draft.texts.get("printout") == "letters"
    if summary is None or (wants_letters and not summary.is_settled):
        return _page(request, site, draft, message="Nothing to print: the check has no outcome yet.")
    if wants_letters:
        return letters_page(letter_after_check(summary, site), gp_letter_after_check(summary), summary.case, site)
    return render("print/check.html", summary=summary, site=site)
