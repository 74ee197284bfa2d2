"""The list's search and filters, routine plans, and letters."""

import re
from datetime import timedelta

import pytest

from app.examples.cases import TODAY, one, solid
from tests.register.desk import TEAM, refusal
from tests.web.pages import sent_by, words

FIRST, SECOND = solid(120, "2026-08-01", 6.5), solid(121, "2026-11-01", 6.5)


def listed(desk, chosen="all", search=""):
    page = desk.pages("viewer").post("register/rows", data={"chosen": chosen, "search": search})
    return [int(own) for own in re.findall(r'<tr id="person-(\d+)"', page.text)]


def test_search_finds_a_name_a_number_or_an_owner_however_it_is_written(desk):
    desk.accept(desk.add(one(FIRST), "999 000 0018", "Zoë O’Example", date_of_birth="1960-03-05"))
    desk.add(identifier="H-12", name="Example Two")
    searches = {
        "ZOE": [1],
        "oexample zoë": [1],
        "9990000018": [1],
        "000 0018": [1],
        "chest": [1],
        "h12": [2],
        "example": [2, 1],
    }
    searches |= {"5/3/1960": [1], "5 Mar 1960": [1], "6/3/1960": [], "1960": []}
    searches |= {"%": [], "_": [], "\0'; --": [], "zoe two": [], "z" * 5000: []}
    assert {search: listed(desk, search=search) for search in searches} == searches


def test_a_booking_does_not_hide_that_someone_is_overdue_and_a_missed_one_is_listed_until_rebooked(desk):
    person = desk.accept(desk.add(one(FIRST)))
    desk.post(person, "appointments", day=str(TODAY + timedelta(days=1)))
    assert refusal(desk.post(person, "appointments", mark="0 missed"))[2] == "future"
    desk.on(TODAY + timedelta(days=1))
    desk.post(person, "appointments", mark="0 missed")
    assert (listed(desk, "overdue"), listed(desk, "missed")) == ([1], [1])
    desk.post(person, "appointments", day="1/1/27")
    assert (listed(desk, "overdue"), listed(desk, "missed")) == ([1], [])
    desk.post(person, "appointments", mark="1 cancelled")
    assert listed(desk, "missed") == [1]
    for day, code in (
        ("", "required"),
        ("31/2/27", "not_a_date"),
        ("1/6/26", "out_of_range"),
        ("3/9/27", "out_of_range"),
    ):
        assert refusal(desk.post(person, "appointments", day=day)) == (422, "day", code)


@pytest.mark.parametrize(
    ("step", "due", "is_routine"),
    [
        ("ct", "2026-11-29", True),
        ("ct", "2026-11-30", False),
        ("pet_ct", "2026-09-01", False),
        ("declined", None, False),
    ],
)
def test_a_plan_is_not_routine_while_a_lapsed_one_could_be_more_urgent(desk, step, due, is_routine):
    """A CT counts for a plan from 28 days before it is due."""
    person = desk.plan(desk.add(one(FIRST)), step, due, "Example reason")
    desk.save(person, one(FIRST, SECOND, id="1"))
    assert (listed(desk, "needs_review"), listed(desk, "routine")) == ([1], [1] * is_routine)


def test_only_routine_plans_that_were_seen_are_accepted_together(desk):
    cases = [
        one(FIRST),
        one(FIRST),
        one(solid(900, "2026-11-01")),
        one(solid(120)),
        one(FIRST, person={"symptoms": ["cough"]}),
    ]
    added = [desk.add(values, f"P{number}") for number, values in enumerate(cases)]
    assert listed(desk, "routine") == [1, 2]
    desk.save(added[1], one(solid(130, "2026-08-01", 6.5)))
    done = desk.pages().post("register/accept", data={f"person.{own}": 1 for own in range(1, 6)} | {"owner": TEAM})
    assert "1 plan accepted. 4 records changed meanwhile" in words(done)
    assert [desk.read(person)["state"] for person in added] == ["overdue", *["needs_review"] * 4]


