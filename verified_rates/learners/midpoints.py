"""The steps that Algorithms 2.3, 3.3, 3.8 and 4.3 have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite import ABSTAIN, Classifier, Counts, ExactValue, Hypotheses, vc_dimension
from verified_rates.learners.almost_minimisers import (
    PROVED_C,
    Tolerance,
    almost_minimisers,
    paper_alpha_squared,
    proved_alpha_squared,
)
from verified_rates.learners.base import Learner, Part, Scores
from verified_rates.learners.erm import empirical_minimiser

LARGEST_P = Fraction(1, 4)


def midpoint(f: Classifier, g: Classifier) -> Classifier:
    """(f + g)/2, with ABSTAIN for 1/2. Either side may be a matrix with a row to a function."""
    return np.where(f == g, f, np.int8(ABSTAIN))


def clamp(p: Fraction) -> Fraction:
    """The last line of Algorithm 2.3: above 1/4, run as for 1/4."""
    return min(p, LARGEST_P)


def best_partner(part: Scores, g: int, candidates: Iterable[int], p: Fraction) -> int:
    """The first candidate f whose midpoint with g has the least empirical Rᵖ.

    By (31), that risk is (Rₙ(f) + Rₙ(g))/2 − p·Pₙ(f ≠ g).
    """
    errors, disagreements = part.errors().tolist(), part.disagreements(g).tolist()
    return min(candidates, key=lambda f: errors[f] - 2 * p * disagreements[f])


def select_pair(
    first: Scores, second: Scores, tolerance: Tolerance, p: Fraction
) -> tuple[int, int]:
    """The box of Algorithm 2.3: the indices of ĝ and of the f whose midpoint is the output."""
    g = empirical_minimiser(first)
    near = almost_minimisers(first, g, tolerance)
    return g, best_partner(second, g, near, p)


@dataclass(frozen=True, kw_only=True)
class MidpointLearner(Learner):
    """A learner that spends its first two parts on choosing a midpoint.

    Given `delta` alone, α and c are those of the proved theorem. `paper_alpha` takes α from
    Definition 2.2 instead, and `alpha_squared` sets it outright.
    """

    delta: Fraction | None = None
    c: Fraction = PROVED_C
    alpha_squared: Fraction | None = None
    paper_alpha: bool = False

    def __post_init__(self) -> None:
        self._read("c", "[0, inf)")
        if self.delta is not None:
            self._read("delta", "(0, 1)")
        if self.alpha_squared is not None:
            self._read("alpha_squared", "[0, inf)")
            if self.paper_alpha:
                raise InvalidInput("give alpha_squared or paper_alpha, not both")
        elif self.delta is None:
            raise InvalidInput(f"{type(self).__name__} needs delta, or else alpha_squared")

    @abstractmethod
    def selection_p(self, n: int) -> Fraction:
        """The p of the empirical Rᵖ that is minimised on a second part of size n."""

    def tolerance(self, hypotheses: Hypotheses, n: int) -> Tolerance:
        """The tolerance that defines F̂ on a first part of size n."""
        alpha_squared: ExactValue | None = self.alpha_squared
        if alpha_squared is None:
            assert self.delta is not None
            if self.paper_alpha:
                alpha_squared = paper_alpha_squared(vc_dimension(hypotheses), n, self.delta)
            else:
                alpha_squared = proved_alpha_squared(len(hypotheses), n, self.delta)
        return Tolerance(self.c, alpha_squared, n)

    def chosen_midpoint(self, hypotheses: Hypotheses, counts: Sequence[Counts]) -> Classifier:
        """The midpoint that the first two parts select."""
        first, second = Part(hypotheses, counts[0]), Part(hypotheses, counts[1])
        tolerance = self.tolerance(hypotheses, int(first.counts.sum()))
        g, f = select_pair(first, second, tolerance, self.selection_p(int(second.counts.sum())))
        return midpoint(hypotheses[f], hypotheses[g])
