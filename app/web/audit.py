"""The audit page."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.settings import current_site
from app.web.forms import read_form
from app.web.jobs import run_job
from app.web.rendering import render
from app.web.worklist import LARGEST_UPLOAD
from app.worklist.page_jobs import Files, read_upload


def audit_upload(files: Files, site: Site) -> str:
    # Imported in the job's own process, so that the server never loads NumPy or SciPy.
    from app.audit.findings import audit
    from app.audit.report import report_html

    return report_html(audit(read_upload(files, site), site), site)


async def _report(request: Request) -> str:
    return await run_job(audit_upload, (await read_form(request)).files, current_site())


async def page(request: Request) -> Response:
    try:
        return render("audit/page.html", report=await _report(request) if request.method == "POST" else "", message="")
    except Unreadable as error:
        return render("audit/page.html", 422, report="", message=error.message)


async def report(request: Request) -> Response:
    return HTMLResponse(await _report(request))


ROUTES = [
    Route("/audit", page, methods=["GET", "POST"], max_body_size=LARGEST_UPLOAD),
    Route("/audit/report", report, methods=["POST"], max_body_size=LARGEST_UPLOAD),
]
