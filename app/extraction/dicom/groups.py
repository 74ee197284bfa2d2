"""Which measurement groups are lung nodules, and what each proposes."""

from datetime import date
from typing import cast

from app.clinical.inputs import Text
from app.clinical.nodule import NODULE_INPUTS
from app.extraction.dicom import codes
from app.extraction.dicom.content import Item, walk
from app.extraction.dicom.features import lobe_of, sites_of, spiculation_of, type_of
from app.extraction.dicom.sizes import sizes_of
from app.extraction.dicom.working import Working, quoted
from app.extraction.extract import Found, Skipped, only_stated

LONGEST_LABEL = cast(Text, NODULE_INPUTS["label"]).longest


def groups_of(content: list[Item]) -> list[list[Item]]:
    """The items of each thing measured. Groups that share a tracking UID are one."""
    groups: dict[str | int, list[Item]] = {}
    for number, group in enumerate(item for item in walk(content) if item.name == codes.GROUP):
        uids = _texts(group.children, codes.TRACKING_UID)
        groups.setdefault(uids[0] if uids else number, []).extend(group.children)
    return list(groups.values())


def time_points(items: list[Item]) -> list[str]:
    return _texts(items, codes.TIME_POINT)


def read_group(items: list[Item], study_date: date | None) -> Found | Skipped:
    labels = _texts(items, codes.TRACKING_IDENTIFIER)
    label = labels[0][:LONGEST_LABEL].rstrip() if labels else None
    findings, sites = [item for item in items if item.name == codes.FINDING], sites_of(items)
    everything = _evidence(label, findings + sites + [item for item in items if item.unit])
    if objection := _objection(items, findings, sites):
        return Skipped(everything, *objection)

    working = Working()
    sizes = sizes_of(items, working)
    if not sizes:
        return Skipped(everything, " ".join(["It has no size that can be used.", *working.notes]))
    scan = only_stated({"date": study_date, "type": type_of(items, working), **sizes})
    features = only_stated(
        {"label": label, "lobe": lobe_of(sites, working), "spiculated": spiculation_of(items, working)}
    )
    notes = working.notes + _cautions(items, findings, sites)
    if len(labels) > 1:
        notes.append("Groups with different names are read as one nodule, because they share a tracking UID.")
    return Found(_evidence(label, working.used), [scan], features, notes)


def _objection(items: list[Item], findings: list[Item], sites: list[Item]) -> tuple[str, bool] | None:
    """Why this is not proposed, and whether it may be a lung nodule all the same."""
    stated = {item.code for item in findings + sites}
    in_lung = not stated.isdisjoint(codes.LUNG_SITES)
    if stated & codes.ELSEWHERE:
        if in_lung or stated & codes.LUNG_NODULES:
            return "The file places it both in the lung and elsewhere.", True
        return "It is not in the lung.", False
    if not any(finding.code in codes.NODULES for finding in findings):
        if _is_placeholder(items):
            return "It is a placeholder for no finding.", False
        return "Its finding is not coded as a nodule." if findings else "The file does not say what it is.", True
    if not in_lung and any(site.name == codes.SITE for site in sites):
        return "Its site is not one known as the lung.", True
    if len(time_points(items)) > 1:
        return "It is measured at several time points, and the file has the date of only one CT.", True
    return None


def _is_placeholder(items: list[Item]) -> bool:
    """By its words, since the vendor's code is private."""
    return not any(item.unit for item in items) and any(
        item.text.lower() in ("no finding", "no findings")
        for item in items
        if item.name in (codes.FINDING, codes.TRACKING_IDENTIFIER)
    )


def _cautions(items: list[Item], findings: list[Item], sites: list[Item]) -> list[str]:
    notes = []
    if not any(item.code in codes.LUNG_NODULES or item.code in codes.LUNG_SITES for item in findings + sites):
        notes.append("The file does not say that this nodule is in the lung.")
    described = codes.NODULES | codes.SPICULATED | set(codes.TYPES)
    if others := [finding for finding in findings if finding.code not in described]:
        notes.append(f"The file also calls it something else: {quoted(others)}.")
    # A review status has a private code too, so its words can prompt a note but decide nothing.
    reviews = [item for item in items if "review status" in item.name.meaning.lower()]
    if doubted := [review for review in reviews if review.text.lower() != "accepted"]:
        notes.append(f"It is not marked as accepted: {quoted(doubted)}.")
    return notes


def _texts(items: list[Item], name: codes.Code) -> list[str]:
    return list(dict.fromkeys(item.text for item in items if item.name == name and item.text))


def _evidence(label: str | None, items: list[Item]) -> str:
    return ": ".join(filter(None, [label, quoted(items)])) or "An unnamed measurement group"
