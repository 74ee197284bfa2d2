"""A coordinator's spreadsheets, week after week. An import adds what is new, and lists whatever it doubts."""

from datetime import date

import pytest

from app.examples.cases import case, nodule, solid

HEADER = "participant_id,nodule_id,date,type,volume_mm3,long_axis_mm"
MAY, AUGUST, NOVEMBER = "2026-05-04", "2026-08-03", "2026-11-02"
FIRST, SECOND = f"P1,1,{MAY},solid,120,6.5", f"P1,1,{AUGUST},solid,124,6.6"


def sheet(*rows, more=""):
    return "\n".join([HEADER + (more and f",{more}"), *rows, ""])


def volumes(person):
    return {
        one["id"]: [(scan.get("date"), scan.get("volume_mm3")) for scan in one["scans"]]
        for one in person["case"]["nodules"]
    }


def imported(desk, text, *options, status=0):
    assert desk.import_text(text, *options) == status
    return desk.everyone()["P1"]


def changes_nothing(desk, text, *options):
    """Gives the exit status."""
    before = desk.everyone()
    status = desk.import_text(text, *options)
    assert desk.everyone() == before
    return status


def corrected(desk, person, change):
    change(person["case"]["nodules"])
    return desk.save(person, person["case"])


def test_someone_new_needs_review_and_no_name(desk):
    person = imported(desk, sheet(SECOND, FIRST))
    assert (person["name"], person["state"], len(person["history"])) == (None, "needs_review", 1)
    assert volumes(person) == {"1": [(MAY, 120), (AUGUST, 124)]}


def test_importing_again_changes_nothing_however_the_file_was_saved(desk):
    desk.accept(imported(desk, sheet(FIRST, SECOND)))
    retyped = (
        "Hospital number;Nodule ID;Scan date;Composition;Nodule volume;Maximum diameter\n"
        " p1 ;01;3 Aug 2026;Solid;0,124 ml;0,66 cm\np1;01;4 May 2026;SOLID;120.0;6,5\n"
    )
    for text in (sheet(FIRST, SECOND), sheet(SECOND, FIRST), sheet(FIRST), retyped):
        assert changes_nothing(desk, text) == 0


@pytest.mark.parametrize("rows", [[SECOND], [FIRST, SECOND]], ids=["weekly", "cumulative"])
def test_a_new_scan_is_added_once_and_the_plan_lapses(desk, rows):
    desk.accept(imported(desk, sheet(FIRST)))
    person = imported(desk, sheet(*rows))
    assert (volumes(person), person["state"]) == ({"1": [(MAY, 120), (AUGUST, 124)]}, "needs_review")
    desk.accept(person)
    assert changes_nothing(desk, sheet(*rows)) == 0


def test_an_old_scan_found_later_takes_its_place_and_reopens_a_closed_record(desk):
    desk.plan(imported(desk, sheet(SECOND)), "discharge", reason="Example reason")
    person = imported(desk, sheet(FIRST))
    assert (volumes(person), person["state"]) == ({"1": [(MAY, 120), (AUGUST, 124)]}, "needs_review")


def test_a_lone_resolved_row_ends_a_known_nodule_and_makes_nobody_new(desk):
    imported(desk, sheet(FIRST))
    rows = (f"P1,1,{AUGUST},,,,yes", f"P2,1,{AUGUST},,,,yes", f"P3,1,{AUGUST},solid,60,5,")
    person = imported(desk, sheet(*rows, more="resolved"), status=1)
    assert person["case"]["nodules"][0]["scans"][-1] == {"date": AUGUST, "resolved": True}
    assert (person["recommendation"]["action"], sorted(desk.everyone())) == ("none", ["P1", "P3"])


def test_a_weekly_file_of_nothing_but_a_resolved_row_needs_no_size(desk):
    imported(desk, sheet(FIRST))
    person = imported(desk, sheet(f"P1,1,{AUGUST},,,,yes", more="resolved"))
    assert volumes(person) == {"1": [(MAY, 120), (AUGUST, None)]}


def test_a_second_nodule_is_added_beside_the_first(desk):
    imported(desk, sheet(f"{FIRST},RUL", more="lobe"))
    person = imported(desk, sheet(f"P1,2,{AUGUST},solid,60,5,LLL", more="lobe"))
    assert volumes(person) == {"1": [(MAY, 120)], "2": [(AUGUST, 60)]}


def test_a_blank_cell_blanks_nothing_and_a_filled_one_fills_a_gap(desk):
    more = "name,sex,lobe,spiculated,suspicious"
    imported(desk, sheet(f"P1,1,{MAY},solid,120,,Example One,F,RUL,yes,yes", more=more))
    assert changes_nothing(desk, sheet(f"P1,1,{MAY},solid,120,,,n/a,,not recorded,", more=more)) == 0
    person = imported(desk, sheet(f"P1,1,{MAY},solid,,6.5,,,,,", f"{SECOND},,,,,", more=more))
    [found] = person["case"]["nodules"]
    assert (person["name"], person["case"]["participant"]["sex"]) == ("Example One", "female")
    assert (found["lobe"], found["spiculated"], found["suspicious"]) == ("RUL", True, True)
    assert (found["scans"][0]["volume_mm3"], found["scans"][0]["long_axis_mm"]) == (120, 6.5)


