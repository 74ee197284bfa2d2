"""What a user does, in a line each."""

import io

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

WCAG_22_AA = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}}


def field(page, name):
    return page.locator(f'[name="{name}"]')


def enter(page, prefix="", **answers):
    for key, text in answers.items():
        control = field(page, prefix + key)
        if control.first.get_attribute("type") == "text":
            control.fill(str(text))
        else:
            page.locator(f'[name="{prefix}{key}"][value="{text}"]').check()


def measure(page, nodule=0, ct=0, **answers):
    enter(page, f"nodules.{nodule}.scans.{ct}.", **answers)


def settle(page):
    expect(page.locator("#workspace[inert], #workspace[data-state='stale']")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def check_accessibility(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options=WCAG_22_AA)
        assert results.violations_count == 0, results.generate_report()


def downloaded(page, name, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def opened_tab(page, name):
    with page.context.expect_page() as tab:
        page.get_by_role("button", name=name).click()
    tab.value.wait_for_load_state()
    return tab.value


def printed_pages(page):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages]
