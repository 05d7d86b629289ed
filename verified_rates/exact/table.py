"""Small instances: every count vector at once, with its exact weight."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import comb, factorial

import numpy as np

from verified_rates.exact.arrays import Array, Rows, largest_entry
from verified_rates.exact.plans import add_into
from verified_rates.exact.residues import Residues
from verified_rates.exact.vectors import all_vectors

_MOST_ENTRIES = 2**20
_MOST_LONG_ENTRIES = 2**13
_LONGEST_WEIGHT = 2**11


def vector_total(cells: int, n: int) -> int:
    return comb(n + cells - 1, n)


def is_small(cells: int, rows: int, total: int, n: int) -> bool:
    """Whether an `IntegerTable` is quicker than a plan, for a question about so many rows."""
    if n * total.bit_length() > _LONGEST_WEIGHT:
        return False
    limit = _MOST_ENTRIES if _fits_in_a_word(total, n) else _MOST_LONG_ENTRIES
    return (cells + rows // 16) * vector_total(cells, n) <= limit


class IntegerTable:
    """Column i of `counts` has probability `weights[i] / total^n`."""

    def __init__(self, weights: Sequence[int], n: int) -> None:
        self.counts, samples, orders = sorted_samples(len(weights), n)
        if _fits_in_a_word(sum(weights), n):
            factors = np.array(weights, np.int64).take(samples)
        else:
            powers = np.array(weights, object)[:, None] ** np.arange(n + 1)
            factors = np.take_along_axis(powers, self.counts.astype(np.intp), axis=1)
        self.weights = np.multiply.reduce(factors) * orders

    def add_up(self, labels: Array, size: int) -> list[int]:
        """The weight of each label in range(size)."""
        totals = np.zeros(size, self.weights.dtype)
        np.add.at(totals, labels, self.weights)
        sums: list[int] = totals.tolist()
        return sums


class ResidueTable:
    """As `IntegerTable`, for more vectors: each pairs counts of half the cells with the rest."""

    def __init__(self, weights: Sequence[int], residues: Residues) -> None:
        n, half = residues.n, len(weights) // 2
        size = vector_total(len(weights), n)
        self.residues = residues
        self.counts = np.empty((len(weights), size), np.float32)
        self.weights = np.empty((residues.lanes, size))
        lefts = _by_draws_used(weights[:half], residues, residues.factorial)
        rights = _by_draws_used(weights[half:], residues, np.ones((1, 1)))
        start = 0
        for (left, of_left), (right, of_right) in zip(lefts, reversed(rights), strict=True):
            shape = (-1, left.shape[1], right.shape[1])
            block = slice(start, start := start + shape[1] * shape[2])
            counts = self.counts[:, block].reshape(shape)
            counts[:half], counts[half:] = left[:, :, None], right[:, None]
            products = np.einsum("pi,pj->pij", of_left, of_right).reshape(residues.lanes, -1)
            self.weights[:, block] = residues.moduli.reduce(products)

    def add_up(self, labels: Array, size: int) -> list[int]:
        # Neighbours mostly share a label. Taking turns between totals lets their additions overlap.
        turns = 4 * labels + (np.arange(len(labels)) & 3)
        totals = add_into(turns, self.weights, 4 * size).reshape(-1, size, 4).sum(axis=2)
        return self.residues.rebuild(totals)


def winners_by_halves(weights: Sequence[int], rows: Rows, n: int) -> list[int] | None:
    """The weight of each row's being the first with the least total, or None if it may overflow.

    A count vector joins counts of the first half of the cells with counts of the rest. Its weight
    is a product of theirs, and its totals a sum of theirs, so the whole table is never written.
    """
    size, half = len(rows), len(weights) // 2
    if not _fits_in_a_word(sum(weights), n) or n * size * largest_entry(rows) >= 2**13:
        return None
    # A score is a total times the number of rows, plus the index, so the least names the winner.
    matrix = np.array(rows, np.float32)
    matrix = (matrix - matrix.min(axis=0)) * size
    top = n * int(matrix.max()) + size
    kind = np.uint8 if top <= 2**8 else np.int16
    halves = []
    for cells in slice(half), slice(half, None):
        # A first cell, of weight 1, takes the draws that this half leaves to the other.
        table = IntegerTable([1, *weights[cells]], n)
        scores = (matrix[:, cells] @ table.counts[1:]).astype(kind)
        halves.append((scores, table.weights, table.counts[0].searchsorted(np.arange(n + 2))))
    (left, of_left, left_cuts), (right, of_right, right_cuts) = halves
    left += np.arange(size, dtype=kind)[:, None]
    totals = np.zeros(top, np.int64)
    for used in range(n + 1):
        here, there = (
            slice(*left_cuts[n - used : n - used + 2]),
            slice(*right_cuts[used : used + 2]),
        )
        # Each half's weights count the ways of choosing its draws, and that must be counted once.
        pair = [(left[:, here], of_left[here] // comb(n, used)), (right[:, there], of_right[there])]
        (a, of_a), (b, of_b) = sorted(pair, key=lambda each: len(each[1]))
        least = np.minimum.reduce(a[:, :, None] + b[:, None])
        np.add.at(totals, least.astype(np.intp).ravel(), np.multiply.outer(of_a, of_b).ravel())
    sums: list[int] = totals.reshape(-1, size).sum(axis=0).tolist()
    return sums


def _fits_in_a_word(total: int, n: int) -> bool:
    """No weight, and no product or sum of weights, exceeds total^n."""
    return bool(total ** (n or 1) < 2**63)


@lru_cache(maxsize=32)
def _kept_vectors(cells: int, n: int) -> Array:
    return all_vectors(cells, n).astype(np.intp)


@lru_cache(maxsize=32)
def sorted_samples(cells: int, n: int) -> tuple[Array, Array, Array]:
    """The count vectors; a sample with each of them; and how many samples have each."""
    counts = _kept_vectors(cells, n)
    draws = np.tile(np.arange(cells), counts.shape[1]).repeat(counts.T.ravel())
    factorials = np.array([*map(factorial, range(n + 1))], np.int64 if n <= 20 else object)
    orders = factorials[n] // factorials[counts].prod(axis=0)
    return (
        counts.astype(np.float32),
        draws.reshape(counts.shape[1], n).T.copy(),
        orders.astype(np.int64 if _fits_in_a_word(cells, n) else object),
    )


def _by_draws_used(
    weights: Sequence[int], residues: Residues, start: Array
) -> list[tuple[Array, Array]]:
    """The count vectors of n, n - 1, ..., 0 draws from these cells, and their kernels' products."""
    unused, *counts = vectors = _kept_vectors(len(weights) + 1, residues.n)
    numbers = start
    for weight, count in zip(weights, counts, strict=True):
        numbers = residues.moduli.reduce(numbers * residues.kernel(weight).take(count, axis=1))
    cuts, floats = unused.searchsorted(np.arange(residues.n + 2)).tolist(), vectors[1:].astype("f")
    return [(floats[:, a:b], numbers[:, a:b]) for a, b in pairwise(cuts)]
