"""A plan says which products of cell weights to add up, and nothing about the number system.

The chance of a count vector is a constant times the product, over the cells, of a *kernel* at
the cell's count: w^k/k! for exact answers, a Poisson probability for enclosures. A plan takes
the cells one at a time and carries a number for each *state*. Numbers are float64 arrays with a
row for each *lane* (a prime, or the one lane of an enclosure) and a column for each state.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from verified_rates.exact.arrays import Array, batches

_NARROWEST_BLOCK = 44
_MOST_BLOCKS = 8
_TILE = 2**15
_SHORTEST_COLUMN_TO_ADD = 400


class Cell(NamedTuple):
    """A cell's weight, and the least and greatest count that it may take."""

    weight: int
    low: int
    high: int


class Lanes(Protocol):
    """A number system."""

    def start(self) -> Array:
        """The constant factor, as one column."""

    def kernel(self, cell: Cell) -> Array:
        """A column for each count of the cell."""

    def reduce(self, numbers: Array) -> Array:
        """Equal numbers, small enough for a sum of n + 1 products. May overwrite its input."""


@dataclass(frozen=True)
class Branch:
    """New state i is state `parent[i]`, followed by `cell.low + extra[i]` draws of the cell."""

    cell: Cell
    parent: Array
    extra: Array

    roundings = 1

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    @property
    def size(self) -> int:
        return len(self.parent)

    def apply(self, numbers: Array, lanes: Lanes) -> Array:
        products = numbers.take(self.parent, axis=1)
        products *= lanes.kernel(self.cell).take(self.extra, axis=1)
        return lanes.reduce(products)


