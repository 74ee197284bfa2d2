"""The kinds of input. A field is declared once, and the form, API, spreadsheets and docs all read that declaration."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Any, ClassVar, get_type_hints

from pydantic import ConfigDict, GetJsonSchemaHandler, GetPydanticSchema
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True, eq=False)
class Input:
    kind: ClassVar[str]
    label: str
    _: KW_ONLY
    hint: str = ""
    question: str = ""  # worded to be read aloud in clinic

    def schema(self) -> CoreSchema:
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        return core_schema.nullable_schema(self.schema())

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        return {**handler(schema), "title": self.label, "description": self.hint}


@dataclass(frozen=True, eq=False)
class Number(Input):
    kind = "number"
    unit: str
    low: float
    high: float
    whole: bool = False
    above_low: bool = False  # the lower limit itself is refused

    def schema(self) -> CoreSchema:
        if self.whole:
            whole = core_schema.int_schema(ge=int(self.low), le=int(self.high), strict=True)
            return core_schema.no_info_before_validator_function(_drop_point_zero, whole)
        at_least, above = (None, self.low) if self.above_low else (self.low, None)
        return core_schema.float_schema(ge=at_least, gt=above, le=self.high, allow_inf_nan=False, strict=True)


@dataclass(frozen=True, eq=False)
class Options(Input):
    kind = "options"
    options: Mapping[Any, str]  # value -> what the user sees

    def schema(self) -> CoreSchema:
        values = list(self.options)
        if isinstance(values[0], int):  # a literal would take true for 1
            return Number(self.label, "", min(values), max(values), whole=True).schema()
        return core_schema.literal_schema(values)


@dataclass(frozen=True, eq=False)
class Checklist(Input):
    """An empty list is none. An item that is not one of ours is kept in its own words, since a site can add some."""

    kind = "checklist"
    items: Mapping[str, str]
    most: ClassVar[int] = 30
    longest: ClassVar[int] = 200
    pattern: ClassVar[str] = r"^[^\x00-\x1f\x7f;]+$"  # a semicolon parts them in a cell

    def schema(self) -> CoreSchema:
        item = core_schema.str_schema(max_length=self.longest, pattern=self.pattern, strict=True)
        return core_schema.list_schema(item, max_length=self.most)


class YesNo(Input):
    """Unanswered is unknown."""

    kind = "yes_no"
    options: ClassVar[Mapping[bool, str]] = {False: "No", True: "Yes"}

    def schema(self) -> CoreSchema:
        return core_schema.bool_schema(strict=True)


class Tick(YesNo):
    """Unticked is absent."""

    kind = "tick"


@dataclass(frozen=True, eq=False)
class Text(Input):
    kind = "text"
    longest: int = 40

    def schema(self) -> CoreSchema:
        return core_schema.str_schema(max_length=self.longest, pattern=r"^[^\x00-\x1f\x7f]*$", strict=True)


class Day(Input):
    kind = "day"
    earliest = date(1990, 1, 1)

    def schema(self) -> CoreSchema:
        return core_schema.no_info_before_validator_function(_from_iso, core_schema.date_schema(strict=True))


@dataclass(frozen=True, eq=False)
class Days(Input):
    kind = "days"
    most: int

    def schema(self) -> CoreSchema:
        return core_schema.list_schema(Day(self.label).schema(), max_length=self.most)


class Entered:
    """A dataclass of inputs, which pydantic validates."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    def answers(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


def inputs_of(entered: type[Entered]) -> dict[str, Input]:
    notes = {name: hint.__metadata__[0] for name, hint in get_type_hints(entered, include_extras=True).items()}
    return {name: note for name, note in notes.items() if isinstance(note, Input)}


def null_means(absent: Callable[[], object]) -> GetPydanticSchema:
    """Treat a JSON null like a missing key."""
    return GetPydanticSchema(
        lambda source, handler: core_schema.no_info_after_validator_function(
            lambda value: absent() if value is None else value, core_schema.nullable_schema(handler(source))
        )
    )


def _drop_point_zero(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _from_iso(value: object) -> object:
    # Left to itself, pydantic would also read a string of digits as a timestamp.
    return date.fromisoformat(value) if isinstance(value, str) and ISO_DATE.fullmatch(value) else value
