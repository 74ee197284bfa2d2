"""The styles that every page needs, sent as one file: they compress better together, and a page waits for them all."""

from hashlib import sha256

from fastapi import APIRouter, Request, Response

from app.reporting.templates import styles

STYLES = styles("base", "form", "result", "desk", "grid").encode()
HEADERS = {"etag": f'"{sha256(STYLES).hexdigest()[:16]}"'}

router = APIRouter()


@router.get("/static/all.css")
async def stylesheet(request: Request) -> Response:
    if HEADERS["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=HEADERS)
    return Response(STYLES, headers=HEADERS, media_type="text/css")
