"""What a user does, in a line each."""

import io
import json
import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

WCAG_22_AA = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}}


def go_to(page, address):
    """The browser gives the first field its focus a frame after the page has loaded."""
    page.goto(address)
    for first in page.locator("[autofocus]").all():
        expect(first).to_be_focused()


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
    enter(page, f"nodules.{nodule}.", **{"type": answers.pop("type")} if "type" in answers else {})
    enter(page, f"nodules.{nodule}.scans.{ct}.", **answers)


def open_case(page, content):
    content = json.dumps(content | {"format_version": 2}).encode() if isinstance(content, dict) else content
    with page.expect_response(lambda response: "live" not in response.url):
        page.get_by_label(re.compile("Open (case|a file)")).set_input_files(
            {"name": "case.json", "mimeType": "text/plain", "buffer": content}
        )
    settle(page)


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    with page.expect_response(lambda response: "live" not in response.url):
        page.keyboard.press("ControlOrMeta+v")
    settle(page)


def pasted(page):
    """What a reporting system would receive."""
    other = page.context.new_page()
    other.set_content("<textarea></textarea>")
    other.locator("textarea").press("ControlOrMeta+v")
    return other.locator("textarea").input_value()


def keys(page, *presses):
    """Each is text to type, or the name of a key."""
    for text in presses:
        (page.keyboard.press if text[0].isupper() and " " not in text else page.keyboard.type)(text)


def unfold(page, name):
    summary = page.locator("summary:visible", has_text=name)
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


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


def show_outputs(page):
    if page.locator("#outputs").count():
        settle(page)
        unfold(page, "Save, print or letter")


def downloaded(page, name, folder):
    show_outputs(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def opened_tab(page, name):
    show_outputs(page)
    with page.context.expect_page() as tab:
        page.get_by_role("button", name=name).click()
    tab.value.wait_for_load_state()
    return tab.value


def printed_pages(page):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages]
