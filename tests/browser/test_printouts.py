"""What comes out of the printer."""

import io
import random

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from app.examples.cases import hers, one, smooth, solid
from app.examples.checks import eligible
from tests.browser.steps import check_accessibility, open_case, opened_tab, printed_pages
from tests.browser.test_desk import BEFORE, NOW, THREE, TODAY
from tests.second_implementation.random_cases import random_case
from tests.serving import serving

NAME = "Mrs Wilhelmina Alexandra Example-Featherstonehaugh"
ADDRESS = "Flat 12b, The Old Example Maltings\n147 Upper Example Street\nLittle Exampleton\nExampleshire\nEX12 3AB"
PROFILE = """name = "Example Lung Health Check Service"
address = ["Example Hospital", "1 Example Road", "Exampleton", "EX1 1AA"]
phone = "01632 960000"
letter_footer = "If you need this letter in another language, please call us."
"""
NEXT_YEAR = f"{TODAY.year + 1}-06-01"
MM = 72 / 25.4
KINDS = {
    "eligible": ("clinic", eligible(years_quit=0), "offer you a lung scan"),
    "wait": ("clinic", eligible(last_chest_ct=BEFORE), "less than a year ago"),
    "not eligible": ("clinic", eligible(age=80), "not offering"),
    "symptoms": ("clinic", eligible(symptoms=["cough", "fatigue"], exclusions=["palliative_care"]), "your symptoms"),
    "coughing blood": ("clinic", eligible(haemoptysis=True), "urgently"),
    "clear scan": ("", hers(nodule_count=0, ct_dates=[NOW]), "did not see any spots"),
    "repeat CT": ("", hers(*(smooth(solid(120, NOW, 7), lobe=lobe) for lobe in ("RLL", "LLL", "RML"))), "another CT"),
    "referral": ("", THREE | {"plan": {"step": "mdt", "due": NEXT_YEAR}}, "team of lung experts"),
    "biopsy": ("", THREE | {"plan": {"step": "biopsy", "due": NEXT_YEAR}}, "biopsy"),
    "discharge": ("", one(solid(10, NOW, 3)) | {"plan": {"step": "discharge"}}, "do not plan another scan"),
    "under review": ("", THREE, "look at your scan again"),
}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    profile = tmp_path_factory.mktemp("site") / "site.toml"
    profile.write_text(PROFILE)
    with serving(env={"NODULE_DESK_SITE": str(profile)}) as (address, _):
        yield address


def placed_text(page):
    """Each piece of the only page's text, with its left and its baseline in mm from the top, and its size in points."""
    [sheet], pieces = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages, []

    def visit(text, cm, tm, font, size):
        x, y = tm[4] * cm[0] + cm[4], tm[5] * cm[3] + cm[5]
        if text.strip():
            pieces.append((text.strip(), x / MM, 297 - y / MM, abs(size * tm[0] * cm[0])))

    sheet.extract_text(visitor_text=visit)
    return pieces


def addressed(page):
    letters = opened_tab(page, "Letters")
    letters.get_by_label("Name, as in").fill(NAME)
    letters.get_by_label("Address", exact=True).fill(ADDRESS)
    return letters


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_letter_is_one_page_in_either_size_and_to_the_gp(open_page, service, kind):
    path, values, said = KINDS[kind]
    values = values | {
        "participant": values["participant"] | {"emphysema_on_ct": None}
    }  # the clinic comes before any CT
    page = open_page(path, address=service)
    open_case(page, values)
    letters = addressed(page)
    for large in (False, True):
        letters.get_by_label("Large print").set_checked(large)
        [text] = (" ".join(sheet.split()) for sheet in printed_pages(letters))
        assert all(part in text for part in (said, "EX12 3AB", "01632 960000", "Example Hospital", f"{TODAY:%B %Y}"))
    letters.get_by_label("Both").check()
    to_participant, to_gp = printed_pages(letters)
    assert ("Dear Doctor" in to_gp, "Wilhelmina" in to_gp, "Dear Doctor" in to_participant) == (True, True, False)


def test_only_the_name_and_address_are_in_the_envelopes_window_and_none_of_it_is_sent(open_page, service):
    page = open_page(address=service)
    open_case(page, THREE)
    letters = opened_tab(page, "Letters")
    sent = []
    letters.on("request", lambda request: sent.append(request.url))
    letters.get_by_label("Name, as in").fill(NAME)
    letters.get_by_label("Address", exact=True).fill(ADDRESS)
    letters.get_by_label("Name, as in").press("Enter")
    letters.get_by_label("Large print").check()
    # A DL window is 90 by 35 mm, 18 mm from the left, and 20 mm above the first fold at 99 mm.
    shown = [text for text, x, y, _ in placed_text(letters) if 18 < x < 108 and 44 < y < 82]
    assert "".join("".join(shown).split()) == "".join((NAME + ADDRESS).split())
    assert min(size for text, _, y, size in placed_text(letters) if y > 82) >= 13.9
    assert [url for url in sent if "/static/" not in url] == []
    expect(letters.locator("#too-long")).to_be_hidden()
    letters.get_by_label("Address", exact=True).fill(ADDRESS + "\nOne line too many")
    expect(letters.locator("#too-long")).to_be_visible()
    letters.get_by_label("Both").check()
    check_accessibility(letters)


def test_a_summary_of_up_to_five_nodules_is_one_page_at_10_points_or_more(open_page, service):
    page, rng, counts = open_page(address=service), random.Random(5), []
    wordy = smooth(solid(100, 0, 7), solid(130, 91, 7), solid(132, 243, 7), pet_uptake="faint", label="x" * 40)
    plan = {"step": "ct", "due": NEXT_YEAR, "reason": "A long reason. " * 13}
    cases = [hers(*[wordy] * count, nodule_count=9, plan=plan, person={"haemoptysis": True}) for count in range(1, 6)]
    cases += [values for values in (random_case(rng) for _ in range(40)) if 2 <= len(values["nodules"]) <= 5][:8]
    for values in cases:
        open_case(page, values)
        sheet = opened_tab(page, "Print summary")
        assert min(size for *_, size in placed_text(sheet)) >= 9.95
        counts.append(sheet.locator("#nodule-lines tbody").count())
        sheet.close()
    assert counts == [len(values["nodules"]) for values in cases]
