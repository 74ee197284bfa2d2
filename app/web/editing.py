"""What the form's buttons do to a draft. Each returns the name of the field that should have the focus."""

from app.clinical.case import MOST_CTS, MOST_NODULES
from app.clinical.inputs import Tick
from app.clinical.nodule import MOST_SCANS
from app.entry.draft import EARLIER, SEEN, Draft, NoduleDraft, filled_cts

CONDITIONS = ("asthma", "bronchitis", "asbestos", "previous_cancer")
UNDOABLE = {
    "remove_nodule": "Nodule removed.",
    "remove_ct": "CT removed, with its measurements.",
    "clear_scan": "Measurements cleared.",
    "example": "The example has replaced your case.",
}
SEEN_TICK = Tick("Seen on this CT")
EARLIER_TICK = Tick("It is an earlier CT")
FIRST_FIELD = "nodules.0.scans.0.type"


def rows_of(nodule: NoduleDraft, draft: Draft) -> list[int]:
    """The CTs that get a row under a nodule. Past twelve CTs, only its own and the last."""
    cts = range(len(draft.dates))
    return list(cts) if len(cts) <= MOST_SCANS else sorted({*filled_cts(nodule), cts[-1]})


def can_add_nodule(draft: Draft) -> bool:
    return len(draft.nodules) < MOST_NODULES


def can_add_ct(draft: Draft) -> bool:
    return len(draft.dates) < MOST_CTS and all(len(filled_cts(nodule)) < MOST_SCANS for nodule in draft.nodules)


def edit(draft: Draft, action: str) -> str:
    verb, *places = action.split(":")
    numbers = [int(place) for place in places if place.isdecimal() and len(place) < 4]
    match verb, numbers:
        case "add_nodule", [] if can_add_nodule(draft):
            draft.nodules.append(NoduleDraft())
            return f"nodules.{len(draft.nodules) - 1}.scans.{len(draft.dates) - 1}.type"
        case "remove_nodule", [n] if n < len(draft.nodules):
            draft.nodules = draft.nodules[:n] + draft.nodules[n + 1 :] or [NoduleDraft()]
            return "add_nodule"
        case "add_ct", [] if can_add_ct(draft):
            return _add_ct(draft)
        case "remove_ct", [ct] if ct < len(draft.dates) > 1:
            return _remove_ct(draft, ct)
        case "clear_scan", [n, ct] if n < len(draft.nodules):
            scans = draft.nodules[n].scans
            scans[ct] = {"row": scans.get(ct, {}).get("row", "")}  # it keeps its place in a worklist
            return f"nodules.{n}.scans.{ct}.type"
        case "none_of_these", []:
            return none_of_these(draft, CONDITIONS)
    return ""


def none_of_these(draft: Draft, conditions: tuple[str, ...]) -> str:
    """An answer already given is never overwritten."""
    answers = dict.fromkeys(conditions, "no") | {"family_history": "none"}
    draft.participant |= {name: no for name, no in answers.items() if not draft.participant.get(name)}
    return "none_of_these"


def _add_ct(draft: Draft) -> str:
    """Each nodule's type is carried forward in plain view, so there is no result until it has a new size."""
    ct = len(draft.dates)
    draft.dates.append("")
    for nodule in draft.nodules:
        if nodule.texts.get("atypical") and not filled_cts(nodule):
            nodule.scans[ct - 1] = {SEEN: "yes"}
        if cts := filled_cts(nodule):
            last = nodule.scans[cts[-1]]
            if not last.get("resolved"):
                nodule.scans[ct] = {"type": last.get("type", ""), SEEN: "yes"}
    for name in ("nodule_count", "ct_limitation"):  # these described the CT before
        draft.texts.pop(name, None)
    if draft.participant.get("age"):
        draft.texts["check_age"] = "yes"
    return f"cts.{ct if draft.dates[ct - 1] else ct - 1}.date"


def _remove_ct(draft: Draft, removed: int) -> str:
    del draft.dates[removed]
    draft.texts = {name: text for name, text in draft.texts.items() if not name.endswith(("check_age", EARLIER))}
    for nodule in draft.nodules:
        nodule.scans = {ct - (ct > removed): texts for ct, texts in nodule.scans.items() if ct != removed}
    return "add_ct"
