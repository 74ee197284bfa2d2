from playwright.sync_api import expect

from tests.browser.steps import check_accessibility, enter, measure, press, settle, unfold
from tests.serving import serving


def test_emphysema_decides_between_ct_and_pet_ct_and_growth_then_refers(page):
    enter(page, "cts.0.", date="5/1/2026")
    measure(page, type="solid", volume_mm3=320, long_axis_mm="9 x 7")
    enter(page, "nodules.0.", lobe="RUL", spiculated="no")
    press(page, "Add a nodule")
    measure(page, nodule=1, type="non_solid", long_axis_mm=7)
    enter(page, "participant.", age=66, sex="female", smoking_years=30, fvc_l=3)
    press(page, "None of these")
    follow_up, probability = map(page.locator, ("#follow-up", "#probability"))
    expect(follow_up.locator(".value")).to_have_text("CT by 5 April 2026 at the latest")
    expect(follow_up).to_contain_text("Emphysema on CT will show whether it needs PET-CT instead.")
    expect(follow_up.get_by_role("link")).to_have_text(["Emphysema on CT"])
    check_accessibility(page)

    follow_up.get_by_role("link").click()
    page.keyboard.type("n")
    expect(probability.locator(".value").nth(1)).to_have_text("8.2%")
    expect(follow_up).to_contain_text("CT due 5 April 2026")
    expect(follow_up.locator("h2")).to_have_text("Follow-up · UKLS and BTS agree")

    page.keyboard.type("y")
    expect(probability.locator(".value").nth(1)).to_have_text("10.7%")
    expect(follow_up.locator(".value")).to_have_text("Refer for PET-CT")
    expect(follow_up).to_contain_text("UKLS alone: category 3, CT due 5 April 2026")
    expect(probability).to_be_in_viewport(ratio=1)

    press(page, "Add a CT")
    enter(page, "cts.1.", date="6/4/2026")
    measure(page, ct=1, volume_mm3=410)
    measure(page, nodule=1, ct=1, long_axis_mm=7)
    expect(follow_up.locator(".value")).to_have_text("Refer to the MDT")
    expect(follow_up.locator("h2")).to_have_text("Follow-up · UKLS and BTS agree")
    expect(probability).to_contain_text("A low UKLS probability does not change the referral")


def test_an_ordinary_case_has_no_caution_and_pet_brings_herder(page):
    measure(page, type="solid", volume_mm3=120)
    enter(page, "participant.", age=65, sex="male", smoking_years=40, fvc_l=3.5)
    press(page, "None of these")
    expect(page.locator("#probability h3")).to_have_text(["UKLS", "Brock"])
    expect(page.locator("#result :is(.caution, .cautions, .aside)")).to_have_count(0)
    page.get_by_text("Pleural, new, benign").click()
    enter(page, "nodules.0.", pet_uptake="moderate")
    expect(page.locator("#probability h3")).to_have_text(["UKLS", "Brock", "Herder"])


def test_bts_leads_for_an_incidental_nodule_until_the_user_chooses(page):
    measure(page, type="solid", volume_mm3=60)
    enter(page, setting="incidental")
    expect(page.locator("#follow-up .value")).to_have_text("Discharge")
    enter(page, guideline="ukls")
    expect(page.locator("#follow-up .value")).to_have_text("CT at 3 months")


def test_a_nodule_added_on_a_later_ct_is_taken_as_new_until_the_user_says_no(page):
    enter(page, "cts.0.", date="5/1/2026")
    press(page, "Add a CT")
    enter(page, "cts.1.", date="6/4/2026")
    measure(page, ct=1, type="solid", volume_mm3=320)
    expect(page.locator("#follow-up .value")).to_have_text("Refer to the MDT")
    expect(page.locator("#follow-up")).to_contain_text("It is taken as new")
    page.get_by_text("Pleural, new, benign").click()
    enter(page, "nodules.0.", new="no")
    expect(page.locator("#follow-up .value")).to_have_text("CT by 6 July 2026 at the latest")


def test_a_site_can_make_bts_lead(open_page):
    with serving(env={"NODULE_DESK_GUIDELINE": "bts"}) as (address, _):
        page = open_page(address=address)
        measure(page, type="solid", volume_mm3=60)
        expect(page.locator("#follow-up .value")).to_have_text("Return to routine screening")
        page.get_by_text("Other guidelines").click()
        expect(page.locator("#guidelines")).to_contain_text("UKLS: CT at 3 months")
        enter(page, guideline="ukls")
        settle(page)
        expect(page.locator("#follow-up .value")).to_have_text("CT at 3 months")


def test_lung_rads_leads_in_its_own_terms_and_asks_its_own_questions(page):
    other_finding, follow_up = page.get_by_label("Other significant finding"), page.locator("#follow-up")
    expect(other_finding).to_be_hidden()
    enter(page, guideline="lung_rads")
    measure(page, type="solid", long_axis_mm="7 x 6")
    expect(page.locator("#result")).to_contain_text("Lung-RADS 3, or 4X if spiculated")

    enter(page, "nodules.0.", spiculated="no")
    measure(page, long_axis_mm="9 x 8")
    other_finding.check()
    expect(follow_up.locator("h2")).to_have_text("Follow-up · Lung-RADS 4AS")
    expect(follow_up.locator(".value")).to_have_text("CT at 3 months")
    expect(page.locator("#probability h3")).to_have_text(["UKLS", "Brock"])
    unfold(page, "Other guidelines")
    expect(page.locator(".side-by-side p")).to_contain_text(["UKLS 3", "BTS", "Lung-RADS 4AS"])
    check_accessibility(page)


def test_fleischner_gives_a_window_and_what_the_risk_makes_optional(page):
    follow_up = page.locator("#follow-up")
    expect(page.get_by_text("Fleischner risk")).to_be_hidden()
    enter(page, setting="incidental", guideline="fleischner")
    measure(page, type="solid", long_axis_mm=5.6)
    enter(page, "participant.", fleischner_risk="low")
    expect(follow_up.locator(".value")).to_have_text("CT at 6 to 12 months")
    expect(follow_up).to_contain_text("CT at 18 to 24 months is optional.")

    enter(page, "participant.", immunocompromised="yes")
    expect(follow_up).to_contain_text("Fleischner does not apply: it is not for someone who is immunocompromised.")
