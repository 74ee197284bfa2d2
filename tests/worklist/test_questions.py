"""Whatever could be read in two ways is asked about once, and the refusal names the option that settles it."""

import time

import pytest

from app.entry.problems import Unreadable
from app.worklist.mapping import ColumnMapping, read_mapping, write_mapping
from app.worklist.review import remarks_on
from tests.worklist.sheets import actions, asked, column, listed, scored, sheet_of

HEAD = "participant_id,nodule_id,date,type,volume_mm3\n"
DOUBLING = "A,1,15/1/26,solid,100\nA,1,16/4/26,solid,200\n"


@pytest.mark.parametrize(
    ("ours", "theirs", "name"),
    [
        ("participant_id", "Study no.", "participant_id"),
        ("participant_id", "ID", "participant_id"),
        ("nodule_id", "LesionRef", "nodule_id"),
        ("date", "Date performed", "date"),
        ("type", "Density", "type"),
        ("volume_mm3", "Segmented vol", "volume_mm3"),
        ("volume_mm3", "Volmue", "volume_mm3"),
    ],
)
def test_a_heading_that_resembles_a_missing_input_must_be_mapped_or_ignored(ours, theirs, name):
    text = HEAD.replace(ours, theirs) + DOUBLING
    assert f"{theirs}={name}" in asked(text)
    assert actions(text, columns={theirs.upper(): name}) == ["refer", "refer"]


def test_an_ignored_column_and_the_users_others_raise_no_warning():
    text = "type,volume_mm3,Diameter,Consultant,MDT date,Slice thickness (mm),Patient phone\nsolid,90,30,x,1/1/26,1,0\n"
    assert asked(text).count("Answer with") == 1
    assert remarks_on(sheet_of(text, columns={"Diameter": ""})) == []


@pytest.mark.parametrize(
    "heading", ["Previous volume", "Volume (baseline)", "Volume 2", "Vol at 3 months", "Follow-up mean volume"]
)
def test_a_column_for_another_scan_is_not_passed_over_in_silence(heading):
    assert "looks like a second size" in asked(f"type,volume_mm3,{heading}\nsolid,200,100\n")


def test_a_file_with_none_of_our_headings_can_be_mapped():
    text = "Week 2\nWho;Kind;How big, cm\nA;solid;1,8\n"
    assert "--map 'HEADING=type'" in asked(text)
    assert actions(text, columns={"Who": "participant_id", "Kind": "type", "How big, cm": "long_axis_mm"}) == ["refer"]


def test_of_two_identifiers_it_asks_which_unless_one_has_our_own_name():
    text = "NHS number,MRN,type,volume_mm3\n1,A,solid,90\n"
    assert "--map 'NHS number=participant_id' or --map MRN=participant_id" in asked(text)
    assert listed(text, columns={"MRN": "participant_id"})["cases"][0]["name"] == "A"
    assert listed(text.replace("MRN", "participant_id"))["cases"][0]["name"] == "A"


def test_a_name_stands_in_for_a_row_number_and_is_asked_about_if_it_repeats():
    text = HEAD.replace("participant_id", "Name") + DOUBLING
    assert "--map Name=participant_id or --map Name=name" in asked(text)
    assert [one["name"] for one in listed(text, columns={"Name": "name"})["cases"]] == ["A", "A"]


@pytest.mark.parametrize(
    "header",
    [
        "type,Long axis\n,(cm)",
        "type,Long axis\n,cm",
        ",Size (cm)\ntype,Long axis",
        ",cm\ntype,Long axis",
        ",Size in cm\ntype,Long axis",
        "type,Long\n,axis (cm)",
    ],
)
def test_a_unit_counts_in_either_row_of_the_header(header):
    assert actions(f"{header}\nsolid,1.8\n") == ["refer"]


def test_a_group_above_a_heading_can_change_its_meaning():
    text = "Nodule,,,Solid component\ntype,Long axis,Volume,Volume\npart-solid,18,2000,600\n"
    assert (sheet_of(text).columns.index["solid_volume_mm3"], actions(text)) == (3, ["refer"])


@pytest.mark.parametrize(("count", "size", "asks"), [(5, 3, True), (4, 3, False), (5, 3.1, False), (6, 1.2, True)])
def test_a_column_of_very_small_sizes_is_asked_about(count, size, asks):
    text = "type,Long axis\n" + f"solid,{size}\n" * count
    if asks:
        assert "--map 'Long axis=long_axis_mm:mm' or --map 'Long axis=long_axis_mm:cm'" in asked(text)
        assert set(actions(text, columns={"Long axis": "long_axis_mm:cm"})) == {"refer"}
    assert len(actions(text, **{"columns": {"Long axis": "long_axis_mm:mm"}} if asks else {})) == count


