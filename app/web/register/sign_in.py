"""Signing in and out, the first admin, and a user's own password."""

from fastapi import APIRouter, Depends, Request, Response

from app.register import accounts, sessions
from app.register.database import current_database
from app.register.declined import fault
from app.register.history import log_access
from app.web.forms import Posted, PostedForm
from app.web.register.access import SESSION_COOKIE, User, from_our_script, router_for, with_session
from app.web.register.pages import show
from app.web.rendering import render

anyone, viewers = APIRouter(dependencies=[Depends(from_our_script)]), router_for("viewer")


@anyone.get("/sign-in")
async def sign_in_page() -> Response:
    return render("register/sign_in.html")


@anyone.post("/sign-in")
def sign_in(request: Request, posted: PostedForm) -> Response:
    return with_session(request, sessions.sign_in(current_database(), posted["name"], posted["password"]))


@anyone.post("/sign-out")
def sign_out(request: Request) -> Response:
    with current_database().writing() as connection:
        sessions.sign_out(connection, request.cookies.get(SESSION_COOKIE, ""))
    return with_session(request, "")


@anyone.get("/first-admin")
async def first_admin_page() -> Response:
    return render("register/first_admin.html")


@anyone.post("/first-admin")
def first_admin(request: Request, posted: PostedForm) -> Response:
    with current_database().writing() as connection:
        secret = sessions.accept_invitation(connection, posted["invitation"], posted["name"], _new_password(posted))
    return with_session(request, secret)


@viewers.get("/account")
async def account_page(user: User) -> Response:
    return show("account", user)


@viewers.post("/account")
def change_password(request: Request, posted: PostedForm, user: User) -> Response:
    sessions.check_password(current_database(), user.name, posted["current"], field="current")
    with current_database().writing() as connection:
        accounts.set_password(connection, user, _new_password(posted))
        log_access(connection, user.name, "Changed their password")
        secret = sessions.start_session(connection, user)
    return with_session(request, secret)


def _new_password(posted: Posted) -> str:
    if posted["password"] != posted["again"]:
        raise fault("again", "mistyped", "The two new passwords differ.")
    return posted["password"]
