"""The screen itself: its layout, quick entry, and the agreed plan."""

import json
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from app.examples.cases import case, ground_glass, nodule, scan, smooth, solid
from tests.browser.steps import (
    check_accessibility,
    downloaded,
    enter,
    field,
    keys,
    measure,
    open_case,
    pasted,
    press,
    settle,
    unfold,
)
from tests.cases import MAN

TODAY = date.today()
BEFORE, NOW = (TODAY - timedelta(days=91)).isoformat(), TODAY.isoformat()
THREE = case(
    smooth(solid(112, BEFORE, 6.4), solid(186, NOW, 7.8)),
    nodule(solid(61, BEFORE, 5.1), solid(63, NOW, 5.2), lobe="LLL"),
    nodule(ground_glass(6, BEFORE), ground_glass(6, NOW), lobe="RLL"),
    person=MAN,
    reference="Example 014",
)
BASELINE = case(*(smooth(solid(volume, BEFORE)) for volume in (112, 161, 130)), person=MAN)
LARGEST = case(*(nodule(*(solid(60 + n, 100 * ct) for ct in range(12))) for n in range(20)))
WINDOWS = {
    "desk": (1366, 768),
    "small desk": (1100, 700),
    "side window": (700, 900),
    "200% zoom": (683, 384),
    "phone": (320, 640),
}


def focused(page):
    return page.evaluate("document.activeElement.name || document.activeElement.id")


def saved(page, folder):
    return json.loads(downloaded(page, "Save case", folder).read_bytes())


