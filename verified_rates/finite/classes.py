"""The standard classes of hypotheses, on the points 0, 1, ..."""

import re
from itertools import combinations
from math import comb
from os import PathLike
from pathlib import Path

import numpy as np

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite.numbers import whole_number
from verified_rates.finite.sheets import read_class
from verified_rates.finite.tables import Hypotheses, as_hypotheses

MAX_ENTRIES = 10**8


def _check_size(rows: int, points: int) -> None:
    if rows * points > MAX_ENTRIES:
        raise TooLarge(
            f"this class on {points} points has over {MAX_ENTRIES:,} entries; try fewer points"
        )


def thresholds(points: int) -> Hypotheses:
    """The functions 1[x ≥ t], for t from 0 to `points`."""
    _check_size(whole_number(points, "points") + 1, points)
    return np.triu(np.ones((points + 1, points), dtype=np.int8))


def intervals(points: int) -> Hypotheses:
    """The functions 1[a ≤ x ≤ b], for a ≤ b. The empty interval is not among them."""
    _check_size(comb(whole_number(points, "points") + 1, 2), points)
    starts, ends = np.triu_indices(points)
    x = np.arange(points)
    return np.array((starts[:, None] <= x) & (x <= ends[:, None]), dtype=np.int8)


def at_most_ones(points: int, ones: int) -> Hypotheses:
    """The functions that are 1 on at most `ones` points (Example 3.9), the sparsest first."""
    sizes = range(min(whole_number(points, "points"), whole_number(ones, "ones", least=0)) + 1)
    rows = 0
    for size in sizes:
        rows += comb(points, size)
        _check_size(rows, points)
    matrix = np.zeros((rows, points), dtype=np.int8)
    supports = (support for size in sizes for support in combinations(range(points), size))
    for row, support in zip(matrix, supports, strict=True):
        row[list(support)] = 1
    return matrix


def cube(points: int) -> Hypotheses:
    """Every 0/1 function, the sparsest first."""
    return at_most_ones(points, points)


_NAMED = {"thresholds": thresholds, "intervals": intervals, "cube": cube}


def as_class(source: object, points: int | None = None, *, folder: Path = Path()) -> Hypotheses:
    """A class given as a matrix, as a CSV or .npy file in `folder`, or by name on so many points.

    The names are "thresholds", "intervals", "cube" and, for any k, "at_most_ones(k)".
    """
    if not isinstance(source, str | PathLike):
        return as_hypotheses(source)
    if Path(source).suffix.lower() in (".csv", ".tsv", ".txt", ".npy"):
        return read_class(folder / source)
    name = str(source).strip().lower().replace("-", "_")
    sparse = re.fullmatch(r"at_most_ones\( *(\d{1,9}) *\)", name)
    if not sparse and name not in _NAMED:
        raise InvalidInput(
            f"a class is a list of rows, a .csv or .npy file, or one of {', '.join(_NAMED)} and "
            f"at_most_ones(k), not {source!r}"
        )
    if points is None:
        raise InvalidInput(f"the class {name} needs a number of points")
    return at_most_ones(points, int(sparse[1])) if sparse else _NAMED[name](points)
