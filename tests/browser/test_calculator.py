import pytest
from playwright.sync_api import expect

from tests.browser.steps import check_accessibility, enter, field, measure, press, settle


def test_a_type_and_a_volume_give_the_answer_without_scrolling(page):
    measure(page, type="solid", volume_mm3=120)
    expect(page.locator("#follow-up .value")).to_have_text("CT at 3 months")
    expect(page.locator("#category .value")).to_have_text("3")
    for answer in ("#follow-up", "#category", "#probability"):
        expect(page.locator(answer)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0

    enter(page, "nodules.0.", lobe="RUL")
    enter(page, "participant.", age=68, sex="male", smoking_years=41, fvc_l="3,5")
    press(page, "None of these")
    expect(page.locator("#probability .value").first).to_have_text("0.3%")


def test_a_follow_up_scan_turns_into_a_referral(page):
    enter(page, "cts.0.", date="5/1/2026")
    measure(page, type="solid", volume_mm3=120)
    expect(page.locator("#follow-up")).to_contain_text("CT due 5 April 2026")
    press(page, "Add a CT")
    page.keyboard.type("6/4/2026")
    measure(page, ct=1, volume_mm3=126)
    expect(page.locator("#follow-up")).to_contain_text("CT due 5 January 2027")
    page.get_by_text("Working", exact=True).click()
    measure(page, ct=1, volume_mm3=240)
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")
    expect(page.locator("#follow-up")).to_contain_text("a doubling time of 91 days")
    expect(page.locator(".chart")).to_be_visible()
    expect(field(page, "nodules.0.scans.1.volume_mm3")).to_be_focused()


def test_two_nodules_each_keep_their_line(page):
    measure(page, type="solid", volume_mm3=30)
    press(page, "Add a nodule")
    measure(page, nodule=1, type="part_solid", long_axis_mm=18, solid_volume_mm3=600)
    expect(page.locator("#follow-up")).to_contain_text("Nodule 2 decides")
    expect(page.locator(".nodule .step")).to_have_text(["CTat 12 months", "Referto the MDT"])
    check_accessibility(page)
    press(page, "Remove nodule 2")
    expect(page.locator("#follow-up .value")).to_have_text("CT at 12 months")


def test_keyboard_only(page):
    expect(field(page, "nodules.0.type").first).to_be_focused()
    page.keyboard.type("s")
    page.keyboard.press("Tab")
    page.keyboard.type("120")
    for name, keys in {
        "nodules.0.lobe": "r",
        "participant.age": "68",
        "participant.sex": "m",
        "participant.smoking_years": "41",
        "participant.fvc_l": "3.5",
    }.items():
        for _ in range(12):
            if page.evaluate("document.activeElement.name") != name:
                page.keyboard.press("Tab")
        page.keyboard.type(keys)
    page.keyboard.press("Enter")
    page.keyboard.press("Alt+n")
    expect(page.locator("#probability .value").first).to_have_text("0.3%")


def test_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    measure(page, type="solid", volume_mm3=120)
    page.keyboard.press("Enter")
    expect(page.locator("#follow-up .value")).to_have_text("CT at 3 months")
    for change in ({"volume_mm3": 900}, {"type": "non_solid", "long_axis_mm": 12}, {"volume_mm3": ""}):
        expect(page.locator("#follow-up")).to_be_visible()
        measure(page, **change)
        expect(page.locator("#follow-up")).to_be_hidden()
        page.locator("#calculate").click()
    page.get_by_role("button", name="Add a nodule").click()
    expect(page.get_by_role("group", name="Nodule 2", exact=True)).to_be_visible()
    expect(field(page, "nodules.0.scans.0.long_axis_mm")).to_have_value("12")


@pytest.fixture
def answered(page):
    measure(page, type="solid", volume_mm3=30)
    expect(page.locator("#follow-up .value")).to_have_text("CT at 12 months")
    return page


def test_a_slow_reply_never_shows_a_stale_result(answered):
    held = []
    answered.route("**/live", lambda route: held.append((route, route.fetch())))
    for count, volume in enumerate((100, 900), 1):
        measure(answered, volume_mm3=volume)
        while len(held) < count:
            answered.wait_for_timeout(20)
        expect(answered.locator("#follow-up")).to_be_hidden()
    for route, response in reversed(held):
        route.fulfill(response=response)
        answered.wait_for_timeout(100)
    expect(answered.locator("#follow-up .value")).to_have_text("Refer to the MDT")


def test_an_invalid_value_removes_the_result(answered):
    measure(answered, volume_mm3="0.52")
    expect(answered.locator(".nodule .verdict")).to_contain_text("Is this in ml?")
    expect(answered.locator("#follow-up")).to_have_count(0)
    answered.keyboard.press("Tab")
    check_accessibility(answered)
    measure(answered, volume_mm3="520")
    expect(answered.locator(".f-volume_mm3 .note")).to_have_text("Sphere of 10.0 mm")


@pytest.mark.parametrize(
    "fault",
    [lambda route: route.abort(), lambda route: route.fulfill(status=502), lambda route: route.fulfill(body="Sign in")],
    ids=["network down", "bad gateway", "sign-in page"],
)
def test_a_failed_request_removes_the_result_and_keeps_the_form(answered, fault):
    answered.route("**/live", fault)
    measure(answered, volume_mm3=900)
    expect(answered.get_by_text("the server did not answer")).to_be_visible()
    expect(answered.locator("#follow-up")).to_have_count(0)
    answered.unroute("**/live")
    press(answered, "Try again")
    expect(answered.locator("#follow-up .value")).to_have_text("Refer to the MDT")


def test_new_case_and_back_leave_nothing_of_the_last_person(page):
    press(page, "try a fictional example")
    press(page, "New case")
    expect(field(page, "participant.age")).to_have_value("")
    expect(page.locator("#follow-up")).to_have_count(0)
    enter(page, "participant.", age=66, sex="female")
    settle(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(page.url + "methods")
    page.go_back()
    expect(field(page, "participant.age")).to_have_value("")
    expect(page.get_by_label("Female")).not_to_be_checked()
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0


def test_the_api_docs_work_offline(open_page):
    page = open_page("docs")
    page.get_by_text("/api/v1/assess").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("next_ct_due")


def test_a_removed_ct_can_be_brought_back(page):
    press(page, "try a fictional example")
    expect(page.locator("#undo-offer")).to_have_count(0)
    press(page, "Remove CT 1")
    expect(field(page, "nodules.0.scans.0.volume_mm3")).to_have_value("126")
    press(page, "Undo")
    expect(field(page, "nodules.0.scans.0.volume_mm3")).to_have_value("120")
