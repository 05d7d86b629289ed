"""Definition 2.2: F̂ = {f : Rₙ(f) − Rₙ(ĝ) ≤ c(α² + α√Pₙ(f ≠ ĝ))}."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor

from flint import arb

from verified_rates.finite import ExactValue
from verified_rates.finite.irrational import log, paper_log, root
from verified_rates.finite.reals.closed_forms import as_number, ball
from verified_rates.learners.scores import Scores

PROVED_C = Fraction(3, 2)
"""The c for which Theorem 2.1 is proved."""

PROVED_VC_C = Fraction(21, 5)
"""The c for which it is proved in d, with the α of Definition 2.2."""


def proved_alpha_squared(size: int, n: int, delta: Fraction) -> ExactValue:
    """The α² for which Theorem 2.1 is proved: ln(4M/δ)/n, for a class of `size` M."""
    return log(4 * size / delta) / n


def paper_alpha_squared(d: int, n: int, delta: Fraction) -> ExactValue:
    """The α² of Definition 2.2: (d log(n/d) + log(1/δ))/n, where log is max(ln, 1)."""
    complexity = paper_log(Fraction(n, d)) * d if d else Fraction(0)
    return (complexity + paper_log(1 / delta)) / n


@dataclass(frozen=True)
class Tolerance:
    """The right side of Definition 2.2, for a part of size n."""

    c: Fraction
    alpha_squared: ExactValue
    n: int

    def slack(self, disagreements: int) -> int:
        """The most errors beyond ĝ's that f may make, if they disagree on so many draws."""
        # An interval is far quicker than the exact form, and settles all but a near-tie.
        c, rough = self._intervals
        settled = (c * (rough + (rough * disagreements).sqrt())).floor().unique_fmpz()
        if settled is not None:
            return int(settled)
        scale = self.alpha_squared * self.n
        return floor(self.c * (scale + root(scale * Fraction(disagreements))))

    @cached_property
    def _intervals(self) -> tuple[arb, arb]:
        return ball(as_number(self.c)), ball(as_number(self.alpha_squared)) * self.n

    def __reduce__(self) -> tuple[object, ...]:
        return Tolerance, (self.c, self.alpha_squared, self.n)  # an interval does not pickle


def almost_minimisers(part: Scores, g: int, tolerance: Tolerance) -> list[int]:
    """The indices of the members of F̂, where hypothesis g is ĝ."""
    errors, disagreements = part.errors().tolist(), part.disagreements(g).tolist()
    slack = {count: tolerance.slack(count) for count in set(disagreements)}
    return [f for f, count in enumerate(disagreements) if errors[f] - errors[g] <= slack[count]]
