"""Assess a valid case, giving the API's numbers and decisions without its words."""

from datetime import date

from . import pathways
from .findings import add_months, headline_growth, is_counted, read_scans
from .risks import all_risks

URGENCY = ["refer", None, "discuss", "ct", "none"]  # None is a nodule that needs input.
NEEDS_INPUT = {"status": "needs_input", "category": None, "action": None, "ct_months": None, "next_ct_due": None}


def outcome(category, action, months, start):
    if action is None:
        return dict(NEEDS_INPUT)
    due = add_months(start, months[0]).isoformat() if months and start else None
    return {"status": "ok", "category": category, "action": action, "ct_months": months, "next_ct_due": due}


def assess_nodule(person, nodule, scans, count):
    latest = scans[-1]
    category = pathways.ukls_category(nodule, latest)
    risks = all_risks(person, nodule, latest, count, category, is_counted(nodule, latest))

    def pathway(category, row, action, months):
        return outcome(category, action, months, scans[0].date) | {"row": row}

    return {
        "risks": risks,
        "growth": headline_growth(scans),
        "pathways": {
            "ukls": pathway(category, *pathways.ukls(nodule, scans)),
            "bts": pathway(None, *pathways.bts(person, nodule, scans, risks)),
        },
    }


def participant_pathway(results, histories):
    # With no date anywhere, any common day ranks the nodules alike.
    last_day = max((scans[-1].date for scans in histories if scans[-1].date), default=date(2000, 1, 1))

    def rank(index):
        months = results[index]["ct_months"] or []
        due = add_months(histories[index][0].date or last_day, months[0]) if months else date.max
        return URGENCY.index(results[index]["action"]), due, -len(months), index

    index = min(range(len(results)), key=rank)
    deciding = results[index]
    if deciding["status"] != "ok":
        return NEEDS_INPUT | {"deciding_nodule": None}
    category = max((result["category"] for result in results if result["category"]), default=None)
    return outcome(category, deciding["action"], deciding["ct_months"], histories[index][0].date) | {
        "deciding_nodule": index
    }


def assess(case):
    person = case.get("participant") or {}
    nodules = case.get("nodules") or []
    count = case.get("nodule_count")
    if not nodules:
        action = "none" if count == 0 else None
        overall = {
            name: outcome(category, action, [], None) | {"deciding_nodule": None}
            for name, category in [("ukls", "1"), ("bts", None)]
        }
        return {"pathways": overall, "nodules": []}

    histories = [read_scans(nodule) for nodule in nodules]
    pairs = list(zip(nodules, histories, strict=True))
    if count is None:
        count = sum(is_counted(nodule, scans[-1]) for nodule, scans in pairs)
    results = [assess_nodule(person, nodule, scans, count) for nodule, scans in pairs]
    overall = {name: participant_pathway([r["pathways"][name] for r in results], histories) for name in ("ukls", "bts")}
    return {"pathways": overall, "nodules": results}
