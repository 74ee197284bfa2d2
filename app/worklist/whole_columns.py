"""What can be told only from a whole column: totals and notes, decimal marks, rating scales and unsaved formulas."""

import contextlib
import re
from datetime import timedelta

from app.clinical.inputs import Options, YesNo
from app.clinical.wording.figures import listed
from app.entry.dates import SERIAL, SPREADSHEET_EPOCH
from app.entry.problems import Unreadable
from app.worklist.formats.cells import DATE_FORMAT, GENERAL, TypedCell, UnsavedFormula, typed_cell
from app.worklist.header import DATA
from app.worklist.headings import FROM_REGISTER
from app.worklist.identifiers import identity
from app.worklist.rows import CAPPED_AGE, NUMERAL, READABLE, SCAN, Sheet

DECIMAL_POINT = re.compile(r"\d\.(\d\d?|\d{4,})(?!\d)")
THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
DECIMAL_COMMA = re.compile(r"\d,\d\d?(?!\d)")
TOTAL = re.compile(r"\s*((grand |sub-? ?)?totals?|sum|count|mean|average|median)\b", re.IGNORECASE)
NOTE = re.compile(r"\s*[*†#]|.*?([^\W\d]{2}\W+[^\W\d]{2}|:)", re.DOTALL)  # a footnote, some words, or a label
A_NAME = re.compile(r"[A-Z][^\s\d:]*( [^\s\d:]+){0,2} [A-Z][^\s\d:]*")
AN_IDENTIFIER = re.compile(r"[\w/.-]+|[A-Z /-]*\d[A-Z\d /-]*")
LONGEST_COUNT = 4  # digits: anything longer among identifiers is one of them
DAYS_TO_1904 = 1462
MOST_NAMED = 10
DATE_COLUMNS = ("date", "date_of_birth", "ct_dates", "mdt_date")


def judge_columns(sheet: Sheet) -> None:
    table, index = sheet.table, sheet.columns.index
    _refuse_nodules_above_header(sheet)
    if FROM_REGISTER not in table.header:
        _set_aside_totals_and_notes(sheet)
    if not table.traits.from_text:
        _refuse_unsaved_formulas(sheet)
    _settle_decimal_mark(sheet)
    table.traits.scales = [name for name in index if _is_a_scale(sheet, name)]
    table.traits.has_ids = has_ids(sheet)
    if "age" in index and (
        capped := [age for age in table.distinct(index["age"]) if CAPPED_AGE.fullmatch(age.strip())]
    ):
        table.remarks.append(f"An age such as “{capped[0]}” is only a lower limit, and is taken as unknown.")


def has_ids(sheet: Sheet) -> bool:
    index = sheet.columns.index.get("participant_id")
    return index is not None and any(map(identity, sheet.table.column(index)))


def count_serials_from_1904(sheet: Sheet) -> None:
    """An unformatted date becomes a real one, so that it means the same in the scored file."""
    for index in (sheet.columns.index[name] for name in DATE_COLUMNS if name in sheet.columns.index):
        for row in sheet.table.rows:
            if (
                isinstance(cell := row[index], TypedCell)
                and cell.number_format in (GENERAL, "0")
                and SERIAL.fullmatch(cell)
            ):
                row[index] = typed_cell(SPREADSHEET_EPOCH + timedelta(days=int(cell.value) + DAYS_TO_1904), DATE_FORMAT)


def rows_named(numbers: list[int]) -> str:
    more = [f"{len(numbers) - MOST_NAMED:,} more"] if len(numbers) > MOST_NAMED else []
    return f"row{'s' * (len(numbers) > 1)} {listed([*numbers[:MOST_NAMED], *more])}"


def _refuse_nodules_above_header(sheet: Sheet) -> None:
    """As when the headings were sorted along with the rows."""
    for number, cells in enumerate(sheet.table.titles, 1):
        if any(map(DATA.fullmatch, cells)) and _gives_a_type(sheet, cells):
            where = f"Row {number} holds a nodule, but is above the headings."
            raise Unreadable("above_header", f"{where} Move the headings to the top.")