@dataclass(frozen=True)
class Convolve:
    """States lie on lines, along which each draw of the cell is one step forward.

    Each line has `length` consecutive states. Its position `first + j`, for j below its width,
    receives all that can step there, and `picks` lists the positions that become states.
    """

    cell: Cell
    length: int
    first: int
    widths: Array
    picks: Array

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    @property
    def size(self) -> int:
        return max(len(self.widths), self.length) * max(self.length, int(self.widths[0]))

    @property
    def roundings(self) -> int:
        return self.length

    def apply(self, numbers: Array, lanes: Lanes) -> Array:
        grid = numbers.reshape(len(numbers), -1, self.length)
        kernel, first = lanes.kernel(self.cell), self.first - self.cell.low
        if self.widths[0] > _NARROWEST_BLOCK:
            products = convolve(grid, kernel, first, self.widths)
            return lanes.reduce(products.reshape(len(numbers), -1).take(self.picks, axis=1))
        band = shifts(kernel, first, self.length, int(self.widths[0])).copy()
        later = np.empty((len(numbers), len(self.picks)))
        for lines, width, picks, states in self._tiles:
            products = (grid[:, lines] @ band[:, :, :width]).reshape(len(numbers), -1)
            later[:, states] = lanes.reduce(products.take(picks, axis=1))
        return later

    @cached_property
    def _tiles(self) -> list[tuple[slice, int, Array, slice]]:
        """Short lines cost more to store than to multiply, so they go a cacheful at a time."""
        tiles, full = [], int(self.widths[0])
        line = self.picks // full
        for lines in batches(len(self.widths), _TILE // full):
            states = slice(*line.searchsorted([lines.start, lines.stop]))
            width = int(self.widths[lines.start])
            picks = self.picks[states] - line[states] * (full - width) - lines.start * width
            tiles.append((lines, width, picks, states))
        return tiles


@dataclass(frozen=True)
class Merge:
    """State i is added into state `target[i]`, one of `size`. A target of `size` drops it."""

    target: Array
    size: int

    cells = ()

    @property
    def roundings(self) -> int:
        return int(np.bincount(self.target)[: self.size].max())

    def apply(self, numbers: Array, lanes: Lanes) -> Array:
        return lanes.reduce(add_into(self.target, numbers, self.size + 1))[:, :-1]


class Split:
    """The last two cells: state `parent[i]` shares its `left[i]` draws between them.

    The first of them takes from `low[i]` to `high[i]`, so the sum is a difference of two prefix
    sums, in a table with a row for each number of draws left.
    """

    roundings = 3

    def __init__(
        self, weights: Sequence[int], parent: Array, left: Array, low: Array, high: Array
    ) -> None:
        self.cell = Cell(weights[0], int(low.min()), int(high.max()))
        self.other = Cell(weights[1], int((left - high).min()), int((left - low).max()))
        self.cells = (self.cell, self.other)
        self.parent = parent
        self.fewest = int(left.min())
        self.shape = (int(left.max()) - self.fewest + 1, self.cell.high - self.cell.low + 2)
        self.size = max(len(parent), self.shape[0] * self.shape[1])
        # The table is stored by columns, so that a prefix sum is taken for all rows at once.
        row, rows = left - self.fewest, self.shape[0]
        self.before = (low - self.cell.low) * rows + row
        self.through = (high + 1 - self.cell.low) * rows + row

    def apply(self, numbers: Array, lanes: Lanes) -> Array:
        sums = self.sums(lanes)
        sums *= numbers.take(self.parent, axis=1)
        return lanes.reduce(sums)

    def sums(self, lanes: Lanes) -> Array:
        """The weight of each range."""
        rows, columns = self.shape
        first = self.fewest - self.cell.low - self.other.low
        rest = shifts(lanes.kernel(self.other), first, columns - 1, rows, lanes_last=True)
        table = np.empty((columns, rows, rest.shape[2]))
        table[0] = 0
        np.multiply(rest, lanes.kernel(self.cell).T.copy()[:, None], out=table[1:])
        if table[0].size < _SHORTEST_COLUMN_TO_ADD:
            table.cumsum(axis=0, out=table)
        else:
            for earlier, column in pairwise(table):
                column += earlier
        prefix_sums = table.reshape(columns * rows, -1)
        sums = prefix_sums.take(self.through, axis=0)
        sums -= prefix_sums.take(self.before, axis=0)
        return lanes.reduce(np.ascontiguousarray(sums.T))


class PlanStep(Protocol):
    """A linear map from the numbers of some states to those of the next."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells whose kernels multiply each term."""

    @property
    def size(self) -> int:
        """The entries of its largest array, in each lane."""

    @property
    def roundings(self) -> int:
        """The most float operations that one term goes through."""

    def apply(self, numbers: Array, lanes: Lanes) -> Array: ...


@dataclass(frozen=True)
class Plan:
    """Steps that lead from a single state to one state for each outcome."""

    steps: list[PlanStep]
    cut_windows: int
    is_event: bool = False
    """Whether `plan_event` made it, so that it can also be run backwards."""

    @property
    def size(self) -> int:
        return max(step.size for step in self.steps)

    @property
    def states(self) -> int:
        return sum(len(step.target) for step in self.steps if isinstance(step, Merge))

    def run(self, lanes: Lanes) -> Array:
        numbers = lanes.start()
        for step in self.steps:
            numbers = step.apply(numbers, lanes)
        return numbers


def add_into(target: Array, numbers: Array, size: int) -> Array:
    """In each lane, the sum of the numbers with each target in range(size)."""
    sums = np.zeros((len(numbers), size))
    for total, terms in zip(sums, numbers, strict=True):
        np.add.at(total, target, terms)
    return sums


def convolve(grid: Array, kernel: Array, first: int, widths: Array) -> Array:
    """Entry [lane, line, j] sums grid[lane, line, i] * kernel[lane, first + j - i] over i.

    The widths decrease, and the entries of a line past its width are arbitrary.
    """
    width = int(widths[0])
    diagonals = shifts(kernel, first, grid.shape[2], width)
    products = np.empty((*grid.shape[:2], width))
    # A block of columns needs only the lines that reach it, and the rows in the diagonals' band.
    step = max(_NARROWEST_BLOCK, -(-width // _MOST_BLOCKS))
    for start in range(0, width, step):
        lines, columns = slice(np.count_nonzero(widths > start)), slice(start, start + step)
        rows = slice(max(0, first + start - kernel.shape[1] + 1), max(0, first + start + step))
        band = diagonals[:, rows, columns].copy()
        np.matmul(grid[:, lines, rows], band, out=products[:, lines, columns])
    return products


def shifts(
    kernel: Array, first: int, height: int, width: int, *, lanes_last: bool = False
) -> Array:
    """A view whose entry [lane, i, j] is kernel[lane, first + j - i], or 0 past either end."""
    least = first - height + 1
    strip = np.zeros((len(kernel), height + width - 1), order="F" if lanes_last else "C")
    shared = kernel[:, max(0, least) : max(0, first + width)]
    strip[:, max(0, -least) : max(0, -least) + shared.shape[1]] = shared
    lane, entry = strip.strides
    shape, offset = (len(kernel), height, width), (height - 1) * entry
    view = np.ndarray(shape, strip.dtype, strip.ravel("K"), offset, (lane, -entry, entry))
    return view.transpose(1, 2, 0) if lanes_last else view
