"""A nodule's volume and axes."""

import re
from decimal import ROUND_HALF_UP, Decimal

from app.extraction.dicom import codes
from app.extraction.dicom.content import Item
from app.extraction.dicom.working import Working, quoted

NUMBER = re.compile(r"\+?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
LARGEST = 10**12  # far beyond any nodule, and within what Decimal can round


def sizes_of(items: list[Item], working: Working) -> dict[str, float]:
    def named(names: set[codes.Code]) -> list[Item]:
        return [item for item in items if item.name in names]

    volume = _size("volume", named(codes.VOLUMES), codes.TO_MM3, working)
    long_axes = named(codes.LONG_AXES)
    long = _size("long axis", long_axes or named(codes.DIAMETERS), codes.TO_MM, working)
    if long and not long_axes:
        working.notes.append("The file gives a diameter without saying which. It is offered as the long axis.")
    if not long and (others := named(codes.OTHER_DIAMETERS)):
        working.notes.append(f"A 3D or mean diameter is not the long axis, so is not used: {quoted(others)}.")
    short_axes = named(codes.SHORT_AXES)
    short = _size("short axis", short_axes, codes.TO_MM, working) if long else None
    if short_axes and not long:
        working.notes.append(f"Not used without a long axis: {quoted(short_axes)}.")
    sizes = {"volume_mm3": volume, "long_axis_mm": long, "short_axis_mm": short}
    return {name: size for name, size in sizes.items() if size}


def _size(what: str, items: list[Item], factors: dict[str, Decimal], working: Working) -> float | None:
    values, used = set(), []
    unused: dict[str, list[Item]] = {}
    for item in items:
        factor = factors.get(item.unit.value) if item.unit and item.unit.scheme == "UCUM" else None
        if qualifiers := [child for child in item.children if _changes_meaning(child, item)]:
            unused.setdefault("it is qualified", []).extend([item, *qualifiers])
        elif item.text and factor is None:
            unused.setdefault("it is in pixels or an unknown unit", []).append(item)
        elif factor and (value := _converted(item.text, factor)):
            values.add(value)
            used.append(item)
        else:
            unused.setdefault("its value is not a size", []).append(item)
    working.notes += [f"Not used, because {why}: {quoted(those)}." for why, those in unused.items()]
    return working.agreed(what, values, used)


def _changes_meaning(modifier: Item, measurement: Item) -> bool:
    """As a mean, a minimum or one part of the nodule would."""
    if modifier.code is None:
        return False
    if modifier.code in codes.OTHER_DIAMETERS | codes.SHORT_AXES:  # even as a method
        return modifier.code != measurement.name
    return modifier.name not in codes.NEUTRAL_MODIFIERS and modifier.code != codes.MAXIMUM


def _converted(text: str, factor: Decimal) -> float | None:
    if not NUMBER.fullmatch(text) or Decimal(text) > LARGEST:
        return None
    return float((Decimal(text) * factor).quantize(Decimal("0.1"), ROUND_HALF_UP))
