"""The register's pages and API. Each route is on a router that names the role it needs."""

from fastapi import FastAPI

from app.register.declined import Declined
from app.web.register import admin, api, filing, letters, listing, meeting, person, sign_in, transfer
from app.web.register.access import show_declined

PAGES = (
    *(sign_in.anyone, sign_in.viewers),
    *(listing.viewers, listing.members),
    *(person.viewers, person.members, filing.members),
    *(meeting.viewers, meeting.members),
    *(letters.viewers, letters.members),
    *(transfer.viewers, transfer.members, transfer.admins),
    admin.admins,
)


def add_register(app: FastAPI) -> None:
    app.exception_handler(Declined)(show_declined)
    app.include_router(api.router)
    for router in PAGES:
        app.include_router(router, include_in_schema=False)
