import os
import pty
import random
import subprocess
import termios

import pytest

from app.reporting.plain_text import ascii_only
from tests.cases import answer
from tests.second_implementation.random_cases import random_case
from tests.serving import COMMAND
from tests.worklist.sheets import SAMPLE, as_rows, column, dicts_as_csv, listed, scored, written

HEAD = "participant_id,nodule_id,date,type,volume_mm3,age,smoking_years,sex,lobe\n"


def test_rows_in_any_order_give_the_apis_results():
    rng, rows, expected = random.Random(4), [], {}
    for number in range(300):
        values = random_case(rng)
        body = answer(values)
        expected |= {(str(number), str(n)): (nodule, body) for n, nodule in enumerate(body["nodules"], 1)}
        rows += as_rows(values, number)
    rng.shuffle(rows)
    latest = [row for row in scored(dicts_as_csv(rows)) if row["ukls_action"]]
    assert len(latest) == len(expected)
    for row in latest:
        nodule, body = expected[row["participant_id"], row["nodule_id"]]
        assert row["guideline"] in ("", body["guideline"])
        assert row["participant_action"] == (body["recommendation"]["action"] or "needs_input")
        assert (row["ukls_category"], row["vdt_days"]) == (
            nodule["pathways"]["ukls"]["category"] or "",
            str((nodule["growth"] or {}).get("vdt_days") or ""),
        )
        for key, pathway in nodule["pathways"].items():
            assert row[f"{key}_action"] == (pathway["action"] or pathway["status"])
            assert row[f"{key}_next_ct_due"] == str(pathway["next_ct_due"] or "")
        for model in ("ukls", "brock", "herder"):
            for column_name, figure in (("", "probability"), ("_low", "low"), ("_high", "high")):
                assert row[f"{model}_probability{column_name}"] == str(nodule["risks"][model][figure] or "")
            assert all(ascii_only(one["message"]) in row["cautions"] for one in nodule["risks"][model]["cautions"])


def test_a_nodules_results_stand_on_its_latest_row():
    assert column(SAMPLE, "ukls_action") == ["", "refer", "ct", "ct", "ct", "", "refer"]


def test_the_latest_scans_age_wins_and_history_may_stand_on_any_row():
    split = HEAD + "A,1,2/2/2026,solid,90,70,,,\nA,1,1/1/2025,solid,90,69,40,,RUL\nA,,,,,,,male,\n"
    whole = HEAD + "A,1,2/2/2026,solid,90,70,40,male,RUL\n"
    assert column(split, "ukls_probability_low")[0] == column(whole, "ukls_probability_low")[0] != ""


@pytest.mark.parametrize(
    ("rows", "errors", "actions"),
    [
        (["A,1,,solid,90", "A,2,,solid,0.5", "B,1,,solid,90"], ["", "in ml", ""], ["", "", "ct"]),
        (["A,1,,solid,900", "A,2,,fluid,90"], ["", "Type must be"], ["refer", "refer"]),
        (["A,1,1/1/26,solid,90", "A,1,1/4/26,solid,"], ["another row", "needed"], ["", ""]),
        (["A,1,1/1/26,solid,900", "A,1,1/4/26,solid,"], ["", "needed"], ["refer", "refer"]),
        (["A,1,1/1/26,solid,90", "A,1,1/1/26,solid,95"], ["same", "same"], ["", ""]),
        (["A,1,1/1/26,solid,90,,,male", "A,1,1/4/26,solid,90,,,F"], ["Sex differs"] * 2, ["", ""]),
        (["A,1,1/1/26,solid,90,60", "A,2,1/1/26,solid,90,61"], ["Age differs"] * 2, ["", ""]),
        (["A,1,1/1/26,solid,90,,,,RUL", "A,1,1/4/26,solid,90,,,,LUL"], ["Lobe differs"] * 2, ["", ""]),
        (["A,1,,solid,90,50,60"], ["less than the age"], [""]),
        (["A,1,,,20000", "B,1,,solid,2000000", "C,1,,,14137"], ["a mass", "a mass", "Type"], [""] * 3),
        (["n/a,1,1/1/26,solid,100", "n/a,1,1/4/26,solid,200"], ["", ""], ["ct", "ct"]),
        (["A,1,1/1/26,solid,90", ",1,1/4/26,solid,200"], ["", "participant_id is blank"], ["ct", ""]),
        (["A,1,1/1/26,solid,90", "A,,1/4/26,solid,200"], ["", "nodule_id is blank"], ["", ""]),
        (["A,1,,solid,90,5,,,,,", "B,1,,solid,90,,,,"], ["more cells", ""], ["", "ct"]),
        (["A,,,,,60,40"], [""], ["needs_input"]),
        (["A", "B,1,,solid,90"], ["no nodule", ""], ["", "ct"]),
        ([f"A,{n},,solid,90" for n in range(21)], ["at most 20"] * 21, [""] * 21),
        ([f"A,1,{n}/1/26,solid,90" for n in range(1, 14)], ["1 to 12"] * 13, [""] * 13),
    ],
)
def test_a_refused_row_says_why_and_everyone_else_is_scored(rows, errors, actions):
    out = scored(HEAD + "\n".join(rows))
    assert [row["participant_action"] for row in out] == actions
    for row, cause in zip(out, errors, strict=True):
        assert cause in row["error"] if cause else row["error"] == ""


def test_a_clear_baseline_and_then_a_new_nodule():
    text = (
        "participant_id,date,type,volume_mm3,pleural,nodule_count\nA,1/1/25,,,no,0\nA,1/1/26,solid,900,no,\nB,,,,no,0\n"
    )
    assert [(row["participant_action"], row["error"]) for row in scored(text)] == [
        ("refer", ""),
        ("refer", ""),
        ("none", ""),
    ]


