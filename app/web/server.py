"""The web application."""

from fastapi import FastAPI
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from app.web import api, calculator, reference_pages
from app.web.guard import Guard
from app.web.rendering import ROOT

LARGEST_BODY = 512 * 1024

app = FastAPI(
    routes=[
        *api.ROUTES,
        *calculator.ROUTES,
        *reference_pages.ROUTES,
        Mount("/static", StaticFiles(directory=ROOT / "static")),
    ],
    openapi_url=None,
    redirect_slashes=False,
    max_body_size=LARGEST_BODY,
    telemetry={"tracing": False, "metrics": False, "logs": False, "operation_spans": False, "auto_configure": False},
)
app.add_middleware(Guard)
