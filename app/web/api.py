"""The JSON API."""

from collections.abc import Callable, Coroutine
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from app.entry.cases import SavedCase, checked
from app.entry.strict_json import parse_json
from app.reporting.check import summarise_check
from app.reporting.fhir.bundle import FHIR_JSON, fhir_bundle
from app.reporting.summary import summarise
from app.web.api_bodies import assessment_body, eligibility_body
from app.web.dependencies import CurrentSite
from app.web.example import example_case
from app.web.forms import LARGEST_BODY
from app.web.responses import AssessmentOut, EligibilityOut, RefusalOut

EXAMPLE = example_case(date(2026, 4, 13))


class StrictJsonRoute(APIRoute):
    """Reads any body as JSON, and refuses a repeated key, where FastAPI would silently keep the last."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            await self.admit(request)
            if request.method != "GET":
                MutableHeaders(scope=request.scope)["content-type"] = "application/json"
                parse_json(await request.body())
            return await handle(request)

        return handle_strictly

    async def admit(self, request: Request) -> None:
        """Before the body is read. These routes are open to all."""


def refusals(causes: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    causes |= {413: f"The body is over {LARGEST_BODY // 1024} kB", 422: "The input is refused"}
    return {status: {"model": RefusalOut, "description": cause} for status, cause in sorted(causes.items())}


router = APIRouter(prefix="/api/v1", route_class=StrictJsonRoute, responses=refusals({}))


@router.post("/assess", operation_id="assess_case")
async def assess_case(case: Annotated[SavedCase, Body(examples=[EXAMPLE])], site: CurrentSite) -> AssessmentOut:
    """The recommendation, plan, category and probabilities for a case. Unknown is null or a missing key."""
    return assessment_body(summarise(checked(case, site), site))


@router.post("/eligibility", operation_id="check_participant")
async def check_participant(
    case: Annotated[SavedCase, Body(examples=[{"participant": EXAMPLE["participant"]}])], site: CurrentSite
) -> EligibilityOut:
    """Whether to offer a screening CT, and the outcome of the whole check. Only the participant is used."""
    return eligibility_body(summarise_check(checked(case, site), site.today))


@router.post(
    "/fhir",
    operation_id="write_fhir",
    responses={200: {"content": {FHIR_JSON: {"schema": {"type": "object"}}}}},
    response_class=Response,
)
async def write_fhir(case: Annotated[SavedCase, Body(examples=[EXAMPLE])], site: CurrentSite) -> Response:
    """The same assessment as a FHIR R4 collection Bundle. Its probabilities are percentages."""
    return JSONResponse(fhir_bundle(summarise(checked(case, site), site)), media_type=FHIR_JSON)
