"""An export is the register as a worklist: the other commands agree with it, and importing it changes nothing."""

import csv
import io
import json
import random
from datetime import date, timedelta

import openpyxl
import pytest

from app import cli
from app.examples.cases import TODAY, case, hers, nodule, one, smooth, solid
from tests.register.desk import answer
from tests.second_implementation.random_cases import random_case

SUFFIXES = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
MAY, AUGUST, NOVEMBER = "2026-05-04", "2026-08-03", "2026-11-02"
WHY, UNTICKED = "Example reason", {"pleural": False, "suspicious": False}


def rows_of(data):
    if not data.startswith(b"PK"):
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    return [{name: cell or "" for name, cell in zip(header, row, strict=True)} for row in rows]


@pytest.fixture
def export(tmp_path):
    def export(desk, suffix):
        (file := tmp_path / f"register{suffix}").write_bytes(desk.exported(suffix))
        return file

    return export


def fill(desk):
    """Someone in each state, and each kind of row."""
    two = hers(smooth(solid(124, NOVEMBER, 6.6), solid(120, MAY, 6.5)), smooth(solid(900, AUGUST, 13), lobe="LLL"))
    desk.post(desk.add(two, "TWO"), "outcomes", **{"nodule.0": "1", "outcome.0": "benign"}).raise_for_status()
    desk.accept(desk.add(one(solid(120, MAY, 6.5)), "OVERDUE"))
    desk.accept(desk.add(one(solid(120, NOVEMBER, 6.5)), "00123", date_of_birth="1960-03-04"))
    cancer = desk.add(one(solid(900, NOVEMBER, 13)), "CANCER")
    desk.post(cancer, "outcomes", **{"nodule.0": "1", "outcome.0": "cancer"}).raise_for_status()
    desk.accept(desk.read(cancer))
    desk.plan(desk.add(case(ct_dates=[MAY], nodule_count=0), "CLEAR"), "discharge")
    desk.plan(desk.add(one(solid(120, MAY, 6.5)), "DIED"), "died", "2026-06-01", WHY)
    desk.plan(desk.add(case(person={"haemoptysis": True}), "NO-CT", date_of_birth="1960-03-04"), "clinic", TODAY)
    lapsed = desk.plan(desk.add(one(solid(120, MAY, 6.5)), "LAPSED"), "biopsy", TODAY)
    desk.save(desk.save(lapsed, one(solid(900, MAY, 13))), one(solid(120, MAY, 6.5)))
    return desk.everyone()


def scored(file):
    output = file.with_name("scored.csv")
    assert cli.main(["score", str(file), "-o", str(output)]) == 0
    return output


def check_score_agrees(people, file):
    rows = rows_of(scored(file).read_bytes())
    assert {row["participant_id"] for row in rows} == set(people)
    for row in rows:
        person = people[row["participant_id"]]
        advice, plan = person["recommendation"], person["plan"]
        assert (row["participant_action"], row["participant_next_ct_due"], row["plan_stands"]) == (
            advice["action"] or "needs_input",
            advice["next_ct_due"] or advice["at_least_due"] or "",
            "" if plan is None else "yes" if plan["stands"] else "no",
        ), person["identifier"]


def essentials(people):
    def facts(person):
        case = person["case"]
        nodules = {one["id"]: UNTICKED | one | {"scans": sorted(one["scans"], key=str)} for one in case["nodules"]}
        cts = {scan.get("date") for one in case["nodules"] for scan in one["scans"]}.union(case.get("ct_dates", ()))
        return case | {"nodules": nodules, "ct_dates": cts}

    names = ("name", "date_of_birth", "state", "for_mdt", "outcomes")
    return {own: [facts(person), *map(person.get, names)] for own, person in people.items()}


