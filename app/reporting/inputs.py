"""Inputs in words: where a field is, and what was entered."""

from app.clinical.guidelines import ASKED_BY
from app.clinical.measures.facts import Facts
from app.clinical.measures.spirometry import fev1_over_fvc
from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS, Scan
from app.clinical.participant import HISTORY_INPUTS, PARTICIPANT_INPUTS, Participant
from app.clinical.wording.figures import listed, long_date, lung_ratio, measured
from app.clinical.wording.names import answer_text, named


def path_of(field: str, facts: Facts | None) -> str:
    if facts and field in NODULE_INPUTS:
        return f"nodules.{facts.index}.{field}"
    if facts and field in SCAN_INPUTS:
        return f"nodules.{facts.index}.scans.{facts.latest_as_sent}.{field}"
    return f"participant.{field}" if field in PARTICIPANT_INPUTS else field


def nodule_name(facts: Facts) -> str:
    return f"Nodule {facts.index + 1}" + (f" ({names})" if (names := own_names(facts)) else "")


def own_names(facts: Facts) -> str:
    nodule = facts.nodule
    own_id = "" if nodule.id in (None, str(facts.index + 1)) else f"ID {nodule.id}"
    return ", ".join(filter(None, (own_id, nodule.label)))


def image_text(scan: Scan) -> str:
    given = {name: number for name, number in (("series", scan.series), ("image", scan.image)) if number is not None}
    return f"{'/'.join(given)} {'/'.join(map(str, given.values()))}" if given else ""


def scan_text(scan: Scan) -> str:
    if scan.resolved:
        return "resolved"
    parts = [answer_text("type", scan.type)] if scan.type else []
    if scan.volume_mm3:
        parts.append(measured(scan.volume_mm3, "mm³"))
    if scan.long_axis_mm:
        parts.append(
            measured(scan.long_axis_mm, f"× {measured(scan.short_axis_mm, 'mm')}" if scan.short_axis_mm else "mm")
        )
    solid_part = ((scan.solid_volume_mm3, "mm³"), (scan.solid_diameter_mm, "mm"))
    if sizes := [measured(size, unit) for size, unit in solid_part if size]:
        parts.append(f"solid part {listed(sizes)}")
    return ", ".join(parts) or "not measured"


def on_its_date(scan: Scan) -> str:
    return f", on {long_date(scan.date)}" if scan.date else ""


def earlier_scans_text(facts: Facts) -> str:
    earlier = "; ".join(scan_text(scan) + on_its_date(scan) for scan in facts.scans[:-1])
    return earlier and f"It was {earlier}."


def nodule_text(facts: Facts) -> str:
    nodule = facts.nodule
    atypical = nodule.atypical and answer_text("atypical", nodule.atypical)
    parts = (nodule.lobe, atypical, scan_text(facts.latest), *features_of(facts), image_text(facts.latest))
    return ", ".join(filter(None, parts))


def features_of(facts: Facts) -> list[str]:
    nodule = facts.nodule
    features = (
        nodule.pleural and "pleural",
        nodule.spiculated and "spiculated",
        facts.new and "new",
        nodule.suspicious and "suspicious",
        nodule.benign_workup and "benign on work-up",
        nodule.benign_feature and answer_text("benign_feature", nodule.benign_feature),
        nodule.pet_uptake and f"PET uptake {nodule.pet_uptake}",
    )
    return [feature for feature in features if feature]


def spirometry_text(person: Participant) -> str:
    ratio = fev1_over_fvc(person.fev1_l, person.fvc_l)
    parts = [
        f"{name} {measured(litres, 'L')}" for name, litres in (("FVC", person.fvc_l), ("FEV1", person.fev1_l)) if litres
    ]
    return "; ".join([*parts, lung_ratio(ratio)] if ratio else parts) + "." if parts else ""


def history_in_brief(person: Participant) -> str:
    """For a meeting: what is present, and then what nobody has asked."""
    smoked = f"Smoked for {measured(person.smoking_years, 'years')}." if person.smoking_years else "Never smoked."
    present = [f"{one.label}." for name, one in HISTORY_INPUTS.items() if getattr(person, name) is True]
    in_family = person.family_history not in (None, "none")
    family = f"Family history: {answer_text('family_history', person.family_history)}." if in_family else ""
    unknown = [
        name
        for name, one in HISTORY_INPUTS.items()
        if getattr(person, name) is None and one.kind != "tick" and name not in ASKED_BY
    ]
    parts = ("" if person.smoking_years is None else smoked, spirometry_text(person), *present, family)
    return " ".join(filter(None, (*parts, f"Not known: {named(unknown)}." if unknown else "")))


def history_text(person: Participant) -> str:
    answers = person.answers()
    shown = HISTORY_INPUTS | {name: PARTICIPANT_INPUTS[name] for name in ("haemoptysis", "symptoms")}
    given = [f"{one.label}: {answer_text(field, answers[field])}." for field, one in shown.items() if field in answers]
    if ratio := fev1_over_fvc(person.fev1_l, person.fvc_l):
        given.append(f"{lung_ratio(ratio)}.")
    return " ".join(given) or "None entered."
