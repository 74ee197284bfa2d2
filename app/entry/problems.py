"""What is wrong with an input, in words that name the field and the cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic_core import ErrorDetails

from app.clinical.case import INPUTS, MOST_NODULES
from app.clinical.inputs import Checklist, Day, Days, Input, Number, Options, Text, YesNo
from app.clinical.nodule import MOST_SCANS

Path = tuple[str | int, ...]
CODES = {-999, -99, -9, -1, 0, 99, 777, 888, *range(990, 1000), 9999}
MOST_PROBLEMS = 100
REQUIRED = "required"  # nothing is wrong yet: the input is only incomplete


@dataclass(slots=True)
class Problem:
    path: Path
    code: str
    message: str


class Refusal(Exception):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__()  # no text, so that no traceback can quote an input
        self.problems = problems


class Unreadable(Exception):
    """One typed value, or a whole file, that cannot be read."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def declared_at(path: Path) -> Input | None:
    names = [part for part in path if isinstance(part, str)]
    return INPUTS.get(names[-1]) or INPUTS.get(f"plan_{names[-1]}")


def limits(number: Number) -> str:
    low, high = f"{number.low:,.10g}", f"{number.high:,.10g} {number.unit}".rstrip()
    return f"above {low} and at most {high}" if number.above_low else f"from {low} to {high}"


def out_of_range(name: str, number: Number, value: object) -> str:
    cause = _likely_cause(name, number, value) if isinstance(value, int | float) else ""
    return f"{number.label} must be {limits(number)}. {cause}".rstrip()


def may_be_a_code(number: Number, value: float) -> bool:
    """Registries write an impossible number where a value is missing."""
    return value in CODES and not number.low <= value <= number.high


def _likely_cause(name: str, number: Number, value: float) -> str:
    if may_be_a_code(number, value):
        return f"Is {value:g} a code for unknown? If so, leave it blank."
    if number.unit == "mm³" and 0 < value < 1:
        return "Is this in ml? 0.52 ml is 520 mm³."
    if number.unit == "L" and value >= 200:
        return "Is this in ml? 3500 ml is 3.5 L."
    if number.unit == "L" and value > number.high:
        return "Is this % predicted? Enter litres."
    if name == "long_axis_mm" and 0 < value < 1:
        return "Is this in cm? 0.8 cm is 8 mm."
    if name == "height_cm" and 0 < value < 8:
        return "For metres or feet add the unit, as in 1.75 m or 5 ft 9."
    if name == "weight_kg" and 0 < value < number.low:
        return "For stones add the unit, as in 12 st 7."
    return ""


def refusal_for(errors: Sequence[ErrorDetails], skip: int = 0) -> Refusal:
    """From pydantic's errors, less the first `skip` parts of each path."""
    return Refusal([_from_pydantic(error, error["loc"][skip:]) for error in errors[:MOST_PROBLEMS]])


def _from_pydantic(error: ErrorDetails, path: Path) -> Problem:
    kind, name = error["type"], next((part for part in reversed(path) if isinstance(part, str)), "")
    if kind == "unexpected_keyword_argument":
        return Problem(path, "unknown_key", "This key is not an input. Check its spelling and where it is nested.")
    if kind == "dataclass_type" or not path:
        return Problem(path, "wrong_type", "This must be a JSON object.")
    if name == "format_version":
        return Problem(path, "unknown_format", "This format version is not one that this Nodule Desk reads.")
    if name == "nodules":
        return Problem(path, "invalid_list", f"Nodules must be a list of at most {MOST_NODULES}.")
    if name == "scans":
        return Problem(path, "invalid_list", f"A nodule needs a list of 1 to {MOST_SCANS} scans.")
    if kind == "missing":
        return Problem(path, REQUIRED, f"{name} is needed.")
    match declared_at(path):
        case Number() as number if kind.startswith(("greater_than", "less_than")):
            return Problem(path, "out_of_range", out_of_range(name, number, error["input"]))
        case Number(label=label, whole=whole):
            return Problem(path, "not_a_number", f"{label} must be a {'whole' if whole else 'finite'} number.")
        case Options(label=label, options=options):
            return Problem(path, "not_an_option", f"{label} must be one of: {', '.join(map(str, options))}.")
        case YesNo(label=label):
            return Problem(path, "not_an_option", f"{label} must be true, false or null.")
        case Day(label=label):
            return Problem(path, "not_a_date", f"{label} must be a real date, written as 2026-01-05.")
        case Days(label=label, most=most):
            return Problem(path, "not_a_date", f"{label} must be a list of up to {most} dates, written as 2026-01-05.")
        case Checklist(label=label, most=most, longest=longest):
            each = f"each one line of up to {longest} characters with no semicolon"
            return Problem(path, "invalid_list", f"{label} must be a list of up to {most} items, {each}.")
        case Text(label=label, longest=longest):
            return Problem(path, "invalid_text", f"{label} must be one line of text, up to {longest} characters.")
    return Problem(path, "invalid", f"{error['msg']}.")
