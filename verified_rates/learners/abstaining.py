"""Algorithm 2.3, which abstains on hard instances."""

from dataclasses import dataclass
from fractions import Fraction

from verified_rates.learners.midpoints import MidpointLearner, clamp


@dataclass(frozen=True)
class Abstaining(MidpointLearner):
    """Algorithm 2.3, on 2n draws. It is scored by Rᵖ, where an abstention costs 1/2 − p.

    1. ĝ is an empirical minimiser on the first half.
    2. F̂ is the set of almost-minimisers on the first half.
    3. Ĝ is the set of midpoints of ĝ with members of F̂, abstaining where the two disagree.
    4. Output the member of Ĝ with the least empirical Rᵖ on the second half.
    5. For p above 1/4, output what p = 1/4 would.
    """

    p: Fraction
    parts = 2

    def __post_init__(self) -> None:
        self._read("p", "[0, 1/2]")
        super().__post_init__()

    def selection_p(self, n: int) -> Fraction:
        return clamp(self.p)

    @property
    def abstention_cost(self) -> Fraction:
        return Fraction(1, 2) - self.p
