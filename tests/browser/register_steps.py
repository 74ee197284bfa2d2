"""What a user of the register does, in a line each."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.steps import settle

PASSWORD = "three random words"
AWAIT_ANSWER = """() => {
    window.answered = new Promise((done) =>
        document.addEventListener("htmx:finally:request", ({ detail }) => detail.ctx.isRegisters && done()));
}"""


def days_ago(days):
    return date.today() - timedelta(days=days)


def sign_in(page, name, password=PASSWORD):
    form = page.locator("#sign-in")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill(password)
    form.get_by_role("button", name="Sign in").click()
    expect(form).to_have_count(0)
    page.wait_for_load_state()
    return page


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def submit(page, name, within="body"):
    """Presses a button of the register's, and waits until its answer is in the page."""
    page.evaluate(AWAIT_ANSWER)
    page.locator(within).get_by_role("button", name=name, exact=True).click()
    page.evaluate("window.answered")


def save_record(page):
    settle(page)
    submit(page, "Save", "#saving")


def expect_saved(page, state):
    expect(page.locator("#state")).to_have_text(state)
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#workspace[inert]")).to_have_count(0)


def without_printing(page):
    """Counts the times that the print dialog would open."""
    page.evaluate("window.printed = 0; window.print = () => (window.printed += 1); null")
