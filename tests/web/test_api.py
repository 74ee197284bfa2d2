import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from app.examples.cases import case, nodule, solid
from app.web.responses import AssessmentOut
from tests.cases import MAN, answer

EXAMPLE = case(nodule(solid(120, "2026-01-05"), solid(126, "2026-04-06"), label="A", lobe="RUL"), person=MAN)


def test_the_documented_example(client):
    body = client.post("/api/v1/assess", json=EXAMPLE).json()
    pathway = {"status": "ok", "category": "3", "action": "ct", "ct_months": [12], "next_ct_due": "2027-01-05"}
    first = body["nodules"][0]
    assert {key: body["pathways"]["ukls"][key] for key in pathway} == pathway
    assert first["risks"]["ukls"]["probability"] == pytest.approx(0.002755, abs=1e-6)
    assert first["growth"] == pytest.approx({"volume_change": 0.05, "vdt_days": 1292.8}, abs=0.05)
    assert TypeAdapter(AssessmentOut).validate_python(body, extra="forbid")


@pytest.mark.parametrize(
    ("body", "path", "code"),
    [
        (b"", "", "invalid_json"),
        (b"\xff\xfe{", "", "invalid_json"),
        (
            b'{"nodules": [{"scans": [{"type": "solid", "volume_mm3": 900, "volume_mm3": 20}]}]}',
            "volume_mm3",
            "repeated_key",
        ),
        (b"[]", "", "wrong_type"),
        (b"null", "", "wrong_type"),
        (b'{"\\ud800": 1}', "", "invalid_json"),
        (b'{"nodule_count": ' + b"9" * 5000 + b"}", "", "invalid_json"),
        (b'{"participant": {"fvc_l": ' + b"9" * 400 + b"}}", "participant.fvc_l", "not_a_number"),
        (b'{"ct_dates": "2026-01-05"}', "ct_dates", "not_a_date"),
        (b'{"ct_dates": ["2026-01-05", null]}', "ct_dates.1", "not_a_date"),
        (b'{"ct_dates": ["1989-12-31"]}', "ct_dates.0", "out_of_range"),
        (
            b'{"nodules": [{"atypical": "cyst", "benign_feature": "fat", "scans": [{}]}]}',
            "nodules.0.benign_feature",
            "benign_and_atypical",
        ),
        (b'{"nodules": [7]}', "nodules.0", "wrong_type"),
        (b'{"nodule_count": NaN}', "nodule_count", "not_a_number"),
        (b'{"participant": {"fvc_l": 1e999}}', "participant.fvc_l", "not_a_number"),
        (b'{"participant": {"bronchitus": true}}', "participant.bronchitus", "unknown_key"),
        (b'{"nodules": [{"scans": [{"type": "solid"}]}]}', "nodules.0.scans.0.volume_mm3", "required"),
    ],
)
def test_bad_input_is_a_422_that_names_the_field(client, body, path, code):
    response = client.post("/api/v1/assess", content=body)
    assert response.status_code == 422
    assert [(error["path"], error["code"]) for error in response.json()["errors"]] == [(path, code)]


def test_version_1_only_gains_keys(client):
    """The snapshot is of release 0.1.0, and never changes."""
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    schemas["NodulePathwayOut"] = schemas["PathwayOut"]
    for name, keys in json.loads(Path(__file__).with_name("api_v1_keys.json").read_bytes()).items():
        assert schemas[name]["properties"].keys() >= set(keys)


def test_two_nodules_cannot_share_an_id(client):
    errors = client.post("/api/v1/assess", json=case(*[nodule(solid(90), id="a")] * 2)).json()["errors"]
    assert [(error["path"], error["code"]) for error in errors] == [(f"nodules.{n}.id", "same_id") for n in (0, 1)]


@pytest.mark.parametrize(
    ("one", "guideline", "notice"),
    [
        (nodule(solid(120)), None, None),
        (nodule(solid(60)), "bts", None),
        (nodule(solid(420, mm=13), lobe="RUL", spiculated=True), None, "Recommendation: Refer for PET-CT (BTS)."),
        (nodule(solid(400)), None, "Recommendation: CT at 3 months at the latest"),
        (nodule(solid(100, 0), solid(122, 91)), None, "Nodule 1: A VDT of 317 days is short"),
        (nodule(solid(40), new=True), None, "Recommendation: CT at 3 months"),
        (nodule(solid(60), suspicious=True), "bts", "Recommendation: Discuss"),
    ],
)
def test_a_program_that_shows_the_leading_pathway_gets_a_notice_when_the_recommendation_differs(one, guideline, notice):
    notices = answer(case(one, person=MAN, guideline=guideline))["notices"]
    assert [one["message"][: len(notice)] for one in notices] == ([notice] if notice else [])