def test_three_nodules_on_two_cts_need_no_scrolling(page):
    open_case(page, THREE)
    expect(page.locator(".nodule .trend")).to_contain_text(["Growing +66.1%", "Stable", "Stable"])
    expect(page.locator(".nodule .step b")).to_have_text(["Refer", "CT due", "CT due"])
    for part in (".history", "#follow-up", "#category", "#probability", "#report", ".folds"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    for part in ("html", ".outcome"):
        assert page.locator(part).evaluate("(one) => one.scrollHeight - one.clientHeight") <= 0


@pytest.mark.parametrize("window", WINDOWS)
def test_every_state_is_accessible_and_fits_the_window(open_page, window):
    width, height = WINDOWS[window]
    page = open_page(viewport={"width": width, "height": height})

    def check():
        settle(page)
        page.evaluate("scrollTo(0, 0)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        check_accessibility(page)

    check()
    open_case(page, THREE)
    check()
    press(page, "Change plan")
    unfold(page, "Pleural, new, benign")
    unfold(page, "Count or CT limitation")
    unfold(page, "Working")
    unfold(page, "Working for nodule 1")
    page.locator(".chart").wait_for()
    check()
    measure(page, ct=1, volume_mm3="0.5")
    expect(page.locator("#problems")).to_be_in_viewport()
    page.evaluate("document.activeElement.blur()")
    check()


@pytest.mark.parametrize("window", ["desk", "side window"])
def test_no_field_moves_while_the_user_types(open_page, window):
    page = open_page(viewport=dict(zip(("width", "height"), WINDOWS[window], strict=True)))
    open_case(page, THREE)
    fields, places = (
        page.locator("#fields input:visible"),
        "(all) => all.map((one) => one.getBoundingClientRect().top + scrollY)",
    )
    before = fields.evaluate_all(places)
    for text in ("", "0.5", "113", "400"):
        measure(page, ct=1, volume_mm3=text)
        settle(page)
        assert fields.evaluate_all(places) == pytest.approx(before, abs=0.5)


def test_a_follow_up_ct_by_keyboard_while_the_server_is_slow(page):
    open_case(page, BASELINE)
    held = []
    page.route("**/*", lambda route: held.append(route))
    keys(page, "Enter", "today", "Tab", "186", "Tab", "Tab", "163", "Tab", "Tab", "131", "Shift+Tab", "Shift+Tab")
    assert focused(page) == "nodules.1.scans.1.volume_mm3"
    keys(page, "Alt+c")
    page.unroute_all()
    keys(page, "End", "0", "Backspace", "Alt+c")
    expect(page.locator("#done")).to_have_text("Report copied")
    assert pasted(page) == page.locator("#report").text_content()
    assert all(
        part in pasted(page) for part in ("186 mm3; was 112 mm3, growing", "163 mm3; was 161", "131 mm3; was 130")
    )
    expect(field(page, "cts.1.date")).to_have_value(f"{TODAY.day} {TODAY:%b %Y}")


def test_shift_tab_as_a_nodule_is_added_goes_back_and_the_form_is_not_replaced(page):
    form = page.locator("#workspace").element_handle()
    page.route("**/*", lambda route: None)
    keys(page, "s", "Tab", "120", "Alt+a", "n", "Tab", "Tab", "Shift+Tab", "90")
    expect(field(page, "nodules.1.scans.0.volume_mm3")).to_have_value("90")
    assert form.evaluate("(form) => form.isConnected")


def test_a_new_ct_clears_the_count_and_limitation_and_asks_about_the_age(page, tmp_path):
    open_case(page, case(smooth(solid(112, BEFORE)), person=MAN, nodule_count=4, ct_limitation="infection"))
    expect(page.locator(".about-ct summary")).to_contain_text("Count 4 · Infection")
    keys(page, "Alt+t", "today", "Tab", "113")
    expect(page.get_by_label("Age 68 is right for this CT")).not_to_be_checked()
    enter(page, "participant.", age=69)
    expect(page.get_by_label("Age 69 is right for this CT")).to_be_checked()
    assert not saved(page, tmp_path).keys() & {"nodule_count", "ct_limitation"}


def test_a_type_changed_on_a_new_ct_leaves_the_earlier_scans_alone(page):
    keys(page, "non-solid", "Tab", "Tab", "6", "Alt+t", BEFORE, "Tab")
    enter(page, "cts.1.", date="today")
    measure(page, ct=1, type="solid", long_axis_mm=6)
    expect(page.locator("#problems")).to_contain_text("It was non-solid. Has it changed?")
    press(page, "Yes")
    expect(page.locator("#follow-up")).to_contain_text("it has become solid in 91 days")
    page.get_by_text("Was non-solid", exact=True).click()
    page.get_by_label("Type, nodule 1, CT 1").select_option("solid")
    expect(page.locator(".nodule .trend")).to_contain_text("Stable")


def test_a_wrong_type_is_corrected_on_every_ct_without_inventing_growth(page):
    open_case(page, case(nodule(ground_glass(6, BEFORE), ground_glass(6, NOW))))
    measure(page, type="solid")
    press(page, "No, correct all CTs")
    expect(page.locator("#report")).to_contain_text("Solid nodule, 6 mm; was 6 mm, stable.")


def test_an_added_nodules_size_goes_in_the_latest_ct(page):
    open_case(page, THREE)
    keys(page, "Alt+a", "s", "Tab", "90")
    expect(page.locator("#report")).to_contain_text("4. Solid, new, 90 mm3.")


def test_overtyping_both_axes_leaves_no_short_axis_behind(page):
    keys(page, "s", "Tab", "Tab", "12x10", "Tab")
    expect(field(page, "nodules.0.scans.0.long_axis_mm")).to_have_value("12")
    measure(page, long_axis_mm=20)
    expect(page.locator("#report")).to_contain_text("Solid nodule, 20 mm.")


def test_a_nodule_with_no_size_on_the_new_ct_is_resolved_or_not_measured(page, tmp_path):
    open_case(page, case(*BASELINE["nodules"][:2], nodule(scan("solid", BEFORE), benign_feature="calcification")))
    keys(page, "Alt+t", "today")
    page.locator("#outcome-0").get_by_text("Resolved").click()
    page.locator("#outcome-1").get_by_text("Not measured").click()
    expect(page.locator("#follow-up")).to_contain_text("It was not measured on the latest CT")
    assert [one["scans"][1:] for one in saved(page, tmp_path)["nodules"]] == [
        [{"date": NOW, "resolved": True}],
        [],
        [{"date": NOW, "type": "solid"}],
    ]


def test_both_axes_an_image_and_the_features_show_on_the_row(page, tmp_path):
    keys(page, "s", "Tab", "0.15 ml", "Tab", "7 x 6")
    unfold(page, "Pleural, new, benign")
    measure(page, series=3, image=112)
    enter(page, "nodules.0.", pleural="yes", pet_uptake="faint")
    page.get_by_text("Pleural, new, benign").click()
    expect(page.locator(".nodule .tags")).to_have_text(["Pleural · PET faint", "× 6 mm · Image 3/112"])
    expect(field(page, "nodules.0.scans.0.volume_mm3")).to_have_value("150")
    assert saved(page, tmp_path)["nodules"][0]["scans"] == [
        {"type": "solid", "volume_mm3": 150, "long_axis_mm": 7, "short_axis_mm": 6, "series": 3, "image": 112}
    ]


def test_older_columns_fold_away_and_come_back_whole(page, tmp_path):
    open_case(page, LARGEST)
    expect(page.locator(".ct:visible")).to_have_count(2)
    press(page, "Add a nodule")
    expect(page.locator("#form-message")).to_contain_text("at most 20 nodules")
    press(page, "Show earlier CTs")
    expect(page.locator(".ct:visible")).to_have_count(12)
    measure(page, nodule=19, ct=0, volume_mm3="oops")
    press(page, "Fold earlier CTs")
    page.locator("#problems a").click()
    keys(page, "ControlOrMeta+a", "79")
    assert [one["scans"] for one in saved(page, tmp_path)["nodules"]] == [one["scans"] for one in LARGEST["nodules"]]


def test_the_full_report_is_one_click_away_and_is_then_what_is_copied(page):
    open_case(page, THREE)
    page.get_by_text("Full version").click()
    keys(page, "Alt+c")
    expect(page.locator("#done")).to_have_text("Report copied")
    assert pasted(page) == page.locator("#full-report").text_content()
    expect(page.locator("#report")).to_be_hidden()


def test_a_changed_plan_is_saved_reopened_and_lapses_with_the_next_ct(open_page, tmp_path):
    page = open_page()
    open_case(page, case(smooth(solid(600, BEFORE, 11)), person=MAN))
    press(page, "Change plan")
    keys(page, "c", "Tab", "6 months", "Alt+c")
    expect(page.locator("#done")).to_contain_text("agree or cancel your plan first")
    keys(page, "Enter")
    expect(field(page, "proposed_reason")).to_be_focused()
    expect(page.locator("#plan")).to_contain_text("less urgent than the recommendation")
    keys(page, "frail, prefers to wait", "Enter")
    expect(page.locator("#follow-up h2")).to_have_text("Agreed plan · differs from the recommendation")
    expect(page.locator("#report")).to_contain_text(
        "Reason: frail, prefers to wait. It differs from the recommendation: refer"
    )
    check_accessibility(page)
    file = downloaded(page, "Save case", tmp_path).read_bytes()

    later = open_page()
    open_case(later, file)
    assert downloaded(later, "Save case", tmp_path).read_bytes() == file
    keys(later, "Alt+t", "today", "Tab", "610")
    expect(later.locator("#follow-up .value")).to_have_text("Refer to the MDT")
    expect(later.locator("#follow-up")).to_contain_text("has lapsed")
    later.get_by_role("button", name="Accept").dblclick()
    expect(later.locator("#follow-up .value")).to_contain_text("MDT due")


@pytest.mark.parametrize("path", ["clinic", "worklist", "audit", "methods", "help"])
def test_the_other_pages_fit_a_phone(open_page, path):
    page = open_page(path, viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate(
        "[...document.querySelectorAll('table, section')].every((one) => one.scrollWidth <= one.clientWidth + 1)"
    )
    check_accessibility(page)
