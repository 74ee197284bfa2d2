"""The JSON API and its OpenAPI description."""

from datetime import date
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app import INTENDED_USE, __version__
from app.clinical.assess import assess
from app.clinical.eligibility import check_eligibility
from app.entry.cases import SavedCase, case_from_json
from app.entry.problems import Problem, Refusal, Unreadable
from app.settings import current_site
from app.web.api_bodies import assessment_body, eligibility_body, refusal_body
from app.web.example import example_case
from app.web.responses import AssessmentOut, EligibilityOut, RefusalOut


def json_response(body: object, status: int = 200) -> Response:
    return Response(to_json(body), status, media_type="application/json")


async def assess_case(request: Request) -> Response:
    """Follow-up, category and probabilities for a case. Unknown is null or a missing key."""
    site = current_site()
    return json_response(assessment_body(assess(case_from_json(await request.body(), site)), site.today))


async def check_participant(request: Request) -> Response:
    """Whether to offer a screening CT, from LLPv2 and PLCOm2012. Only the participant is used."""
    case = case_from_json(await request.body(), current_site())
    return json_response(eligibility_body(check_eligibility(case.participant)))


async def refuse(request: Request, refusal: Exception) -> Response:
    if isinstance(refusal, Unreadable):
        refusal = Refusal([Problem((), refusal.code, refusal.message)])
    assert isinstance(refusal, Refusal)
    return json_response(refusal_body(refusal.problems), 422)


async def health(request: Request) -> Response:
    return json_response({"status": "ok", "version": __version__})


EXAMPLE = example_case(date(2026, 4, 13))
# Path, handler, request, response and example. Handlers parse their own bodies, which saves decoding the JSON twice.
OPERATIONS = (
    ("/api/v1/assess", assess_case, SavedCase, AssessmentOut, EXAMPLE),
    ("/api/v1/eligibility", check_participant, SavedCase, EligibilityOut, {"participant": EXAMPLE["participant"]}),
)


@cache
def openapi() -> dict[str, Any]:
    shapes = [RefusalOut, *(shape for _, _, request, response, _ in OPERATIONS for shape in (request, response))]
    references, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes], ref_template="#/components/schemas/{model}"
    )

    def content(shape: Any, **extra: object) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": references[shape, "validation"], **extra}}}

    paths = {
        path: {
            "post": {
                "operationId": handler.__name__,
                "summary": handler.__doc__,
                "requestBody": {"required": True, **content(request, example=example)},
                "responses": {
                    "200": {"description": "The result", **content(response)},
                    "413": {"description": "The body is over 512 kB", **content(RefusalOut)},
                    "422": {"description": "The input is refused", **content(RefusalOut)},
                },
            }
        }
        for path, handler, request, response, example in OPERATIONS
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Nodule Desk", "version": __version__, "description": INTENDED_USE},
        "servers": [{"url": "."}],  # relative, so that it holds under a proxy's path prefix
        "paths": paths,
        "components": {"schemas": definitions["$defs"]},
    }


async def description(request: Request) -> Response:
    return json_response(openapi())


ROUTES = [
    *(Route(path, handler, methods=["POST"]) for path, handler, *_ in OPERATIONS),
    Route("/healthz", health),
    Route("/openapi.json", description),
]
