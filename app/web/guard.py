"""Wraps every request: security headers, and errors that cannot leak an input."""

import logging
import traceback

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.entry.problems import Problem
from app.web.refusals import refusal_response

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SECURITY_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"nodule-desk", b"1"),  # lets the page tell our reply from a proxy's sign-in page
]
NEVER_STORED = [*SECURITY_HEADERS, (b"cache-control", b"no-store")]
REVALIDATED = [*SECURITY_HEADERS, (b"cache-control", b"no-cache")]  # so that an upgrade never meets an old script

TOO_LARGE = Problem((), "too_large", "The request is too large. The limit is 512 kB for a case, and 20 MB for a file.")

log = logging.getLogger("uvicorn.error")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers, status = REVALIDATED if "/static/" in scope["path"] else NEVER_STORED, 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], *headers]
            if status != 413:
                await send(message)

        try:
            await self.app(scope, receive, send_with_headers)
        except Exception as error:
            # The page drops a request whenever a newer keystroke replaces it, which is no fault.
            if not isinstance(error, ClientDisconnect):
                # A message may quote what was typed, so only the type and the code's own frames are logged.
                log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        if status == 413:  # Starlette's own reply does not say what the limit is
            response = refusal_response([TOO_LARGE], 413)
            response.raw_headers += headers
            await response(scope, receive, send)
