"""The participant's pathways and recommendation, from those of the nodules."""

from collections import namedtuple

from .findings import diameter, is_counted, is_mass
from .growth import overall_change
from .results import Result, as_pathway, as_recommendation, most_urgent_known, urgency

# `start` is the day that ranks the nodule's CTs. `results` has the keys "ukls", "bts" and "recommendation".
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


def others_not_entered(nodules, count):
    if any(is_counted(each.nodule, each.scans[-1]) for each in nodules):
        return False
    present = [each.nodule for each in nodules if not each.scans[-1].resolved]
    return count > sum(nodule["benign_feature"] != "calcification" for nodule in present)


def combine(nodules, count, name, guideline):
    """The participant's result, the deciding nodule's index and the day of its first scan."""
    if not nodules and count == 0:
        return Result(guideline, "clear_scan", "none", category="1" if guideline == "ukls" else None), None, None
    if not nodules:
        return Result(guideline, "nothing_entered", "needs_input"), None, None

    index = min(range(len(nodules)), key=lambda i: rank(nodules[i], name))
    results = [each.results[name] for each in nodules]
    result = results[index]._replace(category=max((each.category for each in results if each.category), default=None))
    if result.action == "none" and others_not_entered(nodules, count):
        result = result._replace(row="others_not_entered", action="needs_input")
    if result.action == "needs_input":
        result = result._replace(at_least=most_urgent_known(results))
    return result, index, nodules[index].scans[0].date


def deciding(result, index):
    # The interface both promises an index and makes the values beside "needs_input" null, so neither is asserted.
    return {} if result.action == "needs_input" and index is not None else {"deciding_nodule": index}


def pathway(nodules, count, guideline):
    result, index, start = combine(nodules, count, guideline, guideline)
    return as_pathway(result, start) | deciding(result, index)


def open_keys(result, limited):
    """The keys of the recommendation whose values the rules leave open."""
    keys = set()
    if result.row in ("nothing_entered", "others_not_entered", "limitation"):
        keys.add("guideline")  # No guideline gave the action.
    if result.row == "limitation":
        keys.add("deciding_nodule")
    if result.row == "nothing_entered" and limited:
        keys.add("at_least")  # There is no "none" yet for the limitation to raise.
    if result.action != "needs_input" and result.guideline == "bts" and result.category:
        keys.add("category")  # The highest category is another nodule's, but BTS has no categories.
    return keys


def recommendation(nodules, count, leading, limited):
    result, index, start = combine(nodules, count, "recommendation", leading)
    if limited and result.action == "none":
        result = result._replace(row="limitation", action="discuss")
    if limited and result.at_least == "none":
        result = result._replace(at_least="discuss")
    answer = as_recommendation(result, start) | deciding(result, index)
    return {key: value for key, value in answer.items() if key not in open_keys(result, limited)}
