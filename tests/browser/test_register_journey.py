import re
import subprocess

from playwright.sync_api import expect

from tests.browser.proxy import PREFIX, behind_proxy
from tests.browser.register_steps import (
    PASSWORD,
    days_ago,
    expect_saved,
    follow,
    save_record,
    sign_in,
    submit,
    without_printing,
)
from tests.browser.steps import check_accessibility, enter, keys, measure, press, printed_pages, settle
from tests.serving import COMMAND, serving

IDENTIFIER, NAME = "999 000 0018", "Mrs Zoë Example"


def test_one_person_goes_from_the_clinic_to_a_letter_through_three_users_with_nothing_typed_twice(open_page, tmp_path):
    (log := tmp_path / "log").touch()
    serve = (COMMAND, "serve", "--register", tmp_path / "register.db")
    with (
        log.open("w") as out,
        serving(*serve, stdout=out, stderr=subprocess.STDOUT) as (server, _),
        behind_proxy(server) as (site, paths),
    ):
        coordinator = open_page(re.search(r"first-admin#\w+", log.read_text())[0], site)
        set_up_users(coordinator)
        nurse, radiologist = (sign_in(open_page("register", site), name) for name in ("Nurse A", "Radiologist A"))
        check_in_clinic(nurse)
        report_baseline(radiologist)
        chase_missed_ct(nurse)
        report_growth(radiologist)
        decide_at_meeting(coordinator)
        send_letter(nurse)
        assert {cookie["path"] for cookie in nurse.context.cookies()} == {PREFIX}
    assert all(path.startswith(f"{PREFIX}/") for path in paths)
    assert not re.search(
        "Example|Zo|0018|Nurse|Radiologist", " ".join(paths) + re.sub(r"#\w+|:\d+|\[\d+\]", "", log.read_text())
    )


def set_up_users(page):
    enter(page, name="Coordinator")
    for label in ("Password, of", "Password again"):
        page.get_by_label(label).fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Users and tokens")).to_be_visible()
    page.wait_for_load_state()
    for name in ("Nurse A", "Radiologist A"):
        page.get_by_label("New user’s name").fill(name)
        page.get_by_label("First password").fill(PASSWORD)
        submit(page, "Add user")
    check_accessibility(page)


def check_in_clinic(page):
    follow(page, "Clinic")
    enter(page, reference=IDENTIFIER, smoker="current", started_at=18, cigarettes=20)
    enter(page, "participant.", age=66, sex="female", haemoptysis="no", copd="yes", fvc_l=2.6)
    for none in page.locator(".checklist").get_by_label("None of these").all():
        none.check()
    press(page, "None of these")
    expect(page.locator("#outcome .value")).to_have_text("Book a CT")
    page.get_by_role("button", name="Save to register").click()
    expect(page.get_by_label("Their identifier")).to_have_value(IDENTIFIER)
    submit(page, "Continue")
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Date of birth").fill(f"{days_ago(66 * 366 + 150):%d/%m/%Y}")
    page.get_by_label("Address, for letters").fill("1 Example Road\nExampleton")
    check_accessibility(page)
    page.get_by_role("button", name="Make the record").click()
    expect(page.locator("#whose")).to_contain_text(NAME)
    page.wait_for_load_state()
    press(page, "Accept")
    expect_saved(page, "Due in 4 weeks")


def open_record(page, search):
    follow(page, "Register")
    page.get_by_label("Search").fill(search)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.wait_for_load_state()


def report_baseline(page):
    open_record(page, "9990000018")
    enter(page, "cts.0.", date=days_ago(120))
    measure(page, type="solid", volume_mm3=148, long_axis_mm=7)
    enter(page, "nodules.0.", lobe="LUL", spiculated="no")
    expect(page.locator("#follow-up .value")).to_contain_text("CT due")
    expect(page.locator("#saved")).to_have_text("Not saved")
    press(page, "Accept")
    expect_saved(page, "Overdue")
    expect(page.get_by_label("Plan’s owner")).to_have_value("Nurse A")


def chase_missed_ct(page):
    follow(page, "Register")
    follow(page, "Overdue")
    row = page.locator("#person-1")
    row.get_by_text("Book", exact=True).click()
    page.get_by_label("Appointment for").fill(str(days_ago(28)))
    submit(page, "Book it")
    expect(row).to_contain_text("Did they attend?")
    row.get_by_text("Update").click()
    submit(page, "Did not attend")
    expect(row).to_contain_text(re.compile("days overdue.*Did not attend", re.S))
    check_accessibility(page)
    row.get_by_text("Rebook").click()
    page.get_by_label("Appointment for").fill("today")
    submit(page, "Book it")
    expect(row).to_contain_text(re.compile("days overdue.*Booked", re.S))


def report_growth(page):
    open_record(page, "zoe")
    page.keyboard.press("Alt+t")
    keys(page, "today", "Tab", "260", "Tab", "8.4")
    save_record(page)
    expect_saved(page, "Needs review")
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")
    expect(page.locator("#appointments")).to_contain_text("attended")
    page.get_by_label("Question for the MDT").fill("PET-CT first, or biopsy?")
    submit(page, "Save question")
    check_accessibility(page)


def decide_at_meeting(page):
    follow(page, "Meeting")
    page.get_by_label("Who is attending").fill("Radiologist A, Nurse A")
    check_accessibility(page)
    page.keyboard.press("Enter")
    expect(page.locator(".question")).to_contain_text("from Radiologist APET-CT first, or biopsy?")
    expect(page.locator("#nodule-sizes")).to_contain_text(re.compile(r"148 mm³.*260 mm³.*Growing \+75.7%", re.S))
    page.wait_for_load_state()
    expect(page.get_by_label("CT", exact=True)).to_be_focused()
    keys(page, "p", "Enter")
    expect(page.locator(".problem")).to_have_text("Plan due date is needed.")
    keys(page, "2w", "Tab", "Tab", "Tab", "Full lung function too.", "Enter")
    expect(page.locator("#saved")).to_contain_text("Saved at")
    check_accessibility(page)
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="MDT minutes")).to_be_visible()
    page.wait_for_load_state()
    check_accessibility(page)
    [minutes] = ("".join(sheet.split()) for sheet in printed_pages(page))
    assert all(
        words in minutes
        for words in ("ZoëExample", "RadiologistA,NurseA", "RefertotheMDT", "PET-CTdue", "lungfunction")
    )


def send_letter(page):
    follow(page, "Register")
    follow(page, "Letters to send")
    follow(page, re.compile("^Letter$"))
    page.get_by_label("Phone number to ring").fill("01632 960000")
    without_printing(page)
    submit(page, "Print, and record as sent")
    assert page.evaluate("window.printed") == 1
    [letter] = (" ".join(sheet.split()) for sheet in printed_pages(page))
    assert all(words in letter for words in (f"Dear {NAME}", "1 Example Road", "called a PET-CT", IDENTIFIER))
    follow(page, "Back to the record")
    settle(page)
    assert page.locator("#timeline li > b").all_text_contents()[::-1] == [
        *("Record made", "Plan agreed", "Case saved", "Plan agreed", "Appointment", "Appointment", "Appointment"),
        *("Case saved", "Question for the MDT", "Plan agreed", "Letter sent"),
    ]
    expect(page.locator("#timeline li").first).to_contain_text(re.compile("called a PET-CT.*01632 960000"))
