"""What a file brings beside its scans: answers, plans, decisions and its own columns; and saved cases."""

import json
from datetime import date
from pathlib import Path

import pytest

from app.examples.cases import TODAY, case, nodule, one, solid
from tests.register.desk import TEAM
from tests.register.test_export import rows_of
from tests.register.test_import import AUGUST, FIRST, MAY, NOVEMBER, SECOND, changes_nothing, imported, sheet, volumes

PLAN, DECISION = "plan_step,plan_due,plan_reason", "mdt_decision,mdt_notes,mdt_date"
FORMAT_1 = Path(__file__).parents[1] / "entry" / "case_v1.json"


@pytest.fixture
def import_cases(desk, tmp_path):
    def import_cases(*cases):
        files = [tmp_path / f"{n}.json" for n in range(len(cases))]
        for file, values in zip(files, cases, strict=True):
            file.write_text(json.dumps({"format_version": 2} | values))
        return desk.command("import", *files)

    return import_cases


def test_someone_new_takes_their_plan_from_the_file(desk):
    rows = (f"{FIRST},ct,{AUGUST},", f"P2,1,{MAY},solid,120,6.5,discharge,,Example reason")
    person = imported(desk, sheet(*rows, more=PLAN))
    assert (person["state"], person["plan"]["step"], person["plan"]["due"]) == ("overdue", "ct", AUGUST)
    assert desk.everyone()["P2"]["state"] == "closed"
    assert changes_nothing(desk, sheet(*rows, more=PLAN)) == 0


@pytest.mark.parametrize("copied", [",,", "discharge,,Example reason"], ids=["once", "copied down"])
def test_a_plan_from_before_the_latest_ct_closes_nothing(desk, copied):
    text = sheet(f"{FIRST},discharge,,Example reason", f"P1,1,{AUGUST},solid,900,13,{copied}", more=PLAN)
    desk.import_text(text)
    assert desk.everyone()["P1"]["state"] == "needs_review"


@pytest.mark.parametrize("plan", ["discharge,,", "ct,,", "see notes,,", "ct,soon,"])
def test_a_plan_that_cannot_be_used_leaves_them_needing_review(desk, plan):
    desk.import_text(sheet(f"{FIRST},{plan}", more=PLAN))
    assert (desk.everyone()["P1"]["state"], desk.everyone()["P1"]["plan"]) == ("needs_review", None)


def test_a_file_never_replaces_the_plan_of_someone_known(desk):
    old = sheet(f"{FIRST},ct,{AUGUST},", more=PLAN)
    desk.plan(imported(desk, old), "pet_ct", TODAY)
    assert changes_nothing(desk, old) in (0, 1)
    assert changes_nothing(desk, sheet(f"{FIRST},discharge,,Example reason", more=PLAN)) == 1


def test_a_death_in_the_file_closes_the_record_of_someone_new(desk):
    assert imported(desk, sheet(f"{FIRST},died,,Example reason", more=PLAN))["state"] == "closed"


def test_a_meetings_decisions_become_history_and_no_plan(desk):
    first, second = f"{FIRST},PET-CT,Example note,2026-05-11", f"{SECOND},Discharge,Later note,2026-08-10"
    person = imported(desk, sheet(first, more=DECISION))
    assert (person["state"], person["plan"], person["proposed"]["routine"]) == ("needs_review", None, False)
    history = json.dumps(imported(desk, sheet(first, second, more=DECISION))["history"])
    assert [history.count(text) for text in ("PET-CT", "Example note", "2026-05-11", "Later note")] == [1] * 4
    assert changes_nothing(desk, sheet(first, second, more=DECISION)) == 0


def test_a_decision_whose_date_a_spreadsheet_has_rewritten_is_the_same_decision(desk):
    desk.accept(imported(desk, sheet(f"{FIRST},CT,,2026-05-18", more=DECISION)))
    assert changes_nothing(desk, sheet(f"{FIRST},CT,,18/05/2026", more=DECISION)) == 0


def test_a_decision_for_more_than_the_standing_plan_is_not_taken_in_silence(desk):
    desk.plan(imported(desk, sheet(FIRST)), "discharge", reason="Example reason")
    status = desk.import_text(sheet(f"{FIRST},Biopsy,,2026-11-30", more=DECISION))
    assert status == 1 or desk.everyone()["P1"]["state"] == "needs_review"


def test_own_columns_are_kept_and_follow_the_latest_scan(desk):
    more = "Consultant,Study arm"
    imported(desk, old := sheet(f"{FIRST},Dr Example,007", more=more))
    imported(desk, sheet(f"{SECOND},Dr Sample,", more=more))
    assert changes_nothing(desk, old) == 0
    assert {(row["Consultant"], row["Study arm"]) for row in rows_of(desk.exported())} == {("Dr Sample", "007")}


def test_a_note_on_each_nodules_row_is_kept_however_the_tracker_is_sorted(desk):
    rows = (f"{FIRST},Ring the GP", f"P1,2,{MAY},solid,60,5,Hard to see")
    person = imported(desk, sheet(*rows, more="Comment"))
    assert [note in json.dumps(person["history"]) for note in ("Ring the GP", "Hard to see")] == [True, True]
    assert changes_nothing(desk, sheet(*rows[::-1], more="Comment")) == 0


def test_a_pet_result_or_a_cancer_written_beside_an_old_scan_makes_the_plan_lapse(desk):
    person = imported(desk, sheet(FIRST))
    for column, cell in (("pet_uptake", "faint"), ("cancer", "yes")):
        desk.plan(person, "discharge", reason="Example reason")
        person = imported(desk, sheet(f"{FIRST},{cell}", more=column))
        assert person["state"] == "needs_review"


