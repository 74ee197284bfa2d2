"""A cell means what its owner sees in it, and comes back as it went in."""

import io
import json
import re
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from app.entry.problems import Unreadable
from app.worklist.formats.cells import typed_cell
from app.worklist.page_jobs import score_page_rows
from app.worklist.review import remarks_on
from tests.cases import SITE
from tests.worklist.sheets import actions, as_csv, as_xlsx, asked, column, listed, sheet_of, written
from tests.worklist.workbooks import WORKBOOKS, Shown, as_formatted_xlsx

HEAD = ["participant_id", "nodule_id", "date", "type", "volume_mm3"]
GROWING = [["A", 1, date(2026, 1, 5), "solid", 120], ["A", 1, date(2026, 4, 6), "solid", 190]]
every_workbook = pytest.mark.parametrize("saved", WORKBOOKS.values(), ids=WORKBOOKS)


@pytest.mark.parametrize(
    ("value", "number_format", "seen"),
    [
        (1.84, '0.0" cm"', "1.84 cm"),
        (1.8, r"0.0\ \c\m", "1.8 cm"),
        (2, 'General" ml"', "2 ml"),
        (2500, '0.00," ml"', "2.5 ml"),
        (0.8, '[>=5]0" mm";0.0" cm"', "0.8 cm"),
        (8, '[>=5]0" mm";0.0" cm"', "8 mm"),
        (1250.5, "#,##0_);[Red](#,##0)", "1250.5"),
        (0.92, "0%", "92%"),
        (0.92, '0.00"%"', "0.92%"),
        (123, "00000", "00123"),
        (123456, "000", "123456"),
        (18, r"000\ 000\ 0000", "000 000 0018"),
        (12, '"RX"0000', "RX0012"),
        (4510000000123, "0.00E+00", "4510000000123"),
        (1, '"Yes";;"No"', "Yes"),
        (0, '"Yes";;"No"', "No"),
        (0.5, ".00", "0.5"),
        (-3.5, "General", "-3.5"),
    ],
)
def test_a_number_shows_its_formats_unit_and_zeros_but_is_never_rounded(value, number_format, seen):
    assert typed_cell(float(value), number_format) == seen


@every_workbook
def test_a_unit_or_a_per_cent_sign_in_a_format_counts(saved):
    rows = [
        ["type", "Long axis", "FVC"],
        ["solid", Shown(1.8, '0.0" cm"', "1.8 cm")],
        ["solid", 7, Shown(0.92, "0%", "92%")],
    ]
    assert actions(saved(rows)) == ["refer", ""]
    assert "% predicted" in column(saved(rows), "error")[1]


@every_workbook
def test_an_nhs_number_keeps_the_zeros_that_its_format_shows(saved):
    rows = [HEAD, [Shown(18, "000 000 0000", "000 000 0018"), *GROWING[0][1:]], ["0000000018", *GROWING[1][1:]]]
    assert column(saved(rows), "participant_id") == ["000 000 0018", "0000000018"]
    assert actions(saved(rows)) == ["refer", "refer"]


@every_workbook
def test_hidden_rows_are_scored_with_a_remark(saved):
    book = saved([HEAD, *GROWING], hidden=[2])
    assert actions(book) == ["refer", "refer"]
    assert remarks_on(sheet_of(book)) == ["Hidden in the workbook, and scored with the rest: row 3."]


@every_workbook
def test_a_merged_header_of_two_rows_and_merged_identifiers(saved):
    rows = [["NHS number", "Nodule", "CT"], [None, None, *HEAD[2:]], GROWING[0], [None, None, *GROWING[1][2:]]]
    assert actions(saved(rows, merged=[(0, 1, 0), (0, 1, 1), (2, 3, 0), (2, 3, 1)])) == ["refer", "refer"]


