"""A midpoint learner with no split, no F̂ and no δ."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from verified_rates.finite import Hypotheses
from verified_rates.learners.base import Learner
from verified_rates.learners.midpoints import clamp
from verified_rates.learners.selection import midpoint
from verified_rates.learners.stages import BlindPart


@dataclass(frozen=True)
class SplitFree(Learner):
    """On one sample of n draws, and scored by Rᵖ:

    1. ĝ is an empirical minimiser.
    2. f minimises Rₙ(f) − p·Pₙ(f ≠ ĝ) over the whole class, with p at most 1/4.
    3. Output their midpoint, abstaining where they disagree.
    """

    p: Fraction

    def __post_init__(self) -> None:
        self._read("p", "[0, 1/2]")

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        (sample,) = parts
        # Step 2 ranks each f as the empirical risk of its midpoint does, at half the p.
        g, f = sample.best_pair(hypotheses, clamp(self.p) / 2)
        return midpoint(hypotheses[f], hypotheses[g])

    @property
    def abstention_cost(self) -> Fraction:
        return Fraction(1, 2) - self.p

    @property
    def outputs_its_midpoint(self) -> bool:
        return not self.overrides("stages", SplitFree)
