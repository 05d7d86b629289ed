"""Enclosed arithmetic: run a plan once in float64, and bound its error.

docs/enclosures.md has the argument. In short, all terms are nonnegative, so a result that went
through r roundings is off by a factor of at most about 1 + r 2^-53. The one subtraction, of two
prefix sums, adds an absolute error. What the windows cut off is added by the caller.
"""

import numpy as np
from flint import arb, ctx, fmpq

from verified_rates.exact.arrays import Array
from verified_rates.exact.limits import refuse_above
from verified_rates.exact.plans import Cell, Plan, Split

# Twice the unit roundoff, which covers the second-order terms and the bound's own rounding.
_ROUNDING = 2.0**-52
_UNDERFLOW = 2.0**-900
_MAX_DRAWS = 10**9
_ACCURATE_BITS = 64


class FloatLanes:
    """Evaluates plans for n draws to balls that contain what they add up."""

    def __init__(self, total: int, n: int) -> None:
        self.total, self.n = total, n
        self._kernels: dict[Cell, Array] = {}

    def check_size(self) -> None:
        refuse_above(_MAX_DRAWS, self.n, "draws", enclosed=True)

    def evaluate(self, plan: Plan) -> list[arb]:
        roundings, absolute = 3, _UNDERFLOW
        for step in plan.steps:
            roundings += step.roundings
            roundings += sum(map(_kernel_roundings, step.cells))
            if isinstance(step, Split):
                most_ranges = int(np.bincount(step.parent).max())
                absolute += 2 * most_ranges * step.shape[1] * _ROUNDING
        with np.errstate(under="ignore"):
            values = plan.run(self)[0].tolist()
        return [arb(value, value * roundings * _ROUNDING + absolute) for value in values]

    def start(self) -> Array:
        return np.array([[1 / _poisson(fmpq(self.n), self.n)]])

    def kernel(self, cell: Cell) -> Array:
        """Poisson probabilities, by ratios that lead away from the mode and so never exceed 1."""
        if cell not in self._kernels:
            scaled = self.n * cell.weight
            rate = scaled / self.total
            mode = min(max(scaled // self.total, cell.low), cell.high)
            above = np.cumprod(rate / np.arange(mode + 1, cell.high + 1))
            below = np.cumprod(np.arange(mode, cell.low, -1) / rate)
            ratios = np.concatenate((below[::-1], [1.0], above))
            self._kernels[cell] = ratios[None] * _poisson(fmpq(scaled, self.total), mode)
        return self._kernels[cell]

    def reduce(self, numbers: Array) -> Array:
        return numbers


def _kernel_roundings(cell: Cell) -> int:
    """The rate, a quotient and a product for each ratio; two for the mode; one to scale by it."""
    return 3 * (cell.high - cell.low) + 3


def _poisson(rate: fmpq, count: int) -> float:
    """The Poisson probability, within two roundings."""
    # All threads share Arb's precision, so another may lower it here: only the radius is believed.
    while True:
        with ctx.workprec(128 + 2 * (count + int(rate.ceil())).bit_length()):
            mean = arb(rate)
            ball = mean**count * (-mean - arb(count + 1).lgamma()).exp()
        if ball.rel_accuracy_bits() >= _ACCURATE_BITS:
            return float(ball)