def test_a_size_that_differs_is_listed_by_row_and_everyone_else_is_taken(desk, capsys):
    imported(desk, sheet(FIRST))
    capsys.readouterr()
    person = imported(desk, sheet(f"P2,1,{MAY},solid,60,5", f"P1,1,{MAY},solid,210,6.5"), status=1)
    said = capsys.readouterr().err
    assert (volumes(person), sorted(desk.everyone())) == ({"1": [(MAY, 120)]}, ["P1", "P2"])
    assert ("Row 3:" in said, "210" in said, "Row 2" in said, "P1" in said) == (True, True, False, False)


CORRECTIONS = {
    "size": lambda nodules: nodules[0]["scans"][1].update(volume_mm3=142),
    "blanked size": lambda nodules: nodules[0]["scans"][1].pop("volume_mm3"),
    "date": lambda nodules: nodules[0]["scans"][1].update(date="2026-08-13"),
    "removed scan": lambda nodules: nodules[0]["scans"].pop(),
    "removed nodule": lambda nodules: nodules.pop(),
    "renamed nodule": lambda nodules: nodules[1].update(id="B"),
    "lobe": lambda nodules: nodules[0].update(lobe="RML"),
    "spiculation": lambda nodules: nodules[0].update(spiculated=True),
    "tick": lambda nodules: nodules[1].update(suspicious=False),
}


@pytest.mark.parametrize("change", CORRECTIONS.values(), ids=CORRECTIONS)
def test_an_old_file_never_undoes_a_correction(desk, change):
    rows = (f"{FIRST},RUL,no,", f"{SECOND},RUL,no,", f"P1,2,{AUGUST},solid,60,5,LLL,no,yes")
    text = sheet(*rows, more="lobe,spiculated,suspicious")
    desk.plan(corrected(desk, imported(desk, text), change), "mdt", date(2026, 12, 8), "Example reason")
    assert changes_nothing(desk, text) == 1


def test_a_tracker_that_still_has_the_mistake_gives_its_new_scan_and_no_more(desk):
    person = imported(desk, sheet(f"{FIRST},no", more="spiculated"))
    corrected(desk, person, lambda nodules: nodules[0].update(spiculated=True, scans=[solid(102, MAY, 6.5)]))
    person = imported(desk, sheet(f"{FIRST},no", f"{SECOND},no", more="spiculated"), status=1)
    assert (volumes(person), person["case"]["nodules"][0]["spiculated"]) == ({"1": [(MAY, 102), (AUGUST, 124)]}, True)


def test_a_date_corrected_in_the_tracker_does_not_silently_make_a_second_scan(desk):
    """The copy would show a nodule unchanged for a year, on a CT that was never done."""
    imported(desk, sheet("P1,1,2025-05-04,solid,120,6.5", SECOND))
    assert changes_nothing(desk, sheet(FIRST, SECOND)) == 1


def test_a_date_given_to_an_undated_scan_does_not_make_a_second_scan(desk):
    imported(desk, sheet("P1,1,,solid,120,6.5"))
    desk.import_text(sheet(FIRST))
    assert [volume for _, volume in volumes(desk.everyone()["P1"])["1"]] == [120]


@pytest.mark.parametrize(
    ("column", "first", "then"),
    [("date_of_birth", "1960-03-04", "1960-04-03"), ("sex", "F", "M"), ("name", "Example One", "Sample Two")],
)
def test_rows_that_may_be_another_persons_are_left_out_whole(desk, column, first, then):
    imported(desk, sheet(f"{FIRST},{first}", more=column))
    assert changes_nothing(desk, sheet(f"{SECOND},{then}", more=column)) == 1


def test_two_dates_of_birth_in_one_file_make_no_record(desk):
    assert changes_nothing(desk, sheet(f"{FIRST},1960-03-04", f"{SECOND},1961-03-04", more="DOB")) == 1


def test_a_date_of_birth_that_belies_the_recorded_age_is_not_joined(desk):
    imported(desk, sheet(f"{FIRST},56", more="age"))
    assert changes_nothing(desk, sheet(f"{SECOND},1948-03-04", more="DOB")) == 1


def test_an_identifier_that_has_lost_its_zeros_is_neither_joined_nor_someone_new(desk):
    desk.import_text(sheet(f"00123,1,{MAY},solid,120,6.5"))
    assert changes_nothing(desk, sheet(f"123,1,{AUGUST},solid,240,8")) == 1


def test_a_row_with_no_identifier_is_listed(desk):
    assert desk.import_text(sheet(FIRST, f"TBC,1,{MAY},solid,900,13")) == 1
    assert list(desk.everyone()) == ["P1"]