def test_a_batch_has_the_routine_letters_and_each_record_keeps_its_words(desk):
    first = desk.accept(desk.add(one(FIRST, SECOND), address="1 Example Road"))
    desk.accept(desk.add(one(FIRST), "NO-ADDRESS"))
    desk.accept(desk.add(one(solid(900, "2026-11-01")), "REFERRED", address="3 Example Road"))
    batch = desk.pages().get("letters")
    assert re.findall(r"Reference: ([\w-]+)", batch.text) == ["P1"]
    desk.pages().post("register/letters", data=sent_by(batch) | {"phone": "01632 960000"})
    note = desk.read(first)["history"][-1]["note"]
    assert all(
        part in note for part in ("1 Example Road", "Dear Example One", "CT scan, around 1 August 2027", "01632 960000")
    )
    assert sorted(listed(desk, "letter_owed")) == [2, 3]


def test_a_letter_is_not_recorded_for_a_record_that_has_changed_since_it_was_shown(desk):
    person = desk.accept(desk.add(one(FIRST), address="1 Example Road"))
    batch = sent_by(desk.pages().get("letters"))
    changed = desk.save(person, one(FIRST, solid(300, "2026-11-01")))
    assert desk.pages().post("register/letters", data=batch).status_code == 409
    assert desk.post(person, "letters", to="both").status_code == 409
    assert desk.read(person) == changed


def test_printing_a_letter_again_does_not_record_another(desk):
    person = desk.accept(desk.add(one(FIRST)))
    assert refusal(desk.post(person, "letters", to="both"))[:2] == (422, "phone")
    for to in ("participant", "both", "gp"):
        desk.post(desk.read(person), "letters", to=to, phone="01632 960000")
    notes = [entry["note"].partition(":")[0] for entry in desk.read(person)["history"] if entry["kind"] == "letter"]
    assert notes == ["To the participant", "To the GP"]


def test_a_booking_is_kept_only_for_the_step_that_it_was_made_for(desk):
    person = desk.plan(desk.add(one(FIRST)), "pet_ct", TODAY)
    desk.post(person, "appointments", day="15/12/26")
    person = desk.plan(desk.read(person), "pet_ct", "2026-12-15")
    assert listed(desk, "to_cancel") == [] and "appointment is on 15 December 2026" in words(
        desk.pages().get("letters-1")
    )
    desk.plan(person, "biopsy", "2026-12-15")
    assert listed(desk, "to_cancel") == [1] and "appointment is on" not in words(desk.pages().get("letters-1"))
    desk.post(person, "appointments", mark="0 booked")
    assert listed(desk, "to_cancel") == []
    desk.save(desk.read(person), one(FIRST, SECOND))
    assert listed(desk, "to_cancel") == [1]


def test_a_missed_appointment_is_owed_a_letter_that_says_so(desk):
    person = desk.accept(desk.add(one(FIRST)))
    desk.post(person, "letters", to="participant", phone="01632 960000")
    desk.post(person, "appointments", day="2/11/26")
    desk.post(person, "appointments", day="3/11/26", move="0")
    assert listed(desk, "letter_owed") == []
    desk.post(person, "appointments", mark="1 missed")
    assert listed(desk, "letter_owed") == [1] and "We missed you on 3 November 2026" in words(
        desk.pages().get("letters-1")
    )


def test_what_an_import_cannot_take_stays_in_sight_until_it_is_dealt_with(desk):
    def send(nodule_id, day):
        desk.import_text(f"participant_id,nodule_id,date,type,volume_mm3\nP1,{nodule_id},{day},solid,300\n")
        return listed(desk, "queried")

    person = desk.accept(desk.add(one(FIRST)))
    assert (send("", "2026-11-01"), send("", "2026-11-01"), desk.read(person)) == ([1], [1], person)
    assert words(desk.pages().get("person-1")).count("CT of 1 Nov 2026. A row has no nodule_id") == 1
    desk.post(person, "queries", query=1)
    assert (send("", "2026-11-01"), desk.read(person)["history"][-1]["kind"]) == ([], "query")
    assert (send("", "2026-11-30"), send("1", "2026-11-30")) == ([1], [])
