"""The audit page."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.web.dependencies import CurrentSite
from app.web.forms import LARGEST_UPLOAD
from app.web.jobs import run_job
from app.web.reading import PostedUpload, review_context
from app.web.rendering import render
from app.worklist.page_jobs import Upload, read_upload

router = APIRouter(prefix="/audit")


def audit_upload(upload: Upload, site: Site) -> str:
    # Imported in the job's own process, so that the server never loads NumPy or SciPy.
    from app.audit.findings import audit
    from app.audit.report import report_html

    return report_html(audit(read_upload(upload, site, with_outcomes=True), site), site)


@router.get("")
async def page() -> Response:
    return render("audit/page.html", report="", **review_context(None))


@router.post("", max_body_size=LARGEST_UPLOAD)
async def page_with_report(upload: PostedUpload, site: CurrentSite) -> Response:
    try:
        return render("audit/page.html", report=await run_job(audit_upload, upload, site), **review_context(None))
    except Unreadable as error:
        return render("audit/page.html", 422, report="", **review_context(error))


@router.post("/report", max_body_size=LARGEST_UPLOAD)
async def report(upload: PostedUpload, site: CurrentSite) -> Response:
    return HTMLResponse(await run_job(audit_upload, upload, site))
