"""Bad input as a 422 in the documented shape. FastAPI's own would echo the input back."""

from collections.abc import Sequence

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from app.entry.problems import Problem, Refusal, Unreadable, dotted, refusal_for
from app.web.responses import RefusalOut


def refusal_response(problems: Sequence[Problem], status: int = 422) -> Response:
    errors = RefusalOut(
        errors=[{"path": dotted(one.path), "code": one.code, "message": one.message} for one in problems]
    )
    return JSONResponse(errors, status)


def add_handlers(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return refusal_response(refusal.problems)

    @app.exception_handler(Unreadable)
    async def unreadable(request: Request, error: Unreadable) -> Response:
        return refusal_response([Problem((), error.code, error.message)])

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return refusal_response(refusal_for(error.errors(), skip=1).problems)  # each path starts with "body"
