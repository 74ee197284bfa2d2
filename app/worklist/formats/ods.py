"""Reads OpenDocument spreadsheets. Each cell stores the text that it shows, which calamine leaves out."""

import re
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from app.entry.problems import Unreadable
from app.worklist.formats.cells import DATE_FORMAT, GENERAL, UnsavedFormula
from app.worklist.formats.grid import Cells, Grid, Span, check_place, fill_merged

OFFICE, TABLE, TEXT, STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
LAST_ROW = 1_048_576  # a count of repeats could otherwise ask for any number
LONGEST_GAP = 100
SHOWN_NUMBER = re.compile(r"([^\d]*?)-?(\d(?:[\d\s.,-]*\d)?)([^\d]*|\s?[cm]m3)")
DATE_FORMATS = {"%d/%m/%Y": "dd/mm/yyyy", "%d/%m/%y": "dd/mm/yy", "%Y-%m-%d": "yyyy-mm-dd", "%d.%m.%Y": "dd.mm.yyyy"}
DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")


def read_ods(packed: ZipFile, most_rows: int | None) -> list[Grid]:
    grids, hidden_styles, cells = [], set(), Cells()
    grid, spans, top, from_1904 = Grid(""), list[Span](), 0, False
    for _, element in iterparse(packed.open("content.xml")):
        if element.tag == f"{TABLE}table-row":
            repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
            try:
                _add_rows(grid, element, range(top, min(top + repeats, LAST_ROW)), spans, cells, most_rows)
            except Unreadable as too_large:
                grid.too_large = too_large
            top += repeats
            element.clear()
        elif element.tag == f"{TABLE}table":
            fill_merged(grid.rows, spans)
            grid.name, grid.from_1904 = element.get(f"{TABLE}name", ""), from_1904
            grids += [] if element.get(f"{TABLE}style-name") in hidden_styles else [grid]
            grid, spans, top = Grid(""), [], 0
        elif element.tag == f"{STYLE}style" and any(part.get(f"{TABLE}display") == "false" for part in element):
            hidden_styles.add(element.get(f"{STYLE}name"))
        elif element.tag == f"{TABLE}null-date":
            from_1904 = element.get(f"{TABLE}date-value", "").startswith("1904")
    return grids


def _add_rows(grid: Grid, row: Element, tops: range, spans: list[Span], cells: Cells, most_rows: int | None) -> None:
    texts, left = list[str](), 0
    for cell in row if tops else ():
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        if text := _text(cell, cells):
            check_place(tops[-1], left + repeats - 1, most_rows)
            texts += [""] * (left - len(texts)) + [text] * repeats
            if (height := int(cell.get(f"{TABLE}number-rows-spanned", 1))) > 1:
                spans.append(((tops[0], left), (tops[0] + height - 1, left)))
        left += repeats
    if texts:
        grid.rows += [[] for _ in range(tops[0] - len(grid.rows))] + [texts.copy() for _ in tops]
        if row.get(f"{TABLE}visibility") in ("collapse", "filter"):
            grid.hidden_rows.update(top + 1 for top in tops)


def _text(cell: Element, cells: Cells) -> str:
    lines = cell.findall(f"{TEXT}p")
    shown = "\n".join(map(_words, lines))
    match cell.get(f"{OFFICE}value-type"):
        case "float" | "percentage" | "currency" if not shown.startswith(("#", "Err:")):
            return cells.of(float(cell.attrib[f"{OFFICE}value"]), _format_of(shown))
        case "date":
            moment = datetime.fromisoformat(cell.attrib[f"{OFFICE}date-value"])
            moment = moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
            as_shown = (excel for pattern, excel in DATE_FORMATS.items() if shown.startswith(moment.strftime(pattern)))
            return cells.of(moment, next(as_shown, DATE_FORMAT) + " hh:mm" * (":" in shown))
        case "time" if parts := DURATION.fullmatch(cell.attrib[f"{OFFICE}time-value"]):
            return cells.of(timedelta(hours=int(parts[1]), minutes=int(parts[2]), seconds=float(parts[3])), "[hh]:mm")
        case "boolean":
            return cells.of(cell.get(f"{OFFICE}boolean-value") == "true", GENERAL)
        case None if not lines and cell.get(f"{TABLE}formula"):
            return UnsavedFormula("#N/A")
    return shown or cell.get(f"{OFFICE}string-value", "")


def _words(element: Element) -> str:
    if element.tag == f"{TEXT}s":
        return " " * min(int(element.get(f"{TEXT}c", 1)), LONGEST_GAP)
    own = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_words(part) + (part.tail or "") for part in element)


def _format_of(shown: str) -> str:
    """The Excel format that would show a number in this way."""
    parts = SHOWN_NUMBER.fullmatch(shown.replace('"', ""))
    if parts is None:
        return f'"{shown}"' if shown.isalpha() else GENERAL
    before, digits, after = parts.groups()
    if re.fullmatch(r"0\d[\d -]*|\d+([ -]\d+)+", digits):
        mask = re.sub(r"\d", "0", digits)
    else:
        decimals = re.search(r"\.(\d+)$", digits)
        mask = f"0.{'0' * len(decimals[1])}" if decimals else "0" if digits.isdigit() and (before or after) else GENERAL
    return (before and f'"{before}"') + mask + ("%" if after.strip() == "%" else after and f'"{after}"')
