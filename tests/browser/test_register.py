"""The register in a browser, when things go wrong or come in numbers."""

import re
import sqlite3
import subprocess
from datetime import date

import pytest
from playwright.sync_api import expect

from app.entry.cases import Site
from app.examples.demo import fill_register
from tests.browser.register_steps import days_ago, follow, save_record, sign_in, submit, without_printing
from tests.browser.steps import (
    check_accessibility,
    downloaded,
    enter,
    field,
    measure,
    press,
    printed_pages,
    show_outputs,
)
from tests.serving import COMMAND, serving

VOLUME = "nodules.0.scans.0.volume_mm3"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Each test works on other people in it."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    password = fill_register(str(path), Site(date.today())).split()[-1]
    with serving(COMMAND, "serve", "--register", path) as (address, _):
        yield address, password, path


@pytest.fixture
def as_user(open_page, demo):
    return lambda name, path="register", **options: sign_in(open_page(path, demo[0], **options), name, demo[1])


def sql(demo, statement):
    with sqlite3.connect(demo[2], timeout=20) as connection:
        connection.execute(statement)
    connection.close()


def test_the_demo_has_someone_in_every_list_and_leaves_nothing_behind(open_page, tmp_path):
    with serving(COMMAND, "demo", env={"TMPDIR": str(tmp_path)}, stdout=subprocess.PIPE, text=True) as (
        address,
        process,
    ):
        password = next(line.split()[1] for line in process.stdout if line.startswith("Password"))
        page = sign_in(open_page("register", address), "Viewer", password)
        counts = page.locator(".filters b").all_text_contents()
        assert len(counts) == 11 and "0" not in counts
        press(page, "Show more")
        expect(page.locator("#rows tr[id^='person']")).to_have_count(60)
        for width in (1366, 700, 320):
            page.set_viewport_size({"width": width, "height": 768})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert not list(tmp_path.iterdir())


def test_the_second_of_two_editors_is_shown_what_changed_and_both_keep_their_work(as_user):
    first, second = (as_user(name, "person-41") for name in ("Nurse A", "Radiologist A"))
    enter(first, "participant.", fev1_l=1.9)
    second.get_by_label("Book one").fill("next Tues")
    field(second, VOLUME).fill("131")
    save_record(first)
    save_record(second)
    expect(second.locator("#meanwhile")).to_contain_text(re.compile("Nurse A.*FEV1 1.9 L"))
    expect(second.locator("#saved")).to_contain_text("Not saved")
    check_accessibility(second)
    second.get_by_role("button", name="Save", exact=True).dblclick()
    expect(second.locator("#saved")).to_contain_text("Saved (what you typed beside")
    expect(second.get_by_label("Book one")).to_have_value("next Tues")
    first.reload()
    expect(field(first, VOLUME)).to_have_value("131")
    expect(field(first, "participant.fev1_l")).to_have_value("1.9")


