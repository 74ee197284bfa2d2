from datetime import date, timedelta

import pytest

from app.examples.cases import TODAY, case, hers, nodule, one, smooth, solid
from tests.register.desk import TEAM, answer, refusal

BASELINE = one(solid(120, "2026-11-02", 6.5))  # UKLS category 3: a CT at 3 months
DUE = date(2027, 2, 2)


def test_a_new_person_needs_review_and_their_history_starts_with_their_creation(desk):
    response = desk.api.post("people", json={"identifier": "P1", "name": "Example One", "case": BASELINE})
    person = response.json()
    assert response.status_code == 201
    assert (person["version"], person["state"], person["plan"]) == (1, "needs_review", None)
    assert (person["recommendation"]["action"], person["recommendation"]["next_ct_due"]) == ("ct", str(DUE))
    assert [(entry["kind"], entry["by"]) for entry in person["history"]] == [("created", "member token")]
    assert person["case"]["nodules"][0]["id"] == "1"
    assert desk.read(person) == person


@pytest.mark.parametrize(("days", "state"), [(-1, "overdue"), (0, "due_soon"), (28, "due_soon"), (29, "waiting")])
def test_the_state_follows_the_calendar_with_no_write(desk, days, state):
    person = desk.plan(desk.add(BASELINE), "ct", DUE)
    desk.on(DUE - timedelta(days=days))
    listed = answer(desk.api.get("people", params={"state": state}))
    assert (desk.read(person)["state"], [one["id"] for one in listed["people"]]) == (state, [person["id"]])
    assert listed["counts"] == dict.fromkeys(("needs_review", "overdue", "due_soon", "waiting", "closed"), 0) | {
        state: 1
    }


def test_an_identifier_is_unique_whatever_its_case_or_spaces(desk):
    desk.add(identifier="AB 123")
    assert refusal(desk.api.post("people", json={"identifier": "ab123 "})) == (409, "", "duplicate")
    assert list(desk.everyone()) == ["AB 123"]


def test_a_site_can_insist_on_nhs_numbers(desk):
    desk.with_profile(nhs_numbers=True)
    # 9, 9, 9, 0, 0, 0, 0, 0, 1 weigh 245, and 11 less 245 mod 11 is 8.
    assert desk.add(identifier="999 000 0018")["identifier"] == "999 000 0018"
    for wrong in ("9990000019", "1111111111", "999-000-0018", "P1"):
        assert refusal(desk.api.post("people", json={"identifier": wrong})) == (422, "identifier", "not_nhs")
    assert refusal(desk.api.post("people", json={"identifier": "0000000000"}))[:2] == (422, "identifier")


def test_bad_input_names_its_field(desk):
    for body, path in [
        ({}, "identifier"),
        ({"identifier": "TBC"}, "identifier"),
        ({"identifier": "x" * 41}, "identifier"),
        ({"identifier": "P1", "name": "a\0b"}, "name"),
        ({"identifier": "P1", "date_of_birth": "1/2/1960"}, "date_of_birth"),
        ({"identifier": "P1", "date_of_birth": "2020-01-01"}, "date_of_birth"),
        ({"identifier": "P1", "case": case(nodule(solid()))}, "case.nodules.0.scans.0.volume_mm3"),
        ({"identifier": "P1", "case": BASELINE | {"plan": {"step": "discharge"}}}, "case.plan"),
        ({"identifier": "P1", "case": case(nodule(solid(90), id="a"), nodule(solid(90), id="A"))}, "case.nodules.0.id"),
    ]:
        assert refusal(desk.api.post("people", json=body))[:2] == (422, path)
    assert desk.everyone() == {}


def test_a_stale_version_changes_nothing(desk):
    first = desk.add(BASELINE)
    planned = desk.plan(first, "ct", DUE)
    stale = desk.api.put(f"people/{first['id']}/case", json={"version": 1, "case": one(solid(900, "2026-11-02"))})
    assert refusal(stale) == refusal(desk.try_plan(first, "ct", DUE)) == (409, "", "stale")
    assert desk.read(first) == planned


