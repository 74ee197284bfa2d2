"""A decision, how urgent it is, and how the API states it."""

from collections import namedtuple
from datetime import date

from .findings import add_months

URGENCY = ["refer", "needs_input", "discuss", "ct", "none"]

# "needs_input" is carried as an action so that it can be ranked, and only then is there an `at_least`.
Result = namedtuple("Result", "guideline row action months category at_least", defaults=[(), None, None])


def urgency(result, start):
    """A sort key, most urgent first, for a result whose months count from `start`."""
    due = add_months(start, result.months[0]) if result.months else date.max
    return URGENCY.index(result.action), due


def most_urgent_known(results):
    known = [result.at_least if result.action == "needs_input" else result.action for result in results]
    return min(known, key=URGENCY.index, default=None)


def as_pathway(result, start):
    if result.action == "needs_input":
        return {"status": "needs_input", "category": None, "action": None, "ct_months": None, "next_ct_due": None}
    return {
        "status": "ok",
        "category": result.category,
        "action": result.action,
        "ct_months": list(result.months),
        "next_ct_due": add_months(start, result.months[0]).isoformat() if result.months and start else None,
    }


def as_recommendation(result, start):
    return as_pathway(result, start) | {"guideline": result.guideline, "at_least": result.at_least, "row": result.row}
