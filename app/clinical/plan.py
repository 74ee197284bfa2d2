"""The inputs of an agreed plan: what a clinician decided, in place of the recommendation or in agreement with it."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from app.clinical.inputs import Day, Entered, Options, Text, inputs_of

REFERRALS = {
    "pet_ct": "PET-CT",
    "biopsy": "Biopsy",
    "clinic": "Clinic appointment",
    "treatment": "Treatment",
}
CLOSING = {  # these need no date
    "discharge": "Discharge",
    "cancer_service": "Under the cancer service",
    "declined": "Follow-up declined",
    "moved": "Moved away",
    "died": "Died",
}
SCANS = ("ct", "screening")
STEPS = {"ct": "CT", "mdt": "MDT", **REFERRALS, "screening": "Next screening round", **CLOSING}


@dataclass(kw_only=True)
class Plan(Entered):
    step: Annotated[str | None, Options("Plan step", STEPS, hint="What a clinician agreed should happen next.")] = None
    due: Annotated[date | None, Day("Plan due date", hint="Needed unless the step ends the follow-up.")] = None
    reason: Annotated[
        str | None, Text("Plan reason", longest=200, hint="Needed if the plan is less urgent than the recommendation.")
    ] = None
    basis: Annotated[
        str | None,
        Text(
            "Plan basis", hint="What it was agreed on, so that it can lapse: as it came back, or else that CT’s date."
        ),
    ] = None


# As the form and worklists name them, beside the case's own inputs.
PLAN_INPUTS = {f"plan_{name}": declared for name, declared in inputs_of(Plan).items()}
