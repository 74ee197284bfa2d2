"""One nodule on one scan."""

from app.clinical.nodule import NODULE_INPUTS, SCAN_INPUTS, Scan
from app.clinical.wording.names import answer_text
from app.reporting.fhir.elements import RADELEMENT, RADLEX, SNOMED, Json, concept, element, notes, quantity
from app.reporting.inputs import features_of, image_text
from app.reporting.nodule_line import NoduleLine

PULMONARY_NODULE = "RDES195"
FINDING_SITE, SPICULATED_MARGIN = "363698007", "129742005"
LOBES = {"RUL": "42400003", "RML": "72481006", "RLL": "266005", "LUL": "44714003", "LLL": "41224006"}
TYPES = {"solid": "RID50151", "part_solid": "RID50152", "non_solid": "RID50153"}
SIZES = {  # UCUM unit and SNOMED code. The solid part has no code, lest it be taken for the whole nodule.
    "volume_mm3": ("mm3", "118565006"),
    "long_axis_mm": ("mm", "103339001"),
    "short_axis_mm": ("mm", "103340004"),
    "solid_volume_mm3": ("mm3", None),
    "solid_diameter_mm": ("mm", None),
}


def observation(nodule: NoduleLine, scan: Scan, subject: Json) -> Json:
    # Features and growth describe the nodule as it is now, and may not have been true of an earlier scan.
    is_current = scan is nodule.facts.latest and not scan.resolved
    return element(
        resourceType="Observation",
        status="preliminary",  # nobody has signed it
        code=concept("Pulmonary nodule", RADELEMENT, PULMONARY_NODULE),
        subject=subject,
        effectiveDateTime=scan.date and scan.date.isoformat(),
        valueCodeableConcept=concept("Resolved") if scan.resolved else None,
        note=notes(nodule.growth) if is_current else None,
        component=[*_which(nodule, scan), *_measurements(scan), *(_features(nodule) if is_current else ())],
    )


def _which(nodule: NoduleLine, scan: Scan) -> list[Json]:
    """The name is what ties a nodule's scans together."""
    components: list[Json] = [{"code": concept("Nodule"), "valueString": nodule.name}]
    if lobe := nodule.facts.nodule.lobe:
        site = concept(lobe, SNOMED, LOBES.get(lobe))
        components.append({"code": concept("Lobe", SNOMED, FINDING_SITE), "valueCodeableConcept": site})
    if image := image_text(scan):
        components.append({"code": concept("Seen on"), "valueString": image})
    return components


def _measurements(scan: Scan) -> list[Json]:
    components = []
    if scan.type:
        kind = concept(answer_text("type", scan.type), RADLEX, TYPES[scan.type])
        components.append({"code": concept("Type"), "valueCodeableConcept": kind})
    for field, (unit, code) in SIZES.items():
        if size := getattr(scan, field):
            name = concept(SCAN_INPUTS[field].label, SNOMED, code)
            components.append({"code": name, "valueQuantity": quantity(size, unit)})
    return components


def _features(nodule: NoduleLine) -> list[Json]:
    entered = nodule.facts.nodule
    components: list[Json] = []
    if entered.spiculated is not None:
        name = concept(NODULE_INPUTS["spiculated"].label, SNOMED, SPICULATED_MARGIN)
        components.append({"code": name, "valueBoolean": entered.spiculated})
    others = [feature for feature in features_of(nodule.facts) if feature != "spiculated"]
    if entered.atypical:
        others.append(answer_text("atypical", entered.atypical))
    return components + [{"code": concept("Feature"), "valueCodeableConcept": concept(one)} for one in others]
