"""A nodule's site, type and margin."""

from app.extraction.dicom import codes
from app.extraction.dicom.content import Item, walk
from app.extraction.dicom.working import Working, quoted


def sites_of(items: list[Item]) -> list[Item]:
    """Writers put the site in the group, under the finding or under a measurement, and may nest a lobe in it."""
    sites = []
    for item in items:
        if item.name in (codes.SITE, codes.LATERALITY):
            sites += [each for each in walk([item]) if each.code or each.text]
        elif item.name == codes.FINDING or item.unit:
            sites += sites_of(item.children)
    return sites


def lobe_of(sites: list[Item], working: Working) -> str | None:
    places = [codes.LUNG_SITES[site.code] for site in sites if site.code in codes.LUNG_SITES]
    sides = {side for side, _ in places if side} | {codes.SIDES[s.code] for s in sites if s.code in codes.SIDES}
    if any(site.name == codes.LATERALITY and site.code not in codes.SIDES for site in sites):
        sides |= {"L", "R"}  # bilateral, or not known
    lobes = {side + level for side in sides for _, level in places if level}
    return working.agreed("lobe", lobes, sites)


def type_of(items: list[Item], working: Working) -> str | None:
    stated = [item for item in _descriptions(items) if item.code in codes.TYPES]
    return working.agreed("type", {codes.TYPES[item.code] for item in stated if item.code}, stated)


def spiculation_of(items: list[Item], working: Working) -> bool | None:
    descriptions = _descriptions(items)
    if graded := [item for item in descriptions if item.name in codes.SPICULATED]:
        working.notes.append(f"Spiculation is left blank, because a grade is not a yes or no: {quoted(graded)}.")
    margins = {item.name for item in descriptions if item.code in codes.SPICULATED} - {codes.FINDING}
    stated = [item for item in descriptions if item.code in codes.SPICULATED or item.name in margins]
    return working.agreed("spiculation", {item.code in codes.SPICULATED for item in stated}, stated)


def _descriptions(items: list[Item]) -> list[Item]:
    return items + [child for item in items if item.name == codes.FINDING for child in item.children]
