from playwright.sync_api import expect

from tests.audit.simulated import simulated_csv
from tests.browser.steps import check_accessibility, printed_pages
from tests.worklist.sheets import SAMPLE


def choose(page, text):
    page.get_by_label("Choose a worklist").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def test_a_worklist_with_outcomes_becomes_a_printable_report(open_page):
    page = open_page("audit")
    choose(page, simulated_csv(3000, odds_factor=0.5))
    page.get_by_role("heading", name="on simulated data").wait_for()
    expect(page.locator("#audit-ukls")).to_contain_text("The model overestimates risk here")
    expect(page.locator("#audit-ukls")).to_contain_text("0.885")
    expect(page.locator("#audit-report svg")).to_have_count(6)
    check_accessibility(page)
    assert len(printed_pages(page)) <= 5

    choose(page, SAMPLE)
    expect(page.locator("#reading .question")).to_contain_text("No column gives each nodule’s outcome")
    expect(page.locator("#audit-report")).to_be_empty()
