"""A report or a scanner's file, through the API and onto the form."""

import json

import pytest

from app.examples.cases import hers, one, smooth, solid
from tests.extraction import dicom_files
from tests.web.pages import as_form, sent_by, words

DICOM = dicom_files.written(dicom_files.document(dicom_files.nodule(dicom_files.size(value=8))))
KNOWN = as_form(hers(smooth(solid(100, "2026-01-05")), smooth(solid(60, "2026-01-05"), lobe="LLL")))
LATER = "CT chest 6/4/2026\nSolid LLL nodule, 62 mm3. Solid RUL nodule, 150 mm3."


def paste(client, text, form=None):
    return client.post("/", data=(form or {}) | {"action": "read", "pasted": text})


def accept(client, page, *matches):
    chosen = {f"match.{place}": match for place, match in enumerate(matches)}
    return client.post("/", data=sent_by(page) | chosen | {"action": "accept_proposal"})


def saved(client, page):
    return json.loads(client.post("/save", data=sent_by(page)).content)


def sizes(case):
    return [[(scan.get("date"), scan.get("volume_mm3")) for scan in each["scans"]] for each in case["nodules"]]


def test_the_api_reads_text_into_nodules_that_it_can_assess(client):
    text = "CT 6/4/2026\nSolid RUL nodule, 168 mm3, previously 96 mm3 on 5/1/2026. Tiny nodules elsewhere."
    body = client.post("/api/v1/read", json={"text": text}).json()
    [found] = body["nodules"]
    assert found["scans"] == [
        {"date": "2026-01-05", "volume_mm3": 96},
        {"date": "2026-04-06", "type": "solid", "volume_mm3": 168},
    ]
    assert (found["lobe"], found["evidence"][:16]) == ("RUL", "Solid RUL nodule")
    assert body["skipped"] == [
        {"evidence": "Tiny nodules elsewhere.", "reason": "No size is given.", "may_be_nodule": True}
    ]


def test_the_api_reads_dicom_and_names_the_patient(client):
    body = client.post("/api/v1/read", content=DICOM, headers={"content-type": "application/dicom"}).json()
    assert body["nodules"][0]["scans"] == [{"date": "2026-01-05", "long_axis_mm": 8}]
    assert body["patient"] == {"name": "Example, Ada", "identifier": "X123", "date_of_birth": "1958-03-04"}


@pytest.mark.parametrize(
    ("content", "kind", "status"),
    [
        (json.dumps({"text": "x" * 100_001}), "application/json", 422),
        (json.dumps({"text": "x" * 2_000_000}), "application/json", 422),
        ('{"text": 5}', "application/json", 422),
        ("[" * 100_000, "application/json", 422),
        (DICOM[:900], "application/dicom", 422),
        (bytes(22 * 1024 * 1024), "application/dicom", 413),
    ],
    ids=["long", "very long", "not text", "deep", "cut short", "huge"],
)
def test_the_api_refuses_in_its_usual_shape(client, content, kind, status):
    response = client.post("/api/v1/read", content=content, headers={"content-type": kind})
    assert (response.status_code, len(response.json()["errors"])) == (status, 1)


def test_nothing_is_scored_until_it_is_accepted(client):
    page = paste(client, "Solid RUL nodule, 600 mm3.")
    assert "Refer to" not in words(page)
    assert "Refer to the MDT" in words(accept(client, page))


def test_an_earlier_size_becomes_a_ct_whose_date_is_asked_for(client):
    page = accept(client, paste(client, "Solid RUL nodule, 168 mm3, previously 96 mm3."))
    assert "CT date is needed" in words(page)
    dated = client.post("/", data=sent_by(page) | {"cts.0.date": "5/1/2026", "cts.1.date": "6/4/2026"})
    assert sizes(saved(client, dated)) == [[("2026-01-05", 96), ("2026-04-06", 168)]]


def test_into_an_open_case_it_is_a_new_ct_matched_by_lobe(client):
    case = saved(client, accept(client, paste(client, LATER, KNOWN)))
    assert sizes(case) == [[("2026-01-05", 100), ("2026-04-06", 150)], [("2026-01-05", 60), ("2026-04-06", 62)]]
    assert case["participant"]["age"] == 66


def test_an_older_report_goes_before_the_known_ct(client):
    case = saved(client, accept(client, paste(client, LATER.replace("2026", "2025"), KNOWN)))
    assert sizes(case)[0] == [("2025-04-06", 150), ("2026-01-05", 100)]


def test_a_known_nodule_that_the_report_leaves_out_is_asked_about(client):
    page = accept(client, paste(client, "CT 6/4/2026\nSolid LLL nodule, 62 mm3.", KNOWN))
    assert "no result yet" in words(page) and "Nodule 1, CT 2" in words(page)


