"""A step that discards something carries the form as it was, until the next edit."""

from typing import NamedTuple
from urllib.parse import urlencode

from app.web.forms import Posted, parse_fields

NOT_TYPED = ("open", "file", "pasted", "proposal")
DONE = {
    "new": "The form is cleared.",
    "open": "The opened case has replaced yours.",
    "example": "The example has replaced your case.",
    "remove_nodule": "Nodule removed.",
    "remove_ct": "CT removed, with its measurements.",
    "accept_proposal": "Nodules read.",
    "accept_plan": "Plan agreed.",
    "agree_plan": "Plan agreed.",
    "withdraw_plan": "Plan withdrawn.",
}


class Undo(NamedTuple):
    done: str
    before: str  # the whole form, encoded


def take_action(posted: Posted) -> tuple[str, dict[str, str], Undo | None]:
    """The button that was pressed, the form that it applies to, and the way back."""
    texts = dict(posted.texts)
    action, earlier = texts.pop("action", ""), texts.pop("earlier_form", "")
    action = "open" if posted.files else action
    if action == "undo":
        return action, parse_fields(earlier), None
    if not (done := DONE.get(action.partition(":")[0])):
        return action, texts, None
    typed = {name: text for name, text in texts.items() if name not in NOT_TYPED and (text or ".scans." not in name)}
    # Clearing a form that has just been cleared must not lose the way back to the one before.
    before = urlencode(typed) if any(typed.values()) else earlier
    return action, texts, Undo(done, before) if before else None
