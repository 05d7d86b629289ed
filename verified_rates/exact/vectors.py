"""The count vectors of n draws, in lexicographic order. Every other listing starts from these."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from verified_rates.exact.arrays import Array, integer_type, spread


def all_vectors(cells: int, n: int) -> Array:
    """A column for each. Every cell in turn splits each beginning by the count that it takes."""
    left, splits = np.array([n]), list[tuple[Array, Array]]()
    kind = np.int8 if n < 2**7 else integer_type(n)
    for _ in range(cells - 1):
        parent, count = spread(np.zeros_like(left), left)
        left = left[parent] - count
        splits.append((parent.astype(np.int32), count.astype(kind)))
    vectors: Array = np.empty((cells, len(left)), kind)
    at: Array = np.arange(len(left))
    vectors[-1] = left
    for cell in reversed(range(cells - 1)):
        parent, count = splits.pop()
        vectors[cell], at = count[at], parent[at]
    return vectors


class Blocks(NamedTuple):
    """Count vectors, in blocks that differ only in how the last two cells share their draws.

    A block has a column of `leading` counts and leaves `shared` draws, which never decreases. Its
    entry of `weights` lacks only the last two cells' factor, C(m, k) aᵏ bᵐ⁻ᵏ.
    """

    leading: Array
    shared: Array
    weights: Array


def blocks(weights: Sequence[int], n: int) -> Blocks:
    """For at least two cells."""
    vectors = all_vectors(len(weights) - 1, n) if weights[2:] else np.array([[n]])
    shared, leading = vectors[0].astype(np.intp), vectors[1:]
    products, left = np.ones(len(shared), object), np.full(len(shared), n)
    for weight, counts in zip(weights, leading, strict=False):
        (drawn,) = counts.nonzero()
        ways = np.array(list(map(comb, left[drawn].tolist(), counts[drawn].tolist())), object)
        powers = np.array([weight**k for k in range(n + 1)], object)
        products[drawn] *= ways * powers[counts[drawn]]
        left -= counts
    return Blocks(leading, shared, products)
