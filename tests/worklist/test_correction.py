import random

import pytest

from app.entry.case_file import write_case as case_file
from app.entry.draft import NoduleDraft
from app.entry.problems import Unreadable
from app.entry.reading import read_draft
from app.web.editing import edit
from app.worklist.correction import draft_from_rows, save_draft
from app.worklist.page_jobs import Upload, read_upload
from tests.cases import SITE, as_saved
from tests.second_implementation.random_cases import random_case
from tests.worklist.sheets import sheet_of

HEAD = "Patient ID,Nodule,Date,Type,Volume (ml),Age,Sex,Slice\n"
TWO_SCANS = HEAD + "007,a,5/1/26,Solid,0.1,68,M,12\n007,a,6/4/26,Solid,0.11,69,M,14\n"


def corrected(text, change, **answers):
    sheet = sheet_of(text, **answers)
    draft = draft_from_rows(sheet, "Row 2")
    change(draft)
    save_draft(sheet, draft, "Row 2", SITE)
    return "".join(",".join(row) + "\n" for row in (sheet.table.header, *sheet.table.rows))


def test_an_unchanged_case_leaves_every_cell_alone():
    assert corrected(TWO_SCANS, lambda draft: None) == TWO_SCANS


def test_a_correction_changes_only_its_own_cells():
    def change(draft):
        draft.nodules[0].scans[1]["volume_mm3"] = "150"
        draft.participant["age"] = "70"

    assert corrected(TWO_SCANS, change) == TWO_SCANS.replace("0.11,69", "150 mm³,70")


def test_clearing_an_answer_does_not_uncover_an_older_one():
    assert corrected(TWO_SCANS, lambda draft: draft.participant.pop("age")) == TWO_SCANS.replace("68", "").replace(
        "69", ""
    )


def test_unreadable_and_contradictory_cells_reach_the_form_as_questions():
    sheet = sheet_of(TWO_SCANS.replace("Solid,0.1,68,M", "Fluid,0.0001,68,F"))
    problems = read_draft(draft_from_rows(sheet), SITE).problems
    assert problems.keys() == {"participant.sex", "nodules.0.scans.0.type", "nodules.0.scans.0.volume_mm3"}


def test_a_new_scan_and_nodule_get_rows_and_identifiers():
    def change(draft):
        draft.cts = [{"date": "5/1/26"}, {"date": "6/4/26"}]
        draft.nodules[0].scans[1] = {"type": "solid", "volume_mm3": "95"}
        draft.nodules.append(NoduleDraft({}, {1: {"type": "solid", "volume_mm3": "20"}}))

    assert corrected("type,volume_mm3\nsolid,90\n", change).splitlines() == [
        "type,volume_mm3,nodule_id,date,participant_id",
        *("solid,90,1,2026-01-05,Row 2", "solid,95,1,2026-04-06,Row 2", "solid,20,2,2026-04-06,Row 2"),
    ]


def test_a_new_nodule_is_not_numbered_like_one_with_leading_zeros():
    def change(draft):
        draft.nodules.append(NoduleDraft({}, {0: {"type": "solid", "volume_mm3": "20"}}))

    text = "participant_id,nodule_id,type,volume_mm3\nA,01,solid,90\n"
    assert corrected(text, change) == text + "A,2,solid,20\n"


def test_a_removed_scan_hands_on_what_only_its_row_held():
    text = HEAD + "007,a,5/1/26,Solid,0.1,68,M,12\n007,a,6/4/26,Solid,0.11,,,14\n"
    assert (
        corrected(text, lambda draft: edit(draft, "remove_ct:0", SITE)) == HEAD + "007,a,6/4/26,Solid,0.11,68,male,14\n"
    )


def test_a_nodules_outcome_outlives_the_scan_that_held_it():
    text = "participant_id,nodule_id,date,type,volume_mm3,cancer\nA,1,5/1/26,solid,90,yes\nA,1,16/4/26,solid,95,\n"
    assert corrected(text, lambda draft: edit(draft, "remove_ct:0", SITE)).splitlines()[1:] == [
        "A,1,16/4/26,solid,95,yes"
    ]


def test_what_is_assumed_or_worked_out_is_not_written_into_the_users_cells():
    text = "NHS no,DOB,CT date,Size\nA,3/2/58,1/15/2026,9\n"
    answers = {"columns": {"Size": "long_axis_mm"}, "assume": {"type": "solid", "new": "no"}, "dates": "month-first"}
    changed = corrected(text, lambda draft: draft.nodules[0].scans[0].update(long_axis_mm="11"), **answers)
    assert changed == text.replace(",9", ",11")
    with pytest.raises(Unreadable, match="Age must be 67"):
        corrected(text, lambda draft: draft.participant.update(age="50"), **answers)