def test_a_solid_part_with_no_unit_beside_centimetres_is_asked_about():
    assert "Is “Solid diameter” in mm or cm?" in asked("type,Long axis (cm),Solid diameter\npart-solid,1.8,1.2\n")


@pytest.mark.parametrize(
    "text", ["All sizes are in cm\n{}", "In centimetres\n{}", "{}*cm\n", "{}Note: measured in cm\n"]
)
def test_a_unit_in_a_title_or_a_note_is_asked_about(text):
    assert "A title or note mentions cm" in asked(text.format("type,Long axis\nsolid,1.8\n"))


def test_a_missing_type_is_one_message_and_every_output_lists_what_was_assumed():
    text = "participant_id,long_axis_mm,spiculated,age\nA,12,,65\nB,6,yes,\nC,,,70\n"
    assert asked(text).count("--assume type=solid") == 1
    answers = {"assume": {"type": "Solid", "spiculated": "no"}}
    said = "Assumed: type is solid; blank spiculated is no."
    assert actions(text, **answers) == ["refer", "ct", "needs_input"]
    assert set(column(text, "assumed", **answers)) == {said}
    whole = listed(text, **answers)
    assert (whole["remarks"], whole["cases"][0]["cautions"]) == ([said], [said])
    assert [one["nodule"] for one in whole["cases"][:2]] == ["solid, 12 mm", "solid, 6 mm, spiculated"]


def test_an_assumption_gives_way_to_an_answer_on_any_of_the_nodules_rows():
    text = HEAD.replace("\n", ",spiculated\n") + "A,1,15/1/26,solid,100,yes\nA,1,16/4/26,solid,100,\n"
    assert "spiculated" in listed(text, assume={"spiculated": "no"})["cases"][0]["nodule"]


@pytest.mark.parametrize(
    "text", [HEAD + DOUBLING.replace("A,1,", "A,,"), (HEAD + DOUBLING).replace("A,1,", "A,").replace("nodule_id,", "")]
)
def test_with_several_dates_and_no_nodule_ids_it_asks_whether_they_are_one_nodule(text):
    assert "--assume nodule_id=1 if they are, or --assume nodule_id=row if not" in asked(text)
    assert [actions(text, assume={"nodule_id": answer})[0] for answer in ("1", "row")] == ["refer", "ct"]


def test_a_blank_beside_another_nodules_identifier_is_never_assumed_to_be_the_first():
    text = HEAD + "A,2,15/1/26,solid,100\nA,,16/4/26,solid,200\n"
    assert "nodule_id is blank" in column(text, "error", assume={"nodule_id": "1"})[1]


def test_dates_whose_order_depends_on_the_reading_are_asked_about():
    text = HEAD + "A,1,1/12/2026,solid,120\nA,1,4/10/2026,solid,190\n"
    assert "--dates day-first or --dates month-first" in asked(text)
    assert actions(text, dates="day-first") == ["ct", "ct"]
    row = scored(text, dates="month-first")[1]
    assert (row["participant_action"], round(float(row["vdt_days"]))) == ("refer", 133)
    assert actions(text + "B,1,13/1/2026,solid,20\n") == ["ct"] * 3


def test_a_file_is_read_one_way_throughout():
    text = HEAD + "A,1,1/13/2026,solid,20\nB,1,13/1/2026,solid,20\nC,1,2 Jan 2026,solid,20\nD,1,2026-01-02,solid,20\n"
    assert column(text, "participant_next_ct_due", dates="month-first") == [
        "2027-01-13",
        "",
        "2027-01-02",
        "2027-01-02",
    ]
    assert column(text, "participant_next_ct_due", dates="day-first")[:2] == ["", "2027-01-13"]


def test_a_timestamp_with_a_zone_is_the_sites_day(monkeypatch):
    text = (
        HEAD
        + "A,1,2026-06-14T23:00:00Z,solid,110\nB,1,2026-06-15 00:00+01:00,solid,110\nC,1,2026-06-14 23:00,solid,110\n"
    )
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        due = column(text, "participant_next_ct_due")
    time.tzset()
    assert due == ["2026-09-15", "2026-09-15", "2026-09-14"]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"columns": {"Nowhere": "type"}}, "no column has that heading"),
        ({"columns": {"type": "tpye"}}, "not an input"),
        ({"columns": {"volume_mm3": "volume_mm3:cm"}}, "cannot be in cm"),
        ({"assume": {"colour": "red"}}, "not an input that can be assumed"),
        ({"assume": {"type": "fluid"}}, "Type must be one of"),
        ({"assume": {"type": "?"}}, "needs a value"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(answers, cause):
    with pytest.raises(Unreadable, match=cause):
        sheet_of(HEAD + DOUBLING, **answers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_mapping_opens_whole(encoding):
    mapping = ColumnMapping(
        columns={"Größe": "long_axis_mm:cm", "Old": ""}, assume={"type": "solid"}, dates="month-first"
    )
    assert read_mapping(write_mapping(mapping).decode().encode(encoding)) == mapping


@pytest.mark.parametrize("data", [b"{", b"[]", b'{"format_version": 2}', b'{"mapping_version": 2}', b" " * 300_000])
def test_anything_else_is_not_taken_for_a_mapping(data):
    with pytest.raises(Unreadable, match="mapping"):
        read_mapping(data)


@pytest.mark.parametrize("heading", ["CRN", "Who"])
def test_a_first_column_that_repeats_is_asked_about_whatever_its_heading(heading):
    assert f"--map {heading}=participant_id" in asked(HEAD.replace("participant_id", heading) + DOUBLING)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("type,Long axis,Units\nsolid,1.8,cm\n", "The column “Units” says cm"),
        ("type,Long axis\nsolid,1.8\nsolid,0.6\n", "are very small"),
        ("type,Long axis\nsolid,1.8\nsolid,0.6\nsolid,4.2\n", "are very small"),
    ],
)
def test_other_signs_of_centimetres_are_asked_about(text, cause):
    assert cause in asked(text)


