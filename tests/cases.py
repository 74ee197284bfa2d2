"""Short ways to write a case, and the API's answer to it."""

from datetime import date, timedelta

from app.entry.case_file import read_case, write_case
from app.entry.cases import Site, case_from_values
from app.entry.problems import Refusal, dotted
from app.reporting.summary import summarise
from app.web.api_bodies import assessment_body

TODAY = date(2026, 12, 1)
SITE = Site(TODAY)
BASELINE = date(2021, 1, 5)
NO_HISTORY = dict.fromkeys(("asthma", "bronchitis", "asbestos", "previous_cancer", "emphysema_on_ct"), False) | {
    "family_history": "none"
}
MAN = {"age": 68, "sex": "male", "smoking_years": 41, "fvc_l": 3.5} | NO_HISTORY
WOMAN = {"age": 65, "sex": "female", "smoking_years": 40, "fvc_l": 3.0} | NO_HISTORY


def scan(kind, day=None, **sizes):
    """`day` is an ISO date, or a number of days from the baseline."""
    when = (BASELINE + timedelta(days=day)).isoformat() if isinstance(day, int) else day
    return {key: value for key, value in {"type": kind, "date": when, **sizes}.items() if value is not None}


def solid(volume=None, day=None, mm=None, **sizes):
    return scan("solid", day, volume_mm3=volume, long_axis_mm=mm, **sizes)


def ground_glass(mm, day=None, **sizes):
    return scan("non_solid", day, long_axis_mm=mm, **sizes)


def part_solid(mm, day=None, core=None, core_mm=None, **sizes):
    return scan("part_solid", day, long_axis_mm=mm, solid_volume_mm3=core, solid_diameter_mm=core_mm, **sizes)


def gone(day):
    return scan(None, day, resolved=True)


def nodule(*scans, **features):
    return {"scans": list(scans), **features}


def case(*nodules, person=None, **rest):
    return {"participant": person or {}, "nodules": list(nodules), **rest}


def as_saved(values):
    """The case as a file or the form gives it back: every nodule with an id, and its scans in date order."""
    saved = read_case(write_case(case_from_values(values, SITE)), SITE)
    for one in saved.nodules:
        one.scans.sort(key=lambda scan: str(scan.date))
    scanned = {scan.date for one in saved.nodules for scan in one.scans}
    saved.ct_dates = [day for day in saved.cts if day not in scanned] or None
    return saved


def summary_of(values):
    return summarise(case_from_values(values, SITE), SITE)


def assessed(values):
    return summary_of(values).assessment


def answer(values):
    return assessment_body(summary_of(values))


def only(one, person=None, **rest):
    return answer(case(one, person=person, **rest))["nodules"][0]


def codes(result):
    return {caution["code"] for caution in result["cautions"]}


def refusals(values):
    try:
        case_from_values(values, SITE)
    except Refusal as refusal:
        return {dotted(problem.path): problem for problem in refusal.problems}
    return {}