def test_a_row_with_no_nodule_id_is_joined_only_when_the_user_says_so(desk):
    first, weekly = (f"participant_id,date,type,volume_mm3\nP1,{day},solid,120\n" for day in (MAY, AUGUST))
    imported(desk, first)
    assert (changes_nothing(desk, first), changes_nothing(desk, weekly)) == (0, 1)
    assert volumes(imported(desk, weekly, "--assume", "nodule_id=1")) == {"1": [(MAY, 120), (AUGUST, 120)]}


def test_saying_that_rows_are_one_nodule_does_not_choose_between_two(desk):
    imported(desk, sheet(FIRST, f"P1,2,{MAY},solid,60,5"))
    weekly = f"participant_id,date,type,volume_mm3\nP1,{AUGUST},solid,118\n"
    assert changes_nothing(desk, weekly, "--assume", "nodule_id=1") == 1


@pytest.mark.parametrize("row", [f"P1,1,{AUGUST},solid,60,5,LLL", f"P1,A,{AUGUST},solid,240,8,RUL"])
def test_a_nodule_in_another_lobe_or_under_another_name_is_listed(desk, row):
    imported(desk, sheet(f"{FIRST},RUL", more="lobe"))
    assert changes_nothing(desk, sheet(row, more="lobe")) == 1


def test_a_tracker_is_not_joined_to_ids_that_the_register_made_up(desk):
    """The tracker's 1 is the smaller. Joined to the register's 1, its growth from 60 to 200 would be shrinkage."""
    imported(desk, f"participant_id,date,type,volume_mm3\nP1,{MAY},solid,240\nP1,{MAY},solid,60\n")
    rows = (f"P1,1,{MAY},solid,60,", f"P1,2,{MAY},solid,240,", f"P1,1,{AUGUST},solid,200,", f"P1,2,{AUGUST},solid,61,")
    assert changes_nothing(desk, sheet(*rows)) == 1


def test_a_ct_after_a_death_is_refused_until_the_death_is_withdrawn(desk):
    person = desk.plan(imported(desk, sheet(FIRST)), "died", "2026-06-01", "Example reason")
    assert changes_nothing(desk, sheet(SECOND)) == 1
    desk.post(person, "death", withdraw="yes").raise_for_status()
    assert volumes(imported(desk, sheet(SECOND))) == {"1": [(MAY, 120), (AUGUST, 124)]}


def test_rows_under_a_merged_identifier_reach_the_nodule_that_they_were_about(desk):
    desk.import_text(sheet(FIRST, f"P2,1,{MAY},solid,60,5"))
    desk.merge(*map(desk.everyone().get, ("P1", "P2")), n0="+")
    person = imported(desk, sheet(FIRST, SECOND, f"P2,1,{MAY},solid,60,5", f"P2,1,{AUGUST},solid,61,5"))
    assert volumes(person) == {"1": [(MAY, 120), (AUGUST, 124)], "2": [(MAY, 60), (AUGUST, 61)]}
    assert list(desk.everyone()) == ["P1"]


def test_rows_under_a_corrected_identifier_still_reach_the_record_after_it_is_merged(desk):
    kept, other = desk.add(case(nodule(solid(120, MAY)))), desk.add(case(nodule(solid(60, MAY))), "P2")
    desk.post(other, "details", identifier="P3", name="Example One").raise_for_status()
    desk.merge(kept, desk.read(other), n0="+")
    person = imported(desk, sheet(f"P2,1,{AUGUST},solid,61,"))
    assert volumes(person) == {"1": [(MAY, 120)], "2": [(MAY, 60), (AUGUST, 61)]}


def test_a_count_from_an_earlier_ct_does_not_keep_out_a_new_nodule(desk):
    imported(desk, sheet(f"{FIRST},1", more="nodule_count"))
    assert list(volumes(imported(desk, sheet(SECOND, f"P1,2,{AUGUST},solid,900,13")))) == ["1", "2"]


def test_a_preview_says_what_would_happen_and_saves_nothing(desk, capsys):
    imported(desk, sheet(FIRST))
    assert changes_nothing(desk, sheet(SECOND, f"P2,1,{MAY},solid,60,5"), "--preview") == 0
    assert "nothing saved: 1 new, 1 with a new scan" in capsys.readouterr().err
    assert changes_nothing(desk, sheet(f"P1,1,{MAY},solid,210,6.5"), "--preview") == 1


@pytest.mark.parametrize("text", ["", HEADER, "date,type,volume_mm3\n2026-05-04,solid,120\n", b"PK\3\4broken"])
def test_a_file_that_cannot_be_used_is_refused_without_a_crash(desk, capsys, text):
    assert changes_nothing(desk, text) == 2
    assert "nodule-desk failed" not in capsys.readouterr().err


def test_a_tracker_that_still_has_a_date_corrected_in_the_register_gives_its_new_scan(desk):
    misdated = "P1,1,2025-05-04,solid,120,6.5"
    person = imported(desk, sheet(misdated, SECOND))
    person["case"]["nodules"][0]["scans"][0]["date"] = MAY
    desk.save(person, person["case"])
    assert desk.import_text(sheet(misdated, SECOND, "P1,1,2026-11-30,solid,300,9")) == 1
    assert [day for day, _ in volumes(desk.read(person))["1"]] == [MAY, AUGUST, "2026-11-30"]
