"""Algorithm 4.3, which aggregates a pair of hypotheses under the ℓ_q loss."""

from dataclasses import dataclass
from fractions import Fraction

from verified_rates.finite import ExactValue
from verified_rates.finite.irrational import power_of_two
from verified_rates.learners.base import cost_of_a_half
from verified_rates.learners.midpoints import MidpointLearner


def _stand_in(cost: ExactValue, n: int) -> Fraction:
    """A fraction that compares as `cost` does with every fraction of denominator up to n."""
    if isinstance(cost, Fraction):
        return cost
    ends = [Fraction(0), Fraction(1)]
    while (mediant := _towards(ends[0], ends[1], 1)).denominator <= n:
        # Next to a simple fraction one end moves thousands of times, so its steps are doubled.
        side, steps = cost < mediant, 1
        while True:
            further = _towards(ends[side], ends[not side], steps := 2 * steps)
            if further.denominator > n or (cost < further) != side:
                break
            mediant = further
        ends[side] = mediant
    return mediant


def _towards(start: Fraction, end: Fraction, steps: int) -> Fraction:
    """The mediant with `end`, taken so many times."""
    return Fraction(
        start.numerator + steps * end.numerator, start.denominator + steps * end.denominator
    )


@dataclass(frozen=True)
class Aggregating(MidpointLearner):
    """Algorithm 4.3, on 2n draws. In its output, ABSTAIN stands for the value 1/2.

    1. ĝ is an empirical minimiser on the first half.
    2. F̂ is the set of almost-minimisers on the first half.
    3. Ĝ is the set of (f + ĝ)/2 for f in F̂.
    4. Output the member of Ĝ with the least empirical ℓ_q risk on the second half.
    """

    q: Fraction
    parts = 2

    def __post_init__(self) -> None:
        self._read("q", "(1, 2]")
        super().__post_init__()

    def selection_p(self, n: int) -> Fraction:
        """By (20), ℓ_q is Rᵖ at p = 1/2 − 2^−q. On n draws, this p ranks midpoints the same."""
        return Fraction(1, 2) - _stand_in(power_of_two(-self.q), n)

    @property
    def abstention_cost(self) -> Fraction:
        return cost_of_a_half(self.q)
