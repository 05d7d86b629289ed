"""Algorithm 3.8, which settles abstentions by ERM over a net."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from verified_rates.errors import InvalidInput
from verified_rates.finite import (
    ABSTAIN,
    Classifier,
    ExactValue,
    Hypotheses,
    as_distribution,
    cube_net,
    distribution_diameter,
)
from verified_rates.finite.irrational import paper_log
from verified_rates.learners.midpoints import LARGEST_P, MidpointLearner
from verified_rates.learners.stages import BlindPart


@dataclass(frozen=True)
class NetERM(MidpointLearner):
    """Algorithm 3.8, on 3n draws with deterministic labels and a known marginal `mass`.

    1. Run Algorithm 2.3 on the first two parts, with p = 1/2.
    2. Take a smallest L₁(P_X) net, of radius r, of all 0/1 functions on its abstention set.
    3. On that set, output the member of the net with the fewest errors in the third part.
    """

    mass: tuple[Fraction, ...]
    c1: Fraction = Fraction(1)
    c2: Fraction = Fraction(1)
    parts = 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "mass", as_distribution(self.mass))
        self._read("c1", "(0, inf)")
        self._read("c2", "(0, inf)")
        if self.delta is None:
            raise InvalidInput("NetERM needs delta, which sets the radius of its net")
        super().__post_init__()

    def selection_p(self, n: int) -> Fraction:
        return LARGEST_P  # which is how Algorithm 2.3 runs p = 1/2

    def radius(self, hypotheses: Hypotheses, n: int) -> ExactValue:
        """r of (16): c₂(D_{P_X}(n) + log(1/δ))/n, where log is max(ln, 1)."""
        assert self.delta is not None
        diameter = distribution_diameter(hypotheses, self.mass, n, c1=self.c1)
        return self.c2 * (diameter + paper_log(1 / self.delta)) / n

    def completions(self, chosen: Classifier, radius: ExactValue) -> Hypotheses:
        """The midpoint with its abstentions filled in, by each member of the net in turn."""
        undecided = np.flatnonzero(chosen == ABSTAIN)
        net = cube_net([self.mass[x] for x in undecided], radius)
        filled = np.tile(chosen, (len(net), 1))
        filled[:, undecided] = net
        return filled

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        chosen = self.chosen_midpoint(hypotheses, parts)
        candidates = self.completions(chosen, self.radius(hypotheses, parts[2].n))
        return candidates[parts[2].erm(candidates)]
