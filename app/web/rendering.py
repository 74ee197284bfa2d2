"""Pages and downloads as responses."""

from typing import Any

from fastapi.responses import HTMLResponse, Response

from app.reporting.templates import templates
from app.settings import register_location


def render(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(
        templates.get_template(template).render(context, has_register=bool(register_location())), status
    )


def download(content: bytes, filename: str, media_type: str) -> Response:
    return Response(
        content, media_type=media_type, headers={"content-disposition": f'attachment; filename="{filename}"'}
    )
