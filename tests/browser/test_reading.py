"""The step that shows how a file was read."""

import subprocess

from playwright.sync_api import expect

from tests.browser.steps import check_accessibility, downloaded, press
from tests.serving import COMMAND
from tests.worklist.sheets import SAMPLE, column

TRACKER = (
    "sex,age,location,<b>diameter</b>,malignant\nF,66.4,Lingular Segment,12.0,1.0\nM,53.9,Right Lower Lobe,6.0,0.0\n"
)
SIZE = "<b>diameter</b>"


def choose(page, label, text, name="tracker.csv"):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def answer(page):
    page.get_by_label(SIZE).select_option(label="Long axis, in mm")
    page.get_by_label("Type, where it is blank").select_option(label="Solid")


def test_a_tracker_is_asked_about_once_and_its_mapping_serves_the_page_and_the_command(open_page, tmp_path):
    page = open_page("worklist")
    choose(page, "Choose files", TRACKER)
    expect(page.locator("#reading h2")).to_have_text("2 questions before this file is scored")
    expect(page.get_by_label("location")).to_have_value("lobe")
    expect(page.get_by_label(SIZE)).to_have_value("")
    check_accessibility(page)
    answer(page)
    mapping = downloaded(page, "Save this mapping", tmp_path)
    page.get_by_role("button", name="Score the file").dblclick()
    expect(page.locator("#cases strong")).to_have_text(["Refer to the MDT", "CT at 3 months"])
    expect(page.locator("#remarks")).to_contain_text("Assumed: type is solid.")
    from_page = downloaded(page, "Download CSV", tmp_path).read_bytes()
    by_command = subprocess.run(
        [COMMAND, "score", "-", "--mapping", mapping], input=TRACKER.encode(), capture_output=True
    )
    assert by_command.stdout == from_page
    press(page, "Present")
    expect(page.locator("#case")).to_contain_text("Assumed: type is solid.")

    next_week = open_page("worklist")
    choose(next_week, "Choose files", TRACKER.replace("12.0", "7.0"))
    expect(next_week.locator("#reading h2")).to_be_visible()  # unlike a user, Playwright can fill a hidden input
    next_week.get_by_label("Use a saved mapping").set_input_files(mapping)
    expect(next_week.locator("#cases strong")).to_have_text(["CT at 3 months"] * 2)
    press(next_week, "Check or change how it was read")
    expect(next_week.get_by_label(SIZE)).to_have_value("long_axis_mm:mm")


def test_a_wrong_answer_keeps_the_others_and_cancel_keeps_the_list(open_page):
    page = open_page("worklist")
    choose(page, "Choose files", SAMPLE)
    press(page, "Check or change how it was read")
    page.get_by_label("Comment").select_option(label="Not used: keep it as it is")
    page.get_by_text("Dates and assumptions").click()
    page.get_by_label("Nodule count, where it is blank").fill("many")
    press(page, "Score the file")
    expect(page.locator("#message")).to_contain_text("nodule_count cannot be assumed to be “many”")
    expect(page.get_by_label("Nodule count, where it is blank")).to_have_value("many")
    press(page, "Cancel")
    expect(page.locator("#counts")).to_contain_text("4 participants")


def test_the_audit_has_the_same_step(open_page):
    page = open_page("audit")
    choose(page, "Choose a worklist", TRACKER)
    answer(page)
    check_accessibility(page)
    press(page, "Make the report")
    expect(page.locator("#audit-report")).to_contain_text("Assumed: type is solid.")
    expect(page.locator("#reading")).to_be_hidden()


def test_without_javascript_the_file_is_chosen_again_with_the_answers(open_page, tmp_path):
    page = open_page("worklist", java_script_enabled=False)
    choose(page, "Choose files", TRACKER)
    page.get_by_role("button", name="as CSV").click()
    answer(page)
    choose(page, "choose the file again", TRACKER)
    assert column(
        downloaded(page, "Score the file", tmp_path).read_bytes(),
        "participant_action",
        columns={SIZE: "long_axis_mm"},
        assume={"type": "solid"},
    ) == ["refer", "ct"]
