"""Ways out of the calculator: the case file, FHIR, the summary and the letters."""

import json
import re

from fastapi import APIRouter, Request, Response

from app.clinical.case import Case
from app.entry.case_file import write_case
from app.entry.cases import Site
from app.entry.draft import draft_from_form
from app.entry.reading import read_draft
from app.reporting.fhir.bundle import FHIR_JSON, fhir_bundle
from app.reporting.follow_up import sentences
from app.reporting.letters.after_scan import letter_after_scan
from app.reporting.letters.letter import GpLetter, Letter
from app.reporting.letters.to_gp import gp_letter_after_scan
from app.reporting.plain_text import ascii_only
from app.reporting.summary import summarise
from app.web.calculator import calculator_page
from app.web.dependencies import CurrentSite
from app.web.forms import PostedForm
from app.web.rendering import download, render

router = APIRouter()


def case_download(case: Case) -> Response:
    return download(write_case(case), _file_name("case", case), "application/json")


def _file_name(kind: str, case: Case) -> str:
    return "-".join(["nodule", kind, *re.findall(r"[A-Za-z0-9]+", ascii_only(case.reference or ""))]) + ".json"


def letters_page(letter: Letter, to_gp: GpLetter, case: Case, site: Site, advice: str = "") -> Response:
    return render(
        "print/letters.html", letter=letter, to_gp=to_gp, reference=case.reference, known={}, site=site, advice=advice
    )


@router.post("/save")
async def save(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    draft = draft_from_form(posted.texts)
    case = read_draft(draft, site).case
    if case and posted["action"] == "fhir":
        bundle = json.dumps(fhir_bundle(summarise(case, site)), indent=2).encode()
        return download(bundle, _file_name("fhir", case), FHIR_JSON)
    if case:
        return case_download(case)
    return calculator_page(request, site, draft, message="Not saved: the case is not complete.")


@router.post("/print")
async def printout(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    draft = draft_from_form(posted.texts)
    case = read_draft(draft, site).case
    summary = summarise(case, site) if case else None
    if summary is None or not summary.has_findings:
        return calculator_page(request, site, draft, message="Nothing to print: there is no result yet.")
    if draft.texts.get("printout") != "letters":
        return render("print/clinical.html", summary=summary, site=site)
    if summary.plan and summary.plan.step == "died":
        return calculator_page(request, site, draft, message="No letter: the plan says that this person has died.")
    asked = bool(draft.texts.get("with_probability"))
    letter = letter_after_scan(summary, site, with_probability=asked)
    why = summary.why(summary.recommendation)
    advice = (
        f"Until a plan is agreed, the scan is only being reviewed. {why}" if summary.is_under_review else "",
        "No probability can be given to the participant here." if asked and not letter.chances else "",
    )
    return letters_page(letter, gp_letter_after_scan(summary), summary.case, site, sentences(*advice))