def test_an_earlier_cts_count_does_not_stop_a_case_that_the_list_has_scored():
    text = "participant_id,date,type,volume_mm3,nodule_count\nA,5/1/25,,,0\nA,15/1/26,solid,40,\n"
    assert corrected(text, lambda draft: None) == text


@pytest.mark.parametrize(
    ("volume", "change"),
    [
        (30, lambda nodule: nodule.scans[0].update(volume_mm3="130")),
        (420, lambda nodule: nodule.texts.update(suspicious="yes")),
    ],
)
def test_a_decision_is_reopened_when_the_ct_comes_forward_or_more_is_needed_at_least(volume, change):
    text = f"type,volume_mm3,mdt_decision\nsolid,{volume},CT surveillance\n"
    assert "Before the recommendation changed" in corrected(text, lambda draft: change(draft.nodules[0]))


def test_a_ct_with_no_scan_keeps_its_date_until_it_is_removed():
    text = "participant_id,date,type,volume_mm3,ct_dates\nA,5/1/24,,,\nA,5/1/26,solid,90,5/1/23; 5/1/25\n"
    assert corrected(text, lambda draft: None) == text
    assert corrected(text, lambda draft: edit(draft, "remove_ct:0", SITE)) == text.replace(
        "5/1/23; 5/1/25", "5 Jan 2025"
    )
    assert corrected(text, lambda draft: edit(draft, "remove_ct:1", SITE)) == text.replace("5/1/24", "")

    def add_clear_ct(draft):
        draft.cts.append({"date": "5/6/26"})
        draft.nodules[0].scans[draft.latest] = {"unmeasured": "yes"}

    assert corrected(text, add_clear_ct) == text.replace("24,,,", "24,,,5 Jun 2026")


def test_a_new_scans_age_goes_on_the_new_row():
    def change(draft):
        draft.cts.append({"date": "6/7/26"})
        draft.nodules[0].scans[2] = {"type": "solid", "volume_mm3": "115"}
        draft.participant["age"] = "70"

    assert corrected(TWO_SCANS, change) == TWO_SCANS + "007,a,2026-07-06,solid,115 mm³,70,,\n"


def test_the_mdts_decision_outlives_the_row_that_held_it():
    text = "participant_id,type,volume_mm3,mdt_decision\nA,solid,20,Biopsy\nA,solid,900,\n"
    assert corrected(text, lambda draft: draft.nodules.pop(0)).splitlines()[1:] == ["A,solid,900,Biopsy"]


def test_a_decision_is_reopened_when_the_recommendation_changes():
    text = "type,volume_mm3,mdt_decision\nsolid,20,Discharge\n"
    changed = corrected(text, lambda draft: draft.nodules[0].scans[0].update(volume_mm3="900"))
    assert changed.splitlines()[1] == "solid,900,,Before the recommendation changed: Discharge."


@pytest.mark.parametrize("text", ["type,volume_mm3\nsolid,1,250\n", TWO_SCANS.replace("a,6/4", ",6/4")])
def test_a_row_whose_cells_or_nodule_are_in_doubt_is_not_laundered_by_the_form(text):
    with pytest.raises(Unreadable, match=r"spreadsheet|nodule ID"):
        corrected(text, lambda draft: None)


def test_a_saved_case_becomes_rows_that_hold_the_same_case():
    rng = random.Random(5)
    for _ in range(100):
        case = as_saved(random_case(rng))
        sheet = read_upload(Upload([("a.json", case_file(case))]), SITE)
        assert read_draft(draft_from_rows(sheet), SITE).case == case


@pytest.mark.parametrize(("short", "cells"), [("9", "12 x 9"), ("10", "12,10"), ("", "12")])
def test_one_half_of_a_cell_with_both_axes_can_be_corrected(short, cells):
    text = corrected(
        "type,long_axis_mm\nsolid,12 x 9\n", lambda draft: draft.nodules[0].scans[0].update(short_axis_mm=short)
    )
    assert text.splitlines()[1] == f"solid,{cells}"


def test_an_age_corrected_downwards_does_not_leave_an_earlier_scan_older():
    lowered = corrected(TWO_SCANS, lambda draft: draft.participant.update(age="59"))
    assert lowered == TWO_SCANS.replace("68", "").replace("69", "59")
