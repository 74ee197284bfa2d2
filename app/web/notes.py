"""What is said beside a field: what is wrong or needed, and how its text was read."""

import re
from dataclasses import dataclass
from datetime import date

from app.clinical.case import INPUTS
from app.clinical.inputs import Number
from app.clinical.measures.size import sphere_diameter
from app.clinical.measures.spirometry import fev1_over_fvc
from app.clinical.wording import figures
from app.entry.draft import Texts
from app.entry.numbers import AXES
from app.entry.reading import QUESTIONS, Reading
from app.entry.small_sizes import UNITS, is_small, with_unit
from app.entry.typed import as_typed

PLAIN_NUMBER = re.compile(r"[0-9.]+")


@dataclass(slots=True)
class Note:
    """An `error`, a calm `needed`, or an `echo` of how the text was read."""

    kind: str
    text: str


def notes_on(reading: Reading, with_sphere: tuple[str, ...] = ()) -> dict[str, Note]:
    """`with_sphere` are the endings of the names of the volumes to say that of."""
    notes = {}
    for name, value in reading.values.items():
        echo = figures.long_date(value) if isinstance(value, date) else _read_as(reading, name)
        if name.endswith(with_sphere):
            echo = ". ".join(filter(None, (echo, f"Sphere of {sphere_diameter(value):.1f} mm")))
        if echo:
            notes[name] = Note("echo", echo)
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
    for name, value in reading.values.items():
        prefix, _, key = name.rpartition(".")
        if (
            name in reading.problems
            or name not in reading.texts
            or not (isinstance(value, date) or _read_as(reading, name))
        ):
            continue
        text = with_unit(key, as_typed(value)) if key in UNITS and is_small(key, value) else as_typed(value)
        if text != reading.texts[name]:
            texts[name] = {name: text}
            if key == "long_axis_mm" and (short := reading.values.get(f"{prefix}.short_axis_mm")):
                texts[name][f"{prefix}.short_axis_mm"] = as_typed(short)
    return texts


def _read_as(reading: Reading, name: str) -> str:
    value, text = reading.values[name], reading.texts.get(name)
    if text is None or isinstance(value, str | bool) or (PLAIN_NUMBER.fullmatch(text) and float(text) == value):
        return ""
    declared = INPUTS.get(name.rpartition(".")[2])
    if AXES.fullmatch(text):
        return f"Read as {as_typed(value)} × {as_typed(reading.values[name.replace('long', 'short')])} mm"
    return f"Read as {figures.measured(value, declared.unit)}" if isinstance(declared, Number) else ""
