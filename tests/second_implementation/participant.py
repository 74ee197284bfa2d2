"""The participant's pathways and recommendation, from those of the nodules."""

from collections import namedtuple
from datetime import date

from .findings import ct_days, diameter, is_benign, is_mass
from .growth import overall_change
from .lung_rads import category_0
from .lung_rads_sizes import is_marked_benign
from .recommendation import applies
from .results import Result, as_pathway, as_recommendation, most_urgent_known, urgency

# `start` is the day that ranks the nodule's CTs. `results` has a key for each guideline, and "recommendation".
Assessed = namedtuple("Assessed", "nodule scans start risks results")


def rank(assessed, name):
    """A sort key that puts the deciding nodule first."""
    result, latest = assessed.results[name], assessed.scans[-1]
    has_growth = not latest.resolved and not assessed.nodule.get("atypical")
    return (
        *urgency(result, assessed.start),
        latest.date is None,
        -len(result.months),
        latest.resolved,
        not is_mass(latest),
        not (has_growth and overall_change(assessed.scans, result.guideline).growth),
        -diameter(latest),
    )


def others_not_entered(nodules, count, guideline):
    benign = is_marked_benign if guideline == "lung_rads" else is_benign
    if not all(each.scans[-1].resolved or benign(each.nodule, each.scans[-1]) for each in nodules):
        return False
    present = [each.nodule for each in nodules if not each.scans[-1].resolved]
    return count > sum(nodule["benign_feature"] != "calcification" for nodule in present)


def combine(nodules, count, name, guideline):
    """The participant's result, the deciding nodule's index and the day of its first scan."""
    if not nodules and count == 0:
        category = "1" if guideline in ("ukls", "lung_rads") else None
        return Result(guideline, "clear_scan", "none", category=category), None, None
    if not nodules:
        return Result(guideline, "nothing_entered", "needs_input"), None, None

    index = min(range(len(nodules)), key=lambda i: rank(nodules[i], name))
    results = [each.results[name] for each in nodules]
    result = results[index]._replace(category=max((each.category for each in results if each.category), default=None))
    if result.action == "none" and others_not_entered(nodules, count, guideline):
        result = result._replace(row="others_not_entered", action="needs_input")
    if result.action == "needs_input":
        result = result._replace(at_least=most_urgent_known(results))
    return result, index, nodules[index].scans[0].date


def deciding(result, index):
    # The interface both promises an index and makes the values beside "needs_input" null, so neither is asserted.
    return {} if result.action == "needs_input" and index is not None else {"deciding_nodule": index}


def with_category_0(case, result):
    """The participant's Lung-RADS result once any limitation of the CT is allowed for."""
    if not case.get("ct_limitation") or result.category in ("4B", "4X"):
        return result
    latest_ct = max(ct_days(case), default=None)
    zero = category_0(case["ct_limitation"], latest_ct)
    if result.action == "needs_input":
        return result._replace(at_least=most_urgent_known([zero, result] if result.at_least else [zero]))
    start = latest_ct or date(2000, 1, 1)  # With no date anywhere, any common day ranks the two alike.
    if urgency(zero, start) < urgency(result, start):
        return zero._replace(row="limitation_category_0")
    return result._replace(category="0")


def pathway(case, nodules, count, guideline):
    if applies(case, guideline):
        result, index, start = combine(nodules, count, guideline, guideline)
    else:
        result, index, start = Result(guideline, "not_applicable", "not_applicable"), None, None
    if guideline == "lung_rads" and applies(case, guideline):
        result = with_category_0(case, result)
    answer = as_pathway(result, start) | deciding(result, index)
    if guideline == "lung_rads":
        answer["modifier"] = "S" if case.get("other_finding") and answer["status"] == "ok" else None
    if result.row == "limitation_category_0":
        del answer["deciding_nodule"]  # No nodule gave the action.
    return answer


def open_keys(result, limited):
    """The keys of the recommendation whose values the rules leave open."""
    keys = set()
    if result.row in ("nothing_entered", "others_not_entered", "limitation"):
        keys.add("guideline")  # No guideline gave the action.
    if result.row in ("limitation", "limitation_category_0"):
        keys.add("deciding_nodule")
    if result.row == "nothing_entered" and limited:
        keys.add("at_least")  # There is no "none" yet for the limitation to raise.
    if result.action != "needs_input" and result.guideline == "bts" and result.category:
        keys.add("category")  # The highest category is another nodule's, but BTS has no categories.
    return keys


def recommendation(case, nodules, count, leading):
    limited = bool(case.get("ct_limitation"))
    result, index, start = combine(nodules, count, "recommendation", leading)
    if leading == "lung_rads":
        result = with_category_0(case, result)
    if limited and result.action == "none":
        result = result._replace(row="limitation", action="discuss")
    if limited and result.at_least == "none":
        result = result._replace(at_least="discuss")
    answer = as_recommendation(result, start) | deciding(result, index)
    return {key: value for key, value in answer.items() if key not in open_keys(result, limited)}
