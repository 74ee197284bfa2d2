"""In Chromium"""

import json
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.inputs import case, rng, worklist_csv
from benchmarks.load import timed
from tests.browser.steps import field, settle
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
    upload(page, "Open case", "case.json", json.dumps(values | {"format_version": 1}).encode())
    page.locator("#follow-up").wait_for()
    settle(page)
    times = []
    for years in rng.sample(range(46, 55), 9) + rng.sample(range(1, 15), 11):
        page.evaluate(TIME_NEXT_UPDATE)
        field(page, "participant.smoking_years").fill(str(years))
        times.append(page.evaluate("window.took"))
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def run():
    with serving() as (address, _), sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(120_000)
        page.goto(address, wait_until="networkidle")
        weight = page.evaluate(WEIGHT) / 1000
        yield "First load, as sent (gzip)", f"{weight:.1f} kB"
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
