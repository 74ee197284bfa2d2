"""The nurse's check."""

import json

from playwright.sync_api import expect

from tests.browser.steps import (
    check_accessibility,
    downloaded,
    enter,
    field,
    keys,
    open_case,
    opened_tab,
    pasted,
    press,
    printed_pages,
)
from tests.serving import serving

ANSWERS = {
    "haemoptysis": False,
    "symptoms": [],
    "exclusions": [],
    "cessation_offer": "accepted",
    "age": 66,
    "sex": "female",
    "smoking_years": 49,
    "years_quit": 0,
    "cigarettes_per_day": 30,
    "education": 2,
    "ethnicity": "white",
    **dict.fromkeys(("copd", "bronchitis", "asthma", "pneumonia", "tuberculosis", "previous_cancer"), False),
    "asbestos": True,
    "family_history": "none",
    "height_cm": 162.56,
    "weight_kg": 70,
    "fvc_l": 2.9,
    "fev1_l": 1.9,
}


def whole_check(page):
    tab = "Tab"
    keys(page, "sc 42", tab, "66", tab, "f", tab, "n", tab, "n", tab)
    keys(page, "s", tab, "17", tab, tab, tab, "10", tab, "Enter", tab, "70", *[tab] * 5)
    keys(page, *[tab] * 6, "y", "Alt+n", *[tab] * 4, "g", tab, "w", tab)
    keys(page, "5 ft 4", tab, "70", tab, "2.9", tab, "1.9", tab, "n", tab, tab, "a")


def test_a_whole_check_by_keyboard_reaches_the_note_and_the_calculator_unchanged(open_page, tmp_path):
    page = open_page("clinic")
    whole_check(page)
    keys(page, "Alt+c")
    expect(page.locator("#done")).to_have_text("Note copied")
    # By hand: 10 cigarettes and 70 g a week are 30 a day, which for 49 years is 73.5 pack-years.
    for part in ("sc 42", "Outcome: Book a CT.", "73.5 pack-years", "Yes for asbestos.", "Offered: accepted."):
        assert part in pasted(page)
    expect(page.locator("#to-say")).to_contain_text("We would like to offer you a lung scan")
    check_accessibility(page)
    [printed] = printed_pages(opened_tab(page, "Print"))
    assert all(part in printed for part in ("Book a CT", "73.5", "FEV1/FVC 0.66"))
    from_clinic = downloaded(page, "Save case", tmp_path).read_bytes()
    assert json.loads(from_clinic)["participant"] == ANSWERS

    reopened = open_page("clinic")
    open_case(reopened, from_clinic)
    expect(reopened.get_by_label("Smokes now")).to_be_checked()
    assert downloaded(reopened, "Save case", tmp_path).read_bytes() == from_clinic
    press(page, "To the calculator")
    assert downloaded(page, "Save case", tmp_path).read_bytes() == from_clinic


def test_the_outcome_follows_symptoms_and_exclusions_and_a_site_can_add_one(open_page, tmp_path):
    (tmp_path / "site.toml").write_text('exclusions = ["Under the chest clinic"]')
    with serving(env={"NODULE_DESK_SITE": str(tmp_path / "site.toml")}) as (address, _):
        page = open_page("clinic", address=address)
        whole_check(page)
        outcome = page.locator("#outcome")
        page.get_by_label("Under the chest clinic").check()
        expect(outcome).to_contain_text("A clinician reviews before any CT")
        expect(field(page, "participant.exclusions.0")).not_to_be_checked()
        page.get_by_label("Chest pain").check()
        expect(outcome.locator(".value")).to_have_text("A clinician decides on an urgent chest X-ray")
        expect(outcome).to_contain_text("Under the chest clinic")
        enter(page, "participant.", haemoptysis="yes")
        expect(outcome.locator(".value")).to_have_text("Urgent suspected-cancer referral")
        enter(page, "participant.", height_cm="tall")
        expect(page.locator("#problems")).to_contain_text("Coughing up blood")
        expect(page.locator("#to-say")).to_contain_text("You need to see a doctor urgently")


def test_smoking_years_can_be_given_without_the_starting_age(open_page):
    page = open_page("clinic")
    enter(page, "participant.", age=66, sex="male")
    enter(page, smoker="former")
    enter(page, "participant.", smoking_years=45)
    expect(page.locator("#outcome")).to_contain_text("Eligible for a CT")
    expect(page.locator("#outcome .value")).to_have_text("More answers needed")