@pytest.mark.parametrize(("column", "was", "now"), [("pet_uptake", "faint", "intense"), ("spiculated", "no", "yes")])
def test_a_worse_finding_written_on_an_earlier_row_is_taken_or_listed(desk, column, was, now):
    imported(desk, sheet(f"{FIRST},{was}", f"{SECOND},", more=column))
    before = desk.everyone()
    assert desk.import_text(sheet(f"{FIRST},{now}", f"{SECOND},", more=column)) == 1 or desk.everyone() != before


@pytest.mark.parametrize(("column", "was", "now"), [("pet_uptake", "intense", "absent"), ("spiculated", "yes", "no")])
def test_a_later_scan_may_change_a_finding_and_the_earlier_file_does_not_change_it_back(desk, column, was, now):
    imported(desk, sheet(f"{FIRST},{was}", more=column))
    imported(desk, sheet(f"{SECOND},{now}", more=column))
    assert changes_nothing(desk, sheet(f"{FIRST},{was}", more=column)) == 0


def test_a_finding_entered_in_the_register_is_not_undone_by_a_no_copied_down_the_tracker(desk):
    person = imported(desk, sheet(FIRST))
    person["case"]["nodules"][0]["spiculated"] = True
    desk.save(person, person["case"])
    desk.import_text(sheet(f"{FIRST},no", f"{SECOND},no", more="spiculated"))
    assert desk.everyone()["P1"]["case"]["nodules"][0]["spiculated"] is True


def test_coughing_blood_on_a_new_row_is_taken_though_an_earlier_yes_was_cleared(desk):
    person = imported(desk, sheet(f"{FIRST},yes", more="haemoptysis"))
    person["case"]["participant"]["haemoptysis"] = False
    desk.save(person, person["case"])
    status = desk.import_text(sheet(f"{SECOND},yes", more="haemoptysis"))
    assert status == 1 or desk.everyone()["P1"]["case"]["participant"]["haemoptysis"]


def test_a_first_ct_ends_the_wait_of_someone_known_only_from_the_nurses_check(desk):
    desk.plan(desk.add(case(person={"age": 66})), "ct", date(2026, 5, 4), "Example reason")
    person = imported(desk, sheet(f"{FIRST},67", more="age"))
    assert (person["state"], volumes(person)) == ("needs_review", {"1": [(MAY, 120)]})


def test_a_clear_ct_is_kept_and_a_nodule_on_the_next_is_taken(desk):
    person = imported(desk, sheet(f"P1,,{MAY},,,,0", f"P2,1,{MAY},solid,60,5,", more="nodule_count"))
    assert person["recommendation"]["action"] == "none"
    person = imported(desk, sheet(SECOND))
    assert (volumes(person), person["case"]["ct_dates"]) == ({"1": [(AUGUST, 124)]}, [MAY])


def test_a_cumulative_tracker_with_a_clear_ct_and_then_a_nodule_can_be_imported_again(desk):
    clear, other = f"P1,,{MAY},,,,0", f"P2,1,{MAY},solid,60,5,"
    imported(desk, sheet(clear, other, more="nodule_count"))
    text = sheet(clear, other, f"{SECOND},", more="nodule_count")
    assert volumes(imported(desk, text)) == {"1": [(AUGUST, 124)]}
    assert changes_nothing(desk, text) == 0


def test_a_saved_case_of_format_1_is_known_by_its_reference(desk):
    assert desk.command("import", FORMAT_1) == 0
    [person] = (before := desk.everyone()).values()
    assert (person["identifier"], person["case"]["nodules"][0]["label"]) == ("FICTIONAL 0042", "Apex – A")
    assert [len(one["scans"]) for one in person["case"]["nodules"]] == [2, 2]
    assert (desk.command("import", FORMAT_1), desk.everyone()) == (0, before)


def test_two_saves_of_one_case_make_one_record_in_either_order(desk, import_cases):
    early = case(nodule(solid(120, MAY), id="1"), person={"age": 65})
    late = case(nodule(solid(120, MAY), solid(124, NOVEMBER), id="1"), person={"age": 66})
    named = [one | {"reference": own} for own, pair in (("P1", (early, late)), ("P2", (late, early))) for one in pair]
    assert import_cases(*named) == 0
    found = [(volumes(one), one["case"]["participant"]["age"]) for one in desk.everyone().values()]
    assert found == [({"1": [(MAY, 120), (NOVEMBER, 124)]}, 66)] * 2


def test_a_saved_case_with_no_reference_is_listed_and_the_rest_are_taken(desk, import_cases):
    assert import_cases(one(solid(900, MAY)), one(solid(120, MAY)) | {"reference": "P1"}) == 1
    assert list(desk.everyone()) == ["P1"]


def test_a_saved_case_brings_its_plan(desk, import_cases):
    plan = {"step": "pet_ct", "due": "2026-12-08"}
    assert import_cases(one(solid(900, NOVEMBER, 13)) | {"reference": "P1", "plan": plan}) == 0
    assert desk.everyone()["P1"]["state"] == "due_soon"


def test_a_plans_owner_is_kept_if_the_site_knows_them(desk):
    person = imported(desk, sheet(f"{FIRST},ct,{AUGUST},,{TEAM}", more=f"{PLAN},plan_owner"))
    assert person["plan"]["owner"] == TEAM
