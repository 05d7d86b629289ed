"""The range that linear comparisons leave for a number, and the values worth trying in it."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from verified_rates.finite.reals.closed_forms import (
    ONE,
    ZERO,
    ClosedForm,
    ExactNumber,
    compare,
    round_down,
    sign,
)
from verified_rates.finite.reals.elementary import divide


def _numbers(text: str) -> list[fmpq]:
    return [fmpq(*Fraction(word).as_integer_ratio()) for word in text.split()]


# Places in a range, and distances from an end, simplest first. A repeat is likelier. The entries
# of a function keep to a coarse grid, where ties are common and denominators stay short.
_PLACES = _numbers(
    "0 1 1/2 1/4 3/4 1/3 2/3 1/5 2/5 3/5 4/5 1/8 3/8 5/8 7/8 1/10 3/10 7/10 9/10 1/20 19/20 "
    "1/50 1/100 99/100 1/1000 0 1 1/2 1/10"
)
_DISTANCES = _numbers(
    "0 1 2 1/2 3 4 1/4 3/4 3/2 1/3 2/3 1/5 2/5 5 1/8 8 1/10 3/10 10 1/20 30 1/100 100 1000 0 1 1/2"
)
_ENTRY_PLACES = _numbers("0 1 1/2 1/4 3/4 1/3 1/10 9/10 0 1 0 1")
_ENTRY_DISTANCES = _numbers("0 1 2 1/2 3 1/4 1/10 0 1")


class End(NamedTuple):
    value: ExactNumber
    strict: bool


def root_of_line(function: Callable[[fmpq], ExactNumber | None]) -> tuple[ExactNumber, int] | None:
    """The root and the direction of a function that three points show to be linear."""
    a, b, c = (function(fmpq(x, 4)) for x in (1, 2, 3))
    if a is None or b is None or c is None or b - a != c - b or not sign(b - a):
        return None
    return (1 - divide(a, b - a)) * fmpq(1, 4), sign(b - a)


def is_tighter(new: End, old: End, direction: int) -> bool:
    order = compare(new.value, old.value)
    return order == direction or (order == 0 and new.strict)


def _inside(end: End, direction: int) -> fmpq:
    """The end, or a rational just inside it."""
    if not isinstance(end.value, ClosedForm):
        return end.value
    scale = 1000
    while abs(round_down(end.value * scale)) < 100 and scale < 10**30:
        scale *= 1000
    return fmpq(round_down(end.value * scale) + (direction > 0), scale)


def numbers_between(low: End | None, high: End | None, *, coarse: bool) -> list[fmpq]:
    places, distances = (_ENTRY_PLACES, _ENTRY_DISTANCES) if coarse else (_PLACES, _DISTANCES)
    if low and high:
        start, end = _inside(low, 1), _inside(high, -1)
        if start > end:
            return []
        barred = [ZERO] * low.strict + [ONE] * high.strict
        return [start + (end - start) * place for place in places if place not in barred]
    if only := low or high:
        direction = 1 if low else -1
        start = _inside(only, direction)
        return [start + direction * step for step in distances if step or not only.strict]
    return [direction * step for step in distances for direction in (1, -1)]
