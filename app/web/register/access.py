"""Who is asking, whether they may, and what they are told if not."""

import hmac
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

import anyio
from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute

from app.entry.problems import Problem
from app.register import sessions
from app.register.accounts import Account, Role, digest
from app.register.database import LONGEST_WAIT, current_database
from app.register.declined import Declined
from app.web.refusals import refusal_response
from app.web.rendering import render

SESSION_COOKIE, FORM_COOKIE = "nodule_desk_session", "nodule_desk_form"
STATUSES = {
    "signed_out": 401,
    "forbidden": 403,
    "forged": 403,
    "not_found": 404,
    "duplicate": 409,
    "stale": 409,
    "slow_down": 429,
    "unavailable": 503,
}
FORGED = "That did not come from a page of this register. Load the page again."

_turns = anyio.Semaphore(20)  # half of the threads


def _user(request: Request) -> Account:
    secret = request.cookies.get(SESSION_COOKIE, "")
    if not (account := secret and sessions.signed_in(current_database(), secret)):
        raise Declined("signed_out", "Sign in to use the register.")
    sent = request.headers.get("form-token", "").encode()
    if request.method != "GET" and not hmac.compare_digest(sent, _form_token(secret).encode()):
        raise Declined("forged", FORGED)
    return account


User = Annotated[Account, Depends(_user)]


def require(account: Account, role: Role) -> None:
    if not account.may(role):
        raise Declined("forbidden", f"That needs the role of {role}, and {account.name} is a {account.role}.")


class TakingTurns(APIRoute):
    """A database that hangs must not hold every thread, since the calculator's own files are sent by them."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_in_turn(request: Request) -> Response:
            with anyio.move_on_after(LONGEST_WAIT) as waiting:
                await _turns.acquire()
            if waiting.cancelled_caught:
                raise Declined("unavailable", "The register cannot be used just now: it is not answering.")
            try:
                return await handle(request)
            finally:
                _turns.release()

        return handle_in_turn


def router_for(role: Role) -> APIRouter:
    async def allowed(user: User) -> None:
        require(user, role)

    return APIRouter(dependencies=[Depends(allowed)], route_class=TakingTurns)


async def from_our_script(request: Request) -> None:
    """Before there is a session. Another site's form cannot set a header."""
    if request.method != "GET" and "hx-request" not in request.headers:
        raise Declined("forged", FORGED)


def with_session(request: Request, secret: str) -> Response:
    """With no path, a cookie is for the folder that the browser sees, which is the proxy's prefix."""
    response, is_https = Response(status_code=204), request.headers.get("x-forwarded-proto") == "https"
    for name, value in ((SESSION_COOKIE, secret), (FORM_COOKIE, secret and _form_token(secret))):
        expires = None if secret else 0
        response.set_cookie(name, value, expires, path=None, secure=is_https, httponly=name == SESSION_COOKIE)
    return response


def _form_token(secret: str) -> str:
    return digest(f"form {secret}")


def go_to(page: str) -> Response:
    return Response(status_code=204, headers={"hx-redirect": page})


async def show_declined(request: Request, declined: Declined) -> Response:
    status = STATUSES[declined.code]
    is_page = request.method == "GET" and "hx-request" not in request.headers and request.scope["path"].count("/") == 1
    if is_page:
        return render(
            "register/sign_in.html" if status == 401 else "register/declined.html", status, why=declined.message
        )
    response = refusal_response([Problem((), declined.code, declined.message)], status)
    if status == 401 and request.scope["path"].startswith("/api/"):
        response.headers["www-authenticate"] = "Bearer"
    return response
