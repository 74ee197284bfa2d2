import re
from datetime import timedelta

import pytest

from app.examples.cases import TODAY, one, solid
from tests.register.desk import TEAM, refusal
from tests.web.pages import sent_by, words

MASS = one(solid(900, "2026-11-02"))


def due_for_meeting(desk):
    return [int(name.partition(".")[2]) for name in sent_by(desk.pages().get("meeting")) if name.startswith("person.")]


def start(desk):
    agenda = sent_by(desk.pages().get("meeting")) | {"attendees": "Example Radiologist, Example Surgeon"}
    return desk.pages().post("register/meetings", data=agenda).headers["hx-redirect"]


def decide(desk, page, **decision):
    address = re.search(r'id="decision".*?action="(.*?)"', page.text)[1]
    return desk.pages().post(address, data=sent_by(page) | {"owner": TEAM} | decision)


@pytest.fixture
def case_page(desk):
    desk.add(MASS)
    return desk.pages().get(start(desk))


def test_the_agenda_has_referrals_and_whoever_needs_discussing(desk):
    desk.add(one(solid(120, "2026-11-02", 6.5)), "ROUTINE")
    desk.add(one(solid(120, "2026-11-02", 6.5), suspicious=True), "DISCUSS")
    desk.accept(desk.add(MASS, "REFERRED"))
    desk.plan(desk.add(MASS, "DECIDED"), "biopsy", TODAY)
    desk.add(MASS, "UNSEEN")
    assert due_for_meeting(desk) == [5, 2, 3]
    assert refusal(desk.pages().post("register/meetings", data={"person.5": "yes"}))[:2] == (422, "attendees")


def test_a_decision_is_saved_only_with_its_date_owner_and_any_reason(desk, case_page):
    for decision, path in [
        ({}, "proposed_step"),
        ({"proposed_step": "biopsy"}, "proposed_due"),
        ({"proposed_step": "biopsy", "proposed_due": "30/11/26"}, "proposed_due"),
        ({"proposed_step": "biopsy", "proposed_due": "2w", "owner": ""}, "owner"),
        ({"proposed_step": "ct", "proposed_due": "3m"}, "proposed_reason"),
        ({"proposed_step": "died", "proposed_reason": "A slip"}, "proposed_due"),
        ({"proposed_step": "discharge", "notes": "No reason"}, "proposed_reason"),
    ]:
        assert refusal(decide(desk, case_page, **decision))[:2] == (422, path)
    decide(desk, case_page, proposed_step="biopsy", proposed_due="2w")
    person = desk.everyone()["P1"]
    assert (person["version"], person["plan"]["due"], person["state"], due_for_meeting(desk)) == (
        2,
        "2026-12-15",
        "due_soon",
        [],
    )


def test_a_deferral_returns_on_its_date_with_its_question(desk, case_page):
    decide(desk, case_page, proposed_step="mdt", proposed_due="1w", notes="Find the old CT")
    for days, due in ((6, []), (7, [1]), (8, [1])):
        desk.on(TODAY + timedelta(days=days))
        assert due_for_meeting(desk) == due
    assert "Find the old CT" in words(desk.pages().get(start(desk)))


def test_a_decision_on_a_case_that_has_changed_is_not_saved(desk, case_page):
    desk.save(desk.everyone()["P1"], one(solid(900, "2026-11-02"), solid(1800, "2026-11-30")))
    late = decide(desk, case_page, proposed_step="discharge", proposed_reason="Benign")
    assert (late.status_code, "volume 1,800 mm³" in words(late), desk.everyone()["P1"]["plan"]) == (409, True, None)


def test_minutes_stay_as_they_were_whatever_becomes_of_the_record(desk, case_page):
    decide(desk, case_page, proposed_step="pet_ct", proposed_due="2w", notes="Lung function too")
    minutes = words(desk.pages("viewer").get("meeting-1"))
    desk.plan(desk.save(desk.everyone()["P1"], one(solid(90, "2026-11-02", 6))), "discharge", reason="Wrong person")
    desk.on(TODAY + timedelta(days=400))
    assert words(desk.pages("viewer").get("meeting-1")) == minutes
    assert all(
        part in minutes
        for part in ("Example Surgeon", "900 mm³", "Refer", "PET-CT due 15 Dec 2026", TEAM, "Lung function too")
    )