def test_each_scan_has_a_row_in_date_order_with_the_plan(desk):
    fill(desk)
    rows = rows_of(desk.exported())
    assert [(row["nodule_id"], row["date"], row["volume_mm3"]) for row in rows if row["participant_id"] == "TWO"] == [
        ("1", MAY, "120"),
        ("2", AUGUST, "900"),
        ("1", NOVEMBER, "124"),
    ]
    [overdue] = [row for row in rows if row["participant_id"] == "OVERDUE"]
    assert (overdue["plan_step"], overdue["plan_due"]) == ("ct", "2026-08-04")


@SUFFIXES
def test_the_same_data_gives_the_same_bytes_in_any_order_and_on_any_day(open_desk, suffix):
    exports = []
    for order in (("A1", "B2"), ("B2", "A1")):
        desk = open_desk()
        for identifier in order:
            desk.accept(desk.add(one(solid(120, MAY, 6.5)), identifier))
        desk.add(identifier="C3", date_of_birth="1960-03-04")
        exports.append(desk.exported(suffix))
    desk.on(TODAY + timedelta(days=400))
    assert exports == [desk.exported(suffix)] * 2


@SUFFIXES
def test_score_agrees_with_the_register(desk, export, suffix):
    check_score_agrees(fill(desk), export(desk, suffix))


@SUFFIXES
def test_validate_reads_the_outcomes(desk, export, suffix, capsys):
    fill(desk)
    file = export(desk, suffix)
    capsys.readouterr()
    assert cli.main(["validate", str(file), "--json"]) == 0
    brock = json.loads(capsys.readouterr().out)["models"]["brock"]
    assert (brock["n"], brock["events"]) == (2, 1)


@SUFFIXES
def test_importing_an_export_changes_nothing(desk, export, suffix):
    people, file = fill(desk), export(desk, suffix)
    desk.on(TODAY + timedelta(days=1))
    assert (desk.command("import", file), desk.exported(suffix)) == (0, file.read_bytes())
    assert {own: one["version"] for own, one in desk.everyone().items()} == {
        own: one["version"] for own, one in people.items()
    }


def test_an_export_is_still_the_same_people_after_a_birthday(desk, export):
    desk.add(date_of_birth="1960-03-04")
    desk.on(TODAY + timedelta(days=900))
    assert desk.command("import", export(desk, ".csv")) == 0
    assert desk.everyone()["P1"]["version"] == 1


@SUFFIXES
def test_an_export_fills_an_empty_register_with_everyone_in_the_same_state(open_desk, export, suffix):
    people = fill(desk := open_desk())
    file, empty = export(desk, suffix), open_desk()
    assert empty.command("import", file) == 0
    assert essentials(empty.everyone()) == essentials(people)


def test_an_old_export_undoes_nothing_done_since(desk, export):
    people, file = fill(desk), export(desk, ".csv")
    desk.save(people["OVERDUE"], one(solid(102, MAY, 6.5)))
    desk.plan(people["00123"], "pet_ct", TODAY)
    desk.post(people["DIED"], "death", withdraw="yes").raise_for_status()
    desk.post(people["CANCER"], "outcomes").raise_for_status()
    desk.post(people["CLEAR"], "details", identifier="RENAMED", name="Example Two").raise_for_status()
    before = desk.everyone()
    assert (desk.command("import", file), desk.everyone()) == (1, before)


def test_a_scored_export_can_be_imported_and_changes_nothing(desk, export):
    people, file = fill(desk), export(desk, ".csv")
    assert (desk.command("import", scored(file)), desk.everyone()) == (0, people)


@SUFFIXES
def test_awkward_text_stays_text(open_desk, export, suffix):
    desk, texts = open_desk(), ["=1+1", "<b>Example</b>", "+44", "@x", "'Example", 'a, "b"; c', "1E5", "Zoë", "1/2"]
    for text in texts:
        person = desk.add(case(nodule(solid(120, MAY), id=text, label=text)), text, text)
        desk.plan(person, "discharge", reason=text)
    people, file = desk.everyone(), export(desk, suffix)
    if suffix == ".csv":
        assert not [cell for row in rows_of(file.read_bytes()) for cell in row.values() if cell[:1] in set("=+-@")]
    else:
        assert "f" not in {cell.data_type for row in openpyxl.load_workbook(file).active for cell in row}
    assert "<b>Example" not in desk.pages().get("register").text
    assert (desk.command("import", file), desk.everyone()) == (0, people)
    empty = open_desk()
    assert empty.command("import", file) == 0
    assert essentials(empty.everyone()) == essentials(people)
    assert sorted(person["plan"]["reason"] for person in empty.everyone().values()) == sorted(texts)


