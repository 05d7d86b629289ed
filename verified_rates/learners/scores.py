"""What a class scores on one part of a sample."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from verified_rates.finite import Counts, Hypotheses


class Scores(Protocol):
    """All that the midpoint learners ask of one part of a sample."""

    def errors(self) -> NDArray[np.int64]:
        """n·Rₙ(f), for each hypothesis f."""

    def disagreements(self, g: int) -> NDArray[np.int64]:
        """n·Pₙ(f ≠ g), for each hypothesis f."""


@dataclass(frozen=True)
class Part:
    """The scores of a class on a table of counts."""

    hypotheses: Hypotheses
    counts: Counts

    def errors(self) -> NDArray[np.int64]:
        zeros, ones = self.counts.T
        return np.asarray(self.hypotheses @ (zeros - ones) + ones.sum())

    def disagreements(self, g: int) -> NDArray[np.int64]:
        return np.asarray((self.hypotheses != self.hypotheses[g]) @ self.counts.sum(axis=1))


def empirical_minimiser(part: Scores) -> int:
    """The index of the first hypothesis with the fewest errors."""
    return int(part.errors().argmin())
