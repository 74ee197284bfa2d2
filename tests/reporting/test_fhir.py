"""The validator checks R4's elements, types and cardinality. Codes, units, references and meaning are tested here."""

import json
import random

import pytest
from fhirclient.models.bundle import Bundle
from fhirclient.models.fhirabstractbase import FHIRValidationError

from app.clinical.plan import CLOSING
from app.examples.cases import case, gone, hers, nodule, one, part_solid, smooth, solid
from app.reporting.fhir.bundle import fhir_bundle
from tests.cases import summary_of
from tests.second_implementation.random_cases import random_case
from tests.second_implementation.random_other_guidelines import random_case_for_other_guidelines

FIRST, SECOND = "2026-08-05", "2026-11-04"
UCUM, SNOMED = "http://unitsofmeasure.org", "http://snomed.info/sct"
LOW_DOSE_CT = [{"system": SNOMED, "code": "713548006"}]
BLOOD = {"haemoptysis": True}
FOR_CT = one(solid(150, SECOND, 7))


def planned(step, values=FOR_CT, **plan):
    return values | {"plan": {"step": step, "reason": "Agreed at the MDT", **plan}}


CASES = {
    "ct": FOR_CT | {"reference": "LHC-042"},
    "window": FOR_CT | {"setting": "incidental", "guideline": "fleischner"},
    "undated": one(solid(150, mm=7)),
    "growing": one(solid(400, SECOND, 10), solid(150, FIRST, 7), spiculated=True, pet_uptake="intense"),
    "part_solid": one(part_solid(12, SECOND, 60, 5, volume_mm3=700, short_axis_mm=9.5), lobe="lingula"),
    "range": case(smooth(solid(None, SECOND, 10)), person={"age": 65, "sex": "female"}),
    "needs_input": hers(nodule_count=2),
    "at_least": case(nodule(solid(400, SECOND, 10)), setting="incidental"),
    "tiny": one(solid(10, SECOND, 2.5)),
    "not_assessed": one(solid(10, SECOND, 2.5)) | {"nodule_count": 3},
    "resolved": one(solid(150, FIRST, 7), gone(SECOND)),
    "clear": hers(nodule_count=0, ct_dates=[SECOND]),
    "clear_with_blood": hers(person=BLOOD, nodule_count=0),
    "nothing": case(),
    "planned_ct": planned("ct", due="2027-01-10"),
    "planned_pet": planned("pet_ct", due="2026-12-10"),
    "lapsed": planned("discharge", basis="unknown"),
    **{step: planned(step) for step in CLOSING},
}


def bundle_of(values):
    return json.loads(json.dumps(fhir_bundle(summary_of(values)), allow_nan=False))


def resources(values, kind):
    return [entry["resource"] for entry in bundle_of(values)["entry"] if entry["resource"]["resourceType"] == kind]


def requests(values):
    return resources(values, "ServiceRequest")


def conclusion(values):
    return resources(values, "Observation")[-1]


def components(observation):
    return {part["code"]["text"]: part for part in observation["component"]}


def brock(values):
    [found] = [risk for risk in resources(values, "RiskAssessment") if risk["method"]["text"] == "Brock"]
    return found


def everything_in(value):
    yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from everything_in(part)


def check(bundle):
    Bundle(bundle, strict=True)
    urls = [entry["fullUrl"] for entry in bundle["entry"]]
    assert len(set(urls)) == len(urls) and all(url.startswith("urn:uuid:") for url in urls)
    for part in everything_in(bundle):
        assert part not in (None, "", [], {})
        if isinstance(part, dict) and "reference" in part:
            assert part["reference"] in urls


@pytest.mark.parametrize("name", CASES)
def test_a_named_case_is_valid(name):
    check(bundle_of(CASES[name]))


@pytest.mark.parametrize("make", [random_case, random_case_for_other_guidelines])
def test_random_cases_are_valid_and_order_a_ct_only_when_one_is_recommended(make):
    rng = random.Random(4)
    for values in (make(rng) for _ in range(150)):
        summary = summary_of(values)
        bundle = fhir_bundle(summary)
        check(bundle)
        assert (LOW_DOSE_CT in everything_in(bundle)) == (summary.action == "ct")


@pytest.mark.parametrize(
    "error",
    [{"colour": "red"}, {"status": None}, {"effectiveDateTime": "4 Nov 2026"}, {"valueString": 7}, {"note": {}}],
)
def test_the_validator_rejects_a_planted_error(error):
    bundle = bundle_of(FOR_CT)
    bundle["entry"][1]["resource"] |= error
    with pytest.raises(FHIRValidationError):
        Bundle(bundle, strict=True)


def test_the_patient_has_only_what_was_entered():
    assert resources(CASES["ct"], "Patient") == [
        {"resourceType": "Patient", "identifier": [{"value": "LHC-042"}], "gender": "female"}
    ]
    assert resources(CASES["nothing"], "Patient") == [{"resourceType": "Patient"}]


def test_sizes_have_ucum_units_and_only_known_codes():
    observation = resources(CASES["part_solid"], "Observation")[0]
    assert observation["code"]["coding"] == [{"system": "https://radelement.org", "code": "RDES195"}]
    parts = components(observation)
    for name, value, unit, code in [
        ("Volume", 700, "mm3", "118565006"),
        ("Long axis", 12, "mm", "103339001"),
        ("Short axis", 9.5, "mm", "103340004"),
        ("Solid part volume", 60, "mm3", None),
        ("Solid part diameter", 5, "mm", None),
    ]:
        assert parts[name]["valueQuantity"] == {"value": value, "unit": unit, "system": UCUM, "code": unit}
        assert parts[name]["code"].get("coding") == (code and [{"system": SNOMED, "code": code}])
    assert parts["Type"]["valueCodeableConcept"]["coding"][0]["code"] == "RID50152"
    assert parts["Lobe"]["valueCodeableConcept"] == {"text": "lingula"}
    assert parts["Spiculated"]["valueBoolean"] is False


