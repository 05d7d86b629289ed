"""Count vectors in batches, several times sooner than one binomial for each cell gives them.

Independent Poisson counts are multinomial given their total, and each is one look-up in a table.
So their mean is set a little below n, and the few draws that are missing are then made one by one.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from verified_rates.exact.arrays import Array, integer_type, product_type

# Nanoseconds, roughly: for a binomial, for a look-up, and for one more draw.
_BINOMIAL, _LOOK_UP, _DRAW = 60, 4, 10
# The Poisson total is this many standard deviations short, so that it seldom passes n.
_SHORTFALL = 2.1
_MOST_TABLE_ENTRIES = 2**21


class Multinomial:
    """n draws from cells with these weights, whose probabilities are taken as doubles."""

    def __init__(self, weights: Sequence[int], n: int, rng: np.random.Generator) -> None:
        total, cells = sum(weights), len(weights)
        self._chances = np.array([weight / total for weight in weights])
        self._n, self._rng, self._kind = n, rng, product_type(n)
        # Counts are gathered in the narrowest type, which keeps more of them in the cache.
        self._narrow = np.int8 if n < 2**7 - 1 else integer_type(n + 1)
        self._cell = _Inversion([self._chances], np.intp, rng, bits=14)
        self._poisson: _Inversion | None = None
        missing = min(n, _SHORTFALL * sqrt(n))
        costs = [_BINOMIAL * cells, _DRAW * n, _LOOK_UP * cells + _DRAW * missing]
        self._by_binomials = costs[0] == min(costs)
        bits = min(12, (_MOST_TABLE_ENTRIES // cells).bit_length() - 1)
        if costs[2] < min(costs[:2]) and bits >= 6 and n < 2**24:
            laws = [_poisson(mean, n + 1) for mean in (n - missing) * self._chances]
            self._poisson = _Inversion(laws, self._narrow, rng, bits=bits)
        elif costs[0] < costs[1]:
            self._by_binomials = True

    def cells(self, size: int) -> Array:
        """So many single draws, in order."""
        cells: Array = self._cell.draw(size)[0]
        return cells

    def counts(self, runs: int) -> Array:
        """A column of counts for each run."""
        if self._by_binomials:
            return self._binomials(runs)
        if self._poisson is None:
            counts = np.zeros((len(self._chances), runs), self._narrow)
            places: Array = self.cells(self._n * runs).reshape(-1, runs) * runs
            places += np.arange(runs)
        else:
            counts = self._poisson.draw(runs)
            missing = self._n - counts.sum(axis=0, dtype=np.int32)
            (over,) = (missing < 0).nonzero()
            counts[:, over], missing[over] = self._binomials(len(over)), 0
            places = np.arange(runs).repeat(missing)
            places += self.cells(len(places)) * runs
        np.add.at(counts.reshape(-1), places.reshape(-1), self._narrow(1))
        return counts.astype(self._kind)

    def _binomials(self, runs: int) -> Array:
        # NumPy gives the last cell whatever rounding leaves over, so it must be a likely one.
        order = self._chances.argsort(kind="stable")
        counts = np.empty((len(order), runs), self._kind)
        counts[order] = self._rng.multinomial(self._n, self._chances[order], runs).T
        return counts


class _Inversion:
    """Draws from laws on 0, 1, 2, ... by a table of the first few bits of a uniform number.

    Where those bits do not settle the value, the table has -1 and the other bits are drawn.
    """

    def __init__(
        self, laws: Sequence[Array], kind: type, rng: np.random.Generator, *, bits: int
    ) -> None:
        self._rng, self._size = rng, 2**bits
        edges = np.arange(self._size + 1)
        sums = [law.cumsum() for law in laws]
        ends = [each / each[-1] * self._size for each in sums]
        tables = []
        for each in ends:
            first, last = each.searchsorted(edges[:-1], "right"), each.searchsorted(edges[1:])
            tables.append(np.where(first == last, first, -1))
        self._table: Array = np.concatenate(tables).astype(kind)
        self._offsets = np.arange(len(laws))[:, None] * self._size
        # Complex numbers sort by their real part first, so one search serves all the laws.
        self._ends = np.concatenate([row + 1j * each for row, each in enumerate(ends)])
        self._starts = np.cumsum([0, *map(len, ends)])

    def draw(self, size: int) -> Array:
        """A row of so many values for each law."""
        total = len(self._offsets) * size
        words = self._rng.bit_generator.random_raw(-(-total // 4)).view(np.uint16)[:total]
        words &= self._size - 1
        slots = words.reshape(-1, size).astype(np.intp) if size else np.empty((1, 0), np.intp)
        if len(self._offsets) > 1:
            slots += self._offsets
        values = self._table.take(slots, mode="wrap")
        unsettled = np.flatnonzero(values < 0)
        row = unsettled // max(1, size)
        # Few enough bits that the sum is exact, and so stays below the next slot.
        rest = self._rng.integers(2**38, size=len(unsettled)) / 2**38
        found = self._ends.searchsorted(row + 1j * (words[unsettled] + rest), "right")
        values.reshape(-1)[unsettled] = found - self._starts[row]
        return values


def _poisson(mean: float, cap: int) -> Array:
    """In proportion to the law of min(a Poisson count, cap), as far as a double tells it from 0."""
    mode, top = int(mean), int(mean + 10 * sqrt(mean) + 30)
    below = (np.arange(mode, 0, -1) / max(mean, 1)).cumprod()[::-1]
    law = np.concatenate((below, [1], (mean / np.arange(mode + 1, top)).cumprod()))
    return np.append(law[:cap], law[cap:].sum())
