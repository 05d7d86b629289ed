"""The shapes that extreme cases tend to have, at any size.

A pattern gives each entry of a table a level from 0 to 1. With two values for the ends, that makes
uniform laws, one heavy point among rare ones, thresholds, singletons, cubes and sums of bits.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from flint import fmpq

from verified_rates.checking.evaluation.frame import Domains
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.logic import Sort

FREE = "free"  # each entry has a gene of its own
_MOST_FREE = 48


class Axis(NamedTuple):
    """Where an entry lies along one argument of its table."""

    place: int
    extent: int


_ONE_AXIS: dict[str, Callable[[int, int], fmpq | int]] = {
    "constant": lambda a, m: 1,
    "first": lambda a, m: a == 0,
    "last": lambda a, m: a == m - 1,
    "alternating": lambda a, m: a % 2,
    "half": lambda a, m: 2 * a >= m,
    "ramp": lambda a, m: fmpq(a, max(m - 1, 1)),
    "halving": lambda a, m: fmpq(1, 2 ** min(a, 30)),
}
_TWO_AXES: dict[str, Callable[[int, int], int]] = {
    "diagonal": lambda a, b: a == b,
    "singletons": lambda a, b: a == b + 1,
    "thresholds": lambda a, b: a <= b,
    "cube": lambda a, b: a >> b & 1,
    "chequered": lambda a, b: (a + b) % 2,
    "orthogonal": lambda a, b: (a & b).bit_count() % 2,
}


class Pattern(NamedTuple):
    name: str
    first: int = 0
    second: int = 0

    def level(self, axes: Sequence[Axis]) -> fmpq | int:
        if self.name == "scattered":
            return hash((self.first, *(axis.place for axis in axes))) >> 7 & 1
        if self.name in _ONE_AXIS:
            return _ONE_AXIS[self.name](*axes[self.first % len(axes)])
        a, b = (axes[k % len(axes)].place for k in (self.first, self.second))
        return _TWO_AXES[self.name](a, b)


def drawn_pattern(random: Random, axes: int, entries: int, *, weights: bool) -> Pattern:
    way = random.random()
    if way < (0.35 if entries <= _MOST_FREE else 0) or entries == 1:
        return Pattern(FREE)
    if weights and random.random() < 0.7:
        return Pattern(random.choice(["constant", "constant", "first"]), axes - 1)
    if way > 0.92:
        return Pattern("scattered", random.randrange(1000))
    first = random.randrange(axes)
    if axes > 1 and random.random() < 0.7:
        return Pattern(random.choice([*_TWO_AXES]), first, first + random.randrange(1, axes))
    return Pattern(random.choice([*_ONE_AXIS, "first", "alternating", "half", "ramp"]), first)


def textbook_pattern(random: Random, axes: int, *, weights: bool) -> Pattern:
    """A law is uniform or has one odd point, and a table varies with each of its last arguments."""
    if weights and (axes != 2 or random.random() < 0.6):
        return Pattern(random.choice(["constant", "constant", "first"]), axes - 1)
    if weights:
        return Pattern("diagonal", 0, 1)
    if axes == 2 or (axes > 2 and random.random() < 0.3):
        name = random.choice([*_TWO_AXES, "diagonal", "diagonal", "singletons", "cube"])
        return Pattern(name, 0, axes - 1)
    names = ["first", "last", "last", "alternating", "half", "ramp", "constant"]
    return Pattern(random.choice(names), axes - 1)


def axes_of(element: Value, sort: Sort, domains: Domains) -> tuple[Axis, ...]:
    """A pair has the axes of its parts. A sequence has its total, its first and its last entry."""
    if sort.kind == "pair":
        return sum((axes_of(*part, domains) for part in zip(element, sort.parts, strict=True)), ())
    if sort.kind != "function":
        return (Axis(int(element), domains.size(sort)),)
    result = sort.parts[1]
    places, extent = [domains.positions(result)[x] for x in element], domains.size(result)
    total = Axis(sum(places), len(places) * (extent - 1) + 1)
    return total, Axis(places[0], extent), Axis(places[-1], extent), total
