"""An output's risk, from an integer score that adds up over its points."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from verified_rates.exact.arrays import Rows
from verified_rates.exact.tree import blaming
from verified_rates.finite import ABSTAIN, Problem, rational
from verified_rates.learners.answers import Output
from verified_rates.learners.base import Learner

_DIGITS = (0, 1, ABSTAIN)


def code_costs(points: int) -> Rows:
    """Costs whose total is the output itself, in base 3."""
    return [(0, 3**x, 2 * 3**x) for x in range(points)]


def decode(code: int, points: int) -> Output:
    return tuple([_DIGITS[code // 3**x % 3] for x in range(points)])


class Scoring:
    """A learner's risk. Where that is its own method, the score has to be the whole output."""

    def __init__(self, learner: Learner) -> None:
        self._learner, self.adds_up = learner, not learner.overrides("risk")
        self._price: tuple[int, int] | None = None
        self.unpriced = False

    def on(self, problem: Problem) -> tuple[Rows, Callable[[int], Fraction]]:
        """`costs[x][answer]`, and the risk of an output from the total of those."""
        if not self.adds_up:
            return code_costs(problem.points), lambda code: self._own_risk(problem, code)
        if self._price is None:
            self.unpriced = self._learner.abstention_cost is None
            price = 0 if self.unpriced else self._learner.price_of_abstaining()
            self._price = price.as_integer_ratio()
        (cost, scale), weights = self._price, problem.weights
        at_zero, at_one, total = weights[1::2], weights[::2], scale * sum(weights)
        costs = [
            (scale * a, scale * b, cost * (a + b)) for a, b in zip(at_zero, at_one, strict=True)
        ]
        return costs, lambda score: Fraction(score, total)

    def refuse_abstention(self) -> None:
        """For a learner that abstains, and has put no price on that."""
        self._learner.price_of_abstaining()

    def _own_risk(self, problem: Problem, code: int) -> Fraction:
        with blaming(self._learner):
            output = np.array(decode(code, problem.points), np.int8)
            return rational(self._learner.risk(problem, output), "a learner's risk")