@SUFFIXES
def test_own_columns_and_a_meetings_notes_survive_as_text(desk, export, suffix):
    text = (
        "participant_id,nodule_id,date,type,volume_mm3,mdt_decision,mdt_notes,mdt_date,=Ward,Address,Size seen\n"
        f'P1,1,{MAY},solid,120,CT,"=1+1\n<b>Example</b>",11/5/2026,007,"1 Example Road\nExampleton",big\n'
    )
    assert desk.import_text(text, "--map", "Size seen=") == 0
    people, file = desk.everyone(), export(desk, suffix)
    [row], mark = rows_of(file.read_bytes()), "'" * (suffix == ".csv")
    assert (row["mdt_notes"], row[f"{mark}=Ward"]) == (f"{mark}=1+1\n<b>Example</b>", "007")
    assert (desk.command("import", file), desk.everyone()) == (0, people)
    check_score_agrees(people, file)


@SUFFIXES
def test_an_apostrophe_of_the_users_own_is_not_taken_for_the_one_that_disarms_a_formula(desk, export, suffix):
    desk.add(case(nodule(solid(120, MAY), label="'-' on the report")))
    people = desk.everyone()
    assert (desk.command("import", export(desk, suffix)), desk.everyone()) == (0, people)


def test_identifiers_that_differ_only_in_zeros_stay_two_people(desk, export):
    for identifier, volume in (("123", 30), ("00123", 900)):
        desk.add(one(solid(volume, MAY)), identifier)
    people, file = desk.everyone(), export(desk, ".csv")
    check_score_agrees(people, file)
    assert (desk.command("import", file), desk.everyone()) == (0, people)


def test_an_unsupported_extension_is_refused(desk, tmp_path):
    assert (desk.command("export", "-o", tmp_path / "register.pdf"), list(tmp_path.iterdir())) == (2, [])


@SUFFIXES
def test_any_cases_go_out_and_come_back_the_same(open_desk, export, suffix):
    desk, rng = open_desk(), random.Random(suffix)
    for n in range(40):
        person = desk.add(random_case(rng), f"EXAMPLE-{n}")
        if step := rng.choice([None, "ct", "mdt", "biopsy", "discharge"]):
            due = None if step == "discharge" else date(2026, 11, 1) + timedelta(days=rng.randrange(120))
            answer(desk.try_plan(person, step, due, WHY))
    people, file = desk.everyone(), export(desk, suffix)
    assert len(people) == 40
    check_score_agrees(people, file)
    assert (desk.command("import", file), desk.everyone()) == (0, people)
    empty = open_desk()
    assert empty.command("import", file) == 0
    assert essentials(empty.everyone()) == essentials(people)


def test_a_heading_retyped_in_another_case_does_not_make_an_export_change_the_register(desk, export):
    for heading, day in (("Ward", MAY), ("ward", AUGUST)):
        assert (
            desk.import_text(f"participant_id,nodule_id,date,type,volume_mm3,{heading}\nP1,1,{day},solid,120,7\n") == 0
        )
    people = desk.everyone()
    assert (desk.command("import", export(desk, ".csv")), desk.everyone()) == (0, people)


def test_a_reason_that_a_worklist_reads_as_blank_is_refused_or_still_holds_the_plan(desk, export):
    desk.try_plan(desk.add(one(solid(120, MAY, 6.5))), "discharge", reason="n/a")
    check_score_agrees(desk.everyone(), export(desk, ".csv"))
