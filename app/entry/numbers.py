"""Numbers as people type them: decimal commas, thousands separators and units."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from app.clinical.inputs import Number
from app.entry.problems import Unreadable, out_of_range

INCH_CM, POUND_KG = Decimal("2.54"), Decimal("0.45359237")

# A field's unit -> the units that may be typed in it, and what each is worth.
UNITS: dict[str, dict[str, Decimal]] = {
    own: {name: Decimal(worth) for names, worth in units.items() for name in names.split()}
    for own, units in dict[str, dict[str, int | str | Decimal]](
        {
            "mm³": {"mm3 mm^3 cumm cubicmm µl μl ul": 1, "ml mls millilitres milliliters cm3 cm^3 cc": 1000},
            "mm": {"mm mms millimetres millimeters": 1, "cm cms centimetres centimeters": 10},
            "L": {"l litre litres liter liters": 1, "ml": "0.001"},
            "years": {"y yr yrs year years": 1},
            "cm": {"cm": 1, "m metres": 100, 'in inches "': INCH_CM, "ft feet foot '": 12 * INCH_CM},
            "kg": {"kg kgs kilos": 1, "lb lbs pounds": POUND_KG, "st stone stones": 14 * POUND_KG},
            "a day": {"aday perday /day": 1},
            "g a week": {"g grams gaweek": 1, "oz": "28.35"},
            "": {},
        }
    ).items()
}
USUAL_UNITS = {
    "mm": ("mm", "cm"),
    "mm³": ("mm3", "ml"),
    "L": ("L", "ml"),
    "cm": ("cm", "m", "in"),
    "kg": ("kg", "lb", "st"),
}
# 5 ft 9 and 12 st 7: the pattern, the smaller unit's worth and how many make the larger.
COMPOUND = {
    "cm": (re.compile(r"(\d) ?(?:ft|feet|foot|') ?(\d\d?(?:\.\d+)?) ?(?:in|ins|inches|\"|'')?"), INCH_CM, 12),
    "kg": (re.compile(r"(\d\d?) ?(?:st|stones?) ?(\d\d?(?:\.\d+)?) ?(?:lbs?|pounds)?"), POUND_KG, 14),
}
DIGITS_AND_UNIT = re.compile(r"([+-]?[0-9.,](?:[0-9.,]|[ '](?=[0-9]{3}))*)(e[+-]?[0-9]{1,2})? ?(.*)")
ORDINARY = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,9})?")  # nearly every number
PLAIN = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]([0-9]+))?")
LONGEST = 40
AXIS = r"([.,]?\d[\d.,]*) ?([cm]m)?"
AXES = re.compile(rf" *{AXIS} ?[x×] ?{AXIS} *", re.IGNORECASE)  # as in 12 x 9 mm


def tidy(text: str) -> str:
    """Lower case, with superscripts, odd spaces and curly quotes made plain."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("”", '"').replace("−", "-")
    return " ".join(text.lower().split())


def unit_worth(number: Number, unit: str) -> Decimal | None:
    return UNITS[number.unit].get(tidy(unit).replace(" ", "").rstrip("."))


def read_number(name: str, number: Number, text: str, *, unit: str = "", decimal_commas: bool = False) -> float:
    """`unit` is the column's, for a value that names none. Among decimal commas, 1.250 is ambiguous too."""
    if not unit and not decimal_commas and ORDINARY.fullmatch(text):
        readings = [float(text)]
    else:
        readings = _readings(number, tidy(text), unit, decimal_commas) if len(text) <= LONGEST else []
    if not readings:
        raise Unreadable("not_a_number", f"{number.label} must be a number.")
    if number.unit == "cm" and not unit and PLAIN.fullmatch(text):
        readings += [100 * value for value in readings if value < 3]  # such a height can only be in metres
    if name == "age":
        readings = [value // 1 for value in readings]
    possible = [value for value in readings if number.low <= value <= number.high and (value or not number.above_low)]
    if not possible:
        raise Unreadable("out_of_range", out_of_range(name, number, readings[0]))
    if len(possible) > 1:
        raise Unreadable(
            "ambiguous_number",
            f"{number.label} could be {possible[0]:.10g} or {possible[1]:.10g} {number.unit}. "
            "Write it with no thousands separator, and a point for decimals.",
        )
    if number.unit in COMPOUND:
        return round(possible[0], 2)  # pounds would otherwise become kilograms to eight places
    if not number.whole:
        return possible[0] + 0.0  # never a negative zero
    if not possible[0].is_integer():
        raise Unreadable("not_a_number", f"{number.label} must be a whole number.")
    return int(possible[0])


def read_axes(text: str, read_one: Callable[[str], float]) -> dict[str, float]:
    """Both from one text, in either order. Empty if it is not that."""
    if not (found := AXES.fullmatch(text)):
        return {}
    one, one_unit, other, other_unit = found.groups("")
    axes = (f"{one} {one_unit or other_unit}", f"{other} {other_unit or one_unit}")
    try:
        short, long = sorted(read_one(axis.strip()) for axis in axes)
    except Unreadable:
        return {}
    return {"long_axis_mm": long, "short_axis_mm": short}


def _readings(number: Number, text: str, column_unit: str, decimal_commas: bool) -> list[float]:
    if number.unit in COMPOUND:
        pattern, worth, per_larger = COMPOUND[number.unit]
        if (parts := pattern.fullmatch(text)) and Decimal(parts[2]) < per_larger:
            return [float((int(parts[1]) * per_larger + Decimal(parts[2])) * worth)]
    match = DIGITS_AND_UNIT.fullmatch(text)
    if not match:
        return []
    digits, exponent, unit = match[1], match[2] or "", match[3] or column_unit
    factor = unit_worth(number, unit) if unit else Decimal(1)
    if factor is None:
        cause = " It cannot be % predicted." if "%" in unit and number.unit == "L" else ""
        in_unit = f" in {number.unit}" if number.unit else ""
        raise Unreadable("wrong_unit", f"{number.label} must be one number{in_unit}.{cause}")
    if number.unit in COMPOUND and factor / COMPOUND[number.unit][1] in (12, 14) and not digits.isdigit():
        raise Unreadable("ambiguous_number", f"{number.label} needs both parts, as in 5 ft 9 or 12 st 7.")
    spellings = []
    plain = PLAIN.fullmatch(digits)
    if (grouped := GROUPED.fullmatch(digits)) and not (plain and grouped[1] == "." and not decimal_commas):
        spellings.append(digits.replace(grouped[1], "").replace(",", "."))
    if plain:
        spellings.append(digits.replace(",", "."))
    return [float(Decimal(spelling + exponent) * factor) for spelling in spellings]
