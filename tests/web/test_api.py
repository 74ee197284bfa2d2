import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from app.web.responses import AssessmentOut
from tests.cases import MAN, case, nodule, solid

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
    """A new key is added to the snapshot. None is ever taken out."""
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    keys = {name: sorted(schema["properties"]) for name, schema in schemas.items()}
    assert keys == json.loads(Path(__file__).with_name("api_v1_keys.json").read_bytes())
