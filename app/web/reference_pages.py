"""Pages that take no input."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.reporting.methods import SECTIONS
from app.web.rendering import render


async def methods(request: Request) -> Response:
    return render("methods.html", sections=SECTIONS)


async def api_docs(request: Request) -> Response:
    return render("api_docs.html")


ROUTES = [Route("/methods", methods), Route("/docs", api_docs)]
