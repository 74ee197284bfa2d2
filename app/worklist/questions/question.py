"""Where a file could be read in two ways and the follow-up could differ, one question for the whole file."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from app.worklist.rows import Sheet


@dataclass(frozen=True)
class Question:
    text: str
    options: str  # that answer it on the command line
    columns: Sequence[int] = ()  # it is answered by saying what these are,
    likely: Sequence[str] = ()  # most likely one of these,
    setting: str = ""  # or by this: "dates", "sheet", or the name of an input to assume


def _map_options(sheet: Sheet, index: int, *answers: str) -> str:
    return " or ".join(f"--map {shlex.quote(f'{sheet.columns.labels[index]}={answer}')}" for answer in answers)


def about_column(sheet: Sheet, index: int, text: str, *likely: str) -> Question:
    return Question(text, _map_options(sheet, index, *likely), [index], likely)


def between_columns(sheet: Sheet, indexes: Sequence[int], text: str, name: str) -> Question:
    return Question(text, " or ".join(_map_options(sheet, index, name) for index in indexes), indexes, [name])
