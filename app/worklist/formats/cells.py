"""A cell is the text that its owner sees. A workbook's number or date also keeps its value, to be written back."""

import operator
import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from app.entry.dates import SPREADSHEET_EPOCH

EPOCH = datetime.combine(SPREADSHEET_EPOCH, time())
GENERAL, DATE_FORMAT = "General", "d mmm yyyy"
# The parts of a number format: quoted text, an escaped character, a colour or condition, padding, or anything else.
TOKEN = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].|general|e[+-]|.', re.IGNORECASE | re.DOTALL)
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
COMPARE = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
DIGITS = ("0", "#", "?", "general", "@")
Value = float | bool | date | time | timedelta


class TypedCell(str):
    __slots__ = ("number_format", "value")
    value: float | bool  # a date is its serial number
    number_format: str


class UnsavedFormula(str):
    """A formula that was written by a program, and that no spreadsheet has worked out yet."""

    __slots__ = ()


def with_type(text: str, value: float | bool, number_format: str) -> TypedCell:
    cell = TypedCell(text)
    cell.value, cell.number_format = value, number_format
    return cell


def typed_cell(value: Value, number_format: str = GENERAL) -> TypedCell:
    match value:
        case bool():
            return with_type(str(value).upper(), value, number_format)
        case float() | int():
            return with_type(_shown(value, number_format), value, number_format)
        case timedelta():
            return with_type(str(value), value / timedelta(days=1), number_format)
        case time():
            return with_type(str(value), serial(datetime.combine(EPOCH, value)), number_format)
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return with_type(str(moment).removesuffix(" 00:00:00"), serial(moment), number_format)


def serial(moment: datetime) -> float:
    return (moment - EPOCH) / timedelta(days=1)


def _shown(number: float, number_format: str) -> str:
    """With the format's unit, per cent sign or leading zeros, but never its rounding: thresholds need every digit."""
    tokens = [] if number_format == GENERAL else _section(number, _sections(number_format))
    places = [place for place, token in enumerate(tokens) if token.lower() in DIGITS]
    if not places:
        return _literal(tokens).strip() or f"{number:.15g}"  # as many digits as a spreadsheet keeps
    before, mask, after = tokens[: places[0]], tokens[places[0] : places[-1] + 1], tokens[places[-1] + 1 :]
    while after[:1] == [","]:
        number, after = number / 1000, after[1:]
    number *= 100 if "%" in tokens else 1
    if number >= 0 and number == int(number) and {".", ",", "/", "e+", "e-"}.isdisjoint(map(str.lower, mask)):
        digits = _masked(f"{number:.0f}", mask)
    else:
        digits = f"{abs(number) if '-' in before else number:.15g}"
    return f"{_literal(before).removesuffix('.')}{digits}{_literal(after)}".strip()


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections[:3]  # a fourth is for text


def _section(number: float, sections: list[list[str]]) -> list[str]:
    conditions = [next(filter(None, map(CONDITION.fullmatch, section)), None) for section in sections]
    if any(conditions):
        met = (not one or COMPARE[one[1]](number, float(one[2])) for one in conditions)
        return next((section for section, applies in zip(sections, met, strict=True) if applies), [])
    return sections[2] if number == 0 and len(sections) == 3 else sections[0]


def _masked(digits: str, mask: list[str]) -> str:
    """123 in 000 000 is 000 123."""
    shown, last = "", sum(token.lower() in DIGITS for token in mask)
    for token in reversed(mask):
        if token.lower() not in DIGITS:
            shown = _literal([token]) + shown
            continue
        last -= 1
        taken, digits = (digits[-1:], digits[:-1]) if last else (digits, "")
        shown = (taken or "0" * (token == "0")) + shown
    return shown


def _literal(tokens: list[str]) -> str:
    return "".join(token[1:] if token[0] == "\\" else token.strip('"') for token in tokens if token[0] not in "[_*")
