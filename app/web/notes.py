"""What is said beside a field: what is wrong or needed, and how its text was read."""

from dataclasses import dataclass
from datetime import date

from app.clinical.case import INPUTS
from app.clinical.measures.size import sphere_diameter
from app.clinical.measures.spirometry import fev1_over_fvc
from app.clinical.wording import figures
from app.entry.draft import Texts
from app.entry.numbers import AXES
from app.entry.reading import QUESTIONS, Reading
from app.entry.small_sizes import UNITS, is_small, with_unit
from app.entry.typed import as_typed


@dataclass(slots=True)
class Note:
    """An `error`, a calm `needed`, or an `echo` of how the text was read."""

    kind: str
    text: str


def notes_on(reading: Reading, with_sphere: tuple[str, ...] = ()) -> dict[str, Note]:
    """`with_sphere` are the endings of the names of the volumes to say that of."""
    notes = {name: Note("echo", _read_as(reading, name)) for name in reading.interpreted}
    for name, volume in reading.values.items():
        if name.endswith(with_sphere):
            read_as = f"{notes[name].text}. " if name in notes else ""
            notes[name] = Note("echo", f"{read_as}Sphere of {sphere_diameter(volume):.1f} mm")
    for name, problem in reading.problems.items():
        notes[name] = Note("needed" if problem.code in QUESTIONS else "error", problem.message)
    return notes


def lung_ratio(reading: Reading) -> str:
    fev1, fvc = (reading.values.get(f"participant.{name}") for name in ("fev1_l", "fvc_l"))
    ratio = None if "participant.fev1_l" in reading.problems else fev1_over_fvc(fev1, fvc)
    return figures.lung_ratio(ratio) if ratio else ""


def tidied(reading: Reading) -> dict[str, Texts]:
    """For each field, what it and its fellows should say once it is left. Tomorrow, "today" would be wrong."""
    texts: dict[str, Texts] = {}
    for name in reading.interpreted - reading.problems.keys():
        value, (prefix, _, key) = reading.values[name], name.rpartition(".")
        text = with_unit(key, as_typed(value)) if key in UNITS and is_small(key, value) else as_typed(value)
        if text != reading.texts[name]:
            texts[name] = {name: text}
            if key == "long_axis_mm" and (short := reading.values.get(f"{prefix}.short_axis_mm")):
                texts[name][f"{prefix}.short_axis_mm"] = as_typed(short)
    return texts


def _read_as(reading: Reading, name: str) -> str:
    value = reading.values[name]
    if isinstance(value, date):
        return figures.long_date(value)
    if AXES.fullmatch(reading.texts[name]):
        return f"Read as {as_typed(value)} × {as_typed(reading.values[name.replace('long', 'short')])} mm"
    return f"Read as {figures.measured(value, getattr(INPUTS.get(name.rpartition('.')[2]), 'unit', ''))}"
