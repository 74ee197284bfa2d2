"""The audit page."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.web.dependencies import CurrentSite
from app.web.forms import LARGEST_UPLOAD, PostedForm
from app.web.jobs import run_job
from app.web.rendering import render
from app.worklist.page_jobs import Files, read_upload

router = APIRouter(prefix="/audit")


def audit_upload(files: Files, site: Site) -> str:
    # Imported in the job's own process, so that the server never loads NumPy or SciPy.
    from app.audit.findings import audit
    from app.audit.report import report_html

    return report_html(audit(read_upload(files, site), site), site)


@router.get("")
async def page() -> Response:
    return render("audit/page.html", report="", message="")


@router.post("", max_body_size=LARGEST_UPLOAD)
async def page_with_report(posted: PostedForm, site: CurrentSite) -> Response:
    try:
        return render("audit/page.html", report=await run_job(audit_upload, posted.files, site), message="")
    except Unreadable as error:
        return render("audit/page.html", 422, report="", message=error.message)


@router.post("/report", max_body_size=LARGEST_UPLOAD)
async def report(posted: PostedForm, site: CurrentSite) -> Response:
    return HTMLResponse(await run_job(audit_upload, posted.files, site))
