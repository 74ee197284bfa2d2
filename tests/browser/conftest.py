import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import go_to
from tests.serving import launch_chromium

PATIENCE_MS = 45_000  # a job runs at low priority, so on a busy machine it can wait a long while
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser, server):
    """Every journey also proves that no script fails, the CSP blocks nothing, and no request leaves or has a query."""
    contexts, faults = [], []

    def open_page(path="", address=server, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on(
            "request",
            lambda sent: (not sent.url.startswith((address, "blob:")) or "?" in sent.url) and faults.append(sent.url),
        )
        page = context.new_page()
        go_to(page, address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
