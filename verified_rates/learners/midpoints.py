"""The steps that Algorithms 2.3, 3.3, 3.8 and 4.3 have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from verified_rates.errors import InvalidInput
from verified_rates.finite import Classifier, Counts, ExactValue, Hypotheses, vc_dimension
from verified_rates.learners.almost_minimisers import (
    PROVED_C,
    PROVED_VC_C,
    Tolerance,
    paper_alpha_squared,
    proved_alpha_squared,
)
from verified_rates.learners.base import Learner
from verified_rates.learners.selection import midpoint
from verified_rates.learners.stages import BlindPart, blind_parts

LARGEST_P = Fraction(1, 4)


def clamp(p: Fraction) -> Fraction:
    """The last line of Algorithm 2.3: above 1/4, run as for 1/4."""
    return min(p, LARGEST_P)


@dataclass(frozen=True, kw_only=True)
class TolerantLearner(Learner):
    """A learner that builds F̂ on its first part.

    Given `delta` alone, α and c are those of the proved theorem. `paper_alpha` takes α from
    Definition 2.2 instead, with the c of the theorem in d, and `alpha_squared` sets α outright.
    """

    delta: Fraction | None = None
    c: Fraction | None = None
    alpha_squared: Fraction | None = None
    paper_alpha: bool = False

    def __post_init__(self) -> None:
        if self.c is None:
            object.__setattr__(self, "c", PROVED_VC_C if self.paper_alpha else PROVED_C)
        self._read("c", "[0, inf)")
        if self.delta is not None:
            self._read("delta", "(0, 1)")
        if self.alpha_squared is not None:
            self._read("alpha_squared", "[0, inf)")
            if self.paper_alpha:
                raise InvalidInput("give alpha_squared or paper_alpha, not both")
        elif self.delta is None:
            raise InvalidInput(f"{type(self).__name__} needs delta, or else alpha_squared")

    def tolerance(self, hypotheses: Hypotheses, n: int) -> Tolerance:
        """The tolerance that defines F̂ on a first part of size n."""
        alpha_squared: ExactValue | None = self.alpha_squared
        if alpha_squared is None:
            assert self.delta is not None
            if self.paper_alpha:
                alpha_squared = paper_alpha_squared(vc_dimension(hypotheses), n, self.delta)
            else:
                alpha_squared = proved_alpha_squared(len(hypotheses), n, self.delta)
        assert self.c is not None
        return Tolerance(self.c, alpha_squared, n)


@dataclass(frozen=True, kw_only=True)
class MidpointLearner(TolerantLearner, ABC):
    """A learner that spends its first two parts on choosing one midpoint."""

    @abstractmethod
    def selection_p(self, n: int) -> Fraction:
        """The p of the empirical Rᵖ that is minimised on a second part of size n."""

    def chosen_midpoint(
        self, hypotheses: Hypotheses, parts: Sequence[BlindPart] | Sequence[Counts]
    ) -> Classifier:
        """The midpoint that the first two parts select, for `stages` and `from_counts` alike."""
        first, second = blind_parts(parts[:2])
        tolerance, p = self.tolerance(hypotheses, first.n), self.selection_p(second.n)
        g, f = first.best_pair(hypotheses, p, second=second, tolerance=tolerance)
        return midpoint(hypotheses[f], hypotheses[g])

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        return self.chosen_midpoint(hypotheses, parts)

    @property
    def outputs_its_midpoint(self) -> bool:
        return not any(self.overrides(m, MidpointLearner) for m in ("stages", "chosen_midpoint"))
