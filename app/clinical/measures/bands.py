"""Size bands, written as the tables print them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from app.clinical.sources import Standing

Grade = TypeVar("Grade")


@dataclass(frozen=True, eq=False)
class Band(Generic[Grade]):
    """Sizes `below` a limit, or `up_to` and including one. The last band has neither."""

    grade: Grade
    below: float | None = None
    up_to: float | None = None


@dataclass(frozen=True, eq=False)
class Scale(Generic[Grade]):
    code: str
    covers: str
    field: str
    bands: Sequence[Band[Grade]]
    standing: Standing = "published"
    measure: str = ""  # what to call the size, if the guideline works it out and `field` gives only its unit

    def band_of(self, size: float) -> Band[Grade]:
        for band in self.bands:
            if (band.below and size < band.below) or (band.up_to and size <= band.up_to):
                return band
        return self.bands[-1]
