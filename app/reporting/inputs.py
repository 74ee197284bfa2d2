"""Inputs in words: what a field is called in a sentence, where it is, and what was entered."""

from collections.abc import Sequence
from typing import Any

from app.clinical.case import (
    HISTORY_INPUTS,
    INPUTS,
    NODULE_INPUTS,
    PARTICIPANT_INPUTS,
    SCAN_INPUTS,
    Nodule,
    Participant,
    Scan,
)
from app.clinical.facts import Facts
from app.clinical.inputs import Number, Options, YesNo
from app.clinical.spirometry import fev1_over_fvc
from app.reporting.figures import listed, lung_ratio, measured


def in_sentence(label: str) -> str:
    return label if label[:2].isupper() else label[0].lower() + label[1:]


NAMES = {field: in_sentence(declared.label) for field, declared in INPUTS.items()} | {
    "smoking_years": "smoking years",
    "spiculated": "spiculation",
}
PARTICIPANT_PATHS = {field: f"participant.{field}" for field in PARTICIPANT_INPUTS}
TYPES = {"solid": "solid", "part_solid": "part-solid", "non_solid": "non-solid"}


def named(fields: Sequence[str]) -> str:
    return listed([NAMES[field] for field in fields])


def path_of(field: str, facts: Facts | None) -> str:
    if facts and field in NODULE_INPUTS:
        return f"nodules.{facts.index}.{field}"
    if facts and field in SCAN_INPUTS:
        return f"nodules.{facts.index}.scans.{facts.latest_as_sent}.{field}"
    return PARTICIPANT_PATHS.get(field, field)


def answer_text(field: str, answer: Any) -> str:
    declared = INPUTS[field]
    if answer is None:
        return "unknown"
    if isinstance(declared, Number):
        return measured(answer, declared.unit)
    return in_sentence(declared.options[answer]) if isinstance(declared, Options | YesNo) else str(answer)


def nodule_name(facts: Facts) -> str:
    label = facts.nodule.label
    return f"Nodule {facts.index + 1} ({label})" if label else f"Nodule {facts.index + 1}"


def scan_text(scan: Scan) -> str:
    if scan.resolved or scan.type is None:
        return "resolved"
    parts = [TYPES[scan.type]]
    if scan.volume_mm3:
        parts.append(measured(scan.volume_mm3, "mm³"))
    if scan.long_axis_mm:
        parts.append(
            measured(scan.long_axis_mm, f"× {measured(scan.short_axis_mm, 'mm')}" if scan.short_axis_mm else "mm")
        )
    solid_part = ((scan.solid_volume_mm3, "mm³"), (scan.solid_diameter_mm, "mm"))
    if sizes := [measured(size, unit) for size, unit in solid_part if size]:
        parts.append(f"solid part {listed(sizes)}")
    return ", ".join(parts)


def nodule_text(nodule: Nodule, latest: Scan) -> str:
    features = (
        nodule.lobe,
        scan_text(latest),
        nodule.pleural and "pleural",
        nodule.spiculated and "spiculated",
        nodule.new and "new",
        nodule.benign_feature and answer_text("benign_feature", nodule.benign_feature),
        nodule.pet_uptake and f"PET uptake {nodule.pet_uptake}",
    )
    return ", ".join(feature for feature in features if feature)


def history_text(person: Participant) -> str:
    answers = person.answers()
    given = [
        f"{one.label}: {answer_text(field, answers[field])}."
        for field, one in HISTORY_INPUTS.items()
        if field in answers
    ]
    if ratio := fev1_over_fvc(person.fev1_l, person.fvc_l):
        given.append(f"{lung_ratio(ratio)}.")
    return " ".join(given) or "None entered."
