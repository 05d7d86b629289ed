"""The plan for a sum over points, each of whose terms depends on that point's two counts alone.

A state is the sum so far and the number of draws used. Each point is one convolution in the
draws, with a kernel for each value that its term can take.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from verified_rates.exact.arrays import Array, integer_type
from verified_rates.exact.limits import PlanBudget
from verified_rates.exact.plans import Cell, Lanes, Merge, Plan, PlanStep, convolve, shifts
from verified_rates.exact.table import IntegerTable
from verified_rates.exact.windows import Windows


class PointTerm(NamedTuple):
    """Two cells. `decide` maps arrays of their counts to indices into `terms`."""

    weights: Sequence[int]
    decide: Callable[[Array, Array], Array]
    terms: Sequence[int]


@dataclass(frozen=True)
class _Decide:
    """Draws one point. States come in blocks, one for each sum, of `length` numbers of draws.

    `decisions[k, m]` selects the term when the first cell is k, and the point m, above its least.
    """

    cells: tuple[Cell, Cell]
    decisions: Array
    terms: int
    length: int
    first: int
    width: int
    size: int

    @property
    def roundings(self) -> int:
        return len(self.decisions) + self.length + 1

    def apply(self, numbers: Array, lanes: Lanes) -> Array:
        zeros, ones = map(lanes.kernel, self.cells)
        pairs = shifts(ones, 0, *self.decisions.shape)
        blocks = numbers.reshape(len(numbers), -1, self.length)
        results = []
        for term in range(self.terms):
            kernel = lanes.reduce((zeros[:, None] @ (pairs * (self.decisions == term)))[:, 0])
            products = convolve(blocks, kernel, self.first, np.full(blocks.shape[1], self.width))
            results.append(products.reshape(len(numbers), -1))
        return lanes.reduce(np.concatenate(results, axis=1))


def with_the_rest(points: Sequence[PointTerm], total: int) -> Sequence[PointTerm]:
    """The points, and one more that adds nothing, for any weight outside them."""
    rest = total - sum(sum(point.weights) for point in points)
    return [*points, PointTerm((rest, 0), lambda zeros, ones: ones, (0,))] if rest else points


def tabulate_pointwise(points: Sequence[PointTerm], n: int) -> dict[int, int]:
    """For a small instance, the weight of each sum, from all the count vectors."""
    weights = [weight for point in points for weight in point.weights]
    table = IntegerTable([weight for weight in weights if weight], n)
    counts = np.zeros((len(weights), len(table.weights)))
    counts[np.flatnonzero(weights)] = table.counts
    kind = integer_type(sum(max(map(abs, point.terms)) for point in points))
    sums: Array | int = sum(
        np.array(point.terms, kind).take(point.decide(*counts[2 * x : 2 * x + 2]).astype(np.intp))
        for x, point in enumerate(points)
    )
    values, numbers = np.unique(sums, return_inverse=True)
    return dict(zip(values.tolist(), table.add_up(numbers, len(values)), strict=True))


def plan_pointwise(
    points: Sequence[PointTerm], windows: Windows, budget: PlanBudget
) -> tuple[Plan, list[int]]:
    """A plan and the sum at each of its outcomes."""
    n, seen = windows.n, 0
    steps: list[PlanStep] = []
    sums, used = [0], range(1)
    for point in points:
        zeros, ones = (Cell(w, *windows.of_count(w)) if w else Cell(0, 0, 0) for w in point.weights)
        seen += sum(point.weights)
        low, high = (n, n) if seen == windows.total else windows.of_count(seen)
        least, width = zeros.low + ones.low, high - low + 1
        shape = (zeros.high - zeros.low + 1, min(n, zeros.high + ones.high) - least + 1)
        size = max(shape[0] * shape[1], len(point.terms) * len(sums) * width, len(used) * width)
        budget.hold(size)
        budget.spend(2 * size + len(sums) * len(used) * width // 64)

        k, m = np.indices(shape).reshape(2, -1)
        terms, first = len(point.terms), low - used[0] - least
        decisions = point.decide(zeros.low + k, ones.low + m - k).reshape(shape) % terms
        steps.append(_Decide((zeros, ones), decisions, terms, len(used), first, width, size))
        reached = [total + term for term in point.terms for total in sums]
        block = {total: i for i, total in enumerate(dict.fromkeys(reached))}
        if len(block) < len(reached):
            starts = np.array([block[total] * width for total in reached])
            steps.append(Merge(np.add.outer(starts, np.arange(width)).ravel(), len(block) * width))
        sums, used = list(block), range(low, high + 1)
    return Plan(steps, windows.cut), sums
