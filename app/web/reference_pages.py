"""Pages that take no input."""

from fastapi import APIRouter, Response

from app.reporting.methods import SECTIONS
from app.web.rendering import render

router = APIRouter()


@router.get("/methods")
async def methods() -> Response:
    return render("methods.html", sections=SECTIONS)


@router.get("/help")
async def help_page() -> Response:
    return render("help.html")


@router.get("/docs")
async def api_docs() -> Response:
    return render("api_docs.html")
