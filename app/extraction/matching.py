"""Suggests which known nodule each proposed one is. The user confirms it."""

from collections.abc import Sequence
from datetime import date

from app.entry.draft import Draft, NoduleDraft
from app.extraction.extract import WHOLE_SIZES, Found

NEW_ROW, LEFT_OUT, UNDECIDED = "new", "out", ""  # otherwise a match is the known nodule's place
SAME_CT = "The form already has this CT. These sizes will replace a known nodule’s."
EARLIER_DIFFERS = "That earlier size is not on the form. A known nodule keeps its own, so check them."


def known_nodules(draft: Draft) -> dict[str, NoduleDraft]:
    """Those that could be on another CT."""
    return {
        str(place): nodule
        for place, nodule in enumerate(draft.nodules)
        if (nodule.filled and not nodule.has_resolved(nodule.filled[-1]))
        or (not nodule.filled and nodule.needs_no_size)
    }


def suggest(proposed: Sequence[Found], draft: Draft) -> list[str]:
    """Only where neither could be any other. The nearest in size is no guide, since it may have grown."""
    known = known_nodules(draft)
    candidates = [_candidates(found, known) for found in proposed]
    wanted = [place for places in candidates for place in places]
    return [
        (places[0] if len(places) == 1 and wanted.count(places[0]) == 1 else UNDECIDED) if places else NEW_ROW
        for places in candidates
    ]


def _candidates(found: Found, known: dict[str, NoduleDraft]) -> list[str]:
    if found.features.get("new") and len(found.scans) == 1:
        return []
    lobe = found.features.get("lobe")
    in_lobe = [place for place, one in known.items() if _could_be_same_lobe(lobe, one.texts.get("lobe"))]
    by_size = [place for place in in_lobe if _has_earlier_size(found, known[place])]
    return (
        by_size
        or [place for place in in_lobe if known[place].texts.get("type") == found.scans[-1].get("type")]
        or in_lobe
    )


def _could_be_same_lobe(one: str | None, other: str | None) -> bool:
    return not (one and other) or one == other or {one, other} == {"LUL", "lingula"}


def warnings_on(found: Found, draft: Draft, days: Sequence[date | None]) -> list[str]:
    known, day = known_nodules(draft).values(), found.scans[-1].get("date")
    is_same_ct = day and any(day == days[ct] for one in known for ct in one.filled)
    differs = known and len(found.scans) > 1 and not any(_has_earlier_size(found, one) for one in known)
    return [SAME_CT] * bool(is_same_ct) + [EARLIER_DIFFERS] * bool(differs)


def _has_earlier_size(found: Found, nodule: NoduleDraft) -> bool:
    quoted = {(name, f"{scan[name]:g}") for scan in found.scans[:-1] for name in WHOLE_SIZES if name in scan}
    return any((name, cell.get(name)) in quoted for cell in nodule.scans.values() for name in WHOLE_SIZES)
