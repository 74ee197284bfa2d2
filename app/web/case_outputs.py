"""Ways out of the calculator: the case file and the two printouts."""

import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.clinical.assess import assess
from app.clinical.case import Case
from app.entry.case_file import write_case
from app.entry.draft import draft_from_form, read_draft
from app.reporting.letter import letter
from app.reporting.report_text import ascii_only
from app.reporting.summary import summarise
from app.settings import current_site
from app.web.calculator import calculator_page
from app.web.forms import read_form
from app.web.rendering import download, render


def case_download(case: Case) -> Response:
    reference = "-".join(re.findall(r"[A-Za-z0-9]+", ascii_only(case.reference or "")))
    return download(write_case(case), f"nodule-case-{reference}".rstrip("-") + ".json", "application/json")


async def save(request: Request) -> Response:
    draft = draft_from_form((await read_form(request)).texts)
    case = read_draft(draft, current_site()).case
    return (
        case_download(case) if case else calculator_page(request, draft, message="Not saved: the case is not complete.")
    )


async def printout(request: Request) -> Response:
    draft, site = draft_from_form((await read_form(request)).texts), current_site()
    case = read_draft(draft, site).case
    if case is None or not (case.nodules or case.nodule_count == 0):
        return calculator_page(request, draft, message="Nothing to print: there is no result yet.")
    summary = summarise(assess(case), site.today)
    if draft.texts.get("printout") == "participant":
        words = letter(summary, site.today, with_probability=bool(draft.texts.get("with_probability")))
        return render("print/participant.html", letter=words, case=case, today=site.today)
    return render("print/clinical.html", summary=summary, case=case, today=site.today)


ROUTES = [Route("/save", save, methods=["POST"]), Route("/print", printout, methods=["POST"])]