def test_features_are_not_claimed_of_an_earlier_scan():
    earlier, latest, _ = resources(CASES["growing"], "Observation")
    assert (earlier["effectiveDateTime"], latest["effectiveDateTime"]) == (FIRST, SECOND)
    assert "Spiculated" not in components(earlier) and components(latest)["Spiculated"]["valueBoolean"] is True


def test_a_resolved_nodule_says_so_and_has_no_probability():
    assert resources(CASES["resolved"], "Observation")[1]["valueCodeableConcept"] == {"text": "Resolved"}
    assert not resources(CASES["resolved"], "RiskAssessment")


@pytest.mark.parametrize(
    ("mm", "spiculated", "percent"), [(8, False, 6.281451), (10, False, 11.234238), (15, True, 42.411688)]
)
def test_a_probability_is_a_percentage(mm, spiculated, percent):
    """Brock examples from Lung-Nodule-app's tests and the lungnodules repository."""
    [prediction] = brock(one(solid(mm=mm), person={"age": 65}, spiculated=spiculated))["prediction"]
    assert prediction["probabilityDecimal"] == pytest.approx(percent, abs=1e-4)


def test_unanswered_history_gives_a_range_in_percent():
    [prediction] = brock(CASES["range"])["prediction"]
    low, high = prediction["probabilityRange"]["low"], prediction["probabilityRange"]["high"]
    assert "probabilityDecimal" not in prediction and "not a confidence interval" in prediction["rationale"]
    assert low["value"] == pytest.approx(11.234238, abs=1e-4)  # every answer no
    assert high["value"] == pytest.approx(18.61, abs=0.01)  # with the paper's 0.2961 and 0.2953 added to the log odds
    assert {(end["system"], end["code"]) for end in (low, high)} == {(UCUM, "%")}


def test_a_probability_has_its_cautions_and_rests_on_its_own_nodules_latest_scan():
    values = hers(smooth(solid(150, SECOND, 7), solid(140, FIRST, 7)), smooth(solid(400, SECOND, 10)))
    by_url = {entry["fullUrl"]: entry["resource"] for entry in bundle_of(values)["entry"]}
    risks = [resource for resource in by_url.values() if resource["resourceType"] == "RiskAssessment"]
    shown = [(line, each) for line in summary_of(values).nodules for each in line.probabilities if each.has_figure]
    assert any(probability.cautions for _, probability in shown)
    for risk, (line, probability) in zip(risks, shown, strict=True):
        basis = by_url[risk["basis"][0]["reference"]]
        assert (components(basis)["Nodule"]["valueString"], basis["effectiveDateTime"]) == (line.name, SECOND)
        assert by_url[risk["subject"]["reference"]]["resourceType"] == "Patient"
        assert all({"text": caution.message} in risk["note"] for caution in probability.cautions)


@pytest.mark.parametrize(
    ("name", "intent", "coding", "when"),
    [
        ("ct", "proposal", LOW_DOSE_CT, {"occurrenceDateTime": "2027-02-04"}),
        ("window", "proposal", LOW_DOSE_CT, {"occurrencePeriod": {"start": "2027-05-04", "end": "2027-11-04"}}),
        ("undated", "proposal", LOW_DOSE_CT, {}),
        ("growing", "proposal", None, {}),
        ("needs_input", "proposal", None, {}),
        ("at_least", "proposal", None, {"occurrencePeriod": {"end": "2027-02-04"}}),
        ("planned_ct", "plan", LOW_DOSE_CT, {"occurrenceDateTime": "2027-01-10"}),
        ("planned_pet", "plan", None, {"occurrenceDateTime": "2026-12-10"}),
        ("lapsed", "proposal", LOW_DOSE_CT, {"occurrenceDateTime": "2027-02-04"}),
    ],
)
def test_the_request_is_a_draft_of_the_next_step(name, intent, coding, when):
    [request] = requests(CASES[name])
    assert (request["status"], request["intent"], request["code"].get("coding")) == ("draft", intent, coding)
    assert {key: value for key, value in request.items() if key.startswith("occurrence")} == when


@pytest.mark.parametrize("name", ["tiny", "resolved", "clear", "nothing", *CLOSING])
def test_nothing_is_requested_when_nothing_is_to_be_done(name):
    assert not requests(CASES[name])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("clear", "The scan is clear."),
        ("nothing", "Needs a nodule"),
        ("not_assessed", "2 other nodules were not assessed."),
        ("clear_with_blood", "Coughing up blood"),
        ("died", "Agreed plan: died."),
    ],
)
def test_the_conclusion_says_what_the_other_resources_cannot(name, words):
    assert words in conclusion(CASES[name])["valueString"]


def test_a_lapsed_plan_is_mentioned():
    [request] = requests(CASES["lapsed"])
    assert "has lapsed" in request["note"][-1]["text"]


def test_coughing_up_blood_is_an_urgent_request_of_its_own():
    with_nodule = one(solid(150, SECOND, 7), person=BLOOD)
    for values in (CASES["clear_with_blood"], with_nodule, planned("discharge", with_nodule)):
        urgent = requests(values)[0]
        assert urgent["priority"] == "urgent" and "suspected-cancer referral" in urgent["code"]["text"]


@pytest.mark.parametrize("basis", [None, "unknown"])
def test_nothing_is_requested_for_someone_who_has_died(basis):
    assert not requests(planned("died", one(solid(150, SECOND, 7), person=BLOOD), basis=basis))
