"""Every count vector of a sample at once, and the values that something takes on them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.exact.arrays import Array, distinct, spread
from verified_rates.exact.events import Row
from verified_rates.exact.vectors import blocks


class Column(NamedTuple):
    """Count vector k has the value `values[codes[k]]`, so exact work is done once per value."""

    codes: Array
    values: list[Value]


def joined(columns: Sequence[Column]) -> Column:
    """The column of the tuples of values that occur together."""
    if len(columns) == 1:
        return Column(columns[0].codes, [(value,) for value in columns[0].values])
    positions, codes = distinct(np.array([column.codes for column in columns]))
    parts = ([column.values[k] for k in column.codes[positions].tolist()] for column in columns)
    return Column(codes, list(zip(*parts, strict=True)))


class CountTable:
    """The count vectors of n draws on at least two cells.

    They come in blocks that differ only in how the last two cells share m draws, in order of m.
    A stretch of a block weighs a difference of two binomial partial sums, so no vector's own
    weight, a long integer, is ever formed.
    """

    def __init__(self, weights: Row, n: int) -> None:
        self.weights = weights
        leading, shared, self._block_weights = blocks(weights, n)
        self._leading, self._shared = leading.astype(np.intp), shared
        self._block, self._step = spread(np.zeros_like(shared), shared)
        self.n, self.size = n, len(self._block)

    def product(self, row: Row) -> Array:
        """row · counts at each vector, for a row with no negative entry."""
        kind = np.int64 if max(row) * self.n < 2**62 else object
        start = np.array(row[:-2], kind) @ self._leading + row[-1] * self._shared.astype(kind)
        products: Array = start[self._block] + (row[-2] - row[-1]) * self._step.astype(kind)
        return products

    def column(self, row: Row) -> Column:
        products = self.product(row)
        positions, codes = distinct(products[None])
        return Column(codes, products[positions].tolist())

    def weigh(self, column: Column) -> list[int]:
        """The weight of each value, out of sum(weights)ⁿ."""
        codes = column.codes
        changes = (codes[1:] != codes[:-1]) | (self._step[1:] == 0)
        starts = np.concatenate(([0], np.flatnonzero(changes) + 1))
        lengths = np.diff(starts, append=self.size)
        blocks, steps = self._block[starts], self._step[starts]
        shared = self._shared[blocks]
        edges = [0, *(np.flatnonzero(np.diff(shared)) + 1).tolist(), len(starts)]
        totals = np.zeros(len(column.values), object)
        for part in map(slice, edges, edges[1:]):
            sums = _partial_sums(self.weights[-2], self.weights[-1], int(shared[part.start]))
            stretches = sums[steps[part] + lengths[part]] - sums[steps[part]]
            np.add.at(totals, codes[starts[part]], stretches * self._block_weights[blocks[part]])
        weights: list[int] = totals.tolist()
        return weights


def _partial_sums(a: int, b: int, m: int) -> Array:
    """Entry k is the sum over j < k of C(m, j) aʲ bᵐ⁻ʲ."""
    terms = accumulate(range(m), lambda t, j: t * ((m - j) * a) // ((j + 1) * b), initial=b**m)
    return np.array(list(accumulate(terms, initial=0)), object)
