"""Voting without being told the margin."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from verified_rates.finite import Hypotheses
from verified_rates.learners.midpoints import TolerantLearner, clamp
from verified_rates.learners.selection import midpoint
from verified_rates.learners.stages import BlindPart


@dataclass(frozen=True, kw_only=True)
class UnknownMargin(TolerantLearner):
    """The learner of `extra.unknown_margin`, on 3n draws.

    1. Run Algorithm 2.3 on the first two parts, with one ĝ, at p = 1/2, 1/4, ... down to 1/n.
    2. Where some run abstains, output the majority label in the third part. A tied vote gives 0.

    That theorem is in d, so α is that of Definition 2.2 unless another is asked for.
    """

    paper_alpha: bool | None = None  # type: ignore[assignment]
    parts = 3

    def __post_init__(self) -> None:
        if self.paper_alpha is None:
            object.__setattr__(self, "paper_alpha", self.alpha_squared is None)
        super().__post_init__()

    def levels(self, n: int) -> list[Fraction]:
        """The values of p: ⌈log₂ n⌉ of them, and at least one."""
        return [Fraction(1, 2 << j) for j in range(max(1, (n - 1).bit_length()))]

    def stages(self, hypotheses: Hypotheses, parts: Sequence[BlindPart]) -> Any:
        first, second, third = parts
        tolerance, agreed = self.tolerance(hypotheses, first.n), None
        for p in sorted(set(map(clamp, self.levels(second.n))), reverse=True):
            g, f = first.best_pair(hypotheses, p, second=second, tolerance=tolerance)
            agreed = midpoint(hypotheses[g] if agreed is None else agreed, hypotheses[f])
            if f == g:  # at a smaller p abstaining costs more, so ĝ wins there too
                break
        return third.vote(agreed)
