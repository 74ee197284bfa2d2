"""What a column's heading means, and what an unfamiliar one resembles."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

from app.clinical.case import INPUTS
from app.clinical.inputs import Number
from app.entry.numbers import tidy, unit_worth

# A nodule's id is the nodule_id column. A column headed only "ID" is more often the person's.
INPUT_COLUMNS = {name: declared for name, declared in INPUTS.items() if name != "id"}
DECISION_COLUMNS = ("mdt_decision", "mdt_notes", "mdt_date")
FROM_REGISTER = "exported_from"  # marks an export, whose identifiers are exact and whose later columns are no inputs
OTHER_COLUMNS = {
    "participant_id": "Joins rows into one person’s case. Fill it in on every row.",
    "nodule_id": "Joins a person’s rows into one nodule, with a row for each of its scans.",
    "name": "What the list calls someone who has no identifier. It joins no rows.",
    "date_of_birth": "Gives the age at each dated scan, in place of the age column.",
    "cancer": "The nodule’s outcome, yes or no. Used only by the audit.",
    "simulated": "If this column is present, the audit report says that its data is simulated.",
    "mdt_decision": "The MDT’s own decision, kept apart from the recommendation.",
    "mdt_notes": "The MDT’s notes.",
    "mdt_date": "When the MDT decided.",
}
COLUMNS = (*OTHER_COLUMNS, *INPUT_COLUMNS)
SYNONYMS = {
    "participant_id": "participant, patient id, subject id",
    "nodule_id": "nodule, nodule no, nodule number",
    "date": "scan date, date of scan, date of ct",
    "type": "nodule type",
    "sex": "gender",
    "volume_mm3": "nodule volume",
    "long_axis_mm": "max diameter, maximum diameter",
    "spiculated": "spiculation",
}
# These give way to a heading above, so that a file can have both a participant_id and an NHS number.
USUAL = {
    "participant_id": "nhs number, nhs no, nhs, hospital number, hospital no, hosp no, mrn, medical record number, "
    "chi number, chi, patient number, patient no, patient identifier, pt id",
    "nodule_id": "lesion, lesion id, lesion no, lesion number",
    "name": "patient name, full name, participant name, surname",
    "date_of_birth": "dob, birth date, born, patient dob, patient birth date",
    "date": "study date, exam date, examination date, date of study, date of exam, ct scan date",
    "type": "composition, attenuation, nodule composition, nodule attenuation",
    "lobe": "location, nodule location",
    "sex": "patient sex, patient gender",
    "age": "age at scan, age at ct, patient age",
    "volume_mm3": "vol, nodule vol",
    "long_axis_mm": "longest diameter, long diameter, maximal diameter, max diam, long axis diameter",
    "short_axis_mm": "short diameter, short axis diameter",
    "solid_volume_mm3": "solid component volume, solid part vol, solid vol",
    "solid_diameter_mm": "solid component diameter, solid component",
    "spiculated": "spiculate",
    "new": "new nodule",
    "smoking_years": "years smoked",
    "cancer": "malignant, malignancy",
}
BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
EARLIER = r"\b(previous|prev|prior|baseline|earlier|last|old|first|initial|follow|followup|fu|repeat)\b"
SIZE = r"diam|\bsize|axis|length|dimension|\bmeasure|\b(mm|cm)\b"
VOLUME = r"\bvol(ume|umetry)?\d*\b|\b(mm3|cm3)\b"
NOT_THE_NODULE = r"distance|\bnodes?\b|aort|expirat|ctdi|dose"
DERIVED = r"mean|average|avg|effective|equivalent|category|band|group|method|units?\b"
ANOTHER_MEANING = {
    "number": rf"%|percent|pack|months|weeks|solid|{EARLIER}",
    "date": r"mdt|birth|refer|next|due|report",
    "cancer": r"previous|prior|past|family|history",
    "type": r"\bhu\b",
}
# For the inputs that a result most depends on: the words that suggest each, and those that rule it out.
LIKENESSES = {
    "nodule_id": (r"\b(nodule|lesion|finding)\b.*\b(id|no|num|number|index|ref)\b", r"\bof\b|count|slice|image"),
    "participant_id": (
        r"\b(id|identifier|mrn|nhs|chi|crn|pas|urn?|u?subjid|client|patient|pt|subject|person)\b"
        r"|\b(hosp\w*|case|study|trial|district|record|unit) (no|num\w*)\b",
        r"name|age|sex|phone|address|nodule|lesion|scan|image|series|date|weight|height|note|comment",
    ),
    "date": (
        r"date\b|\b(dt|when|scanned|performed)\b",
        rf"{ANOTHER_MEANING['date']}|death|diagnos|review|letter|update",
    ),
    "type": (r"\btype\b|densit|textur|consisten|morpholog|character|composit|attenuat", r"\bhu\b"),
    "solid_volume_mm3": (rf"(solid|core).*({VOLUME})", r"doubl|vdt|change"),
    "solid_diameter_mm": (rf"(solid|core).*({SIZE})", rf"{VOLUME}|change"),
    "volume_mm3": (VOLUME, rf"{NOT_THE_NODULE}|doubl|vdt|change|lung|solid|core"),
    "long_axis_mm": (SIZE, rf"{NOT_THE_NODULE}|{VOLUME}|change|slice|thick|height|short|solid|core"),
}
HINTS = {"pet_uptake": r"\b(pet|fdg)\b(?!.*date)", "spiculated": r"margin|spicul", "new": r"^new\b"}


class Meaning(NamedTuple):
    name: str
    remark: str = ""  # a unit, or whatever else is in its bracket
    usual: bool = False


def _key(text: str) -> str:
    return re.sub(r"[^a-z0-9%]", "", tidy(text))


def _by_key(headings: dict[str, str], *, usual: bool) -> dict[str, Meaning]:
    return {_key(one): Meaning(name, usual=usual) for name, some in headings.items() for one in some.split(", ")}


KNOWN = {
    **_by_key(USUAL, usual=True),
    # A column headed only "Smoking" is more often yes or no than years.
    **{_key(declared.label): Meaning(name) for name, declared in INPUT_COLUMNS.items() if name != "smoking_years"},
    **{_key(re.sub(r"_(mm3|mm|l|cm|kg)$", "", name)): Meaning(name) for name in INPUT_COLUMNS},
    **_by_key(SYNONYMS, usual=False),
    **{_key(name): Meaning(name) for name in COLUMNS},
}


def meaning(heading: str) -> Meaning | None:
    """By its name alone: see also `means_something_else`."""
    heading = tidy(heading[:100])
    if known := KNOWN.get(_key(heading)):
        return known
    if (remarks := BRACKETED.findall(heading)) and (known := KNOWN.get(_key(BRACKETED.sub("", heading)))):
        return known._replace(remark=" ".join(remarks).strip())
    stem, _, unit = re.sub(r"[_,/]", " ", heading).rpartition(" ")
    known = KNOWN.get(_key(stem.removesuffix(" in")))
    return known._replace(remark=unit) if known and is_unit_of(known.name, unit) else None


def means_something_else(known: Meaning) -> bool:
    kind = "number" if isinstance(INPUT_COLUMNS.get(known.name), Number) else known.name
    return kind in ANOTHER_MEANING and bool(re.search(ANOTHER_MEANING[kind], known.remark))


def is_unit_of(name: str, unit: str) -> bool:
    declared = INPUT_COLUMNS.get(name)
    return isinstance(declared, Number) and unit_worth(declared, unit) is not None


def unit_in(heading: str, name: str) -> str:
    """For a heading that the user has mapped."""
    words = re.sub(r"(?<=[a-z]{3})(cms?|ml)$", r" \1", words_of(heading)).split()  # as in SIZECM
    return next((word for word in reversed(words) if word != "in" and is_unit_of(name, word)), "")


def count_known(cells: Sequence[str]) -> int:
    return len({known.name for cell in cells if cell and (known := meaning(cell))})


def resembles(heading: str) -> str | None:
    words = words_of(heading)
    return next(
        (name for name, (like, but) in LIKENESSES.items() if re.search(like, words) and not re.search(but, words)), None
    )


def is_derived_size(heading: str) -> bool:
    """As against another measurement, or one from another scan."""
    words = words_of(heading)
    return bool(re.search(DERIVED, words)) and not re.search(EARLIER, words)


def hinted_at(heading: str) -> str | None:
    """An input that the heading may have been meant for, though a result can be given without it."""
    words = words_of(heading)
    return next((name for name, like in HINTS.items() if re.search(like, words)), None) or misspelling_of(heading)


def misspelling_of(heading: str) -> str | None:
    close = difflib.get_close_matches(_key(BRACKETED.sub("", heading[:100])), KNOWN, n=1, cutoff=0.8)
    return KNOWN[close[0]].name if close else None


def words_of(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:300]).replace("#", " no ")
    return " ".join(re.findall(r"[a-z0-9]+", tidy(spaced).replace("^", "")))
