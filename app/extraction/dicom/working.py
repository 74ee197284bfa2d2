"""What the user is shown beside a proposal."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from app.extraction.dicom.content import Item

T = TypeVar("T")
MOST_QUOTED = 12


def quoted(items: Iterable[Item]) -> str:
    texts = list(dict.fromkeys(map(str, items)))
    return "; ".join(texts[:MOST_QUOTED]) + ("; …" if len(texts) > MOST_QUOTED else "")


@dataclass
class Working:
    used: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def agreed(self, what: str, values: set[T], items: list[Item]) -> T | None:
        """The one value that the items state. A wrong value is worse than none, so a conflict gives none."""
        if len(values) == 1:
            self.used += items
            return next(iter(values))
        if values:
            self.notes.append(f"The {what} is left blank, because the file disagrees with itself: {quoted(items)}.")
        return None
