"""A guideline is one folder and one line."""

import shutil
import subprocess
import sys
from pathlib import Path

import httpx2
import openpyxl
import pytest

from app.examples.cases import case, nodule, solid
from tests.serving import serving
from tests.web.pages import as_form, words

ROOT = Path(__file__).parents[1]
COMMAND = (sys.executable, "-c", "import sys, app.cli; sys.exit(app.cli.main())")
CASE = case(nodule(solid(90, "2026-01-05")), guideline="dummy")
WINDOW = "CT due 5 August 2026 to 5 October 2026"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    copy = tmp_path_factory.mktemp("product")
    for folder in ("app", "templates", "static"):
        shutil.copytree(ROOT / folder, copy / folder)
    guidelines = copy / "app/clinical/guidelines"
    shutil.copytree(ROOT / "tests/clinical/dummy_guideline", guidelines / "dummy")
    listed = guidelines / "__init__.py"
    listed.write_text(listed.read_text().replace('    "bts",\n', '    "bts",\n    "dummy",\n'))
    return copy


@pytest.fixture(scope="module")
def site(copy):
    with serving(*COMMAND, "serve", cwd=copy) as (address, _), httpx2.Client(base_url=address, timeout=60) as client:
        yield client


def test_the_api_and_the_report_text_have_it(site):
    body = site.post("api/v1/assess", json=CASE).json()
    expected = {"guideline": "dummy", "category": "7Q", "next_ct_due": "2026-08-05", "next_ct_by": "2026-10-05"}
    for result in (body["recommendation"], body["pathways"]["dummy"], body["nodules"][0]["pathways"]["dummy"]):
        assert result.items() >= expected.items()
    assert all(
        part in body["full_report_text"] for part in (WINDOW, "(Dummy). Dummy scans everything.", "Dummy category 7Q")
    )
    assert all(part in body["report_text"] for part in (WINDOW, "(Dummy). Dummy category 7Q"))
    assert '"dummy"' in site.get("openapi.json").text


def test_the_page_the_printouts_and_the_meeting_have_it(site):
    assert 'name="guideline" value="dummy"' in site.get("").text
    sent = {
        "header": ["date", "type", "volume_mm3", "guideline"],
        "rows": [["5/1/26", "solid", "90", "dummy"]],
        "numbers": [2],
    }
    pages = [site.post(path, data=as_form(CASE)) for path in ("live", "print")] + [
        site.post("worklist/case", json=sent)
    ]
    for page in map(words, pages):
        assert all(part in page for part in ("Follow-up · Dummy", WINDOW, "Dummy category 7Q Everything is 7Q."))
    assert "was due on 5 August 2026" in words(site.post("print", data=as_form(CASE) | {"printout": "letters"}))
    assert "Dummy: CT at 7 to 9 months" in words(
        site.post("live", data=as_form(case(nodule(solid(90)))) | {"open": "guidelines"})
    )


def test_the_methods_page_has_it(site):
    page = words(site.get("methods"))
    assert all(part in page for part in ("Dummy 2099", "A made-up citation.", "It is any nodule at all", "7Q A CT"))


def test_where_it_does_not_apply_bts_leads_and_says_why(site):
    body = site.post("api/v1/assess", json=CASE | {"setting": "incidental"}).json()
    assert (body["pathways"]["dummy"]["status"], body["pathways"]["dummy"]["action"]) == ("not_applicable", None)
    assert (body["guideline"], body["recommendation"]["guideline"]) == ("bts", "bts")
    assert "Dummy does not apply: it is for screening. BTS leads." in body["report_text"]


def test_the_worklist_and_the_audit_have_it(copy):
    (copy / "list.csv").write_text("date,type,volume_mm3,guideline,cancer\n5/1/26,solid,900,dummy,yes\n")
    subprocess.run([*COMMAND, "score", "list.csv", "-o", "out.xlsx"], cwd=copy, check=True, capture_output=True)
    row = dict(zip(*openpyxl.load_workbook(copy / "out.xlsx").active.values, strict=True))
    assert (row["participant_action"], row["dummy_action"], row["dummy_category"]) == ("ct", "ct", "7Q")
    assert str(row["dummy_next_ct_due"].date()) == "2026-08-05"
    audit = subprocess.run([*COMMAND, "validate", "list.csv"], cwd=copy, check=True, capture_output=True, text=True)
    assert all(part in audit.stdout for part in ("Dummy would have", "Category 7Q: 1 cancer"))
