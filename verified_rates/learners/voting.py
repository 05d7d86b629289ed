"""Algorithm 3.3, which settles abstentions by a vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from verified_rates.finite import Hypotheses
from verified_rates.learners.midpoints import MidpointLearner, clamp
from verified_rates.learners.stages import BlindPart


@dataclass(frozen=True)
class Voting(MidpointLearner):
    """Algorithm 3.3, on 3n draws from a distribution with margin h.

    1. Run Algorithm 2.3 on the first two parts, with p = h/2.
    2. Where it abstains, output the majority label in the third part. A tied vote gives 0.
    """

    h: Fraction
    parts = 3

    def __post_init__(self) -> None:
        self._read("h", "(0, 1]")
        super().__post_init__()

    def selection_p(self, n: int) -> Fraction:
        return clamp(self.h / 2)

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        return parts[2].vote(self.chosen_midpoint(hypotheses, parts))
