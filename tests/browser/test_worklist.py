import json

from playwright.sync_api import expect

from app.examples.cases import case, nodule, solid
from tests.browser.steps import check_accessibility, downloaded, field, measure, press, settle
from tests.worklist.sheets import SAMPLE, as_csv, column

HEADER = ["Participant ID", "Nodule ID", "Date", "Type", "Volume (mm3)", "Age", "Smoking years", "Label", "Bronchitus"]
FIFTEEN = [
    *([f"{n:05}", 1, "5/1/2026", "solid", 20 * n, 60 + n, 40, "", "no"] for n in range(1, 14)),
    ["00014", 1, "5/1/2026", "solid", 100, 66, 40, "<img src=x>", ""],
    ["00014", 1, "6/4/2026", "solid", 180, 66, 40, "<img src=x>", ""],
    ["00015", 1, "5/1/2026", "solid", "0.62", 70, 50, "", ""],
]


def choose(page, label, **files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": content.encode()} for name, content in files.items()]
    page.get_by_label(label).set_input_files(chosen)


def correct_something(page):
    page.locator("#cases").get_by_role("button", name="Edit").first.click()
    field(page, "participant.fev1_l").fill("1.1")
    press(page, "Save to the list")
    expect(page.locator("#unsaved")).to_be_visible()


def test_fifteen_cases_from_paste_through_a_correction_to_the_projector(open_page, tmp_path):
    page = open_page("worklist")
    check_accessibility(page)
    page.get_by_label("paste rows").fill(as_csv([HEADER, *FIFTEEN], "\t"))
    press(page, "Score these rows")
    expect(page.locator("#counts")).to_have_text("15 participants, 16 rows, 1 refused")
    expect(page.locator("#remarks")).to_contain_text("“Bronchitus” is not used. Did you mean bronchitis?")
    expect(page.locator("#refused tbody td").first).to_have_text("17")
    expect(page.locator("#cases tbody th").first).to_have_text("00014")
    check_accessibility(page)

    press(page, "Correct 00015")
    expect(page.locator(".f-volume_mm3 .note")).to_contain_text("Is this in ml?")
    expect(field(page, "reference")).to_have_value("00015")
    press(page, "Save to the list")
    expect(page.locator("#message")).to_contain_text("Not saved")
    page.mouse.wheel(0, 600)
    page.get_by_role("button", name="Save to the list").click(trial=True)  # the message does not cover it
    measure(page, volume_mm3="0.62 ml")
    press(page, "None of these")
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")
    check_accessibility(page)
    press(page, "Save to the list")
    expect(page.locator("#counts")).to_have_text("15 participants, 16 rows, 0 refused")

    press(page, "Present")
    expect(page.locator("#nodule-sizes")).to_contain_text("<img src=x>")
    expect(page.locator("#case .chart")).to_be_in_viewport(ratio=1)
    check_accessibility(page)
    page.keyboard.press("PageDown")
    expect(page.locator("#meeting h1")).to_have_text("Case 2 of 15 · 00015")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#place")).to_have_text("Case 3 of 15")
    page.locator("#meeting").get_by_label("Hide identifiers").check()
    expect(page.locator("#meeting .identifier")).to_be_hidden()

    press(page, "Back to list")
    warnings = []
    page.once("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    press(page, "Close list")
    assert "not downloaded" in warnings[0]
    for button in ("Download xlsx", "Download CSV"):
        assert column(downloaded(page, button, tmp_path).read_bytes(), "participant_action")[-1] == "refer"


def test_a_file_with_the_mdts_decisions_opens_whole(open_page, tmp_path):
    rows = "A,2026-01-05,solid,900,Biopsy,Fit for surgery,7 January 2026\nB,2026-01-05,solid,90,,,\n"
    page = open_page("worklist")
    choose(
        page,
        "Choose files",
        **{"list.csv": f"participant_id,date,type,volume_mm3,mdt_decision,mdt_notes,mdt_date\n{rows}"},
    )
    expect(page.locator("#cases tbody tr").first).to_contain_text("Biopsy7 January 2026")
    assert column(downloaded(page, "Download xlsx", tmp_path).read_bytes(), "mdt_notes") == ["Fit for surgery", ""]
    press(page, "Present")
    expect(page.locator("#decided")).to_contain_text("of 7 January 2026: Biopsy. Fit for surgery")
    page.keyboard.press("PageDown")
    expect(page.locator("#case .value").first).to_contain_text("CT due")
    expect(page.locator("#decided")).to_have_count(0)


def test_a_long_list_is_paged_and_searchable(open_page):
    page = open_page("worklist")
    choose(page, "Choose files", **{"long.csv": "type,volume_mm3\n" + "solid,90\n" * 4999 + "solid,900\n"})
    expect(page.locator("#cases tbody tr")).to_have_count(50)
    expect(page.locator("#cases tbody th").first).to_have_text("Row 5001")
    page.get_by_label("Find").fill("row 4321")
    expect(page.locator("#cases tbody tr")).to_have_count(1)


def test_saved_cases_join_a_list_that_had_no_identifiers(open_page, tmp_path):
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": "type,volume_mm3\nsolid,90\n"})
    expect(page.locator("#counts")).to_contain_text("1 participant")
    saved = json.dumps(case(nodule(solid(100, 0), solid(200, 91)), format_version=1))
    choose(page, "Add saved cases", **{"late.json": saved})
    press(page, "Edit late")
    expect(field(page, "nodules.0.scans.1.volume_mm3")).to_have_value("200")
    settle(page)
    press(page, "Back without saving")
    assert column(downloaded(page, "Download CSV", tmp_path).read_bytes(), "participant_action") == [
        "ct",
        "refer",
        "refer",
    ]


def test_a_row_with_no_identifier_is_refused_on_the_projector_too(open_page):
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": "participant_id,type,volume_mm3\nA,solid,90\n,solid,95\n"})
    press(page, "Present")
    expect(page.locator("#case")).to_contain_text("There is no recommendation")


def test_a_sign_in_page_is_not_taken_for_a_download(open_page):
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": SAMPLE})
    correct_something(page)
    page.route("**/worklist/download/csv", lambda route: route.fulfill(body="Sign in"))
    press(page, "Download CSV")
    expect(page.locator("#message")).to_contain_text("did not answer")
    expect(page.locator("#unsaved")).to_be_visible()


def test_a_download_counts_as_saved_only_when_the_user_says_so(open_page, tmp_path):
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": SAMPLE})
    correct_something(page)
    downloaded(page, "Download CSV", tmp_path)
    expect(page.locator("#unsaved")).to_be_visible()
    press(page, "I have saved the download")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_find_matches_whatever_the_list_shows(open_page):
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": "NHS no,Type,Max diameter\n999 000 0018,GGN,7\nB,SN,12\nC,x,9\n"})
    for words, found in {"non-solid, 7 mm": 1, "9990000018": 1, "refer to": 1, "must be one of": 1, "solid": 3}.items():
        page.get_by_label("Find").fill(words)
        expect(page.locator("#counts")).to_contain_text(f"{found} found")


def test_a_blank_or_mistyped_identifier_is_corrected_and_joins_its_case(open_page, tmp_path):
    rows = "A1,Example One,1,5/1/26,solid,100\n,Example One,1,16/4/26,solid,200\n"
    rows += "B1,,1,5/1/26,solid,60\nB11,,1,16/4/26,solid,120"
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": f"participant_id,Name,nodule_id,date,type,volume_mm3\n{rows}\nTotal,4"})
    for name, row, identifier in (("Example One", 3, "a1"), ("B11", 5, "B1")):
        press(page, f"Identifiers {name}")
        page.get_by_label(f"Participant ID, row {row}").fill(identifier)
        check_accessibility(page)
        page.keyboard.press("Enter")
        expect(page.locator("#list")).to_be_visible()
    expect(page.locator("#cases strong")).to_have_text(["Refer to the MDT"] * 2)
    assert column(downloaded(page, "Download CSV", tmp_path).read_bytes(), "participant_id") == [
        "A1",
        "a1",
        "B1",
        "B1",
        "Total",
    ]


def test_leaving_with_unsaved_work_warns(open_page):
    page = open_page("worklist")
    choose(page, "Choose files", **{"list.csv": SAMPLE})
    correct_something(page)
    with page.expect_event("dialog") as dialog:
        page.close(run_before_unload=True)
    assert dialog.value.type == "beforeunload"
    dialog.value.accept()


def test_without_javascript_a_file_comes_back_scored(open_page, tmp_path):
    page = open_page("worklist", java_script_enabled=False)
    page.locator("#files").set_input_files({"name": "list.csv", "mimeType": "text/csv", "buffer": SAMPLE.encode()})
    assert downloaded(page, "as CSV", tmp_path).read_text(encoding="utf-8-sig").count("refer") >= 3
