"""No slip, link or outage loses what was typed, or leaves something stale beside it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import downloaded, enter, field, keys, measure, open_case, press, settle, unfold
from tests.browser.test_desk import BASELINE, LARGEST, THREE

VOLUME = "nodules.0.scans.0.volume_mm3"


@pytest.fixture
def typed(page):
    enter(page, "cts.0.", date="5/10/2025")
    measure(page, type="solid", volume_mm3=100)
    settle(page)
    return page


def test_last_years_number_on_a_follow_up_is_asked_about(typed):
    keys(typed, "Alt+t", "4/1/2025", "Tab", "250")
    expect(typed.locator("#problems")).to_contain_text("This is before CT 1. Check the year.")
    press(typed, "put in order")
    expect(field(typed, VOLUME)).to_have_value("250")
    expect(typed.locator(".nodule .trend")).to_contain_text("Smaller")


@pytest.mark.parametrize("pause", [0, 300], ids=["at once", "after the redraw"])
def test_a_double_click_removes_one_nodule_and_undo_returns_it(page, pause):
    open_case(page, BASELINE)
    page.get_by_role("button", name="Remove nodule 1").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(pause)
    settle(page)
    expect(page.locator(".nodule")).to_have_count(2)
    press(page, "Undo")
    assert [field(page, f"nodules.{n}.scans.0.volume_mm3").input_value() for n in range(3)] == ["112", "161", "130"]


def test_a_double_click_adds_one_nodule_and_chooses_nothing_in_it(typed):
    typed.get_by_role("button", name="Add a nodule").dblclick()
    expect(typed.locator(".nodule")).to_have_count(2)
    expect(typed.locator(".kind :checked")).to_have_count(1)


@pytest.mark.parametrize("link", ["Methods", "Help", "Clinic", "Nodule Desk"])
def test_a_link_opens_beside_the_case(typed, link):
    with typed.context.expect_page():
        typed.get_by_role("link", name=link, exact=True).click()
    expect(field(typed, VOLUME)).to_have_value("100")


def test_leaving_asks_first_until_the_case_is_saved(typed, tmp_path):
    with typed.expect_event("dialog") as asked:
        typed.once("dialog", lambda dialog: dialog.dismiss())
        typed.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    downloaded(typed, "Save case", tmp_path)
    typed.on("dialog", lambda dialog: pytest.fail("asked again"))
    typed.reload()
    expect(field(typed, VOLUME)).to_have_value("")


@pytest.mark.parametrize(
    "replace",
    [lambda page: [press(page, "New case") for _ in range(2)], lambda page: open_case(page, THREE)],
    ids=["new case, twice", "open case"],
)
def test_new_case_and_open_case_can_be_undone(typed, replace):
    replace(typed)
    expect(field(typed, VOLUME)).not_to_have_value("100")
    press(typed, "Undo")
    expect(field(typed, VOLUME)).to_have_value("100")
    expect(typed.locator("#follow-up")).to_contain_text("CT due 5 January 2026")


@pytest.mark.parametrize(
    "fault", [lambda route: route.abort(), lambda route: route.fulfill(body="Sign in")], ids=["down", "proxy"]
)
def test_a_save_that_fails_keeps_the_form(typed, fault):
    unfold(typed, "Save, print or letter")
    typed.route("**/save", fault)
    press(typed, "Save case")
    expect(typed.locator("#form-message")).to_contain_text("Not saved: the server did not answer")
    expect(typed.locator("#form-message")).to_be_in_viewport(ratio=1)
    expect(field(typed, VOLUME)).to_have_value("100")


@pytest.mark.parametrize("fault", [lambda route: route.abort(), lambda route: None], ids=["cut", "slow"])
@pytest.mark.parametrize(
    ("name", "first", "echo", "second"),
    [
        ("participant.fvc_l", "3", "FEV1/FVC 0.67", "4"),
        (VOLUME, "520", "Sphere of 10.0 mm", "900"),
        ("cts.0.date", "6/10/25", "6 October 2025", "7/10/25"),
    ],
)
def test_nothing_computed_outlives_its_input(typed, fault, name, first, echo, second):
    enter(typed, "participant.", fev1_l=2)
    enter(typed, **{name: first})
    expect(typed.locator("#fields").get_by_text(echo)).to_be_visible()
    typed.route("**/live", fault)
    enter(typed, **{name: second})
    expect(typed.locator("#fields").get_by_text(echo)).to_be_hidden()
    expect(typed.locator(".nodule .step")).to_be_hidden()
    keys(typed, "Tab")
    expect(field(typed, name)).to_have_value(second)


@pytest.mark.parametrize("size", [(1366, 768), (700, 900), (683, 384)])
def test_an_error_in_a_field_that_is_scrolled_away_is_in_view_with_a_way_to_it(open_page, size):
    page = open_page(viewport={"width": size[0], "height": size[1]})
    open_case(page, LARGEST)
    measure(page, ct=11, volume_mm3="0.5")
    enter(page, "participant.", age=66)
    wrong = field(page, "nodules.0.scans.11.volume_mm3")
    expect(wrong).not_to_be_in_viewport()
    link = page.get_by_role("link", name="Nodule 1, CT 12: Volume must be")
    expect(link).to_be_in_viewport()
    link.click()
    expect(wrong).to_be_focused()
    box = wrong.bounding_box()
    assert page.evaluate("({ x, y }) => document.elementFromPoint(x + 9, y + 9).id", box) == wrong.get_attribute("id")


def test_any_choice_can_be_cleared_by_mouse_or_keyboard(typed):
    unfold(typed, "Pleural, new, benign")
    unfold(typed, "Count or CT limitation")
    unfold(typed, "Asthma, bronchitis")
    groups = typed.locator("#fields .segments:visible").all()
    assert len(groups) == 17
    for place, group in enumerate(groups):
        group.locator("input").last.dblclick()
        expect(group.locator(":checked")).to_have_count(1)
        if place % 2:
            keys(typed, "Delete")
        else:
            group.locator(":checked").click()
        expect(group.locator(":checked")).to_have_count(0)
    expect(typed.locator("#problems")).to_contain_text("Type is needed")


def test_a_choice_can_be_cleared_without_scripts(open_page):
    page = open_page(java_script_enabled=False)
    measure(page, type="solid", volume_mm3=120)
    keys(page, "Enter")
    page.get_by_label("Clear", exact=True).check()
    page.locator("#calculate").click()
    expect(page.locator("#problems")).to_contain_text("Type is needed")


def test_a_word_typed_on_a_choice_picks_that_word(page):
    field(page, "participant.sex").first.focus()
    keys(page, "female")
    expect(page.get_by_label("Female")).to_be_checked()
