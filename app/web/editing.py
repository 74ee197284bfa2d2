"""What the form's buttons do to a draft. Each returns the name of the field that should have the focus.

With scripts, static/workspace/grid.js adds rows and columns in place, so that no keystroke waits for the server.
"""

from datetime import date

from app.clinical.case import MOST_CTS, MOST_NODULES
from app.entry.cases import Site
from app.entry.draft import CELL_FIELDS, CHANGED_TO, SEEN, UNMEASURED, Draft, NoduleDraft, is_blank
from app.entry.reading import read_draft

CONDITIONS = ("asthma", "bronchitis", "asbestos", "previous_cancer")
FIRST_FIELD = "nodules.0.type"


def edit(draft: Draft, action: str, site: Site) -> str:
    verb, *places = action.split(":")
    numbers = [int(place) for place in places if place.isdecimal() and len(place) < 4]
    pin_scans(draft)
    match verb, numbers:
        case "add_nodule", [] if len(draft.nodules) < MOST_NODULES:
            draft.nodules.append(NoduleDraft())
            return f"nodules.{len(draft.nodules) - 1}.type"
        case "remove_nodule", [n] if n < len(draft.nodules):
            draft.nodules = draft.nodules[:n] + draft.nodules[n + 1 :] or [NoduleDraft()]
            return "add_nodule"
        case "add_ct", [] if len(draft.cts) < MOST_CTS:
            return _add_ct(draft)
        case "remove_ct", [removed] if removed < len(draft.cts) > 1:
            _keep_cts(draft, [ct for ct in range(len(draft.cts)) if ct != removed])
            return "add_ct"
        case "type_changed" | "correct_type", [n] if n < len(draft.nodules):
            nodule = draft.nodules[n]
            nodule.texts[CHANGED_TO] = nodule.texts.get("type", "")
            for cell in nodule.scans.values() if verb == "correct_type" else ():
                cell["type"] = ""
            return f"nodules.{n}.scans.{draft.latest}.volume_mm3"
        case "sort_cts", []:
            values = read_draft(draft, site).values
            days = [values.get(f"cts.{ct}.date", date.max) for ct in range(len(draft.cts))]
            order = sorted(range(len(days)), key=days.__getitem__)
            moved = order.index(draft.latest)
            _keep_cts(draft, order)
            draft.texts["unfolded"] = "yes" if moved < draft.latest - 1 else draft.texts.get("unfolded", "")
            return f"cts.{moved}.date"
        case "fold", []:
            draft.texts["unfolded"] = "" if draft.texts.get("unfolded") else "yes"
            return next(iter(read_draft(draft, site).problems), "fold") if draft.texts["unfolded"] else "fold"
        case "none_of_these", []:
            return none_of_these(draft, CONDITIONS)
    return ""


def none_of_these(draft: Draft, conditions: tuple[str, ...]) -> str:
    """An answer already given is never overwritten."""
    answers = dict.fromkeys(conditions, "no") | {"family_history": "none"}
    draft.participant |= {name: no for name, no in answers.items() if not draft.participant.get(name)}
    return "none_of_these"


def lift_types(draft: Draft) -> None:
    """The row shows the nodule's latest type. An earlier scan keeps its own, so that a change is seen as one."""
    pin_scans(draft)
    for nodule in draft.nodules:
        if present := [ct for ct in nodule.cts(draft.latest) if not nodule.has_resolved(ct)]:
            if present[-1] == draft.latest or not nodule.texts.get("type"):
                nodule.texts["type"] = nodule.type_on(present[-1])
            if present[-1] == draft.latest:
                nodule.scans[draft.latest] |= {"type": "", SEEN: ""}  # the latest CT needs neither


def pin_scans(draft: Draft) -> None:
    """Makes each scan say what its row and its place imply, before either changes."""
    for nodule in draft.nodules:
        for ct in nodule.cts(draft.latest):
            cell = nodule.scans.setdefault(ct, {})
            cell["type"] = nodule.type_on(ct)
            if nodule.needs_no_size and is_blank(cell, CELL_FIELDS):
                cell[SEEN] = "yes"


def _add_ct(draft: Draft) -> str:
    draft.cts.append({"added": "yes"})
    return f"cts.{draft.latest if draft.cts[-2].get('date') else draft.latest - 1}.date"


def _keep_cts(draft: Draft, kept: list[int]) -> None:
    draft.cts = [draft.cts[ct] for ct in kept]
    for nodule in draft.nodules:
        nodule.scans = {place: nodule.scans[ct] for place, ct in enumerate(kept) if ct in nodule.scans}
        if types := [cell["type"] for _, cell in sorted(nodule.scans.items()) if cell.get("type")]:
            nodule.texts["type"] = nodule.texts[CHANGED_TO] = types[-1]
        if nodule.needs_no_size and draft.latest not in nodule.filled:  # a blank cell would be a scan
            nodule.scans.setdefault(draft.latest, {})[UNMEASURED] = "yes"
    draft.nodules = [one for one in draft.nodules if not one.needs_no_size or one.filled] or [NoduleDraft()]
