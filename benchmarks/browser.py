"""In Chromium"""

from statistics import median

from playwright.sync_api import expect, sync_playwright

from benchmarks.inputs import case, rng, worklist_csv
from benchmarks.load import timed
from tests.browser.steps import field, go_to, keys, open_case
from tests.browser.test_desk import BASELINE
from tests.serving import launch_chromium, serving

# From the input event to the frame after the result is swapped in.
TIME_NEXT_UPDATE = """() => { window.took = new Promise((done) => {
  document.addEventListener("input", ({ timeStamp }) => document.addEventListener("result:fresh",
    () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp))), { once: true }),
  { once: true }) }) }"""
WEIGHT = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def upload(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def keystrokes(page, values):
    open_case(page, values)
    times = []
    for years in rng.sample(range(46, 55), 9) + rng.sample(range(1, 15), 11):
        page.evaluate(TIME_NEXT_UPDATE)
        field(page, "participant.smoking_years").fill(str(years))
        times.append(page.evaluate("window.took"))
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def count_keys(page, *presses):
    """Every key that goes down counts, Alt too."""
    page.evaluate("window.pressed = 0; addEventListener('keydown', () => pressed++, true)")
    keys(page, *presses)
    return page.evaluate("pressed")


def entry(page, address):
    go_to(page, address)
    pressed = count_keys(page, "s", "Tab", "120")
    expect(page.locator("#follow-up")).to_contain_text("CT at 3 months")
    yield "Keystrokes from an empty page to a nodule’s follow-up", f"{pressed}, and no clicks"
    page.goto(address)
    open_case(page, BASELINE)
    pressed = count_keys(page, "Enter", "today", "Tab", "186", "Tab", "Tab", "163", "Tab", "Tab", "131", "Alt+c")
    expect(page.locator("#done")).to_have_text("Report copied")
    yield "Keystrokes to add a CT with three volumes to an open case, and copy the report", f"{pressed}, and no clicks"
    yield "Words in that report", str(len(page.locator("#report").text_content().split()))


def run():
    with serving() as (address, _), sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(120_000)
        page.goto(address, wait_until="networkidle")
        weight = page.evaluate(WEIGHT) / 1000
        yield "First load, as sent (gzip)", f"{weight:.1f} kB"
        yield from entry(page, address)
        for name, size in {"one nodule": (1, 1), "20 nodules, 12 scans each": (20, 12)}.items():
            page.goto(address)
            yield f"Last keystroke to updated result: {name}", keystrokes(page, case(*size))
        for rows in (15, 50_000):
            page.goto(address + "worklist")
            upload(page, "Choose files", "list.csv", worklist_csv(rows))
            listed, _ = timed(page.locator("#list").wait_for)
            page.locator("#start-meeting").click()
            page.locator("#case .card").first.wait_for()
            page.keyboard.press("ArrowRight")
            turned, _ = timed(page.locator("#case .card").first.wait_for)
            yield f"Worklist of {rows:,} rows", f"listed in {listed:.1f} s, next case in {1000 * turned:.0f} ms"
