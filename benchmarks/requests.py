"""Requests served by one worker"""

import sys
from datetime import date
from statistics import median

from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS
from app.web.grid import OPEN_CTS
from benchmarks.inputs import case, report, screening_history
from benchmarks.load import form_request, json_request, per_second, request
from tests.serving import serving
from tests.web.pages import as_form

ECHO = (
    sys.executable,
    "-m",
    "uvicorn",
    "benchmarks.echo:app",
    "--no-access-log",
    "--no-server-header",
    "--no-proxy-headers",
)
ROUNDS, SECONDS = 5, 0.7


def whole_form(values):
    """As a browser sends it, with the blank fields too."""
    form = {"reference": "", "participant.fev1_l": "", "open": ""}
    for n, nodule in enumerate(values["nodules"]):
        form |= {f"nodules.{n}.{name}": "" for name, declared in NODULE_INPUTS.items() if declared.kind != "tick"}
        for ct in range(len(nodule["scans"]))[-OPEN_CTS:]:
            form |= {f"nodules.{n}.scans.{ct}.{name}": "" for name, one in SCAN_INPUTS.items() if one.kind == "number"}
    return form | {name: text for name, text in as_form(values).items() if not name.endswith((".seen", ".unmeasured"))}


def as_asked(values):
    form = as_form(values)
    return form | {"cigarettes": form.pop("participant.cigarettes_per_day")}


def workloads():
    small, followed, large = (
        [case(*size) for _ in range(n)] for size, n in (((1, 1), 3000), ((1, 2), 3000), ((20, 12), 40))
    )
    people = [{"participant": screening_history()} for _ in range(3000)]

    def api(cases):
        return [json_request("/api/v1/assess", values) for values in cases]

    def posted(path, cases, **extra):
        return [form_request(path, whole_form(values) | extra) for values in cases]

    return [json_request("/echo", values) for values in small], {
        "API: one nodule, one scan": api(small),
        "API: one nodule, two scans": api(followed),
        "API: 20 nodules, 12 scans each": api(large),
        "API: eligibility": [json_request("/api/v1/eligibility", values) for values in people],
        "API: read a three-nodule report": [json_request("/api/v1/read", {"text": report(3)}) for _ in range(500)],
        "API: FHIR, two scans": [json_request("/api/v1/fhir", values) for values in followed],
        "Live update: one nodule, one scan": posted("/live", small),
        "Live update: two scans, working open": posted("/live", followed, open="working"),
        "Live update: 20 nodules, 12 scans each": posted("/live", large),
        "Live update: clinic": [form_request("/clinic/live", as_asked(values)) for values in people],
        "Empty calculator page": [request("/", method="GET")],
        "Whole page: 20 nodules, 12 scans each": posted("/", large),
        "Live update: two scans, with a plan": posted(
            "/live", followed, plan_step="biopsy", plan_due=str(date.today())
        ),
        "Save a case": posted("/save", followed),
        "Clinical summary": posted("/print", followed),
        "Letters": posted("/print", followed, printout="letters"),
    }


def run():
    echoes, loads = workloads()
    with serving(*ECHO) as (echo, _), serving() as (ours, _):
        echo_rates = []
        for name, requests in loads.items():
            per_second(ours, requests, seconds=0.2, connections=1)
            # Taking turns, so that a busy moment on the machine touches both.
            turns = [
                (per_second(echo, echoes, seconds=SECONDS), per_second(ours, requests, seconds=SECONDS))
                for _ in range(ROUNDS)
            ]
            echo_rates += [rate for rate, _ in turns]
            yield (
                name,
                f"{median(rate for _, rate in turns):,.0f} a second, {median(b / a for a, b in turns):.2g}× the echo",
            )
        yield "The echo", f"{median(echo_rates):,.0f} a second"
