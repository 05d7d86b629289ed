"""A plan with one outcome, run from its end: each state gets the weight of all its completions.

The terms are the same, but none is ever written out or merged. A state looks up the states that it
can step to, and one matrix product weighs them, which takes a third of the time on a large plan.
"""

import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from verified_rates.exact.arrays import Array
from verified_rates.exact.plans import Branch, Convolve, Lanes, Merge, Plan, Split, shifts

_TILE = 2**15
_FEWEST_LINES_IN_A_TILE = 64


class Backwards:
    """A plan of `plan_event`, for arithmetic that is exact in any order."""

    def __init__(self, plan: Plan) -> None:
        at = next(i for i, step in enumerate(plan.steps) if isinstance(step, Split))
        # Merges and draws alternate up to the split.
        steps: list[Any] = plan.steps[: at + 1]
        self._split: Split = steps.pop()
        merge = steps.pop()
        places = np.full(merge.size + 1, len(self._split.parent))
        places[self._split.parent] = np.arange(len(self._split.parent))
        self._draws, self._mine = [], threading.local()
        while steps:
            targets, draw, merge = places.take(merge.target), steps.pop(), steps.pop()
            self._draws.append(_Draw(merge, draw, targets, nowhere=places[-1]))
            places = self._draws[-1].places
        self._start = places.take(merge.target)
        self.size = max([self._split.size, *(draw.size for draw in self._draws)])

    def run(self, lanes: Lanes) -> Array:
        # Each array of values ends in a zero, for whatever leads nowhere.
        sums = self._split.sums(lanes)
        values = np.concatenate((sums, np.zeros((len(sums), 1))), axis=1)
        for draw in self._draws:
            values = draw.before(values, lanes, self._scratch(len(values)))
        return lanes.reduce(values.take(self._start, axis=1) * lanes.start())

    def _scratch(self, lanes: int) -> Array:
        """Room for a tile's two factors. Fresh memory for each would cost more than the product."""
        size = 2 * lanes * max(draw.largest_factor for draw in self._draws)
        if len(getattr(self._mine, "scratch", ())) < size:
            self._mine.scratch = np.empty(size)
        return np.asarray(self._mine.scratch).reshape(2, -1)


class _Tile(NamedTuple):
    """Some lines: the `rows` along them that hold a state, and the `positions` that they reach.

    `targets[line, position]` is where the value of that later state is, and `out` where theirs go.
    """

    rows: slice
    positions: slice
    targets: Array
    out: slice


class _Draw:
    """One cell. `places` says where `before` puts the value of each state that `merge` leaves."""

    def __init__(self, merge: Merge, step: Branch | Convolve, targets: Array, nowhere: int) -> None:
        self._cell = step.cell
        if isinstance(step, Convolve):
            length, self._first = step.length, step.first - step.cell.low
            line = step.picks // int(step.widths[0])
            position = step.picks - line * int(step.widths[0])
        else:
            length, self._first, line, position = 1, 0, step.parent, step.extra
        self._shape = length, int(position.max()) + 1
        reached = np.zeros(merge.size + 1, bool)
        reached[merge.target] = True
        self.places = np.zeros(merge.size + 1, np.intp)
        is_state, places = (a[:-1].reshape(-1, length) for a in (reached, self.places))
        starts = line.searchsorted(np.arange(len(places) + 1))
        self._tiles, self._states = list[_Tile](), 0
        self.largest_factor = 0
        for lines in _runs_of_lines(starts):
            terms = slice(starts[lines.start], starts[lines.stop])
            low, high = int(position[terms].min()), int(position[terms].max()) + 1
            tile = np.full((lines.stop - lines.start, high - low), nowhere)
            entries = (line[terms] - lines.start) * (high - low) + (position[terms] - low)
            tile.reshape(-1)[entries] = targets[terms]
            used = np.flatnonzero(is_state[lines].any(axis=0))
            rows = slice(used[0], used[-1] + 1, np.gcd.reduce(used - used[0]) or 1)
            block = places[lines, rows]
            out = slice(self._states, self._states + block.size)
            block[:] = np.arange(out.start, out.stop).reshape(block.shape)
            self._tiles.append(_Tile(rows, slice(low, high), tile, out))
            self._states = out.stop
            self.largest_factor = max(self.largest_factor, max(block.shape) * (high - low))
        self.places[-1] = self._states
        self.size = max(self._states, self.largest_factor)

    def before(self, values: Array, lanes: Lanes, scratch: Array) -> Array:
        weights = shifts(lanes.kernel(self._cell), self._first, *self._shape).swapaxes(1, 2)
        earlier = np.empty((len(values), self._states + 1))
        earlier[:, -1] = 0
        for rows, positions, targets, out in self._tiles:
            diagonals = weights[:, positions, rows]
            band = scratch[0, : diagonals.size].reshape(diagonals.shape)
            band[:] = diagonals
            ahead = scratch[1, : len(values) * targets.size].reshape(-1, *targets.shape)
            values.take(targets, axis=1, mode="wrap", out=ahead)
            np.matmul(ahead, band, out=earlier[:, out].reshape(len(values), len(targets), -1))
        return lanes.reduce(earlier)


def _runs_of_lines(starts: Array) -> Iterator[slice]:
    """The widest lines come first, so neighbours fill a rectangle with little padding."""
    first, lines = 0, len(starts) - 1
    while first < lines:
        reached = int(starts[first + 1] - starts[first])
        stop = min(lines, first + max(_FEWEST_LINES_IN_A_TILE, _TILE // (reached + 16)))
        yield slice(first, first := stop)
