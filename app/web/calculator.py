"""The calculator page and its live result."""

from copy import deepcopy
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.clinical.case import INPUTS, MOST_CTS, MOST_NODULES
from app.clinical.participant import SCREENING_INPUTS
from app.entry.case_file import is_case_file, read_case
from app.entry.cases import Site, case_from_values
from app.entry.draft import Draft, draft_from_case, draft_from_form
from app.entry.problems import Unreadable
from app.entry.proposal import plan_to_accept, read_proposal
from app.entry.reading import QUESTIONS, Reading, read_draft
from app.extraction.reader import read_file, read_text
from app.reporting.check import summarise_check
from app.reporting.full_report import full_report_text
from app.reporting.report_text import report_text
from app.reporting.summary import grading_guideline, summarise
from app.web import agreeing, editing, grid, proposing
from app.web.dependencies import CurrentSite
from app.web.example import example_case
from app.web.forms import LARGEST_UPLOAD, PostedForm, form_context, render_form
from app.web.notes import Note, notes_on, tidied
from app.web.proposing import Proposal
from app.web.rendering import render
from app.web.undo import Undo, take_action

router = APIRouter()
LIMITS = {"most_nodules": MOST_NODULES, "most_cts": MOST_CTS}


def _result(draft: Draft, reading: Reading, site: Site) -> dict[str, Any]:
    summary = summarise(reading.case, site) if reading.case else None
    awaited = summary.awaited if summary else {}
    asked = {reading.form_name(path): INPUTS[field].label for path, field in awaited.items() if field in INPUTS}
    is_record = bool(draft.texts.get("record"))
    usual = site.profile.policy.usual_for(draft.texts.get("setting"))
    chosen = reading.values.get("guideline", usual)
    return form_context(draft, reading) | {
        "notes": _notes(draft, reading, site) | dict.fromkeys(asked, Note("needed", "Needed for the follow-up")),
        "tidied": tidied(reading),
        "planning": bool(draft.texts.get(agreeing.PLANNING)),
        "summary": summary,
        "can_accept": bool(summary and plan_to_accept(summary.assessment, site)),
        "asked": asked,
        "check": summarise_check(summary.case, site.today)
        if summary and is_record and not summary.case.has_ct
        else None,
        "age": reading.values.get("participant.age", ""),
        "grid": grid,
        "QUESTIONS": QUESTIONS,
        "rows": grid.grid_rows(draft, reading, summary),
        "grading": grading_guideline(chosen),
        "chosen": chosen,
        "report_text": report_text,
        "full_report_text": full_report_text,
    }


def _notes(draft: Draft, reading: Reading, site: Site) -> dict[str, Note]:
    open_cts = range(grid.first_open(draft), len(draft.cts))
    notes = notes_on(reading, tuple(f".{ct}.{part}volume_mm3" for ct in open_cts for part in ("", "solid_")))
    if reading.case and draft.texts.get(agreeing.PLANNING):
        notes |= notes_on(read_proposal(draft.texts, reading.case, site))
    if draft.cts[-1].get("added") and not draft.cts[-1].get("age_checked") and "participant.age" in reading.texts:
        notes.setdefault("participant.age", Note("needed", "Is this still the age? Check the smoking years too."))
    return notes


def calculator_page(
    request: Request,
    site: Site,
    draft: Draft,
    *,
    focus: str = "",
    message: str = "",
    undo: Undo | None = None,
    proposal: Proposal | None = None,
) -> Response:
    context = calculator_context(draft, site) | {"proposal": proposal}
    return render_form(request, "calculator/page.html", context, focus=focus, message=message, undo=undo)


def calculator_context(draft: Draft, site: Site) -> dict[str, Any]:
    editing.lift_types(draft)
    reading = read_draft(draft, site)
    agreeing.fix_basis(draft, reading.case)
    if grid.has_folded_problem(draft, reading):
        draft.texts["unfolded"] = "yes"
    screening = SCREENING_INPUTS if SCREENING_INPUTS.keys() & draft.participant.keys() else ()
    return _result(draft, reading, site) | LIMITS | {"screening": screening, "policy": site.profile.policy}


@router.get("/")
async def empty(request: Request, site: CurrentSite) -> Response:
    return calculator_page(request, site, Draft(), focus=editing.FIRST_FIELD)


@router.post("/", max_body_size=LARGEST_UPLOAD)
async def submit(request: Request, posted: PostedForm, site: CurrentSite) -> Response:
    action, texts, undo = take_action(posted)
    draft, focus = draft_from_form(texts), editing.FIRST_FIELD
    file = posted.files[0][1] if posted.files else None
    try:
        if action == "accept_proposal":
            return _accept(request, site, draft, undo)
        if action == "read" or (file is not None and not is_case_file(file)):
            return await run_in_threadpool(_propose, request, site, draft, posted["pasted"] if file is None else file)
        if file is not None and not draft.stands_alone:
            raise Unreadable("not_here", "A saved case cannot be opened inside another person’s.")
        case = None if file is None else read_case(file, site)
    except Unreadable as error:
        return calculator_page(request, site, draft, message=f"{error.message} The form is unchanged.")
    if case:
        draft, focus = draft_from_case(case), "add_ct" if case.nodules or case.cts else focus
    elif action == "new":
        draft = Draft()
    elif action == "example":
        draft = draft_from_case(case_from_values(example_case(site.today), site))
    elif action in agreeing.ACTIONS:
        focus = agreeing.edit_plan(draft, action, read_draft(draft, site).case, site)
        undo = None if draft.texts.get(agreeing.PLANNING) else undo  # nothing was agreed
    elif action not in ("undo", "cancel_proposal"):
        focus = editing.edit(draft, action, site)
    return calculator_page(request, site, draft, focus=focus, undo=undo)


def _propose(request: Request, site: Site, draft: Draft, source: str | bytes) -> Response:
    proposal = proposing.propose(read_text(source) if isinstance(source, str) else read_file(source), draft, site)
    return calculator_page(request, site, draft, focus=proposal.focus, proposal=proposal)


def _accept(request: Request, site: Site, draft: Draft, undo: Undo | None) -> Response:
    proposal = proposing.as_answered(draft)
    try:
        filled = proposing.accepted(proposal, deepcopy(draft), site)
    except Unreadable as error:
        proposal.problem = error.message
        return calculator_page(request, site, draft, focus=proposal.focus, proposal=proposal)
    editing.lift_types(filled)
    focus = next(iter(read_draft(filled, site).problems), "participant.age")
    return calculator_page(request, site, filled, focus=focus, undo=undo and undo._replace(done=proposal.done))


@router.post("/live")
async def live(posted: PostedForm, site: CurrentSite) -> Response:
    draft = draft_from_form(posted.texts)
    context = _result(draft, read_draft(draft, site), site)
    return render("calculator/live.html", 200 if context["incomplete"] else 422, **context)
