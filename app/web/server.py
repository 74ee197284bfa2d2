"""The web application."""

from fastapi import FastAPI
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from app.entry.problems import Refusal, Unreadable
from app.web import api, audit, calculator, case_outputs, clinic, reference_pages, worklist
from app.web.forms import LARGEST_BODY
from app.web.guard import Guard
from app.web.rendering import ROOT

unguarded = FastAPI(
    routes=[
        *api.ROUTES,
        *calculator.ROUTES,
        *case_outputs.ROUTES,
        *clinic.ROUTES,
        *worklist.ROUTES,
        *audit.ROUTES,
        *reference_pages.ROUTES,
        Mount("/static", StaticFiles(directory=ROOT / "static")),
    ],
    exception_handlers={Refusal: api.refuse, Unreadable: api.refuse},
    openapi_url=None,
    redirect_slashes=False,
    max_body_size=LARGEST_BODY,
    telemetry={"tracing": False, "metrics": False, "logs": False, "operation_spans": False, "auto_configure": False},
)
app = Guard(unguarded)