def test_an_invalid_plan_is_refused(desk):
    person = desk.add(BASELINE)
    for plan, path in [
        ({"step": "ct"}, "due"),
        ({"step": "wait", "due": DUE}, "step"),
        ({"step": "discharge"}, "reason"),
        ({"step": "ct", "due": DUE + timedelta(days=1), "reason": " "}, "reason"),
        ({"step": "ct", "due": DUE, "owner": "Nobody known"}, "owner"),
    ]:
        assert refusal(desk.try_plan(person, **plan))[:2] == (422, path)
    assert desk.read(person) == person


def test_a_plan_keeps_its_owner_author_and_recommendation_and_the_next_does_not_erase_it(desk):
    person = desk.plan(desk.plan(desk.add(BASELINE), "ct", DUE, owner="example  NURSE"), "pet_ct", TODAY)
    was, now = next((one["was"], one["now"]) for one in person["history"][-1]["changes"] if one["path"] == ["plan"])
    assert (was["step"], was["owner"], now["step"]) == ("ct", "Example Nurse", "pet_ct")
    assert [person["plan"][key] for key in ("owner", "author", "recommendation")] == [
        TEAM,
        "member token",
        "CT due 2 February 2027",
    ]


def test_the_age_comes_from_the_date_of_birth_at_the_latest_ct(desk):
    scans = [solid(120, "2025-11-02"), solid(121, "2026-11-02")]
    person = desk.add(case(nodule(scans[0])), date_of_birth="1960-11-02")
    assert person["case"]["participant"]["age"] == 65
    person["case"]["nodules"][0]["scans"] = scans
    assert desk.save(person, person["case"])["case"]["participant"]["age"] == 66
    assert desk.add(case(nodule(scans[0])), "P2", date_of_birth="1960-11-03")["case"]["participant"]["age"] == 64
    typed = {"identifier": "P3", "date_of_birth": "1960-11-02", "case": case(nodule(scans[0]), person={"age": 66})}
    assert refusal(desk.api.post("people", json=typed)) == (422, "case.participant.age", "age_from_birth")


def test_with_no_ct_the_age_is_todays(desk):
    person = desk.add(date_of_birth="1951-12-02")
    desk.on(date(2026, 12, 2))
    assert [one["case"]["participant"]["age"] for one in (person, desk.read(person))] == [74, 75]


def test_a_nodule_is_known_by_its_id_and_an_id_is_never_used_again(desk):
    small, large = smooth(solid(60, "2026-11-02")), smooth(solid(120, "2026-11-02"))
    person = desk.accept(desk.add(hers(small, large)))
    person = desk.save(person, hers(large, small))
    assert ([one["id"] for one in person["case"]["nodules"]], person["plan"]["stands"]) == (["2", "1"], True)
    person = desk.save(desk.save(person, hers(large)), hers(large, smooth(solid(70, "2026-11-02"))))
    assert [one["id"] for one in person["case"]["nodules"]] == ["2", "3"]


def test_the_pages_of_the_list_have_everyone_once_with_the_most_urgent_first(desk):
    desk.import_text(
        "participant_id,date,type,volume_mm3\n" + "".join(f"R{n},2026-11-02,solid,30\n" for n in range(100))
    )
    desk.add(one(solid(900, "2026-11-30")), "URGENT")
    client, found, following = desk.client(), [], "/api/v1/people?state=needs_review"
    while following:
        page = answer(client.get(following, headers=desk.api.headers))
        found, following = found + [person["identifier"] for person in page["people"]], page["next"]
    assert found == ["URGENT", *(f"R{n}" for n in range(100))]
    assert refusal(desk.api.get("people?state=lost"))[:2] == (422, "state")
    assert [desk.api.get(f"people/{own}").status_code for own in (0, 999, 10**30)] == [404] * 3
