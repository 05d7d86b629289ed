"""One plan for the law of an argmin, shared by all the rows that might win.

A state is the number of draws left and each row's score: its total times the number of rows,
plus its index, so that the least score is the winner and names it. Only differences of totals
matter. Rows that agree on the remaining cells merge into the better one, and a row that can no
longer catch the leader is out, which is what keeps the states few when n is small.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from verified_rates.exact.arrays import (
    BATCH,
    Array,
    Rows,
    batches,
    first_least,
    integer_type,
    largest_entry,
)
from verified_rates.exact.limits import PlanBudget
from verified_rates.exact.lines import Lines, Reached
from verified_rates.exact.ordering import race_order
from verified_rates.exact.plans import Branch, Cell, Merge, Plan, PlanStep
from verified_rates.exact.windows import Windows

_MOST_RIVALS_A_ROW = 4
_SCORES_AT_ONCE = 2**18


def plan_race(weights: Sequence[int], rows: Rows, windows: Windows, budget: PlanBudget) -> Plan:
    """A plan with an outcome for each row. Entries are nonnegative."""
    size = len(rows)
    budget.hold(size**2 * len(weights))
    order = race_order(rows)
    cells = [Cell(weights[cell], *windows.of_count(weights[cell])) for cell in order]
    out = 4 * size * (windows.n * largest_entry(rows) + 1)
    tails: Array = np.array(rows, integer_type(2 * out))[:, order] * size
    start = np.arange(size, dtype=tails.dtype)[:, None]
    reached = Reached([], np.array([windows.n]), np.array([0]), start)
    column, steps = np.zeros_like(start), list[PlanStep]()
    for index, cell in enumerate(cells):
        field = _Field(column, tails)
        if index == len(cells) - 1:
            break
        invariants = np.empty((len(field.tails), len(reached.left)), tails.dtype)
        for batch, scores, draws in field.scores(reached):
            beaten = field.is_beaten(scores, draws)
            # Every row that is out gets the same score, so that it tells no states apart.
            scores += field.tails[:, :1] * draws
            scores *= ~beaten
            scores += beaten * np.array(out, tails.dtype)
            invariants[:, batch] = scores - scores.min(axis=0) // size * size * ~beaten
        column, tails = field.tails[:, :1], field.tails[:, 1:]
        left_range = windows.of_count(sum(later.weight for later in cells[index + 1 :]))
        drawn = Lines(reached.left, invariants, cell, left_range).draw(
            budget, len(cells) - index - 2
        )
        assert drawn is not None, "the windows hold the expected counts"
        reached = drawn
        steps += reached.steps
    least = [(s + field.tails * draws).min(axis=0) for _, s, draws in field.scores(reached)]
    winner = (np.concatenate(least) % size).astype(np.intp)
    return Plan(steps + _last_cell(cells[-1], reached.left, winner, size), windows.cut)


class _Field:
    """The rows after a cell with this `column`. Those with equal `tails` are merged into one."""

    def __init__(self, column: Array, tails: Array) -> None:
        first_with: dict[tuple[int, ...], int] = {}
        firsts = [first_with.setdefault(tuple(t), row) for row, t in enumerate(tails.tolist())]
        self._merges = [(first, row) for row, first in enumerate(firsts) if first != row]
        self._column, self._kept = column, list(first_with.values())
        self.tails = tails[self._kept]
        # At [r, s], the most that one draw can gain for row r on row s.
        self._gain = (self.tails[None] - self.tails[:, None]).max(axis=2)
        self._best_gain = self._gain.max(axis=1, keepdims=True)
        pairs = np.argwhere(self._gain < self._best_gain).tolist()
        self._slow_pairs = [(row, rival) for row, rival in pairs if row != rival]

    def scores(self, reached: Reached) -> Iterator[tuple[slice, Array, Array]]:
        """Batches of the states, with their scores and their draws left."""
        for batch in batches(len(reached.left), max(BATCH, _SCORES_AT_ONCE // len(self._column))):
            draws = reached.left[batch].astype(self.tails.dtype)
            scores = reached.invariants.take(reached.line[batch], axis=1)
            scores -= self._column * draws
            for first, row in self._merges:
                np.minimum(scores[first], scores[row], out=scores[first])
            yield batch, scores[self._kept] if self._merges else scores, draws

    def is_beaten(self, scores: Array, draws: Array) -> Array:
        """Whether each row would stay behind another, even if every draw left favoured it most."""
        if len(self._slow_pairs) > _MOST_RIVALS_A_ROW * len(scores):
            gains = self._gain.take(first_least(scores), axis=1) * draws
            return np.asarray(scores - gains > scores.min(axis=0))
        # Mostly a row gains as fast on one rival as on another, and then only the leader matters.
        beaten: Array = scores - self._best_gain * draws > scores.min(axis=0)
        for row, rival in self._slow_pairs:
            beaten[row] |= scores[row] - self._gain[row, rival] * draws > scores[rival]
        return beaten


def _last_cell(cell: Cell, left: Array, winner: Array, size: int) -> list[PlanStep]:
    """It takes all the draws that are left, so only they and the winner tell states apart."""
    states = np.arange((cell.high - cell.low + 1) * size)
    return [
        Merge((left - cell.low) * size + winner, len(states)),
        Branch(cell, states, states // size),
        Merge(states % size, size),
    ]
