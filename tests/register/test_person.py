"""A person's page, and saving into the register from the calculator."""

import random
from datetime import date

import pytest

from app.entry.problems import Refusal
from app.examples.cases import NO_HISTORY, TODAY, case, hers, nodule, one, smooth, solid
from tests.cases import as_saved
from tests.register.desk import TEAM, USERS, refusal
from tests.second_implementation.random_cases import random_case
from tests.web.pages import as_form, sent_by, words

FIRST = solid(120, "2026-11-02", 6.5)
VOLUME = "nodules.0.scans.0.volume_mm3"
ELIGIBLE = NO_HISTORY | {"age": 70, "sex": "male", "smoking_years": 50, "years_quit": 0, "cigarettes_per_day": 30}
ELIGIBLE |= {"haemoptysis": False, "symptoms": [], "exclusions": [], "copd": True}


def save(desk, person, form, role="member"):
    return desk.pages(role).post(f"register/{person['id']}/case", data=form)


def pressed(desk, form, action):
    """The form after one of the calculator's buttons. What is around the calculator stays."""
    return sent_by(desk.pages().post("/", data=form | {"action": action})) | {"version": form["version"]}


def test_opening_any_record_and_saving_it_changes_nothing(desk):
    chance = random.Random(14)
    for number in range(25):
        values = random_case(chance)
        try:
            as_saved(values)
        except Refusal:
            continue
        person = desk.add(values, f"R{number}")
        person = desk.plan(person, "clinic", TODAY, "Two  spaces") if number % 2 else person
        assert "Nothing had changed" in words(save(desk, person, desk.form_of(person))), values
        assert desk.read(person) == person
    assert len(desk.everyone()) > 10


def test_two_people_editing_one_record_both_keep_their_work(desk):
    person = desk.add(one(FIRST))
    mine, theirs = desk.form_of(person), desk.form_of(person, "admin")
    added = {"nodules.1.type": "solid", "nodules.1.scans.0.volume_mm3": "60"}
    save(desk, person, theirs | added | {"participant.fvc_l": "2.5", VOLUME: "130"}, "admin")
    second = save(
        desk, person, mine | added | {"nodules.1.scans.0.volume_mm3": "75", "participant.asthma": "yes", VOLUME: "140"}
    )
    assert (second.status_code, desk.read(person)["version"]) == (409, 2)
    assert all(
        part in words(second)
        for part in (USERS["admin"], "FVC 2.5 L (was 3 L)", "theirs is 130 mm³, and yours is 140 mm³")
    )
    save(desk, person, sent_by(second))
    saved = desk.read(person)["case"]
    assert (saved["participant"]["fvc_l"], saved["participant"]["asthma"]) == (2.5, True)
    assert [one["scans"][0]["volume_mm3"] for one in saved["nodules"]] == [140, 60, 75]


@pytest.mark.parametrize("remover", ["first", "second"])
def test_a_nodule_that_one_removed_and_the_other_changed_is_kept(desk, remover):
    person = desk.add(hers(smooth(FIRST), smooth(solid(60, "2026-11-02"))))
    forms = [pressed(desk, desk.form_of(person), "remove_nodule:0"), desk.form_of(person) | {VOLUME: "220"}]
    first, second = forms if remover == "first" else forms[::-1]
    save(desk, person, first)
    both = save(desk, person, second)
    assert "It is kept" in words(both)
    save(desk, person, sent_by(both))
    kept = {one["id"]: (one["lobe"], one["scans"][0]["volume_mm3"]) for one in desk.read(person)["case"]["nodules"]}
    assert kept == {"1": ("RUL", 220), "2": ("RUL", 60)}


def test_a_plan_agreed_on_a_case_that_another_has_since_changed_does_not_stand(desk):
    person = desk.add(one(FIRST))
    mine = pressed(desk, desk.form_of(person), "accept_plan")
    desk.save(person, one(solid(900, "2026-11-02"), id="1"))
    save(desk, person, sent_by(save(desk, person, mine)))
    assert (desk.read(person)["state"], desk.read(person)["recommendation"]["action"]) == ("needs_review", "refer")


