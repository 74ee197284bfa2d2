"""The worklist page. The list lives in the browser, which sends back whatever rows a step needs."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from app.entry.cases import Site
from app.entry.draft import draft_from_form
from app.entry.problems import Unreadable
from app.web.calculator import calculator_page
from app.web.dependencies import CurrentSite
from app.web.forms import LARGEST_UPLOAD, MOST_FILES, TOO_MANY_FILES, PostedForm
from app.web.jobs import run_job
from app.web.reading import PostedUpload, review_context
from app.web.rendering import download, render
from app.worklist import correction, page_jobs
from app.worklist.listing import case_line, listing
from app.worklist.page_rows import MOST_BYTES, MOST_CELL_BYTES, MOST_ROWS, PageRows
from app.worklist.rows import Sheet
from app.worklist.scoring import score_sheet
from app.worklist.template import template_workbook

MOST_CASE_ROWS = 500
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

router = APIRouter(prefix="/worklist")


def _page(refusal: Unreadable | None = None) -> Response:
    limits = {"most_bytes": MOST_BYTES, "most_rows": MOST_ROWS, "most_files": MOST_FILES}
    context = review_context(refusal) | limits | {"too_many_files": TOO_MANY_FILES}
    return render("worklist/page.html", 422 if refusal else 200, **context)


def _scored_file(content: bytes, kind: str, site: Site) -> Response:
    return download(content, f"worklist-{site.today}.{kind}", MEDIA_TYPES[kind])


@router.get("")
async def page() -> Response:
    return _page()


@router.post("", max_body_size=LARGEST_UPLOAD)
async def score(posted: PostedForm, upload: PostedUpload, site: CurrentSite) -> Response:
    """Without scripts, a posted file comes straight back scored."""
    kind = "csv" if posted.texts.get("kind") == "csv" else "xlsx"
    try:
        return _scored_file(await run_job(page_jobs.score_upload, upload, site, kind), kind, site)
    except Unreadable as error:
        return _page(error)


@router.post("/read", max_body_size=LARGEST_UPLOAD)
async def read(upload: PostedUpload, site: CurrentSite) -> Response:
    return Response(await run_job(page_jobs.list_upload, upload, site), media_type="application/json")


# These two have large bodies, which are parsed in the job's process so that they stall nobody else.
@router.post("/download/{kind}", max_body_size=MOST_CELL_BYTES + MOST_BYTES)
async def write(kind: Literal["csv", "xlsx"], request: Request, site: CurrentSite) -> Response:
    return _scored_file(await run_job(page_jobs.score_page_rows, await request.body(), site, kind), kind, site)


@router.post("/again", max_body_size=MOST_CELL_BYTES + MOST_BYTES)
async def list_again(request: Request, site: CurrentSite) -> Response:
    return Response(await run_job(page_jobs.list_again, await request.body(), site), media_type="application/json")


@router.get("/template")
async def template() -> Response:
    return download(template_workbook(), "worklist-template.xlsx", MEDIA_TYPES["xlsx"])


@router.post("/case")
async def meeting_case(sent: PageRows, site: CurrentSite) -> Response:
    sheet = _one_case(sent)
    scored = next(score_sheet(sheet, site))
    return render(
        "worklist/case.html", line=case_line(sheet, scored), summary=scored.summary if scored.action else None
    )


@router.post("/open")
async def open_in_calculator(sent: PageRows, request: Request, site: CurrentSite) -> Response:
    return calculator_page(request, site, correction.draft_from_rows(_one_case(sent), sent.name))


@router.post("/correct")
async def correct(sent: PageRows, site: CurrentSite) -> dict[str, Any]:
    sheet = _one_case(sent)
    correction.save_draft(sheet, draft_from_form(sent.form), sent.name, site)
    return listing(sheet, site)


def _one_case(sent: PageRows) -> Sheet:
    if not 0 < len(sent.rows) <= MOST_CASE_ROWS:
        raise Unreadable("too_many", f"A case can be shown with 1 to {MOST_CASE_ROWS} rows. Correct it in the file.")
    return sent.sheet()
