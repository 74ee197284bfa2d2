"""A user's answers about how to read a file. It can be saved, and holds no patient data."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from app.entry.decoding import decode
from app.entry.problems import Refusal, Unreadable
from app.entry.strict_json import parse_json
from app.worklist.formats.grid import MOST_COLUMNS

LARGEST_FILE = 256 * 1024
EACH_ROW = "row"  # as the assumed nodule_id, it keeps a person's rows apart
Answer = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]


class ColumnMapping(BaseModel):
    model_config = ConfigDict(extra="forbid")

    mapping_version: Literal[1] = 1
    columns: dict[str, Answer] = Field(
        default={}, max_length=2 * MOST_COLUMNS
    )  # heading -> name, name:unit, or "" to ignore
    assume: dict[Answer, Answer] = Field(
        default={}, max_length=MOST_COLUMNS
    )  # name -> the text that its blanks stand for
    dates: Literal["day-first", "month-first"] | None = None
    sheet: Answer | None = None

    @property
    def month_first(self) -> bool:
        return self.dates == "month-first"


NO_ANSWERS = ColumnMapping()


def read_mapping(data: bytes) -> ColumnMapping:
    if len(data) > LARGEST_FILE:
        raise Unreadable("too_large", "The file is too large to be a saved mapping.")
    try:
        return checked_mapping(parse_json(decode(data)))
    except Refusal as refusal:
        raise Unreadable("bad_mapping", f"The saved mapping is damaged. {refusal.problems[0].message}") from None


def checked_mapping(values: object) -> ColumnMapping:
    try:
        return ColumnMapping.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = f" at “{str(fault['loc'][0])[:40]}”" if fault["loc"] else ""
        raise Unreadable("bad_mapping", f"That is not a mapping of columns{where}: {fault['msg']}.") from None


def write_mapping(mapping: ColumnMapping) -> bytes:
    return mapping.model_dump_json(indent=2, exclude_none=True).encode() + b"\n"
