import io
import re
import zipfile
from datetime import date
from itertools import cycle

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.entry.problems import Unreadable
from app.worklist.review import remarks_on
from app.worklist.template import template_workbook
from tests.worklist.sheets import (
    SAMPLE,
    SAMPLE_ROWS,
    actions,
    as_csv,
    as_xlsx,
    column,
    results,
    scored,
    sheet_of,
    written,
)
from tests.worklist.workbooks import as_ods, as_xls

HEADER, *BODY = SAMPLE_ROWS
MARKERS = (".", "NaN", "#N/A", "NR", "Not recorded", "not stated", "#DIV/0!")


def with_dates(spelling):
    return re.sub(r"\d{4}-\d\d-\d\d", lambda day: date.fromisoformat(day[0]).strftime(spelling), SAMPLE)


def typed_cells(row):
    return [
        row[0],
        int(row[1]),
        date.fromisoformat(row[2]),
        row[3],
        *(float(c) if c else None for c in row[4:7]),
        *row[7:],
    ]


def merge_identifiers(book):
    book.active.merge_cells("A5:A6")
    book.active.merge_cells("A7:A8")


def cover_sheet(book):
    book.create_sheet("Cover", 0)["A1"] = "Lung MDT"


SAVED = {
    "semicolons and decimal commas": as_csv([[cell.replace(".", ",") for cell in row] for row in SAMPLE_ROWS], ";"),
    "semicolons and points": as_csv(SAMPLE_ROWS, ";"),
    "cp1252": SAMPLE.encode("cp1252"),
    "UTF-8 with a mark": SAMPLE.encode("utf-8-sig"),
    "UTF-16 with tabs": as_csv(SAMPLE_ROWS, "\t").encode("utf-16"),
    "title and blank rows": "Lung MDT, week 2\n\n" + SAMPLE.replace("\n", "\n,,,\n\n"),
    "trailing delimiters": as_csv([HEADER, *([*row, ""] for row in BODY)]),
    "old Mac line ends": SAMPLE.replace("\n", "\r"),
    "day first": with_dates("%d/%m/%Y"),
    "month names": with_dates("%d-%b-%y"),
    "other headings": SAMPLE.replace("participant_id", "Patient ID").replace("long_axis_mm", " LONG AXIS (mm)"),
    "remarks in headings": SAMPLE.replace(",date,", ",Date (dd/mm/yyyy),").replace(
        "bronchitis", "Bronchitis (0=no 1=yes)"
    ),
    "a note of two lines": SAMPLE.replace("large, ", "large,\n"),
    "a unit in a heading": as_csv(
        [
            [*HEADER[:4], "Volume (ml)", *HEADER[5:]],
            *([*r[:4], r[4] and f"{float(r[4]) / 1000:.4f}", *r[5:]] for r in BODY),
        ]
    ),
    "xlsx of text": as_xlsx(SAMPLE_ROWS),
    "xlsx of numbers and dates": as_xlsx([HEADER, *map(typed_cells, BODY)]),
    "xlsx with a title and a margin": as_xlsx([[], [None, "Lung MDT"], *([None, *row] for row in SAMPLE_ROWS)]),
    "xlsx with merged identifiers": as_xlsx(SAMPLE_ROWS, merge_identifiers),
    "xlsx with a cover sheet": as_xlsx(SAMPLE_ROWS, cover_sheet),
    "xls of text": as_xls(SAMPLE_ROWS),
    "xls of numbers and dates": as_xls([HEADER, *map(typed_cells, BODY)]),
    "ods of text": as_ods(SAMPLE_ROWS),
    "ods of numbers and dates": as_ods([HEADER, *map(typed_cells, BODY)]),
    "a service’s headings": SAMPLE.replace(
        "participant_id,nodule_id,date,type,volume_mm3,long_axis_mm",
        "Hospital No.,Lesion,Study Date,Attenuation,Nodule vol,Longest diameter",
    ).replace(",lobe,", ",Location,"),
    "missing-value markers": as_csv([[cell or mark for cell, mark in zip(row, cycle(MARKERS))] for row in SAMPLE_ROWS]),
    "a row of units": as_csv([HEADER, ["", "", "dd/mm/yyyy", "", "(mm³)", "mm", "mm", "", "", "years"], *BODY]),
    "a row of groups above": as_csv([["participant_id", "", "CT", "", "", "", "", "Site"], ["", *HEADER[1:]], *BODY]),
    "our own CSV": written(SAMPLE),
    "our own xlsx": written(SAMPLE, "xlsx"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_same_result(way):
    assert results(SAVED[way]) == results(SAMPLE)


def bomb():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/worksheets/sheet1.xml", bytes(201_000_000))
    return out.getvalue()


TWO_SCANS = "participant_id,nodule_id,date,type,volume_mm3\n{},5/1/2026,solid,120\n{},6/4/2026,solid,260\n"
REFUSED = {
    "Row 3 has the date 02/13/2026": lambda: with_dates("%m/%d/%Y"),
    "has the month first": lambda: with_dates("%d/%m/%Y").replace(",date,", ",Date (mm/dd/yyyy),"),
    "Row 1 is a second": lambda: "type,volume_mm3\nsolid,900\n\ntype,long_axis_mm,age\nsolid,12,65\n",
    "Row 3 is a second": lambda: "type,volume_mm3\nsolid,900\ntype,long_axis_mm\nsolid,12\n",
    "Row 1 holds a nodule": lambda: "solid,900\ntype,volume_mm3\nsolid,20\n",
    "a web page": lambda: "<html><table><tr><td>type</td></tr></table></html>",
    "lost digits": lambda: SAMPLE.replace("00124", "4.51E+11"),
    "Rows 2 and 3 have the participant_id 00123 and 123": lambda: TWO_SCANS.format("00123,1", "123,1"),
    "Rows 2 and 3 have the nodule_id 01 and 1": lambda: TWO_SCANS.format("A1,01", "a1,1"),
    "ditto": lambda: 'type,volume_mm3,notes\nsolid,100,"\nsolid,600,"\nsolid,20,x\n',
    "would be misread": lambda: SAMPLE.replace("spiculated,", "Spiculated (1=no 2=yes),"),
    "a cell in row 1,048,576": lambda: as_xlsx(SAMPLE_ROWS, lambda book: book.active.cell(1_048_576, 31, "x")),
    "more than 250 columns": lambda: as_xlsx(SAMPLE_ROWS, lambda book: book.active.cell(1, 16_384, "x")),
    "both give volume_mm3": lambda: SAMPLE.replace("Comment", "Volume"),
    "not in a unit": lambda: SAMPLE.replace("volume_mm3", "Volume (cm)"),
    "between thousands": lambda: "type;volume_mm3\nsolid;1.250\n",
    "quotation mark": lambda: SAMPLE.replace("café", '"café'),
    "No header row": lambda: as_csv(BODY),
    "no rows": lambda: as_csv([HEADER]),
    "damaged": lambda: as_xlsx(SAMPLE_ROWS)[:900],
    "not text": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "has a password": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "more than 50,000 rows": lambda: "type,volume_mm3\n" + "solid,90\n" * 50_001,
    "over 20 MB": lambda: bytes(20 * 1024**2 + 1),
    "250 columns": lambda: "type,volume_mm3\nsolid,90" + "," * 300,
    "unpacks to more than 200 MB": bomb,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_ambiguous_or_oversized_file_is_refused_with_its_cause(cause):
    with pytest.raises(Unreadable) as refusal:
        written(REFUSED[cause]())
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("first", "second", "action"), [("00123,01", "00123,01", "refer"), ("A,01", "B,1", "ct"), ("10,1", "100,1", "ct")]
)
def test_zeros_that_leave_no_doubt_are_accepted(first, second, action):
    assert column(TWO_SCANS.format(first, second), "participant_action") == [action, action]


def test_a_point_that_may_be_between_thousands_stays_refused_beside_a_corrected_cell():
    errors = column("type;volume_mm3\nsolid;1.250\nsolid;80,5\nsolid;90.5\n", "error")
    assert ["could be 1250 or 1.25" in error for error in errors] == [True, False, False]


def test_exactly_50000_rows_are_read():
    assert len(sheet_of("type,volume_mm3\n" + "solid,90\n" * 50_000).table.rows) == 50_000


def test_a_misspelt_column_is_never_silently_unknown():
    sheet = sheet_of(SAMPLE.replace("bronchitis", "bronchitus").replace("fvc_l", "FVC (% pred)"))
    assert remarks_on(sheet) == [
        "The column “FVC (% pred)” is not used. Its bracket shows that it is not fvc_l.",
        "The column “bronchitus” is not used. Did you mean bronchitis?",
    ]


@pytest.mark.parametrize("heading", ["Smoking years (pack years)", "Cancer (previous)", "Date (MDT)", "Smoking"])
def test_a_heading_that_means_something_else_is_not_used(heading):
    assert list(sheet_of(f"type,volume_mm3,{heading}\nsolid,90,1").columns.index) == [
        "type",
        "volume_mm3",
    ]


def test_row_numbers_are_those_of_the_users_file():
    assert sheet_of(SAVED["title and blank rows"]).table.numbers[:2] == [6, 9]
    assert sheet_of(SAVED["xlsx with a title and a margin"]).table.numbers[:2] == [4, 5]


def test_every_input_cell_comes_back_as_it_went_in():
    assert [list(row.values())[: len(HEADER)] for row in scored(SAMPLE)] == BODY
    page = openpyxl.load_workbook(io.BytesIO(written(SAMPLE, "xlsx"))).active
    assert [[str(cell or "") for cell in row[: len(HEADER)]] for row in page.values] == SAMPLE_ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("comment", ["拒粱伶磋" * 4, "Łukasz, ≥ 5 mm³"])
def test_text_in_any_script_comes_back_as_it_went_in(comment, encoding):
    text = as_csv([HEADER, [*BODY[0][:-1], comment], *BODY[1:]])
    assert column(text.encode(encoding), "Comment")[0] == comment


def test_one_accent_far_down_a_file_settles_its_encoding():
    text = "type,volume_mm3,label\n" + "solid,90,plain\n" * 30_000 + "solid,90,Zoë\n"
    assert [sheet_of(text.encode(encoding)).table.rows[-1][-1] for encoding in ("utf-8", "cp1252")] == ["Zoë", "Zoë"]


@pytest.mark.parametrize("layout", [lambda book: None, cover_sheet, lambda book: book.active.insert_cols(1)])
def test_zeros_that_a_workbook_only_shows_come_back(layout):
    def change(book):
        page = book.active
        page["A2"].number_format = page["C2"].number_format = page["C3"].number_format = "00000"
        page["A4"].number_format = "0000000"
        page["C4"].number_format = "0.00"
        layout(book)

    rows = [["participant_id", "type", "volume_mm3"], [123, "solid", 500.5], [124, "solid"], [125, "solid", 90]]
    workbook = as_xlsx(rows, change)
    assert column(workbook, "participant_id") == ["00123", "124", "0000125"]
    assert column(workbook, "volume_mm3") == ["500.5", "", "90"]


FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "{=1}", "http://example.invalid"]
WITH_FORMULAS = as_csv([["type", "volume_mm3", "label", "=x"], *(["solid", "90", text, text] for text in FORMULAS)])


def test_nothing_written_is_a_formula():
    assert column(WITH_FORMULAS, "'=x") == [*(f"'{text}" for text in FORMULAS[:5]), *FORMULAS[5:]]
    page = openpyxl.load_workbook(io.BytesIO(written(WITH_FORMULAS, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in page["D"]] == [(text, "s") for text in ("=x", *FORMULAS)]


@pytest.mark.parametrize("text", [SAMPLE, WITH_FORMULAS, "type,long_axis_mm,error\nsolid,8,5,\nsolid,8,mine\nx,1,\n"])
def test_scoring_our_own_output_again_changes_nothing(text):
    assert written(written(text)) == written(text)


def test_the_template_has_drop_downs_and_scores_once_filled_in():
    book = openpyxl.load_workbook(io.BytesIO(template_workbook()))
    assert '"solid,part_solid,non_solid"' in [rule.formula1 for rule in book.active.data_validations.dataValidation]
    book.active["D2"], book.active["E2"] = "solid", 600
    book.save(out := io.BytesIO())
    assert column(out.getvalue(), "participant_action") == ["refer"]
    assert remarks_on(sheet_of(out.getvalue())) == []


@given(
    st.sampled_from([SAMPLE.encode(), *(SAVED[f"{kind} of text"] for kind in ("xlsx", "xls", "ods"))]),
    st.integers(0, 20_000),
    st.binary(max_size=6),
)
def test_a_damaged_file_is_scored_whole_or_refused(data, place, noise):
    place %= len(data)
    try:
        rows = scored(data[:place] + noise + data[place + len(noise) :])
    except Unreadable as refusal:
        assert refusal.message
    else:
        assert len(rows) >= len(BODY) - 1  # the noise may have replaced one line end


@pytest.mark.parametrize("cell", ["16 x 9", "9x16mm", "1.6 × 0.9 cm"])
def test_both_axes_can_share_a_cell(cell):
    apart = results("type,long_axis_mm,short_axis_mm\nsolid,16,9\n")
    assert results(f"type,long_axis_mm\nsolid,{cell}\n") == apart
    assert column(f"type,long_axis_mm,short_axis_mm\nsolid,{cell},12\n", "error") != [""]


def test_half_a_pair_of_axes_refuses_only_its_row():
    assert actions("type,long_axis_mm\nsolid,12 x .\nsolid,16\n") == ["", "refer"]


def test_a_solid_part_of_zero_is_no_solid_part():
    text = "type,long_axis_mm,solid_diameter_mm\nsolid,16,0\npart-solid,16,0\n"
    assert [(row["participant_action"], bool(row["error"])) for row in scored(text)] == [("refer", False), ("", True)]


@pytest.mark.parametrize(
    "last", ["Example Two,,,", "Mean,9990000018,,900", "Example Two,9990000018,,", ",RXH-AB1002,,", "Example de Two,,,"]
)
def test_a_person_on_the_last_row_is_not_taken_for_a_note_or_a_total(last):
    assert not sheet_of(f"Name,NHS number,type,volume_mm3\nExample One,9990000026,solid,90\n{last}\n").table.unscored
