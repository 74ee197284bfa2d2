"""A decision, how urgent it is, and how the API states it."""

from collections import namedtuple
from datetime import date

from .findings import add_months

URGENCY = ["refer", "needs_input", "discuss", "ct", "none"]

# "needs_input" is carried as an action so that it can be ranked, and only then is there an `at_least`.
# Only Lung-RADS and Fleischner give a day as `months_from`, and `by_months`, which ends the next CT's window.
Result = namedtuple(
    "Result", "guideline row action months category at_least months_from by_months", defaults=[(), *[None] * 4]
)

OTHER_GUIDELINES = ("lung_rads", "fleischner")


def urgency(result, start):
    """A sort key, most urgent first, for a result whose months count from `start` unless it has its own day."""
    due = add_months(result.months_from or start, result.months[0]) if result.months else date.max
    return URGENCY.index(result.action), due


def most_urgent_known(results):
    known = [result.at_least if result.action == "needs_input" else result.action for result in results]
    return min(known, key=URGENCY.index, default=None)


def as_pathway(result, start):
    if result.guideline not in OTHER_GUIDELINES:
        return common_keys(result, start)
    start = result.months_from
    answer = common_keys(result, start) | {"next_ct_by": None, "at_least": result.at_least, "row": result.row}
    if result.action == "ct":  # With no CT to count to, the rules leave `months_from` open.
        answer["months_from"] = start.isoformat() if start else None
        if start and result.by_months:
            answer["next_ct_by"] = add_months(start, result.by_months).isoformat()
    return answer


def common_keys(result, start):
    if result.action in ("needs_input", "not_applicable"):
        return {"status": result.action, "category": None, "action": None, "ct_months": None, "next_ct_due": None}
    return {
        "status": "ok",
        "category": result.category,
        "action": result.action,
        "ct_months": list(result.months),
        "next_ct_due": add_months(start, result.months[0]).isoformat() if result.months and start else None,
    }


def as_recommendation(result, start):
    return as_pathway(result, start) | {"guideline": result.guideline, "at_least": result.at_least, "row": result.row}
