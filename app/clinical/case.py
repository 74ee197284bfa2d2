"""A case: one participant, with their CTs and nodules. None is unknown, which is never the same as no."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated

from pydantic import Field

from app.clinical.guidelines import GUIDELINES
from app.clinical.inputs import Days, Entered, Number, Options, Text, Tick, inputs_of, null_means
from app.clinical.nodule import MOST_SCANS, NODULE_INPUTS, SCAN_INPUTS, Nodule
from app.clinical.participant import PARTICIPANT_INPUTS, Participant
from app.clinical.plan import PLAN_INPUTS, Plan

MOST_NODULES = 20
MOST_CTS = MOST_NODULES * MOST_SCANS


@dataclass(kw_only=True)
class Case(Entered):
    reference: Annotated[str | None, Text("Reference", hint="Your own case reference, shown on every output.")] = None
    participant: Annotated[Participant, null_means(Participant)] = field(default_factory=Participant)
    nodules: Annotated[list[Nodule], Field(max_length=MOST_NODULES), null_means(list)] = field(default_factory=list)
    ct_dates: Annotated[
        list[date] | None,
        Days("CT dates", MOST_CTS, hint="Every CT, so that a clear one keeps its date. A scan’s need not be repeated."),
    ] = None
    nodule_count: Annotated[
        int | None,
        Number(
            "Nodule count",
            "",
            0,
            100,
            whole=True,
            hint="Non-calcified nodules on the latest CT, if not all are entered. 0 is a clear scan.",
        ),
    ] = None
    setting: Annotated[
        str | None,
        Options("Setting", {"screening": "Screening", "incidental": "Incidental"}, hint="Screening unless stated."),
    ] = None
    guideline: Annotated[
        str | None,
        Options(
            "Guideline",
            {key: guideline.name for key, guideline in GUIDELINES.items()},
            hint="Which one leads. Unless stated, the site’s choice for the setting.",
        ),
    ] = None
    ct_limitation: Annotated[
        str | None,
        Options(
            "CT limitation",
            {"prior_awaited": "Earlier CT awaited", "incomplete": "Incomplete", "infection": "Infection"},
            hint="Why the latest CT cannot be fully read.",
        ),
    ] = None
    other_finding: Annotated[
        bool | None, Tick("Other significant finding", hint="Lung-RADS only: one that is not lung cancer. It adds S.")
    ] = None
    plan: Annotated[Plan | None, Field(description="What a clinician agreed.")] = None

    @property
    def cts(self) -> list[date]:
        """Every dated CT, the earliest first."""
        days = {scan.date for nodule in self.nodules for scan in nodule.scans if scan.date}
        return sorted(days.union(self.ct_dates or ()))

    @property
    def has_findings(self) -> bool:
        return bool(self.nodules) or self.nodule_count is not None or self.ct_limitation is not None

    @property
    def has_ct(self) -> bool:
        return self.has_findings or bool(self.ct_dates)

    def as_of(self, day: date) -> "Case":
        """Without its plan, or any later CT."""
        nodules = [
            replace(one, scans=[scan for scan in one.scans if (scan.date or day) <= day]) for one in self.nodules
        ]
        earlier = [ct for ct in self.cts if ct <= day]
        nodules = [one for one in nodules if one.scans]
        return replace(self, nodules=nodules, ct_dates=earlier, nodule_count=None, ct_limitation=None, plan=None)


CASE_INPUTS = inputs_of(Case)
INPUTS = CASE_INPUTS | PARTICIPANT_INPUTS | NODULE_INPUTS | SCAN_INPUTS | PLAN_INPUTS
