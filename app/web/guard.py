"""Wraps every request: security headers, compression, and errors that cannot leak an input."""

import logging
import traceback

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SECURITY_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
NEVER_STORED = [*SECURITY_HEADERS, (b"cache-control", b"no-store")]
REVALIDATED = [*SECURITY_HEADERS, (b"cache-control", b"no-cache")]  # so that an upgrade never meets an old script
# Small and frequent: compressing them would cost more time than it saves.
UNCOMPRESSED = ("/live", "/api/v1/assess", "/api/v1/eligibility")

log = logging.getLogger("uvicorn.error")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.plain = app
        self.compressed = GZipMiddleware(app, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.plain(scope, receive, send)
            return
        path, started = scope["path"], False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [*message["headers"], *(REVALIDATED if "/static/" in path else NEVER_STORED)]
            await send(message)

        try:
            await (self.plain if path.endswith(UNCOMPRESSED) else self.compressed)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass  # the page drops a request whenever a newer keystroke replaces it
        except Exception as error:
            # An exception's message may quote what was typed, so only its type and the code's frames are logged.
            log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            if not started:
                message = "Nodule Desk failed, and gave no result. Please report this to whoever runs it."
                await PlainTextResponse(message, 500)(scope, receive, send_with_headers)