def test_formats_are_found_however_a_program_orders_the_markup():
    book = zipfile.ZipFile(
        io.BytesIO(as_formatted_xlsx([["type", "Long axis"], ["solid", Shown(1.8, '0.0" cm"', "")]]))
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as packed:
        for name in book.namelist():
            packed.writestr(name, re.sub(rb'<c r="\w+"', b"<c", book.read(name)))
    assert actions(out.getvalue()) == ["refer"]


def test_serial_numbers_count_from_1904_in_such_a_workbook_and_still_do_once_scored():
    book = as_xlsx([HEAD, ["A", 1, 44565, "solid", 120]], lambda book: setattr(book, "epoch", CALENDAR_MAC_1904))
    for data in (book, written(book), written(book, "xlsx")):
        assert column(data, "participant_next_ct_due") == ["2026-04-05"]


def by_xlsxwriter(rows):
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        page = book.add_worksheet()
        for number, row in enumerate(rows):
            page.write_row(number, 0, row)
    return out.getvalue()


@pytest.mark.parametrize("saved", [as_xlsx, by_xlsxwriter])
def test_a_formula_with_no_stored_value_is_refused_unless_its_column_is_not_used(saved):
    with pytest.raises(Unreadable, match=r"In row 2, “spiculated” is a formula with no stored value\. Open"):
        written(saved([["type", "volume_mm3", "spiculated"], ["solid", 90, "=1"]]))
    assert actions(saved([["type", "volume_mm3", "Cost"], ["solid", 90, "=1"]])) == ["ct"]


def test_a_wide_sheet_of_something_else_does_not_stand_in_the_way():
    book = as_xlsx([HEAD, *GROWING], lambda book: book.create_sheet("Lookup", 0).append(range(300)))
    assert actions(book) == ["refer", "refer"]


def test_with_nodules_on_two_sheets_it_asks_which():
    def second(book):
        page = book.create_sheet("Follow up")
        page.append(HEAD)
        page.append(["B", 1, None, "solid", 20])

    book = as_xlsx([HEAD, *GROWING], second)
    assert "--sheet Sheet or --sheet 'Follow up'" in asked(book)
    assert actions(book, sheet="Follow up") == ["ct"]


def test_dates_that_a_spreadsheet_has_half_converted_are_never_trusted_in_silence():
    book = as_xlsx([HEAD, ["A", 1, date(2026, 1, 5), "solid", 120], ["A", 1, "16/4/2026", "solid", 190]])
    assert "converted only some dates" in asked(book)
    assert actions(book, dates="day-first") == ["refer", "refer"]
    with pytest.raises(Unreadable, match="Import the original again"):
        written(book, dates="month-first")


OWN = [
    Shown(datetime(1958, 2, 3), "dd/mm/yyyy", ""),
    Shown(datetime(2026, 2, 3, 9, 30), "d mmm yy hh:mm", ""),
    Shown(time(12, 15), "hh:mm", ""),
    Shown(0.1 + 0.2, "0%", ""),
    Shown(-3.5, '"£"0.00', ""),
    Shown(18, "000 000 0000", ""),
    *(True, 1, 1e-9, "1", "00123", " a & <b> ", "<r>a & b</r>", "one\ntwo", "Zoë 拒"),
]


def through_the_page(book):
    whole = listed(book)
    sent = {key: whole[key] for key in ("header", "traits", "mapping")} | {
        key: whole["cases"][0][key] for key in ("rows", "numbers")
    }
    return score_page_rows(json.dumps(sent).encode(), SITE, "xlsx")


@pytest.mark.parametrize("score", [lambda book: written(book, "xlsx"), through_the_page])
def test_the_users_own_cells_keep_their_types_and_formats(score):
    book = as_formatted_xlsx([[*HEAD, *(f"Mine {n}" for n in range(len(OWN)))], [*GROWING[0], *OWN]])
    before, after = (openpyxl.load_workbook(io.BytesIO(data)).active[2] for data in (book, score(book)))
    for old, new in zip(before, after, strict=False):
        assert (new.value, new.data_type) == (old.value, old.data_type)
        assert old.data_type == "s" or new.number_format == old.number_format


def test_text_that_xml_cannot_hold_comes_back_whole():
    text = "bell\a _x0041_ cr\r."
    assert (
        column(
            written(as_csv([["type", "volume_mm3", "Mine"], ["solid", 90, text], *[["solid", 90]] * 50]), "xlsx"),
            "Mine",
        )[0]
        == text
    )


def test_a_text_files_numbers_become_numbers_but_its_identifiers_do_not():
    text = "participant_id,type,volume_mm3,Slice,Code,Change\n123,solid,90,26,007,-3.5\n"
    page = openpyxl.load_workbook(io.BytesIO(written(text, "xlsx")), read_only=True).active
    assert list(page.values)[1][:6] == ("123", "solid", 90, 26, "007", -3.5)
    assert column(text, "Change") == ["-3.5"]
