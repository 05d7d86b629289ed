"""Integer array operations that the planners share. None of them can overflow."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rows = Sequence[Sequence[int]]

BATCH = 2**13
"""So many count vectors, with what is worked out from them, stay in the processor's cache."""


def integer_type(bound: int) -> type[Any]:
    """The narrowest array type for integers up to `bound` in size, Python's own if need be."""
    if bound < 2**31:
        return np.int16 if bound < 2**15 else np.int32
    return np.int64 if bound < 2**63 else object


def product_type(bound: int) -> type[Any]:
    """The fastest array type whose matrix products are exact for integers up to `bound`."""
    return np.float32 if bound < 2**24 else np.float64 if bound < 2**53 else object


def exact_matrix(rows: Rows, n: int) -> Array:
    """The rows, in a type that `multiply` takes without rounding to the counts of n draws."""
    return np.array(rows, product_type((n + 1) * largest_entry(rows)))


def multiply(rows: Array, counts: Array) -> Array:
    if rows.dtype.hasobject:
        counts = counts.astype(np.int64)
    # `dot` starts sooner, but it would copy a batch that is a slice of a table.
    product: Array = rows @ counts if counts.base is not None else rows.dot(counts)
    return product


def batches(size: int, most: int) -> list[slice]:
    """Work done a slice at a time stays in the cache, and asks the system for no fresh memory."""
    return [slice(start, min(start + most, size)) for start in range(0, size, most)]


def in_batches(function: Callable[[Array], Array], counts: Array) -> Array:
    """A function that takes each column of counts by itself."""
    if counts.shape[1] <= BATCH:
        return function(counts)
    return np.concatenate([function(counts[:, at]) for at in batches(counts.shape[1], BATCH)])


def first_least(totals: Array) -> Array:
    """The first row with the least entry, in each column."""
    if totals.shape[1] < 512 or len(totals) > 255:
        first: Array = totals.argmin(0)
        return first
    # Across many short columns, argmin is several times slower than these whole-row operations.
    from_the_end = np.arange(len(totals), 0, -1, dtype=np.uint8)[:, None]
    marks = (totals == totals.min(axis=0)).view(np.uint8) * from_the_end
    return np.asarray(len(totals) - marks.max(axis=0), np.intp)


def pack_bits(bits: Array) -> Array:
    """For each column, the integer whose bit i is its entry in row i."""
    if len(bits) > 52:
        low, high = (pack_bits(part).astype(object) for part in (bits[:52], bits[52:]))
        return np.asarray(low + (high << 52))
    powers = _powers_of_two(len(bits))
    return np.asarray(powers.dot(bits.astype(powers.dtype)), np.int64)


@cache
def _powers_of_two(count: int) -> Array:
    return np.array([1 << i for i in range(count)], product_type(2**count))


def largest_entry(rows: Rows) -> int:
    return max(map(abs, set(chain(*rows))))


def spread(low: Array, high: Array) -> tuple[Array, Array]:
    """Every pair (i, k) with low[i] <= k <= high[i], in order, as two arrays."""
    lengths = np.maximum(high - low + 1, 0)
    owner = np.arange(len(lengths)).repeat(lengths)
    values = (high + 1 - lengths.cumsum()).repeat(lengths)
    for batch in batches(len(owner), 4 * BATCH):
        values[batch] += np.arange(batch.start, batch.stop)
    return owner, values


