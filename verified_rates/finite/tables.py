"""The caller's lists and matrices, checked once and turned into arrays or exact numbers."""

from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from verified_rates.errors import InvalidInput
from verified_rates.finite.numbers import in_range

ABSTAIN = -1
"""What a classifier outputs at a point where it declines to predict."""

ROUNDING = Fraction(1, 10**6)
"""Probabilities computed in single precision miss a sum of 1 by less than this."""

Hypotheses: TypeAlias = NDArray[np.int8]
"""A 0/1 matrix with a row for each hypothesis and a column for each domain point."""

Classifier: TypeAlias = NDArray[np.int8]
"""0, 1 or ABSTAIN for each domain point."""

Counts: TypeAlias = NDArray[np.int64]
"""counts[x, y] is the number of times that a sample has the point x with the label y."""


def _unframed(values: Any) -> Any:
    """Iterating over a DataFrame would give the names of its columns."""
    return values.to_numpy() if hasattr(values, "to_numpy") else values


def _entries(values: object, name: str) -> list[Any]:
    values = _unframed(values)
    is_list = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)
    if not is_list or getattr(values, "ndim", 1) == 0:
        raise InvalidInput(f"{name} must be a list, not {values!r}")
    assert isinstance(values, Iterable)
    entries = list(values)
    if not entries:
        raise InvalidInput(f"{name} is empty")
    return entries


def _rows(matrix: object, name: str) -> list[list[Any]]:
    rows = [_entries(row, f"{name}[{i}]") for i, row in enumerate(_entries(matrix, name))]
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InvalidInput(
                f"{name} is ragged: row {i} has length {len(row)}, "
                f"but row 0 has length {len(rows[0])}"
            )
    return rows


def as_probabilities(values: object, name: str) -> tuple[Fraction, ...]:
    """A nonempty list of numbers in [0, 1]."""
    return tuple(
        in_range(value, f"{name}[{i}]", "[0, 1]") for i, value in enumerate(_entries(values, name))
    )


def as_distribution(
    values: object, name: str = "mass", *, normalise: bool = False
) -> tuple[Fraction, ...]:
    """Probabilities that sum to exactly 1.

    They are divided by their sum if `normalise`, or if they have decimals and miss 1 by rounding.
    """
    entries, interval = _entries(values, name), "[0, inf)" if normalise else "[0, 1]"
    mass = [in_range(value, f"{name}[{i}]", interval) for i, value in enumerate(entries)]
    total = sum(mass, Fraction(0))
    rounded = any(isinstance(value, float | np.floating | Decimal) for value in entries)
    if total == 1:
        return tuple(mass)
    if (normalise and total) or (rounded and abs(total - 1) < ROUNDING):
        return tuple(value / total for value in mass)
    shown = total if total.denominator < 10**100 else f"{'over' if total > 1 else 'under'} 1"
    hint = "; set normalise to divide by the sum" if total else ""
    if 100 * abs(total - 1) <= 1:
        hint += ', or write a third as "1/3"'
    raise InvalidInput(f"{name} must sum to 1, but sums to {shown}{hint}")


def as_functions(matrix: object, name: str = "functions") -> tuple[tuple[Fraction, ...], ...]:
    """A class of [0, 1]-valued functions, one to a row."""
    return tuple(as_probabilities(row, f"{name}[{i}]") for i, row in enumerate(_rows(matrix, name)))


def as_hypotheses(matrix: object) -> Hypotheses:
    """A class of 0/1-valued functions, one to a row."""
    matrix = _unframed(matrix)
    if not (isinstance(matrix, np.ndarray) and matrix.ndim == 2 and matrix.size):
        rows = _rows(matrix.tolist() if isinstance(matrix, np.ndarray) else matrix, "hypotheses")
        cells = np.fromiter((value for row in rows for value in row), dtype=object)
        matrix = cells.reshape(len(rows), -1)
    try:
        binary = (matrix == 0) | (matrix == 1)
    except (TypeError, ValueError):  # pandas' NA and arrays have no truth value
        raise InvalidInput("hypotheses must have 0 or 1 in every cell") from None
    if not binary.all():
        row, point = np.argwhere(~binary)[0]
        raise InvalidInput(
            f"hypotheses[{row}][{point}] must be 0 or 1, not {matrix.item(row, point)!r}"
        )
    return np.asarray(matrix, dtype=np.int8)


def as_classifier(values: object, points: int) -> Classifier:
    """A prediction of 0, 1 or ABSTAIN for each of so many points."""
    entries = _entries(values, "a classifier")
    if len(entries) != points:
        raise InvalidInput(f"a classifier needs {points} values, one a point, not {len(entries)}")
    for value in entries:
        if not (np.isscalar(value) or np.ndim(value) == 0) or value not in (0, 1, ABSTAIN):
            raise InvalidInput(f"a classifier's values are 0, 1 or ABSTAIN, not {value!r}")
    return np.array(entries, dtype=np.int8)


def _indices(values: object, name: str, stop: int) -> NDArray[np.int64]:
    try:
        array = np.asarray(values)
    except ValueError:  # it is ragged
        array = np.asarray(None)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "biu"):
        raise InvalidInput(f"{name} must be a flat list of integers")
    outside = (array < 0) | (array >= stop)
    if outside.any():
        i = outside.argmax()
        raise InvalidInput(f"{name}[{i}] must be from 0 to {stop - 1}, not {array[i]}")
    return array.astype(np.int64)


def count_parts(x: object, y: object, *, points: int, parts: int = 1) -> list[Counts]:
    """Cut an ordered sample into equal consecutive parts, and count each."""
    xs, ys = _indices(x, "x", points), _indices(y, "y", 2)
    if len(xs) != len(ys):
        raise InvalidInput(f"x has {len(xs)} points, but y has {len(ys)} labels")
    if len(xs) == 0:
        raise InvalidInput("the sample is empty")
    if len(xs) % parts:
        raise InvalidInput(f"a sample of {len(xs)} cannot be cut into {parts} equal parts")
    return [
        np.bincount(cells, minlength=2 * points).reshape(points, 2)
        for cells in (2 * xs + ys).reshape(parts, -1)
    ]