@pytest.mark.parametrize("mass", ["Large spiculated mass in the left upper lobe.", "A 42 mm right hilar mass."])
def test_a_mass_that_was_not_read_withholds_the_result_until_it_is_filled_in_or_left_out(client, mass):
    page = paste(client, f"Solid 4 mm RUL nodule. {mass}")
    assert "no result yet" in words(accept(client, page))
    assert "CT at 12 months" in words(accept(client, page, "new", "out"))


def test_a_second_report_of_one_ct_says_so_and_keeps_what_it_does_not_state(client):
    page = paste(client, "CT chest 5/1/2026\nSolid 6 mm RUL nodule.", KNOWN)
    assert "already has this CT" in words(page)
    assert saved(client, accept(client, page))["nodules"][0]["scans"] == [
        {"date": "2026-01-05", "type": "solid", "volume_mm3": 100, "long_axis_mm": 6}
    ]


@pytest.mark.parametrize(("was", "is_said"), [(100, False), (70, True)])
def test_an_earlier_size_that_the_form_lacks_is_pointed_out(client, was, is_said):
    page = paste(client, f"Solid RUL nodule 110 mm3, previously {was} mm3.", KNOWN)
    assert ("is not on the form" in words(page)) == is_said


def test_a_change_of_type_is_asked_about(client):
    known = as_form(one(solid(None, "2026-01-05", 7)))
    assert "Has it changed?" in words(accept(client, paste(client, "CT 6/4/2026\n7 mm GGN in the RUL.", known)))


@pytest.mark.parametrize(
    ("matches", "said"),
    [((), "Choose which nodule"), (("0", "0"), "same nodule"), (("out", "out"), "nothing to accept")],
)
def test_a_match_in_doubt_is_never_guessed(client, matches, said):
    page = accept(client, paste(client, "Solid nodules of 150 mm3 and 62 mm3.", KNOWN), *matches)
    assert said in words(page) and 'id="proposal"' in page.text
    assert sizes(saved(client, page)) == [[("2026-01-05", 100)], [("2026-01-05", 60)]]


def test_accepting_can_be_undone(client):
    page = accept(client, paste(client, LATER, KNOWN))
    undone = client.post("/", data=sent_by(page) | {"action": "undo"})
    assert sizes(saved(client, undone)) == [[("2026-01-05", 100)], [("2026-01-05", 60)]]


@pytest.mark.parametrize(
    ("record", "is_refused"),
    [
        ({"reference": "x 123", "date_of_birth": "1958-03-04"}, False),
        ({"reference": "X124", "date_of_birth": "1958-03-04"}, True),
        ({"reference": "X123", "date_of_birth": "1958-03-05"}, True),
    ],
)
def test_a_file_is_not_added_to_another_persons_record(client, record, is_refused):
    page = client.post("/", data=KNOWN | record | {"record": "1"}, files={"file": ("sr.dcm", DICOM)})
    assert "Example, Ada" in words(page)
    assert ('id="proposal"' not in page.text, "is not this record’s" in words(page)) == (is_refused, is_refused)


@pytest.mark.parametrize("content", [b"x" * 100_001, DICOM[:900], b"\x89PNG\0\0\0\r"], ids=["long", "cut", "picture"])
def test_a_refused_file_leaves_the_form_as_it_was(client, content):
    page = client.post("/", data=KNOWN, files={"file": ("report", content)})
    assert page.status_code == 422 and "The form is unchanged." in words(page)
    assert sizes(saved(client, page)) == [[("2026-01-05", 100)], [("2026-01-05", 60)]]


@pytest.mark.parametrize(
    "proposal", ["", "{", '{"nodules":[{"evidence":"","scans":[]}]}', '{"nodules":[{"evidence":"","scans":[{"x":1}]}]}']
)
def test_a_damaged_proposal_is_refused(client, proposal):
    page = client.post("/", data={"action": "accept_proposal", "proposal": proposal, "match.0": "new"})
    assert "The proposal is damaged" in words(page)


def test_the_reports_words_stay_text(client):
    assert "<b>bold" not in paste(client, "6 mm RUL nodule <b>bold</b>").text


def test_the_page_and_the_api_give_the_same_bundle(client):
    values = one(solid(120, "2026-01-05")) | {"reference": "A/1"}
    from_api = client.post("/api/v1/fhir", json=values)
    from_page = client.post("/save", data=as_form(values) | {"action": "fhir"})
    assert from_api.headers["content-type"] == "application/fhir+json"
    assert "nodule-fhir-A-1.json" in from_page.headers["content-disposition"]
    kinds = [[entry["resource"]["resourceType"] for entry in each.json()["entry"]] for each in (from_api, from_page)]
    assert kinds[0] == kinds[1] and "ServiceRequest" in kinds[0]
