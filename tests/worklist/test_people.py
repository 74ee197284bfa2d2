"""Joining two people, or splitting one, hides growth."""

import pytest

from app.entry.problems import Unreadable
from app.worklist.review import remarks_on
from tests.worklist.sheets import actions, column, scored, sheet_of

TWO_SCANS = (
    "participant_id,nodule_id,date,type,volume_mm3,age,DOB\n{},1,15/1/26,solid,110,{}\n{},1,16/4/26,solid,190,{}\n"
)


def two_scans(first="A", second="A", ages=(",", ",")):
    return TWO_SCANS.format(first, ages[0], second, ages[1])


@pytest.mark.parametrize(
    ("first", "second"),
    [("999 000 0018", "9990000018"), ("rx12", " RX 12"), ("A1", "A1\u200b"), ("A\xa01", "\ufeffA1"), ("Ａ１", "A1")],
)
def test_identifiers_match_whatever_their_case_spaces_and_invisible_characters(first, second):
    assert actions(two_scans(first, second)) == ["refer", "refer"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("999-000-0018", "9990000018"), ("123.0", "123"), ("012 345", "12345"), ("RX-1234", "RX1234"), ("'0012", "0012")],
)
def test_identifiers_that_differ_only_in_punctuation_or_zeros_refuse_the_file(first, second):
    with pytest.raises(Unreadable, match="Rows 2 and 3 have the participant_id"):
        scored(two_scans(first, second))


@pytest.mark.parametrize(
    "word", ["TBC", "t.b.c.", "None", "pending", "not recorded", "#N/A", "??", "〃", "as above", "999 999 9999"]
)
def test_a_placeholder_joins_nobody(word):
    errors = column(two_scans(word, word) + "B,1,,solid,90", "error")
    assert ["participant_id is blank" in error for error in errors] == [True, True, False]


@pytest.mark.parametrize(
    ("ages", "cause"),
    [
        ((",3/2/1950", ",21/7/1969"), "date of birth differs"),
        (("67,", "66,"), "age falls"),
        (("66,", "66,"), ""),
        (("66,3/2/1959", "67,1959-02-03"), ""),
    ],
)
def test_rows_that_cannot_be_one_person_are_refused(ages, cause):
    for row in scored(two_scans(ages=ages)):
        assert cause in row["error"]
        assert row["participant_action"] == ("" if cause else "refer")


@pytest.mark.parametrize(("born", "age"), [("16/4/1958", 68), ("17/4/58", 67), ("15 Apr 1958", 68), ("21291", 68)])
def test_a_date_of_birth_gives_the_age_at_the_latest_scan(born, age):
    def brock(ages):
        return column(
            two_scans(ages=ages).replace("volume_mm3", "long_axis_mm").replace("110", "9").replace("190", "9"),
            "brock_probability_low",
        )[1]

    assert brock((f",{born}", ",")) == brock((",", f"{age},")) != ""


def test_an_age_that_is_only_a_lower_limit_is_unknown_with_a_remark():
    text = "type,long_axis_mm,age\nsolid,16,>89\n"
    [row] = scored(text)
    assert (row["participant_action"], row["brock_probability_low"], "lower limit" in row["cautions"]) == (
        "refer",
        "",
        True,
    )
    assert "“>89” is only a lower limit" in remarks_on(sheet_of(text))[0]


def test_a_row_pasted_twice_is_named_and_not_counted():
    text = "participant_id,type,long_axis_mm,age\nA,solid,10,68\nA,solid,10,68\nB,solid,10,68\n"
    first, repeat, alone = scored(text)
    assert (first["error"], first["brock_probability_low"]) == ("", alone["brock_probability_low"])
    assert repeat["error"].startswith("This row repeats row 2.")
    assert column(text, "error", assume={"nodule_id": "row"}) == [""] * 3


@pytest.mark.parametrize(
    ("cells", "refused"), [(("1", "2", "no"), [True, True, False]), (("1", "0.0", "no"), [False] * 3)]
)
def test_a_yes_no_column_with_other_numbers_has_none_of_them_trusted(cells, refused):
    errors = column("type,long_axis_mm,spiculated\n" + "".join(f"solid,6,{cell}\n" for cell in cells), "error")
    assert ["none is trusted" in error for error in errors] == refused


def test_a_registrys_code_for_unknown_is_not_called_a_mass():
    errors = column("type,long_axis_mm\nsolid,999\nsolid,000\nsolid,160\nsolid,016\n", "error")
    assert [("a code" in error, "a mass" in error) for error in errors] == [
        (True, False),
        (True, False),
        (False, True),
        (False, False),
    ]


def test_totals_and_notes_pass_through_but_a_person_with_a_gap_does_not():
    text = "participant_id,type,volume_mm3,Note\nA,solid,90\nSubtotal,,90\nB,,,scan not done\nTotal,,900\n"
    text += "\n* measured on 1 mm slices\nKey:,GGN is ground glass\n"
    rows = scored(text)
    assert [(row["participant_action"], bool(row["error"])) for row in rows] == [
        ("ct", False),
        ("", False),
        ("", True),
        *[("", False)] * 3,
    ]
    assert remarks_on(sheet_of(text)) == ["Taken as totals or notes, and not scored: rows 3, 5, 7 and 8."]
    assert column(text.split("Total,,900")[0], "error")[-1] != ""


@pytest.mark.parametrize(
    ("first", "second", "refused"),
    [
        ("Mrs Example One", "Mrs Sample Two", True),
        ("Example One", "ONE, E.", False),
        ("Example One", "", False),
        ("O'Example", "OExample", False),
        ("Example One", "EO", False),
    ],
)
def test_names_with_no_word_in_common_are_two_people(first, second, refused):
    text = two_scans(ages=(f',"{first}"', f',"{second}"')).replace("DOB", "Name")
    assert ["The name differs" in error for error in column(text, "error")] == [refused] * 2


def test_a_databases_empty_date_of_birth_is_unknown():
    assert actions(two_scans(ages=("66,1900-01-01", "66,3/2/1960"))) == ["refer", "refer"]


def test_identifiers_whose_punctuation_parts_their_numbers_are_different_people():
    assert actions(two_scans("1-12", "11-2")) == ["ct", "ct"]


@pytest.mark.parametrize(("first", "second", "action"), [("Y", "N", "refer"), ("N", "Y", "")])
def test_a_nodule_that_is_new_on_its_first_scan_stays_new(first, second, action):
    text = two_scans(ages=(f",{first}", f",{second}")).replace("DOB", "New nodule")
    assert actions(text) == [action] * 2