def narrow(low: Array, high: Array, slopes: Sequence[int], needs: Array) -> tuple[Array, Array]:
    """The part of each interval of k >= 0 where every slopes[r] * k >= needs[r], if any."""
    rows_with = defaultdict(list)
    for row, slope in enumerate(slopes):
        rows_with[slope].append(row)
    start, stop = low, high
    for slope, rows in rows_with.items():
        need = needs[rows].max(axis=0) if len(rows) > 1 else needs[rows[0]]
        if slope > 0:
            start = np.maximum(start, -(-need // slope))
        elif slope < 0:
            stop = np.minimum(stop, need // slope)
        else:
            stop = np.where(need > 0, -1, stop)
    # The ends are brought into a machine word's range, in a way that keeps an empty interval empty.
    start = np.minimum(start, np.maximum(high, 0) + 1)
    return start.astype(np.intp), np.maximum(stop, -1).astype(np.intp)


def distinct(matrix: Array) -> tuple[Array, Array]:
    """Number the distinct columns: the position of one of each kind, and each column's number."""
    lows = matrix.min(axis=1)
    spans = [b - a + 1 for a, b in zip(lows.tolist(), matrix.max(axis=1).tolist(), strict=True)]
    if matrix.dtype.kind == "i" and len(matrix) > 1 and prod(spans) > _table_limit(matrix[0]):
        return _by_hashing(matrix)
    if prod(spans) < 2**62:
        strides = [prod(spans[:row]) for row in range(len(spans))]
        digits = matrix - lows[:, None]
        digits = digits.astype(np.int64) if matrix.dtype.kind != "i" else digits
        return _distinct_keys(np.einsum("r,rc->c", strides, digits), prod(spans))
    if len(matrix) == 1:
        return _distinct_keys(matrix[0], spans[0])
    return distinct(np.array([distinct(half)[1] for half in np.array_split(matrix, 2)]))


def _by_hashing(matrix: Array) -> tuple[Array, Array]:
    """One column keeps each slot, and is the example of all that equal it. The rest try again."""
    size, together = matrix.shape[1], 8 // matrix.itemsize
    # A column's bytes, as a few 64-bit words.
    words = np.zeros((-(-len(matrix) // together), size, together), matrix.dtype)
    for index, row in enumerate(matrix):
        words[index // together, :, index % together] = row
    packed = words.view(np.int64)[:, :, 0]
    example = _owners_of_slots(packed, attempt := 0)
    waiting = np.flatnonzero(example < 0)
    while len(waiting):
        owners = _owners_of_slots(packed.take(waiting, axis=1), attempt := attempt + 1)
        example[waiting] = waiting.take(owners)
        waiting = waiting[owners < 0]
    is_example = np.zeros(size, bool)
    is_example[example] = True
    examples, numbers = np.flatnonzero(is_example), np.empty(size, np.int32)
    numbers[examples] = np.arange(len(examples), dtype=np.int32)
    for batch in batches(size, 4 * BATCH):
        example[batch] = numbers.take(example[batch])
    return examples, example


def _owners_of_slots(words: Array, attempt: int) -> Array:
    """For each column, the one that keeps its slot, or -1 if that is a different one."""
    size, multipliers = words.shape[1], _hash_multipliers(len(words), attempt)
    bits = size.bit_length() + 1
    table, owners = np.empty(1 << bits, np.int32), np.empty(size, np.intp)
    for batch in batches(size, 2 * BATCH):
        hashes = ((words[:, batch] ^ (words[:, batch] >> 32)) * multipliers).sum(axis=0)
        owners[batch] = hashes.view(np.uint64) >> np.uint64(64 - bits)
        table[owners[batch]] = np.arange(batch.start, batch.stop, dtype=np.int32)
    for batch in batches(size, 2 * BATCH):
        keepers = table.take(owners[batch]).astype(np.intp)
        keepers[(words.take(keepers, axis=1) != words[:, batch]).any(axis=0)] = -1
        owners[batch] = keepers
    return owners


@cache
def _hash_multipliers(count: int, attempt: int) -> Array:
    return np.random.default_rng(attempt).integers(2**63, size=(count, 1)) * 2 + 1


def _table_limit(keys: Array) -> int:
    """Addressing a table directly beats sorting and hashing while the table stays this small."""
    return 8 * len(keys) + 2**14


def stable_order(keys: Array) -> Array:
    """A stable argsort, of keys that are not negative and leave room in a word for a position.

    Sorting the words is several times quicker than `argsort`.
    """
    bits = len(keys).bit_length()
    words = keys.astype(np.int64) << bits
    words |= np.arange(len(keys))
    words.sort()
    words &= (1 << bits) - 1
    return words


def _distinct_keys(keys: Array, span: int) -> tuple[Array, Array]:
    if span <= _table_limit(keys):
        table = np.full(span, -1, np.int32)
        table[keys] = np.arange(len(keys), dtype=np.int32)
        present = np.flatnonzero(table >= 0)
        examples = table[present]
        table[present] = np.arange(len(present), dtype=np.int32)
        return examples, table[keys].astype(np.intp)
    fits = span << len(keys).bit_length() <= 2**62
    order = stable_order(keys) if fits else keys.argsort(kind="stable")
    ordered = keys[order]
    is_new = np.concatenate(([True], ordered[1:] != ordered[:-1]))
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = is_new.cumsum() - 1
    return order[is_new], numbers
