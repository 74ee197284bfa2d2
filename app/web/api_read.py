"""The API's reader of reports and scanner files."""

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from app.entry.problems import Unreadable
from app.entry.strict_json import parse_json
from app.extraction.extract import Extract
from app.extraction.reader import read_scanner_file, read_text, text_too_large
from app.web.api import refusals
from app.web.forms import LARGEST_BODY, LARGEST_UPLOAD
from app.web.responses import ExtractOut, RefusalOut

DICOM = "application/dicom"
TEXT = {
    "type": "object",
    "properties": {"text": {"type": "string"}},
    "required": ["text"],
    "additionalProperties": False,
}
BODIES = {
    "application/json": {"schema": TEXT, "example": {"text": "Solid 7 mm nodule in the RUL, previously 5 mm."}},
    DICOM: {"schema": {"type": "string", "format": "binary"}},
}

router = APIRouter(
    prefix="/api/v1", responses=refusals({}) | {413: {"model": RefusalOut, "description": "The body is over 20 MB"}}
)


@router.post(
    "/read",
    operation_id="read_report",
    max_body_size=LARGEST_UPLOAD,
    openapi_extra={"requestBody": {"required": True, "content": BODIES}},
)
async def read_report(request: Request) -> ExtractOut:
    """Proposes the lung nodules in a report or a DICOM SR. A person must check each against its evidence."""
    is_dicom = request.headers.get("content-type", "").lower().startswith(DICOM)
    extract = await run_in_threadpool(read_scanner_file if is_dicom else _read_json, await request.body())
    return {
        "nodules": [
            one.features | {"scans": one.scans, "evidence": one.evidence, "notes": one.notes} for one in extract.nodules
        ],
        "skipped": extract.skipped,
        "patient": extract.patient,
    }


def _read_json(body: bytes) -> Extract:
    if len(body) > 2 * LARGEST_BODY:  # JSON's escapes can make text six times longer
        raise text_too_large()
    match parse_json(body):
        case {"text": str(text), **others} if not others:
            return read_text(text)
    raise Unreadable("wrong_type", f'The body must be {{"text": "…"}}, or a file sent as {DICOM}.')
