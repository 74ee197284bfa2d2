"""One typed value, from a form field or a spreadsheet cell, and the text that reads back as the same value."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any

from app.clinical.guidelines import GUIDELINES
from app.clinical.inputs import Checklist, Day, Days, Input, Number, Options, YesNo
from app.clinical.wording.figures import short_date
from app.entry.dates import read_date
from app.entry.numbers import read_number, tidy
from app.entry.problems import Unreadable

UNKNOWN = {"", "unknown", "n/a", "na", "?", "-", "–", "not known", "nk", "null"}
NOTHING = {"none", "no", "n", "nil", "false", "0", "asymptomatic"}
YES_NO = {True: "y, yes, true, t, 1, 1.0, present", False: "n, no, false, f, 0, 0.0, absent, none"}
# A lobe is known by these words in any order, once those that add nothing are left out.
LOBES = {
    ("right", "upper"): "RUL",
    ("middle", "right"): "RML",
    ("middle",): "RML",
    ("lower", "right"): "RLL",
    ("left", "upper"): "LUL",
    ("left", "lower"): "LLL",
    **dict.fromkeys((("lingula",), ("left", "lingula"), ("left", "lingula", "upper")), "lingula"),
}
LOBE_WORDS = {"r": "right", "rt": "right", "l": "left", "lt": "left", "mid": "middle", "lingular": "lingula"}
LOBE_FILLERS = {"lobe", "lung", "of", "the", "segment", "structure"}
BETWEEN_DATES = re.compile(r"[;\n]|,(?= ?\d{1,4}[-/.])")
SYNONYMS: dict[str, dict[Any, str]] = {
    "sex": {"female": "f, woman", "male": "m, man"},
    "guideline": {key: f"{one.name} {one.edition}" for key, one in GUIDELINES.items()},
    "type": {
        "solid": "sn, solid nodule",
        "part_solid": "psn, part-solid nodule, mixed, semi-solid, partly solid, partially solid, mixed ground glass",
        "non_solid": "non-solid nodule, ggn, pggn, ggo, nsn, ground glass, pure ground glass, ground glass nodule, "
        "ground glass opacity",
    },
    "cancer": {
        True: "malignant, malignancy, cancer, lung cancer, carcinoma, adenocarcinoma, squamous cell carcinoma, "
        "nsclc, sclc",
        False: "benign, benign nodule, not cancer",
    },
    "benign_feature": {
        None: "none, no, n, absent, false, 0",
        "calcification": "calcified",
        "lymph_node": "ipln, intrapulmonary lymph node",
    },
    "atypical": {None: "none, no, n, false, 0"},
    "ct_limitation": {None: "none, no, n, false, 0"},
    "family_history": {
        "none": "no, n, false, 0",
        "early": "early onset, under 60, before 60",
        "late": "late onset, 60 or over",
        "onset_unknown": "yes, y, true, 1",
    },
    # "No" and "none" could mean no PET or no uptake, so they are refused.
    "pet_uptake": {None: "no pet, not done", "absent": "no uptake"},
}


def read_typed(
    name: str, field: Input, text: str, *, unit: str = "", decimal_commas: bool = False, month_first: bool = False
) -> Any:
    """The value, or None for unknown. Raises Unreadable."""
    text = text.strip()
    if field.kind == "text":
        return " ".join(text.split()) or None
    if text.lower() in UNKNOWN:
        return None
    if isinstance(field, Number):
        return read_number(name, field, text, unit=unit, decimal_commas=decimal_commas)
    if isinstance(field, Day):
        return read_date(field.label, text, month_first=month_first, birth=name == "date_of_birth")
    if isinstance(field, Days):
        days = filter(str.strip, BETWEEN_DATES.split(text))
        return [read_date(f"Each of the {field.label}", day, month_first=month_first) for day in days]
    if isinstance(field, Checklist):
        return _read_checklist(field, text)
    assert isinstance(field, Options | YesNo)
    meanings = _meanings(name, field)
    if text in meanings:
        return meanings[text]
    if (key := _key(text)) in meanings:
        return meanings[key]
    if name == "lobe" and (lobe := _lobe(text)):
        return lobe
    options = ", ".join(as_typed(option) for option in field.options)
    raise Unreadable("not_an_option", f"{field.label} must be one of: {options}.")


def as_typed(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return repr(value).removesuffix(".0")
        case date():
            return short_date(value)
        case list():
            return "; ".join(map(as_typed, value)) or "none"
    return str(value)


@cache
def choices(field: Input) -> Mapping[str, str]:
    """Each option as it is typed, and as the user sees it."""
    assert isinstance(field, Options | YesNo)
    return {as_typed(value): label for value, label in field.options.items()}


@cache
def _meanings(name: str, field: Options | YesNo) -> Mapping[str, Any]:
    synonyms = [*(YES_NO.items() if isinstance(field, YesNo) else ()), *SYNONYMS.get(name, {}).items()]
    meanings = {_key(word): value for value, words in synonyms for word in words.split(", ")}
    for value, label in field.options.items():
        meanings |= {_key(label): value, _key(as_typed(value)): value, as_typed(value): value}
    return meanings


def _read_checklist(field: Checklist, text: str) -> list[str]:
    ours = {_key(word): item for item, label in field.items.items() for word in (item, label)}
    items = [" ".join(item.split()) for item in text.split(";") if item.strip()]
    ticked = [ours.get(_key(item), item) for item in items if item.lower() not in NOTHING]
    if ticked and len(ticked) < len(items):
        raise Unreadable("none_and_some", f"{field.label} has both “none” and an item. Clear one.")
    return list(dict.fromkeys(ticked))


def _lobe(text: str) -> str | None:
    words = {LOBE_WORDS.get(word, word) for word in re.findall(r"[a-z]+", tidy(text))}
    return LOBES.get(tuple(sorted(words - LOBE_FILLERS)))


def _key(text: str) -> str:
    return re.sub(r"(?<=[a-z])[ _–-]+", "", tidy(text).removesuffix("."))
