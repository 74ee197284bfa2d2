"""The worklist page. The list lives in the browser, which sends back whatever rows a step needs."""

from pydantic import BaseModel, Field
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.entry.draft import draft_from_form
from app.entry.problems import Unreadable
from app.reporting.summary import Summary, summarise
from app.settings import current_site
from app.web.api import json_response
from app.web.calculator import calculator_page
from app.web.forms import MOST_FILES, read_form
from app.web.jobs import run_job
from app.web.rendering import download, render
from app.worklist import correction, page_jobs
from app.worklist.listing import case_line, listing
from app.worklist.page_jobs import MOST_BYTES, MOST_CELL_BYTES, MOST_ROWS, Held, parse
from app.worklist.scoring import score_sheet
from app.worklist.template import template_workbook

LARGEST_UPLOAD = MOST_BYTES + 512 * 1024  # with room for the form around the file
MOST_CASE_ROWS, MOST_MINUTED = 500, 200
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
DECISIONS = ("CT surveillance", "PET-CT", "Biopsy", "Treatment", "Discharge", "Deferred")

MultiPartParser.spool_max_size = 2 * LARGEST_UPLOAD  # above this, Starlette would put an upload on disk


class Minuted(BaseModel):
    cases: list[Held] = Field(max_length=MOST_MINUTED)
    listed: int  # in the whole list


def _page(message: str = "") -> Response:
    limits = {"most_bytes": MOST_BYTES, "most_rows": MOST_ROWS, "most_files": MOST_FILES, "most_minuted": MOST_MINUTED}
    return render("worklist/page.html", 422 if message else 200, message=message, decisions=DECISIONS, **limits)


def _scored_file(content: bytes, kind: str) -> Response:
    return download(content, f"worklist-{current_site().today}.{kind}", MEDIA_TYPES[kind])


async def page(request: Request) -> Response:
    """Without scripts, a posted file comes straight back scored."""
    if request.method != "POST":
        return _page()
    posted = await read_form(request)
    kind = "csv" if posted.texts.get("kind") == "csv" else "xlsx"
    try:
        return _scored_file(await run_job(page_jobs.score_upload, posted.files, current_site(), kind), kind)
    except Unreadable as error:
        return _page(error.message)


async def read(request: Request) -> Response:
    posted = await read_form(request)
    body = await run_job(page_jobs.list_upload, posted.files, current_site(), posted.texts.get("onto", ""))
    return Response(body, media_type="application/json")


async def write(request: Request) -> Response:
    kind = request.url.path.rpartition("/")[2]
    return _scored_file(await run_job(page_jobs.score_held, await request.body(), current_site(), kind), kind)


async def template(request: Request) -> Response:
    return download(template_workbook(), "worklist-template.xlsx", MEDIA_TYPES["xlsx"])


def _one_case(held: Held) -> Held:
    if not 0 < len(held.rows) <= MOST_CASE_ROWS:
        raise Unreadable("too_many", f"A case can be shown with 1 to {MOST_CASE_ROWS} rows. Correct it in the file.")
    return held


def _shown(held: Held) -> tuple[dict[str, object], Summary | None]:
    site, sheet = current_site(), _one_case(held).sheet()
    scored = next(score_sheet(sheet, site))
    return case_line(sheet, scored, site.today), summarise(scored.assessment, site.today) if scored.action else None


async def meeting_case(request: Request) -> Response:
    line, summary = _shown(parse(Held, await request.body()))
    return render("worklist/case.html", line=line, summary=summary)


def minutes_html(body: bytes) -> bytes:
    minuted = parse(Minuted, body)
    cases = [_shown(held) for held in minuted.cases]
    return bytes(render("worklist/minutes.html", cases=cases, listed=minuted.listed, today=current_site().today).body)


async def minutes(request: Request) -> Response:
    return Response(await run_job(minutes_html, await request.body()), media_type="text/html")


async def open_in_calculator(request: Request) -> Response:
    held = _one_case(parse(Held, await request.body()))
    return calculator_page(request, correction.draft_from_rows(held.sheet(), held.name))


async def correct(request: Request) -> Response:
    held, site = _one_case(parse(Held, await request.body())), current_site()
    sheet = held.sheet()
    correction.save_draft(sheet, draft_from_form(held.form), held.name, site)
    return json_response(listing(sheet, site))


ROUTES = [
    Route("/worklist", page, methods=["GET", "POST"], max_body_size=LARGEST_UPLOAD),
    Route("/worklist/read", read, methods=["POST"], max_body_size=LARGEST_UPLOAD),
    *(
        Route(f"/worklist/{kind}", write, methods=["POST"], max_body_size=MOST_CELL_BYTES + MOST_BYTES)
        for kind in MEDIA_TYPES
    ),
    Route("/worklist/template", template),
    Route("/worklist/case", meeting_case, methods=["POST"]),
    Route("/worklist/minutes", minutes, methods=["POST"], max_body_size=LARGEST_UPLOAD),
    Route("/worklist/open", open_in_calculator, methods=["POST"]),
    Route("/worklist/correct", correct, methods=["POST"]),
]
