import json

from playwright.sync_api import expect

from tests.browser.steps import (
    check_accessibility,
    downloaded,
    enter,
    field,
    measure,
    open_case,
    opened_tab,
    pasted,
    press,
    printed_pages,
    settle,
)
from tests.entry.test_case_file import VERSION_1, VERSION_1_SAVED_NOW


def test_from_clinic_to_report_to_referral_with_nothing_typed_twice(open_page, tmp_path):
    nurse = open_page("clinic")
    enter(nurse, reference="SC 0042")
    enter(nurse, "participant.", age=66, sex="female")
    enter(nurse, smoker="former", started_at=17, stopped_at=58)
    enter(nurse, cigarettes=20)
    enter(nurse, "participant.", height_cm="5 ft 4", weight_kg="11 st 2", fvc_l=2.9, fev1_l=1.9)
    press(nurse, "None of these")
    expect(nurse.locator("#outcome")).to_contain_text("Eligible for a CT")
    expect(nurse.locator("#lung-ratio")).to_have_text("FEV1/FVC 0.66, below 0.70")
    nurse.get_by_text("Working", exact=True).click()
    check_accessibility(nurse)
    history = downloaded(nurse, "Save case", tmp_path).read_bytes()

    radiologist = open_page()
    radiologist.evaluate("delete Navigator.prototype.clipboard")  # as on a plain-HTTP intranet
    open_case(radiologist, history)
    expect(field(radiologist, "participant.smoking_years")).to_have_value("41")
    enter(radiologist, "cts.0.", date="5/1/2026")
    measure(radiologist, type="solid", volume_mm3=320, long_axis_mm=9)
    enter(radiologist, "nodules.0.", lobe="RUL", spiculated="no")
    enter(radiologist, "participant.", emphysema_on_ct="no")
    press(radiologist, "Add a nodule")
    measure(radiologist, nodule=1, type="non_solid", long_axis_mm=7)
    radiologist.keyboard.press("Alt+c")  # before the result has caught up
    expect(radiologist.locator("#done")).to_have_text("Report copied")
    report = pasted(radiologist)
    assert all(part in report for part in ("SC 0042", "CT due 5 April 2026", "2. Non-solid, 7 mm", "Brock 8.2%"))
    baseline = downloaded(radiologist, "Save case", tmp_path).read_bytes()
    assert json.loads(baseline)["participant"] == json.loads(history)["participant"] | {"emphysema_on_ct": False}

    later = open_page()
    open_case(later, baseline)
    press(later, "Add a CT")
    later.keyboard.type("6/4/2026")
    expect(later.get_by_text("Age 66 is right for this CT")).to_be_in_viewport()
    measure(later, ct=1, volume_mm3=410)
    measure(later, nodule=1, ct=1, long_axis_mm=7)
    settle(later)
    for button, words in {"Print summary": "Refer to the MDT", "Letters": "look at your scan again"}.items():
        sheet = opened_tab(later, button)
        expect(sheet.locator(".sheet:visible")).to_contain_text(words)
        assert len(printed_pages(sheet)) == 1
        check_accessibility(sheet)


def test_an_opened_case_is_saved_whole(page, tmp_path):
    open_case(page, VERSION_1)
    assert json.loads(downloaded(page, "Save case", tmp_path).read_bytes()) == VERSION_1_SAVED_NOW


def test_a_case_dropped_on_the_page_opens(page):
    files = page.evaluate_handle(
        "text => { const files = new DataTransfer(); files.items.add(new File([text], 'a.json')); return files }",
        VERSION_1.decode(),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(field(page, "reference")).to_have_value("FICTIONAL 0042")


def test_a_bad_file_gets_a_message_and_leaves_the_form(page):
    measure(page, type="solid", volume_mm3=120)
    misspelt = VERSION_1.replace(b'"solid"', b'"sold"', 1)
    for content, cause in (
        (b"{", "cut short"),
        (misspelt, "damaged at nodule 1, scan 1. Type must"),
        (b" " * 600_000, "too large"),
    ):
        settle(page)
        open_case(page, content)
        expect(page.locator("#form-message")).to_contain_text(cause)
        expect(field(page, "nodules.0.scans.0.volume_mm3")).to_have_value("120")


def test_with_no_result_the_last_report_is_not_left_on_the_clipboard(page):
    press(page, "try a fictional example")
    press(page, "Copy report")
    assert "FICTIONAL EXAMPLE" in pasted(page)
    press(page, "New case")
    page.keyboard.press("Alt+c")
    expect(page.locator("#done")).to_contain_text("Nothing copied")
    assert "FICTIONAL" not in pasted(page)


def test_one_click_carries_the_history_and_back_does_not_bring_it_again(open_page, server):
    page = open_page("methods")
    page.get_by_role("link", name="Clinic").click()
    enter(page, "participant.", age=66)
    enter(page, smoker="current", started_at=16)
    settle(page)
    press(page, "To the calculator")
    expect(field(page, "participant.smoking_years")).to_have_value("50")
    expect(page).to_have_url(server)
    page.go_back()
    page.go_forward()
    expect(field(page, "participant.smoking_years")).to_have_value("")