def test_an_unrecognised_lobe_is_unknown_with_a_caution():
    assert "lobe was not recognised" in column(HEAD + "A,1,,solid,90,,,,Other", "cautions")[0]


def test_the_list_ranks_by_urgency_then_due_date_and_marks_what_is_pressing():
    text = SAMPLE + "00127,1,2026-11-01,solid,400,14,,RUL,yes,70,female,40,3,no,none,\n"
    cases = sorted(listed(text)["cases"], key=lambda one: one["rank"])
    assert [(one["name"], one["marks"]) for one in cases] == [
        *(("00124", []), ("00126", []), ("00127", []), ("00125", ["Overdue by 182 days"]), ("00123", []))
    ]


def test_the_list_marks_nodules_that_were_not_assessed():
    cases = listed(b"type,volume_mm3,nodule_count\nsolid,90,3\nsolid,90,1")["cases"]
    assert [one["marks"] for one in cases] == [["2 not assessed"], []]


@pytest.mark.parametrize(
    ("rows", "actions"),
    [
        (["A,,1/1/25,,,", "A,1,1/1/26,solid,20,"], ["discuss", "discuss"]),
        (['A,1,1/1/26,solid,20,"1/1/24, 1/1/25"'], ["discuss"]),
        (["A,1,1/1/26,solid,20,1/6/26", "A,2,1/1/26,solid,20,1/1/25"], ["discuss", "discuss"]),
        (["A,1,1/1/26,solid,20,1/1/26"], ["ct"]),
        (["A,,1/1/80,,,", "A,1,1/1/26,solid,20,"], ["", ""]),
        (["A,1,1/1/25,solid,20,", "A,2,1/1/25,solid,0.4,", "A,2,1/1/26,solid,400,"], ["", "", ""]),
    ],
)
def test_a_nodule_is_new_after_a_ct_that_is_a_row_or_is_listed_but_never_for_a_refused_scan(rows, actions):
    text = "participant_id,nodule_id,date,type,volume_mm3,ct_dates\n" + "\n".join(rows)
    assert column(text, "participant_action") == actions


def test_a_limitation_belongs_to_its_own_ct():
    text = "participant_id,nodule_id,date,type,volume_mm3,ct_limitation\n"
    text += "A,1,15/1/25,solid,100,{}\nA,1,15/1/26,solid,100,{}"
    assert [
        column(text.format(*cells), "participant_action")[0] for cells in (("incomplete", ""), ("", "incomplete"))
    ] == ["none", "discuss"]


@pytest.mark.parametrize(("chosen", "action"), [("", "refer"), ("bts", "needs_input")])
def test_the_sites_guideline_in_a_scored_file_does_not_outlast_a_change_of_setting(chosen, action):
    text = "type,volume_mm3,setting" + ",guideline" * bool(chosen) + f"\nsolid,600,incidental,{chosen}".rstrip(",")
    assert column(written(text).replace(b",incidental,", b",screening,"), "participant_action") == [action]


def test_a_small_size_with_no_unit_is_marked_in_the_list_and_the_file():
    text = "type,Volume,Long axis\nsolid,,2.5\nsolid,,2.5 mm\nsolid,9,2.5\nsolid,2.5,\n"
    assert ["Check the unit" in one["marks"] for one in listed(text)["cases"]] == [True, False, False, True]
    assert "2.5 is read as mm, and not as cm" in column(text, "cautions")[0]


def test_a_column_of_the_users_own_is_not_dropped_for_having_a_newer_results_name():
    text = "type,volume_mm3,nodule_reason,ukls_action,participant_action,error\nsolid,900,mine,ct,ct,\n"
    [row] = scored(text)
    assert (row["nodule_reason (yours)"], row["participant_action"]) == ("mine", "refer")


def test_a_decision_older_than_the_latest_scan_is_marked():
    text = "date,type,volume_mm3,mdt_decision,mdt_date\n"
    text += "2/6/26,solid,900,Discharge,1 June 2026\n2/6/26,solid,900,Biopsy,2/6/26"
    cases = listed(text)["cases"]
    assert [one["marks"] for one in cases] == [["New CT since the decision"], []]


@pytest.mark.parametrize(("text", "status"), [(SAMPLE, 0), (SAMPLE + "X,1,,solid\n", 1), ("nothing", 2), (None, 2)])
def test_the_commands_exit_status(tmp_path, text, status):
    source = tmp_path / "a list.csv"
    if text:
        source.write_text(text, encoding="utf-8")
    done = subprocess.run([COMMAND, "score", source], capture_output=True, encoding="utf-8")
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    assert done.stdout.startswith("participant_id,") == (status < 2)


def test_the_command_writes_a_workbook_and_never_over_its_input(tmp_path):
    source, target = tmp_path / "in.csv", tmp_path / "out.xlsx"
    source.write_text(SAMPLE, encoding="utf-8")
    assert subprocess.run([COMMAND, "score", source, "-o", target], capture_output=True).returncode == 0
    assert column(target.read_bytes(), "ukls_action") == column(SAMPLE, "ukls_action")
    assert subprocess.run([COMMAND, "score", source, "-o", source], capture_output=True).returncode == 2
    assert source.read_text(encoding="utf-8") == SAMPLE


def test_the_command_shows_progress_on_a_terminal(tmp_path):
    (source := tmp_path / "in.csv").write_text(SAMPLE, encoding="utf-8")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([COMMAND, "score", source], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"0/7" in os.read(screen, 4000)
    os.close(screen)
    os.close(terminal)
