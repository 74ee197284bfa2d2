import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import check_accessibility, downloaded, field, measure, open_case, paste, settle
from tests.extraction import dicom_files

REPORT = (
    "CT chest 5/1/2026\nSolid 7 mm nodule RUL, 168 mm3. 6 mm GGN in the LLL. Solid 4 mm RML nodule. "
    "14 mm subcarinal node."
)


@pytest.fixture
def page(open_page):
    return open_page(permissions=["clipboard-read", "clipboard-write"])


def test_a_report_goes_from_the_clipboard_to_a_recommendation_in_three_keys(page, tmp_path):
    paste(page, REPORT)
    expect(page.locator("#proposal q")).to_contain_text(["Solid 7 mm", "6 mm GGN", "4 mm RML", "subcarinal"])
    check_accessibility(page)
    page.keyboard.press("Enter")
    expect(page.locator("#follow-up .value")).to_contain_text("CT due 5 April 2026")

    page.locator("#pasted").click()
    paste(page, "CT chest 6/4/2026\nSolid RUL nodule, 260 mm3. 6 mm GGN in the LLL. Solid 4 mm RML nodule.")
    expect(page.locator("#proposal option:checked")).to_contain_text(["Nodule 1", "Nodule 2", "Nodule 3"])
    page.get_by_role("button", name="Use these").dblclick()
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")
    assert json.loads(downloaded(page, "FHIR", tmp_path).read_text())["resourceType"] == "Bundle"


def test_escape_or_a_refusal_leaves_the_form_working(page):
    measure(page, type="solid", volume_mm3=120)
    page.locator("#pasted").click()
    paste(page, REPORT)
    page.keyboard.press("Escape")
    expect(page.locator("#proposal")).to_have_count(0)
    page.locator("#pasted").click()
    paste(page, "x" * 600_000)
    expect(page.locator("#form-message")).to_contain_text("too large")
    expect(field(page, "nodules.0.scans.0.volume_mm3")).to_have_value("120")
    measure(page, volume_mm3=600)
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")


def test_a_scanners_file_names_its_patient_and_what_it_lacks_is_asked_for(page):
    open_case(page, dicom_files.written(dicom_files.document(dicom_files.nodule(dicom_files.size(value=8)))))
    expect(page.locator("#proposal")).to_contain_text("The file is for Example, Ada, X123.")
    page.keyboard.press("Enter")
    expect(page.locator("#problems")).to_contain_text("Type is needed")
    settle(page)
    page.keyboard.type("s")
    expect(page.locator("#follow-up .value")).to_contain_text("CT")
