"""Drawing one cell as a convolution.

Each draw of the cell takes one from the draws left and changes the rest of a state by a fixed
step. So states fall on lines, which the part of a state that does not change tells apart.
"""

from typing import NamedTuple

import numpy as np

from verified_rates.exact.arrays import Array, distinct, spread, stable_order
from verified_rates.exact.limits import PlanBudget
from verified_rates.exact.plans import Branch, Cell, Convolve, Merge, PlanStep

# A matrix product does about this many multiplications in the time of one gathered entry.
_PRODUCTS_PER_ENTRY = 128


class Reached(NamedTuple):
    """The steps that draw the cell, each new state's draws left and line, and the lines."""

    steps: list[PlanStep]
    left: Array
    line: Array
    invariants: Array


class Lines:
    """The lines through states with `left` draws to go, which have a column of invariants each.

    On each line, from `low` to `high` draws may be left after the cell. The caller may narrow that.
    """

    def __init__(
        self, left: Array, invariants: Array, cell: Cell, left_range: tuple[int, int]
    ) -> None:
        examples, self._line = distinct(invariants)
        self._left, self._cell = left, cell
        # The most and the fewest draws left among a line's states.
        self._top, self._bottom = left[examples], left[examples]
        np.maximum.at(self._top, self._line, left)
        np.minimum.at(self._bottom, self._line, left)
        self.invariants = invariants.take(examples, axis=1)
        self.low = np.maximum(self._bottom - cell.high, left_range[0])
        self.high = np.minimum(self._top - cell.low, left_range[1])

    def draw(self, budget: PlanBudget, later_cells: int) -> Reached | None:
        """None if nothing is reached.

        The states are laid on a grid with a row for each line. A state's place in its row is the
        number of draws that it has used beyond the line's `top` state, so drawing k moves it k
        places along, and one banded matrix moves every row at once.
        """
        alive = self.low <= self.high
        (lines,) = alive.nonzero()
        if not len(lines):
            return None
        # With the widest lines first, a block of the product needs only the first few rows.
        spans = (self._top - self.low)[lines]
        lines = lines[stable_order(spans.max() - spans)]
        slots, length = self._lay_out(lines, alive)

        # Only the places that leave from `low` to `high` draws become states, and none is
        # before the place `first`.
        top, low, high = self._top[lines], self.low[lines], self.high[lines]
        first, reached = int((top - high).min()), high - low + 1
        widths = top - low - first + 1
        width = int(widths[0])
        entries = (len(lines) + length) * max(length, width)
        states = int(reached.sum()) * (4 + len(self.invariants)) // 5 + entries // 4
        budget.hold(states, more_like_it=later_cells)
        budget.spend(entries + len(lines) * length * width // _PRODUCTS_PER_ENTRY)

        line, left = spread(low, high)
        steps: list[PlanStep] = [Merge(slots, len(lines) * length)]
        if length == 1:
            # Each line has one state, so a new state has one parent and there is nothing to add.
            steps.append(Branch(self._cell, line, (top - self._cell.low)[line] - left))
        else:
            picks = (np.arange(0, len(lines) * width, width) + (top - first)).take(line)
            picks -= left
            steps.append(Convolve(self._cell, length, first, widths, picks))
        return Reached(steps, left, line, self.invariants.take(lines, axis=1))

    def _lay_out(self, lines: Array, alive: Array) -> tuple[Array, int]:
        """Each state's slot in the grid of these lines, and the length of a row.

        A state with too few draws left to reach anything gets the slot past the end.
        """
        fewest = np.where(alive, np.maximum(self._bottom, self.low + self._cell.low), self._top + 1)
        length = int((self._top - fewest).max()) + 1
        starts = np.zeros(len(alive), np.intp)
        starts[lines] = np.arange(0, len(lines) * length, length)
        slots = (starts + self._top).take(self._line)
        slots -= self._left
        if (fewest > self._bottom).any():
            slots[self._left < fewest.take(self._line)] = len(lines) * length
        return slots, length
