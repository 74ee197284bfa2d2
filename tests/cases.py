"""A case's summary, the API's answer to it, and its refusals."""

from app.entry.case_file import read_case, write_case
from app.entry.cases import Site, case_from_values
from app.entry.problems import Refusal, dotted
from app.examples.cases import NO_HISTORY, TODAY, case
from app.reporting.summary import summarise
from app.web.api_bodies import assessment_body

SITE = Site(TODAY)
MAN = {"age": 68, "sex": "male", "smoking_years": 41, "fvc_l": 3.5} | NO_HISTORY
WOMAN = {"age": 65, "sex": "female", "smoking_years": 40, "fvc_l": 3.0} | NO_HISTORY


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
