"""Assess a valid case, giving the API's numbers and decisions without its words."""

from datetime import date

from . import participant, pathways
from .findings import ct_days, is_counted, is_new, read_scans
from .fleischner import fleischner
from .growth import headline_growth
from .lung_rads import lung_rads
from .recommendation import leading_guideline, recommend
from .results import as_pathway, as_recommendation
from .risks import all_risks

GUIDELINES = ("ukls", "bts", "lung_rads", "fleischner")

# A case takes its deciding nodule's row, unless one of the last four applies.
RECOMMENDATION_ROWS = {
    "leading",
    "binding",
    "bts_alone_row_3",
    "bts_alone_row_8",
    "suspicious",
    "sizes_disagree",
    "needs_input",
    "needs_input_suspicious",
    "needs_input_pet_uptake",  # Such uptake is otherwise a referral by Herder, so it can raise only `at_least`.
    "clear_scan",
    "nothing_entered",
    "others_not_entered",
    "limitation",
}
# Reached only when Lung-RADS or Fleischner leads.
OTHER_RECOMMENDATION_ROWS = {"pet_uptake", "benign_discussed", "limitation_category_0"}


def nodule_count(case):
    """The count given, else that of the nodules entered. With neither, it is unknown."""
    if case.get("nodule_count") is not None or not case.get("nodules"):
        return case.get("nodule_count")
    return sum(is_counted(nodule, read_scans(nodule)[-1]) for nodule in case["nodules"])


def assess_nodule(case, nodule, count):
    person = case.get("participant") or {}
    scans = read_scans(nodule)
    days = ct_days(case) or [date(2000, 1, 1)]  # With no date anywhere, any common day ranks the nodules alike.
    start = scans[0].date or days[-1]
    nodule = nodule | {"new": is_new(nodule, scans[0], days)}

    ukls = pathways.ukls(nodule, scans)
    risks = all_risks(person, nodule, scans[-1], count, ukls.category)
    results = {"ukls": ukls, "bts": pathways.bts(person, nodule, scans, risks)}
    results["lung_rads"] = lung_rads(case, nodule, scans, max(ct_days(case), default=None))
    results["fleischner"] = fleischner(case, nodule, scans, count)
    results["recommendation"] = recommend(nodule, scans, results, leading_guideline(case), start)
    return participant.Assessed(nodule, scans, start, risks, results)


def nodule_answer(assessed):
    results, first_day = assessed.results, assessed.scans[0].date
    return {
        "risks": assessed.risks,
        "growth": headline_growth(assessed.nodule, assessed.scans),
        "pathways": {name: as_pathway(results[name], first_day) | {"row": results[name].row} for name in GUIDELINES},
        "recommendation": as_recommendation(results["recommendation"], first_day),
    }


def assess(values):
    count = nodule_count(values)
    nodules = [assess_nodule(values, nodule, count) for nodule in values.get("nodules") or []]
    return {
        "pathways": {name: participant.pathway(values, nodules, count, name) for name in GUIDELINES},
        "recommendation": participant.recommendation(values, nodules, count, leading_guideline(values)),
        "nodules": [nodule_answer(each) for each in nodules],
    }
