import pytest
from sqlalchemy import select

from app.examples.cases import TODAY, case, nodule, solid
from app.register.tables import metadata
from tests.register.desk import TEAM, refusal
from tests.web.pages import words

FIRST, SECOND = solid(120, "2026-08-01"), solid(200, "2026-11-01")


def volumes(person):
    return {one["id"]: [scan["volume_mm3"] for scan in one["scans"]] for one in person["case"]["nodules"]}


def test_a_merge_keeps_everything_and_either_identifier_finds_the_person(desk):
    kept = desk.accept(desk.add(case(nodule(FIRST), person={"asbestos": True})))
    other = desk.add(
        case(nodule(solid(60, "2026-11-01")), nodule(SECOND), person={"asbestos": False, "fvc_l": 3}),
        "P2",
        address="2 Example Road",
    )
    desk.post(other, "appointments", day="2/2/27")
    assert "Say which" in words(desk.merge(kept, other)) and len(desk.everyone()) == 2
    assert desk.merge(kept, other, n0="+", n1="1").status_code == 204
    [person] = desk.everyone().values()
    assert (volumes(person), person["case"]["participant"]) == (
        {"1": [120, 200], "2": [60]},
        {"asbestos": True, "fvc_l": 3},
    )
    assert (person["state"], person["address"], len(person["appointments"])) == ("needs_review", "2 Example Road", 1)
    assert [entry["kind"] for entry in person["history"]] == ["created", "plan", "created", "appointment", "merged"]
    assert desk.read(other) == person and "P1" in words(
        desk.pages().post("register/rows", data={"chosen": "all", "search": "p2"})
    )
    assert refusal(desk.try_plan(other | {"version": person["version"]}, "mdt", TODAY))[2] == "stale"
    # The other record's nodule 2 is now nodule 1.
    assert desk.import_text("participant_id,nodule_id,date,type,volume_mm3\nP2,2,2026-11-30,solid,260\n") == 0
    assert volumes(desk.read(person)) == {"1": [120, 200, 260], "2": [60]}


@pytest.mark.parametrize(
    ("born", "scan", "cause"),
    [
        ("1960-01-02", SECOND, "Date of birth is 1 Jan 1960 in one record"),
        (None, FIRST | {"volume_mm3": 125}, "120 mm³ in one record and 125"),
    ],
)
def test_records_that_contradict_each_other_are_not_merged(desk, born, scan, cause):
    kept, other = (
        desk.add(case(nodule(FIRST)), date_of_birth="1960-01-01"),
        desk.add(case(nodule(scan)), "P2", date_of_birth=born),
    )
    assert cause in words(desk.merge(kept, other, n0="1"))
    assert (desk.read(kept), desk.read(other)) == (kept, other)


def test_erasure_leaves_only_the_id_and_that_it_was_done(desk):
    person, bystander = (
        desk.add(case(nodule(solid(900, "2026-11-01"))), "SECRET-1", "Secret Name"),
        desk.add(identifier="P3"),
    )
    desk.merge(person, desk.add(identifier="SECRET-2", name="Secret Alias"))
    desk.pages().post("register/meetings", data={"person.1": "yes", "attendees": "Example Surgeon"})
    decision = {
        "person": 1,
        "version": 2,
        "proposed_step": "biopsy",
        "proposed_due": "2w",
        "owner": TEAM,
        "notes": "Secret note",
    }
    desk.pages().post("register/meetings/1/1", data=decision)
    desk.post(desk.read(person), "letters", to="both", phone="01632 960000")
    desk.import_text("participant_id,name,age\nSECRET-1,Secret Other,60\n")
    person = desk.read(person)
    assert refusal(desk.post(person, "erase", "admin", identifier="P3"))[:2] == (422, "identifier")
    assert desk.post(person, "erase", "admin", identifier="secret-1").status_code == 204

    with desk.database.reading() as connection:
        left = {name: connection.execute(select(table)).all() for name, table in metadata.tables.items()}
    assert "secret" not in str(left).lower()
    assert sorted((row.person_id, row.kind) for row in left["history"]) == [
        (1, "erased"),
        (2, "created"),
        (3, "erased"),
    ]
    if desk.database.path:
        assert b"Secret" not in b"".join(file.read_bytes() for file in desk.database.path.parent.iterdir())
    assert (desk.api.get("people/1").status_code, desk.api.get("people/3").status_code, desk.read(bystander)) == (
        404,
        404,
        bystander,
    )
    assert desk.pages().get("meeting-1").status_code == 200 and desk.add(identifier="SECRET-2")["id"] == 4