def test_anothers_plan_outlives_my_correction(desk):
    person = desk.add(one(FIRST))
    mine = desk.form_of(person) | {"participant.fev1_l": "2"}
    desk.accept(person)
    save(desk, person, sent_by(save(desk, person, mine)))
    assert (desk.read(person)["state"], desk.read(person)["case"]["participant"]["fev1_l"]) == ("waiting", 2)


def test_a_lapsed_plan_does_not_come_back_when_the_correction_is_undone(desk):
    person = desk.accept(desk.add(one(FIRST)))
    for volume in ("240", "30", "120"):
        save(desk, person, desk.form_of(person) | {VOLUME: volume, "nodules.0.scans.0.long_axis_mm": ""})
    save(desk, person, desk.form_of(person) | {"nodules.0.scans.0.long_axis_mm": "6.5"})
    assert (desk.read(person)["case"], desk.read(person)["state"]) == (person["case"], "needs_review")
    save(desk, person, pressed(desk, desk.form_of(person), "accept_plan"))
    assert (desk.read(person)["state"], desk.read(person)["plan"]["owner"]) == ("waiting", USERS["member"])


def test_the_form_works_out_the_age_as_a_ct_is_added(desk):
    person = desk.add(case(nodule(solid(120, "2025-11-02"))), date_of_birth="1960-06-01")
    form = pressed(desk, desk.form_of(person), "add_ct") | {
        "cts.1.date": "2/11/26",
        "nodules.0.scans.1.volume_mm3": "121",
    }
    assert 'data-slot="age">66<' in desk.pages().post("live", data=form).text
    save(desk, person, form)
    assert desk.read(person)["case"]["participant"]["age"] == 66


@pytest.mark.parametrize(
    ("answers", "step", "due", "routine"),
    [
        ({}, "ct", "2026-12-29", True),
        ({"last_chest_ct": "2026-03-31"}, "ct", "2027-03-31", True),
        ({"age": 75}, "discharge", None, True),
        ({"symptoms": ["cough"]}, "clinic", "2026-12-08", False),
        ({"weight_kg": 201}, "clinic", "2026-12-08", False),
        ({"haemoptysis": True}, "clinic", "2026-12-01", False),
    ],
)
def test_with_no_ct_the_check_proposes_the_plan_and_the_first_ct_is_judged_afresh(desk, answers, step, due, routine):
    person = desk.add(case(person=ELIGIBLE | answers))
    assert person["proposed"] == {"step": step, "due": due, "routine": routine}
    if step == "clinic":
        assert refusal(desk.try_plan(person, "ct", TODAY))[:2] == (422, "reason")
    person = desk.save(desk.accept(person), case(smooth(solid(30, "2026-11-30", 4)), person=ELIGIBLE | answers))
    assert (person["state"], person["recommendation"]["action"]) == ("needs_review", "ct")


def test_newly_reported_blood_reopens_a_closed_record_and_accepting_means_clinic_today(desk):
    person = desk.accept(desk.add(case(nodule_count=0, setting="incidental")))
    assert person["state"] == "closed"
    person = desk.save(person, person["case"] | {"participant": {"haemoptysis": True}})
    assert (person["state"], person["proposed"]["step"], person["proposed"]["due"]) == (
        "needs_review",
        "clinic",
        str(TODAY),
    )
    assert refusal(desk.try_plan(person, "discharge"))[:2] == (422, "reason")


def test_a_death_stops_letters_and_bookings_and_a_later_ct_until_it_is_withdrawn(desk):
    person = desk.accept(desk.add(one(FIRST)))
    desk.post(person, "appointments", day="2/2/27")
    assert refusal(desk.post(desk.read(person), "death", due="1/11/26"))[2] == "after_death"
    desk.post(desk.read(person), "death", due="20/11/26")
    person, later = desk.read(person), one(FIRST, solid(300, "2026-11-21"), id="1")
    assert "P1" in words(desk.pages().get("register-to_cancel"))
    assert (
        "has died" in words(desk.pages().get("letters-1"))
        and refusal(desk.post(person, "appointments", day="3/2/27"))[2] == "has_died"
    )
    assert (
        refusal(desk.api.put("people/1/case", json={"version": person["version"], "case": later}))[2] == "after_death"
    )
    save(desk, person, desk.form_of(person) | {VOLUME: "220"})
    assert desk.read(person)["state"] == "closed"
    desk.post(desk.read(person), "death", withdraw="yes")
    assert desk.save(desk.read(person), later)["state"] == "needs_review"


