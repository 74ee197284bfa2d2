"""What every statistic is computed from, and what it says when it cannot be."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class NotComputable(Exception):
    """The message says why, in words for the report."""


@dataclass(frozen=True)
class Sample:
    probability: Floats
    cancer: NDArray[np.bool_]
    participant: NDArray[np.intp]  # numbered from 0, with no gaps

    def require_nodules(self) -> None:
        if not len(self.cancer):
            raise NotComputable("No nodule has both a probability and an outcome.")

    def require_both_outcomes(self) -> None:
        self.require_nodules()
        if self.cancer.all() or not self.cancer.any():
            raise NotComputable(
                f"It needs both outcomes, and {'every' if self.cancer.any() else 'no'} nodule is a cancer."
            )