def test_a_session_that_ends_loses_nothing_typed(as_user, demo):
    page = as_user("Nurse B", "person-42")
    field(page, VOLUME).fill("133")
    sql(demo, "DELETE FROM sessions")
    page.keyboard.press("Alt+s")
    expect(page.locator("dialog #sign-in")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#message")).to_contain_text("sign in")
    page.keyboard.press("Alt+s")
    sign_in(page, "Nurse B", demo[1])
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#timeline li").first).to_contain_text("volume 133 mm³")


def test_an_outage_keeps_what_was_typed_and_leaves_the_calculator_working(as_user, demo):
    page = as_user("Nurse A", "person-43")
    field(page, VOLUME).fill("134")
    sql(demo, "CREATE TRIGGER out BEFORE UPDATE ON people BEGIN SELECT abs(-9223372036854775808); END")
    save_record(page)
    sql(demo, "DROP TRIGGER out")
    expect(page.locator("#message")).to_contain_text("The register cannot be used just now")
    expect(page.locator("#saved")).to_have_text("Not saved")
    enter(page, "nodules.0.", spiculated="yes")
    expect(page.locator("#report")).to_contain_text("spiculated")
    page.route(
        "**/register/43/case", lambda route: route.fulfill(body="A proxy’s page", content_type="text/html"), times=1
    )
    save_record(page)
    expect(page.locator("#message")).to_contain_text("may not have been saved")
    save_record(page)
    expect(page.locator("#timeline li").first).to_contain_text(re.compile("spiculated yes.*volume 134 mm³", re.S))


def test_unsaved_work_in_a_record_is_guarded(as_user):
    page = as_user("Nurse A", "person-44")
    field(page, VOLUME).fill("13x")
    save_record(page)
    expect(field(page, VOLUME)).to_be_focused()
    page.get_by_label("Book one").fill("today")
    page.keyboard.press("Enter")
    expect(page.locator("#appointments .problem")).to_contain_text("Save the changes")
    page.locator("#own-letters").click()
    expect(page.locator("#message")).to_contain_text("Save the changes")
    page.mouse.wheel(0, 900)
    expect(page.locator("#whose")).to_be_in_viewport()
    with page.expect_event("dialog") as dialog:
        page.close(run_before_unload=True)
    dialog.value.accept()


def test_a_new_ct_goes_from_the_calculator_into_a_record_after_signing_in(open_page, demo):
    page = open_page("", demo[0])
    enter(page, "cts.0.", date="today")
    measure(page, type="solid", volume_mm3=400)
    show_outputs(page)
    press(page, "Save to register")
    sign_in(page, "Radiologist A", demo[1])
    page.get_by_label("Their identifier").fill("example-021")
    submit(page, "Continue")
    expect(page.get_by_role("button", name="Add to this record")).to_be_disabled()
    page.locator("[name='same.0']").select_option("1")
    expect(page.locator(".changes")).to_contain_text(re.compile("volume 400 mm³.*lapsed", re.S))
    page.get_by_role("button", name="Add to this record").dblclick()
    expect(page.locator("#whose")).to_contain_text("Example 021")
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")


def test_routine_plans_are_accepted_and_their_letters_printed_together(as_user):
    page = as_user("Nurse A", "register-routine")
    people = page.locator("#rows tr[id^='person']").count()
    page.get_by_label("Tick all").check()
    check_accessibility(page)
    submit(page, "Accept the ticked plans")
    expect(page.locator(".done")).to_contain_text(f"{people} plans accepted")
    follow(page, "Print their letters")
    page.get_by_label("Phone number").fill("01632 960000")
    letters = page.locator(".letter").count()
    without_printing(page)
    submit(page, "Print, and record as sent")
    sheets = printed_pages(page)
    assert page.evaluate("window.printed") == 1 and len(sheets) == letters >= people
    assert all("Example Road" in sheet and "01632 960000" in sheet for sheet in sheets)


def test_identifiers_stay_hidden_from_case_to_case_and_a_decision_is_not_lost_to_a_key(as_user):
    page = as_user("Nurse A", "person-15", viewport={"width": 1280, "height": 720})
    page.get_by_label("Question for the MDT").fill("Has example 015 (EXAMPLE-015) grown?")
    submit(page, "Save question")
    follow(page, "Meeting")
    page.get_by_label("Hide identifiers").check()
    page.get_by_label("Who is attending").fill("Nurse A")
    assert "xample" not in page.locator("main").inner_text()
    page.keyboard.press("Enter")
    for number in (1, 2):
        expect(page.locator("#place")).to_contain_text(f"Case {number} ")
        page.wait_for_load_state()
        assert "xample" not in page.locator("main").inner_text().lower()
        expect(page.locator("#decision")).to_be_in_viewport(ratio=1)
        page.keyboard.press("PageDown")
    expect(page.locator("#place")).to_contain_text("Case 3 ")
    page.wait_for_load_state()
    page.get_by_label("Defer").check()
    expect(page.get_by_label("Due")).to_have_value(re.compile(f"^{days_ago(-7).day} "))
    page.get_by_label("Biopsy").check()
    expect(page.get_by_label("Due")).to_have_value("")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.keyboard.press("PageDown")
    expect(page.get_by_label("Biopsy")).to_be_checked()


def test_a_worklist_is_previewed_and_imported_and_the_audit_reads_its_outcomes(as_user, tmp_path):
    page = as_user("Coordinator")
    follow(page, "Import scans")
    rows = f"EXAMPLE-045,1,{days_ago(0)},solid,118,\nEXAMPLE-046,,{days_ago(0)},solid,118,\n"
    rows += f"<b>NEW,1,{days_ago(0)},solid,900,yes\n"
    page.get_by_label("paste rows").fill(f"participant_id,nodule_id,date,type,volume_mm3,cancer\n{rows}")
    press(page, "Score these rows")
    press(page, "Import into the register")
    expect(page.locator("#import-counts")).to_contain_text(
        "1 new, 1 with a new scan, 0 updated, 0 unchanged, 1 left out. Nothing is saved"
    )
    expect(page.locator("#import-groups")).to_contain_text(
        re.compile("To review: 1.*EXAMPLE-046.*no nodule_id.*<b>NEW", re.S)
    )
    check_accessibility(page)
    page.get_by_role("button", name="Import", exact=True).dblclick()
    expect(page.locator("#importing h1")).to_have_text("Imported")
    follow(page, "Open the register")
    assert downloaded(page, "Export", tmp_path).read_text(encoding="utf-8-sig").count("<b>NEW") == 1
    follow(page, "Audit")
    press(page, "Use the register’s outcomes")
    expect(page.locator("#audit-report")).to_contain_text("From the register: the 9 of its 61 people")


def test_a_merge_that_cannot_be_made_says_why_and_back_shows_nothing_after_signing_out(as_user):
    page = as_user("Coordinator", "person-5")
    page.get_by_text("Merge or erase").click()
    page.get_by_label("Merge in the record of").fill("EXAMPLE-006")
    submit(page, "Compare")
    expect(page.locator("#dialog")).to_contain_text("Date of birth is")
    expect(page.get_by_role("button", name="Merge them")).to_be_disabled()
    check_accessibility(page)
    page.keyboard.press("Escape")
    follow(page, "Register")
    press(page, "Sign out")
    expect(page.locator("#sign-in")).to_be_visible()
    page.go_back()
    expect(page.locator("#sign-in")).to_be_visible()
    assert "Example" not in page.content()