def test_a_cancer_lapses_the_plan_and_no_letter_reassures(desk):
    person = desk.accept(desk.add(hers(smooth(solid(10, "2026-11-02", 2.8)))))
    assert "Most are not cancer" in words(desk.pages().get("letters-1"))
    desk.post(person, "outcomes", **{"nodule.0": "1", "outcome.0": "cancer"})
    person, letters = desk.read(person), words(desk.pages().get("letters-1"))
    assert (person["state"], person["proposed"]["routine"]) == ("needs_review", False)
    assert refusal(desk.try_plan(person, "screening", "2028-11-02"))[:2] == (422, "reason")
    assert "look at your scan again" in letters and "not cancer" not in letters and "No further action." not in letters
    assert refusal(desk.api.put("people/1/case", json={"version": person["version"], "case": {}}))[2] == "has_outcome"


def test_a_form_beside_the_calculator_is_not_saved_over_anothers_change(desk):
    person = desk.add(one(FIRST))
    desk.post(person, "details", identifier="NEW-1", name="Example Two")
    late = desk.post(person, "details", identifier="P1", name="Example Three")
    assert (late.status_code, "name Example Two (was Example One)" in words(late)) == (409, True)
    assert desk.read(person)["name"] == "Example Two"
    assert refusal(desk.api.post("people", json={"identifier": "p1"}))[2] == "duplicate"
    assert (
        refusal(desk.post(desk.read(person), "details", identifier="NEW-1", date_of_birth="1/1/1950"))[2]
        == "age_from_birth"
    )


def file_case(desk, values, **fields):
    return desk.pages().post("register/filing", data=as_form(values) | fields)


def test_the_calculators_case_and_plan_make_a_new_record(desk):
    form = sent_by(desk.pages().post("/", data=as_form(one(FIRST)) | {"action": "accept_plan"}))
    details = {"identifier": "N1", "name": "Example New", "date_of_birth": "1/1/1950", "owner": TEAM, "stage": "make"}
    assert refusal(desk.pages().post("register/filing", data=form | details))[2] == "age_from_birth"
    assert (
        desk.pages().post("register/filing", data=form | details | {"date_of_birth": "1/1/1960"}).headers["hx-redirect"]
        == "person-1"
    )
    plan = desk.everyone()["N1"]["plan"]
    assert (plan["step"], plan["due"], plan["owner"], plan["stands"]) == ("ct", str(date(2027, 2, 2)), TEAM, True)


def test_a_case_joins_a_record_only_once_its_nodules_are_matched_and_the_changes_seen(desk):
    person, typed = desk.add(one(FIRST)), case(nodule(solid(200, "2026-11-30")))
    asked = file_case(desk, typed, identifier="p 1", stage="add")
    assert "Say which of the record’s nodules" in words(asked)
    unseen = file_case(desk, typed, identifier="p 1", stage="add", shown=sent_by(asked)["shown"], **{"same.0": "1"})
    assert "Nodule 1 on 30 Nov 2026: type solid, volume 200 mm³" in words(unseen) and desk.read(person) == person
    file_case(desk, typed, identifier="p 1", stage="add", shown=sent_by(unseen)["shown"], **{"same.0": "1"})
    saved = desk.read(person)["case"]
    assert saved["participant"] == person["case"]["participant"]
    assert [[scan["volume_mm3"] for scan in one["scans"]] for one in saved["nodules"]] == [[120, 200]]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"sex": "male"}, "The sex is not"), ({"age": 55}, "The age is 55"), ({"haemoptysis": True}, "has died")],
)
def test_a_check_is_not_saved_into_what_may_be_another_persons_record(desk, typed, cause):
    person = desk.add(one(FIRST), date_of_birth="1960-06-01")
    person = desk.plan(person, "died", reason="Died") if cause == "has died" else person
    asked = file_case(desk, case(person=typed), identifier="P1", stage="find")
    file_case(desk, case(person=typed), identifier="P1", stage="add", shown=sent_by(asked)["shown"])
    assert (cause in words(asked), desk.read(person)) == (True, person)
