"""A record's values, and changes to them, in words."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any

from markupsafe import Markup

from app.clinical.case import INPUTS
from app.clinical.inputs import Day, Options
from app.clinical.plan import STEPS
from app.clinical.wording.figures import capitalised, in_sentence, short_date
from app.clinical.wording.names import answer_text
from app.register.history import Kind
from app.register.record import Record
from app.register.values import PRESENT, Change, Key

TITLES: dict[Kind, str] = {
    "created": "Record made",
    "imported": "Imported",
    "case": "Case saved",
    "details": "Details changed",
    "plan": "Plan agreed",
    "withdrawn": "Plan withdrawn",
    "owner": "Owner changed",
    "appointment": "Appointment",
    "outcome": "Outcome",
    "question": "Question for the MDT",
    "letter": "Letter sent",
    "query": "Import query dealt with",
    "merged": "Records merged",
    "reassessed": "Rules changed",
    "erased": "Record erased",
}
STATE_NAMES = {
    "needs_review": "Needs review",
    "overdue": "Overdue",
    "due_soon": "Due in 4 weeks",
    "waiting": "Waiting",
    "closed": "Closed",
}
DETAILS = {
    "identifier": "Identifier",
    "name": "Name",
    "date_of_birth": "Date of birth",
    "address": "Address",
    "gp": "GP",
}
ATTENDANCE = {"booked": "Booked", "attended": "Attended", "missed": "Did not attend", "cancelled": "Cancelled"}
GROUPS = {"person": "Details", "own": "Your columns", "case": "Case", "participant": "History"}


def name_of(key: Key) -> str:
    group, label = _group(key), _label(key)
    return capitalised(label) if key[0] in GROUPS else ", ".join(filter(None, (group, label)))


def value_text(key: Key, value: Any) -> str:
    declared = INPUTS.get(key[-1]) if key[0] in ("case", "participant", "nodule", "scan") else None
    if key[0] == "outcome":
        return "cancer" if value else "benign"
    if isinstance(declared, Day) or key == ("person", "date_of_birth"):
        return day_text(value)
    if key[0] == "case" and isinstance(declared, Options):
        return in_sentence(declared.options.get(value, value))
    return answer_text(key[-1], value) if declared else str(value).replace("\n", ", ")


def day_text(day: str) -> str:
    return short_date(date.fromisoformat(day))


def moment_text(at: datetime) -> str:
    local = at.astimezone()
    return f"{short_date(local.date())}, {local:%H:%M}"


def plan_text(step: str, due: date | str | None) -> str:
    return STEPS[step] + (f" due {day_text(str(due))}" if due else "")


def masked(text: str, record: Record) -> Markup:
    """With the person's own name and identifier marked, so that they are hidden along with the rest."""
    own = [record.identifier, record.name, *(word for word in record.name.split() if len(word) > 2)]
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, filter(None, own)))})(?!\w)", text, flags=re.IGNORECASE)
    hidden = Markup('<span class="identifier">{}</span>')
    return Markup().join(hidden.format(part) if place % 2 else part for place, part in enumerate(parts))


def change_lines(changes: Sequence[Change]) -> list[str]:
    """A sentence for each nodule, scan, plan or appointment that changed, with what it was."""
    groups: dict[str, list[str]] = {}
    others: list[str] = []
    scanned = {key[2] for key, _, _ in changes if key[0] == "scan"}
    for key, was, now in changes:
        if isinstance(was or now, dict) or key[0] == "former":
            others.append(_WHOLE[key[0]](key, was, now))
        elif key[0] != "ct" or key[1] not in scanned:
            groups.setdefault(_group(key), []).append(_said(key, was, now))
    lines = [f"{group}: {', '.join(filter(None, parts)) or 'added'}." for group, parts in groups.items()]
    return [*lines, *filter(None, others)]


def _group(key: Key) -> str:
    match key:
        case ("scan", nodule, day, _):
            return f"Nodule {nodule} on {day_text(day) if day else 'an undated CT'}"
        case ("nodule" | "outcome", nodule, *_):
            return f"Nodule {nodule}"
        case ("ct", day):
            return f"CT of {day_text(day)}"
    return GROUPS.get(key[0], capitalised(key[0]))


def _label(key: Key) -> str:
    if key[0] in ("own", "outcome"):
        return key[1] if key[0] == "own" else "outcome"
    if key[0] == "ct" or key[-1] == PRESENT:
        return ""
    return in_sentence(DETAILS[key[1]] if key[0] == "person" else INPUTS[key[-1]].label)


def _said(key: Key, was: Any, now: Any) -> str:
    if not (label := _label(key)):
        return "" if now else "removed"
    earlier = "" if was is None else f" (was {value_text(key, was)})"
    return f"{label} {'cleared' if now is None else value_text(key, now)}{earlier}"


def _plan(_: Key, was: Any, now: Any) -> str:
    before, after = (plan_text(plan["step"], plan.get("due")) if plan else "" for plan in (was, now))
    if not now:
        return f"It was {in_sentence(before)}."
    changed = {name for name in now if was and was.get(name) != now[name]}
    if changed and changed <= {"lapsed", "owner", "letter_sent"} and not (was["lapsed"] and not now["lapsed"]):
        lapsed = f"The plan ({in_sentence(after)}) lapsed. {now['lapsed']}" if "lapsed" in changed else ""
        return lapsed or (f"{now['owner']} took over from {was['owner'] or 'nobody'}." if "owner" in changed else "")
    parts = (
        f"{after}, on {day_text(now['died_on'])}." if "died_on" in now else f"{after}.",
        now["owner"] and f"Owner: {now['owner']}.",
        now.get("reason") and f"Reason: {now['reason'].rstrip('.')}.",
        now["notes"] and f"Notes: {now['notes'].rstrip('.')}.",
        now["recommendation"] and f"Recommended: {now['recommendation']} (Nodule Desk {now['release']}).",
        before and f"It replaces {in_sentence(before)}.",
        now["lapsed"] and f"It has lapsed. {now['lapsed']}",
    )
    return " ".join(filter(None, parts))


def _appointment(_: Key, was: Any, now: Any) -> str:
    is_marked = now and (not was or (was["status"], was["day"]) != (now["status"], now["day"]))
    return f"{ATTENDANCE[now['status']]}: {day_text(now['day'])}." if is_marked else ""


def _decision(_: Key, __: Any, now: Any) -> str:
    when = f", of {now['day']}" if now["day"] else ""
    return f"The MDT’s decision in a file{when}: {now['decision'] or 'none'}. {now['notes']}".rstrip()


_WHOLE: dict[str, Callable[[Key, Any, Any], str]] = {
    "plan": _plan,
    "appointment": _appointment,
    "decision": _decision,
    "question": lambda _, was, now: f"“{now['text']}”" if now else f"The question is closed: “{was['text']}”",
    "former": lambda key, was, _: f"{key[1]} also finds this record." if was is None else "",
}