def test_a_column_of_mixed_units_refuses_the_file():
    with pytest.raises(Unreadable, match="Put the unit in each size’s own cell"):
        sheet_of("type,Long axis,Units\nsolid,1.8,cm\nsolid,9,mm\n")


def test_a_unit_run_into_a_mapped_heading_counts():
    assert actions("type,SIZECM\nsolid,1.8\n", columns={"SIZECM": "long_axis_mm"}) == ["refer"]


@pytest.mark.parametrize(("heading", "name"), [("Margin", "spiculated"), ("PET result", "pet_uptake")])
def test_an_unused_column_that_may_hold_an_input_is_pointed_out(heading, name):
    assert f"Did you mean {name}?" in remarks_on(sheet_of(f"type,volume_mm3,{heading}\nsolid,90,x\n"))[0]


def test_dates_that_keep_their_order_but_are_more_urgent_month_first_are_asked_about():
    text = HEAD + "A,1,2/1/2025,solid,120\nA,1,5/12/2025,solid,190\n"  # doubles in 508 days, or in 151
    assert "more urgent if the month is first" in asked(text)
    assert [actions(text, dates=order)[0] for order in ("day-first", "month-first")] == ["discuss", "refer"]


@pytest.mark.parametrize(
    ("ours", "loose", "exact", "cells"),
    [
        ("participant_id", "Patient ID", "NHS number", ("1", "2")),
        ("nodule_id", "Nodule", "Lesion ID", ("upper", "apical")),
        ("date", "Date", "Study date", ("15/1/24", "16/4/26")),
    ],
)
def test_a_loose_heading_does_not_beat_a_column_that_disagrees_with_it(ours, loose, exact, cells):
    lines = (HEAD.replace(ours, exact) + DOUBLING).splitlines()
    text = "".join(f"{line},{cell}\n" for line, cell in zip(lines, (loose, *cells), strict=True))
    assert f"“{loose}” and “{exact}” disagree" in asked(text)
    assert actions(text, columns={exact: ours}) == ["refer", "refer"]


def test_two_identifiers_that_join_the_same_rows_raise_no_question():
    text = HEAD.replace("participant_id", "NHS number,Patient ID") + DOUBLING.replace("A,", "9990000018,A,")
    assert actions(text) == ["refer", "refer"]


@pytest.mark.parametrize(("first", "second"), [("Yes", "Yes"), ("New", "Known"), ("RUL 6 mm", "RUL 8 mm")])
def test_a_nodule_column_that_describes_is_not_taken_for_an_identifier(first, second):
    text = HEAD.replace("nodule_id", "Nodule?") + DOUBLING.replace(",1,15", f",{first},15")
    assert "Is “Nodule?” the nodule’s identifier?" in asked(text.replace(",1,16", f",{second},16"))


@pytest.mark.parametrize(("small", "large", "asks"), [(4, 1, True), (6, 2, True), (5, 2, False)])
@pytest.mark.parametrize("size", ["2.4", "2.0 x 2.4"])
def test_a_few_larger_sizes_do_not_hide_a_column_of_centimetres(size, small, large, asks):
    text = "type,Long axis\n" + f"solid,{size}\n" * small + "solid,5.5\n" * large
    assert "are very small" in asked(text) if asks else "Check the unit" in column(text, "cautions")[0]


@pytest.mark.parametrize(
    ("heading", "cell"), [("Volumetry reliable?", "Y"), ("Distance to pleura (mm)", "4"), ("Mean diameter", "5")]
)
def test_a_column_that_is_no_second_size_raises_no_question(heading, cell):
    assert actions(f"type,volume_mm3,long_axis_mm,{heading}\nsolid,90,6,{cell}\n") == ["ct"]