def _gives_a_type(sheet: Sheet, cells: list[str]) -> bool:
    with contextlib.suppress(Unreadable, IndexError):
        return sheet.read_cell("type", sheet.text(cells, "type")) is not None
    return False


def _set_aside_totals_and_notes(sheet: Sheet) -> None:
    table = sheet.table
    for position, cells in enumerate(table.rows):
        if TOTAL.match(next(filter(None, cells), "")) and _is_a_total(sheet, position):
            table.unscored.add(position)
    for position in reversed(range(len(table.rows))):
        if position not in table.unscored and not _is_a_note(sheet, position):
            break
        table.unscored.add(position)
    if len(table.unscored) == len(table.rows):
        raise Unreadable("no_rows", "The file has a header, but no rows under it apart from totals and notes.")
    if table.unscored:
        numbers = sorted(table.numbers[position] for position in table.unscored)
        table.remarks.append(f"Taken as totals or notes, and not scored: {rows_named(numbers)}.")


def _is_a_total(sheet: Sheet, position: int) -> bool:
    """As against a person called Count, or a row labelled "mean diameter"."""
    row = sheet.read(position)
    whose = sheet.identifier(row.cells, "participant_id")
    has_an_id = len(whose) > LONGEST_COUNT and not TOTAL.match(whose)
    return not has_an_id and not {"type", "date"} & row.values[SCAN].keys()


def _is_a_note(sheet: Sheet, position: int) -> bool:
    row = sheet.read(position)
    filled = [cell for cell in row.cells if cell.strip()]
    if any(READABLE[name].kind != "text" for values in row.values for name in values) or not 0 < len(filled) <= 3:
        return False
    # A person's own remark stands beside their identifier, and a note stands in its place.
    whose = sheet.identifier(row.cells, "participant_id")
    if whose and (AN_IDENTIFIER.fullmatch(whose) or not NOTE.match(whose[:200])):
        return False
    return NOTE.match(filled[0][:200]) is not None and not A_NAME.fullmatch(sheet.text(row.cells, "name"))


def _refuse_unsaved_formulas(sheet: Sheet) -> None:
    for index, label in enumerate(sheet.columns.labels):
        if cell := next((cell for cell in sheet.table.column(index) if type(cell) is UnsavedFormula), None):
            where = f"In row {sheet.table.first_row(index, cell)}, “{label}” is a formula with no stored value."
            if index in sheet.columns.index.values():
                raise Unreadable("unsaved_formula", f"{where} Open the file in a spreadsheet, and save it first.")
            sheet.table.remarks.append(f"{where} It is not needed, and comes back as {cell}.")


def _settle_decimal_mark(sheet: Sheet) -> None:
    table, columns = sheet.table, sheet.columns
    numbers = " ".join(" ".join(table.distinct(index)) for index in columns.measured)
    table.traits.decimal_commas = bool(DECIMAL_COMMA.search(numbers))
    if table.semicolons and not table.traits.decimal_commas and not DECIMAL_POINT.search(numbers):
        # Semicolons suggest decimal commas, and so a point between thousands, but nothing here confirms it.
        for index in (index for name, index in columns.index.items() if name.endswith("volume_mm3")):
            for text in table.distinct(index):
                if THOUSANDS_POINT.fullmatch(text.strip()):
                    number = table.first_row(index, text)
                    message = f"Row {number} has the volume {text}. Is that point a decimal, or between thousands?"
                    advice = "Write it with no thousands separator, or to two decimal places."
                    raise Unreadable("ambiguous_number", f"{message} {advice}")


def _is_a_scale(sheet: Sheet, name: str) -> bool:
    """On a scale of 1 to 5, or with 1 for no and 2 for yes, a 1 would be misread."""
    if not isinstance(READABLE.get(name), YesNo | Options) or name == "education":
        return False
    numbers = filter(NUMERAL.fullmatch, map(str.strip, sheet.table.distinct(sheet.columns.index[name])))
    return any(float(number.replace(",", ".")) not in (0, 1) for number in numbers)
