"""Many records at once: import, export and the audit. Each is a job in another process."""

import io
from typing import Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic_core import to_json

from app.entry.cases import Site
from app.entry.problems import Unreadable
from app.register import export, listing
from app.register.database import database_at
from app.register.history import log_access
from app.register.importing.arrivals import arrivals_in
from app.register.importing.batches import import_all
from app.settings import register_location
from app.web.dependencies import CurrentSite
from app.web.forms import LARGEST_UPLOAD
from app.web.jobs import run_job
from app.web.register.access import User, router_for
from app.web.rendering import download
from app.worklist.page_rows import PageRows, parse
from app.worklist.rows import Sheet

viewers, members, admins = router_for("viewer"), router_for("member"), router_for("admin")


@members.post("/register/import/{stage}", max_body_size=LARGEST_UPLOAD)
async def import_rows(stage: Literal["preview", "save"], request: Request, user: User, site: CurrentSite) -> Response:
    """The page sends its list a part at a time, and so can show how far it has got."""
    results = await run_job(import_job, register_location(), await request.body(), site, user.name, stage == "preview")
    return Response(results, media_type="application/json")


@admins.post("/register/export")
async def export_everything(user: User, site: CurrentSite) -> Response:
    return download(await run_job(export_job, register_location(), user.name), f"register-{site.today}.csv", "text/csv")


@viewers.post("/register/audit")
async def audit_outcomes(user: User, site: CurrentSite) -> Response:
    return HTMLResponse(await run_job(audit_job, register_location(), user.name, site))


def import_job(location: str, body: bytes, site: Site, author: str, preview: bool) -> bytes:
    arrivals = arrivals_in(parse(PageRows, body).sheet())
    return to_json(
        [one for some in import_all(database_at(location), arrivals, site, author, preview=preview) for one in some]
    )


def export_job(location: str, reader: str) -> bytes:
    export.write_csv(export.as_table(export.everyone(database_at(location), reader)), out := io.BytesIO())
    return out.getvalue()


def audit_job(location: str, reader: str, site: Site) -> str:
    # Imported in the job's own process, so that the server never loads NumPy or SciPy.
    from app.audit.findings import audit
    from app.audit.report import report_html

    database = database_at(location)
    with database.reading() as connection:
        stored, total = (
            export.stored_records(connection, with_outcomes=True),
            sum(listing.counts(connection, site.today).values()),
        )
    if not stored:
        raise Unreadable(
            "no_outcome", "No outcome has been recorded yet. Record each on its person’s page, or import them."
        )
    with database.writing() as connection:
        log_access(connection, reader, "Audit", stored)
    table = export.as_table(stored.values())
    table.remarks.append(f"From the register: the {len(stored):,} of its {total:,} people who have an outcome.")
    return report_html(audit(Sheet(table), site), site)
