"""One plan for the law of an argmin, shared by all the rows that might win.

A state is the number of draws left and each row's score: its total times the number of rows,
plus its index, so that the least score is the winner and names it. Only differences of totals
matter. Rows that agree on the remaining cells merge into the better one, and a row that can no
longer catch the leader is out, which is what keeps the states few when n is small.
"""

from collections.abc import Sequence

import numpy as np

from verified_rates.exact.arrays import Array, Rows, first_least, integer_type, largest_entry
from verified_rates.exact.limits import PlanBudget
from verified_rates.exact.lines import Lines
from verified_rates.exact.ordering import race_order
from verified_rates.exact.plans import Branch, Cell, Merge, Plan, PlanStep
from verified_rates.exact.windows import Windows


def plan_race(weights: Sequence[int], rows: Rows, windows: Windows, budget: PlanBudget) -> Plan:
    """A plan with an outcome for each row. Entries are nonnegative."""
    size = len(rows)
    budget.hold(size**2 * len(weights))
    order = race_order(rows)
    cells = [Cell(weights[cell], *windows.of_count(weights[cell])) for cell in order]
    out = 4 * size * (windows.n * largest_entry(rows) + 1)
    tails: Array = np.array(rows, integer_type(2 * out))[:, order] * size
    left, scores = np.array([windows.n]), np.arange(size, dtype=tails.dtype)[:, None]
    steps: list[PlanStep] = []
    for index, cell in enumerate(cells[:-1]):
        scores = np.where(_can_catch_up(tails, scores, left), scores, out)
        column, tails = tails[:, :1], tails[:, 1:]
        invariants = scores + column * left.astype(tails.dtype)
        invariants -= invariants.min(axis=0) // size * size
        left_range = windows.of_count(sum(later.weight for later in cells[index + 1 :]))
        lines = Lines(left, np.where(scores < out, invariants, out), cell, left_range)
        reached = lines.draw(budget, len(cells) - index - 2)
        assert reached is not None, "the windows hold the expected counts"
        steps += reached.steps
        left, scores = reached.left, reached.invariants
        scores -= column * left.astype(tails.dtype)
        tails, scores = _merge_rows(tails, scores)
    winner = ((scores + tails * left.astype(tails.dtype)).min(axis=0) % size).astype(np.intp)
    return Plan(steps + _last_cell(cells[-1], left, winner, size), windows.cut)


def _last_cell(cell: Cell, left: Array, winner: Array, size: int) -> list[PlanStep]:
    """It takes all the draws that are left, so only they and the winner tell states apart."""
    states = np.arange((cell.high - cell.low + 1) * size)
    return [
        Merge((left - cell.low) * size + winner, len(states)),
        Branch(cell, states, states // size),
        Merge(states % size, size),
    ]


def _merge_rows(tails: Array, scores: Array) -> tuple[Array, Array]:
    first_with: dict[tuple[int, ...], int] = {}
    for row, tail in enumerate(map(tuple, tails.tolist())):
        if (first := first_with.setdefault(tail, row)) != row:
            np.minimum(scores[first], scores[row], out=scores[first])
    kept = list(first_with.values())
    return tails[kept], scores[kept] if len(kept) < len(scores) else scores


def _can_catch_up(tails: Array, scores: Array, left: Array) -> Array:
    """Whether each row would reach the leader if every draw left favoured it most."""
    most_gain = (tails[None] - tails[:, None]).max(axis=2)
    gains = most_gain.take(first_least(scores), axis=1) * left.astype(tails.dtype)
    return np.asarray(scores - gains <= scores.min(axis=0))
