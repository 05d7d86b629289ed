"""Piecewise linear functions on the reals, of which it can be decided that they are convex."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from flint import fmpq

from verified_rates.checking.errors import NotEvaluable
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.errors import InvalidInput
from verified_rates.finite import rational
from verified_rates.finite.reals.closed_forms import compare


class BrokenLine:
    """The function through these points (x, y), whose first and last pieces go on for ever."""

    def __init__(self, points: Iterable[tuple[Any, Any]], name: str = "a function") -> None:
        try:
            self.points = sorted((_exact(x, name), _exact(y, name)) for x, y in points)
        except (TypeError, ValueError):
            raise InvalidInput(f"{name} is a callable, or a list of points (x, y)") from None
        pieces = list(pairwise(self.points))
        if not pieces or any(left[0] == right[0] for left, right in pieces):
            raise InvalidInput(f"{name} needs two or more points, each with an x of its own")
        self.slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pieces]
        self.steepest = max(map(abs, self.slopes))

    def __call__(self, x: Value) -> Value:
        piece = sum(compare(corner, x) <= 0 for corner, _ in self.points[1:-1])
        start, height = self.points[piece]
        return height + self.slopes[piece] * (x - start)

    def __repr__(self) -> str:
        return f"BrokenLine({self.points})"

    def is_convex(self, low: Value = None, high: Value = None) -> bool:
        """Whether it bends upward at each corner, or at each one strictly inside an interval."""
        bends = zip(self.points[1:-1], pairwise(self.slopes), strict=True)
        return all(
            before <= after or (low is not None and not compare(low, x) < 0 < compare(high, x))
            for (x, _), (before, after) in bends
        )


def _exact(value: Any, name: str) -> fmpq:
    return value if isinstance(value, fmpq) else fmpq(*rational(value, name).as_integer_ratio())


def broken_line(curve: Value) -> BrokenLine:
    if not isinstance(curve, BrokenLine):
        raise NotEvaluable(
            "a callable cannot be tested at every real: give the function as a list of points "
            "(x, y), between which it is linear"
        )
    return curve
