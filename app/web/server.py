"""The web application."""

import gc

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app import INTENDED_USE, __version__
from app.reporting.templates import ROOT
from app.settings import register_location, site_profile
from app.web import (
    api,
    api_read,
    audit,
    calculator,
    case_outputs,
    clinic,
    reading,
    reference_pages,
    refusals,
    stylesheet,
    worklist,
)
from app.web.forms import LARGEST_BODY
from app.web.guard import Guard
from app.worklist.review import NeedsReview

site_profile()  # a fault in it stops the server here, and not at the first request


def make_app(*, with_register: bool) -> FastAPI:
    app = FastAPI(
        title="Nodule Desk",
        version=__version__,
        description=INTENDED_USE,
        servers=[{"url": "."}],  # relative, so that it holds under a proxy's path prefix
        docs_url=None,  # FastAPI's own pages load their scripts from another host
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=LARGEST_BODY,
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
            "operation_spans": False,
            "auto_configure": False,
        },
    )
    refusals.add_handlers(app)
    app.exception_handler(NeedsReview)(reading.show_review)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.include_router(api.router)
    app.include_router(api_read.router)
    for page in (calculator, case_outputs, clinic, worklist, audit, reading, reference_pages, stylesheet):
        app.include_router(page.router, include_in_schema=False)
    app.include_router(clinic.printouts, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=ROOT / "static"))
    app.get("/healthz", include_in_schema=False)(health)
    if with_register:
        from app.web.register import add_register  # without one, the server starts sooner and is smaller

        add_register(app)
    return app


async def health() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


app = Guard(make_app(with_register=bool(register_location())))
gc.freeze()  # or the collector goes over every module now and then, which stalls a keystroke by 70 ms
