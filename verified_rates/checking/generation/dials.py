"""A number before its range is known, and the ways to draw it, turn it and simplify it.

A dial is a share of a bounded range, a distance from the one end of a range, a signed number or a
weight. Steps are taken on a logarithmic scale, so that one step size serves every magnitude.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, exp, floor, log, log10, sqrt
from random import Random
from typing import Literal, NamedTuple

from flint import fmpq

from verified_rates.finite.reals.closed_forms import ONE, ZERO, as_fraction, as_number

Kind = Literal["share", "distance", "signed", "weight"]

HALF = fmpq(1, 2)
_FARTHEST = 690.0  # on the logarithmic scale, where a float still has room
_LARGEST_WEIGHT = 25.0
_HALVINGS = 18


def _numbers(text: str) -> list[fmpq]:
    return [as_number(Fraction(word)) for word in text.split()]


# Simplest first, and a repeat is likelier.
_EXTREMES: dict[Kind, list[fmpq]] = {
    "share": _numbers("0 1 1/2"),
    "distance": _numbers("0 1 0 1/2 2"),
    "signed": _numbers("0 1 -1"),
    "weight": _numbers("1 1 1 0"),
}
_PLAIN: dict[Kind, list[fmpq]] = {
    "share": _numbers("0 1 1/2 1/4 3/4 1/3 2/3 1/5 4/5 2/5 3/5 1/10 9/10 1/20 1/100 99/100 0 1"),
    "distance": _numbers("0 1 2 1/2 3 1/4 4 3/4 3/2 1/3 1/5 5 1/10 10 1/100 100 0 1"),
    "signed": _numbers("0 1 -1 2 -2 1/2 -1/2 3 -3 1/4 -1/4 1/10 -1/10 10 -10 0 1"),
    "weight": _numbers("1 0 2 3 4 1 9 19 99"),
}
_SPREADS: dict[Kind, list[int]] = {
    "share": [1, 1, 1, 2, 2, 2, 4, 4, 8, 25],
    "distance": [1, 1, 1, 2, 2, 4, 4, 8, 16, 100],
    "signed": [1, 1, 1, 2, 2, 4, 4, 8, 16, 100],
    "weight": [1, 2, 4],
}


class Dial(NamedTuple):
    kind: Kind
    value: fmpq

    @property
    def is_at_an_end(self) -> bool:
        return not self.value or (self.kind == "share" and self.value == ONE)

    @property
    def position(self) -> float:
        """Its logarithm, or the log-odds of a share. An end is far out, but finite."""
        if self.is_at_an_end:
            return 20.0 if self.value else -20.0
        top, bottom = abs(int(self.value.p)), int(self.value.q)
        return log(top) - log(bottom - top if self.kind == "share" else bottom)

    def at(self, position: float, step: float) -> Dial:
        """The dial at a position, with no more digits than it takes to show a step of this size."""
        reach = _LARGEST_WEIGHT if self.kind == "weight" else _FARTHEST
        size = exp(max(-reach, min(position, reach)))
        if self.kind != "share":
            return Dial(self.kind, _rounded(size, step) * (-1 if self.value < 0 else 1))
        lesser = _rounded(min(size, 1) / (1 + size), step / 2)
        return Dial(self.kind, lesser if size <= 1 else 1 - lesser)

    def turned(self, random: Random, step: float) -> Dial:
        if self.is_at_an_end:
            away = random.uniform(-1, 7) * (1 if self.value else -1)
            return self._signed_at_random(random).at(away, 0.5)
        position, change = self.position, random.gauss(0, step)
        # Far out, as for a tiny δ, it is the logarithm whose relative change matters.
        if abs(position) > 4 and random.random() < 0.5:
            change *= abs(position) / 4
        return self.at(position + change, abs(change))

    def _signed_at_random(self, random: Random) -> Dial:
        return Dial(self.kind, -ONE) if self.kind == "signed" and random.random() < 0.5 else self

    def rescaled(self, ratio: float, random: Random) -> Dial:
        """After n grows by `ratio`, as if it were of order 1/√n, 1/n or e⁻ⁿ, or that near 1/2."""
        if self.is_at_an_end:
            return self
        power = random.choice([0.5, 0.5, 1, None])
        return (
            self.at(self.position * ratio, 0.02) if power is None else self.to_power(ratio, power)
        )

    @property
    def is_near_a_half(self) -> bool:
        return self.kind == "share" and abs(self.position) < 1

    def to_power(self, ratio: float, power: float) -> Dial:
        """Nearer to its end by this power of the ratio, or nearer to 1/2 by its root."""
        position = self.position
        if self.is_near_a_half:
            return self.at(position / sqrt(ratio), abs(position) / 50 + 1e-9)
        outward = 1 if position > 0 and self.kind in ("share", "weight") else -1
        return self.at(position + outward * power * log(ratio), 0.02)

    def simpler(self) -> Iterator[Dial]:
        """Dials that are shorter to write, the shortest first."""
        length, value = self.length, as_fraction(self.value)
        near = [as_number(value.limit_denominator(most)) for most in (1, 2, 4, 10, 100)]
        if not self.is_at_an_end:
            position = self.position
            near += [self.at(position * part, 5).value for part in (0.25, 0.5, 0.75, 0.9)]
            near += [
                self.at(position + way * k, k).value for k in (1, 0.1, 0.01) for way in (0, 1, -1)
            ]
        dials = (Dial(self.kind, other) for other in (*_EXTREMES[self.kind], *near))
        shorter = dict.fromkeys(dial for dial in dials if dial.length < length)
        return iter(sorted(shorter, key=lambda dial: dial.length))

    @property
    def length(self) -> tuple[int, int, bool]:
        top, bottom = str(abs(self.value.p)), str(self.value.q)
        digits = len(top) + len(bottom) + len(top.rstrip("0")) + len(bottom.rstrip("0"))
        return digits, min(int(abs(self.value.p) + self.value.q), 12), self.value < 0


def _rounded(size: float, step: float) -> fmpq:
    digits = max(1, min(15, ceil(1 - log10(max(step, 1e-15)))))
    power = floor(log10(size)) + 1 - digits
    return fmpq(round(size / 10.0**power)) * fmpq(10) ** power


def drawn(kind: Kind, random: Random, wildness: float, n: int) -> Dial:
    """An extreme value, a plain one, or one from anywhere on the scale, as `wildness` grows."""
    if random.random() >= wildness:
        is_extreme = random.random() < 0.7 - wildness
        return Dial(kind, random.choice((_EXTREMES if is_extreme else _PLAIN)[kind]))
    dial, way = Dial(kind, ONE)._signed_at_random(random), random.random()
    if way < 0.3 and n > 4:
        position = random.uniform(-1, 2) - log(n) * random.choice([0.5, 0.5, 1])
        if kind == "share" and random.random() < 0.3:
            return dial.at(exp(position) * random.choice([2, -2]), exp(position) / 5)
    else:
        spread = random.choice(_SPREADS[kind])
        position = random.gauss(0, spread)
        if kind == "share" and position > 4 and random.random() < 0.6:
            position = -position  # a tiny share matters more often than nearly all
    return dial.at(position, random.choice([1, 0.2]))


def near(dial: Dial) -> Iterator[Dial]:
    """Ever farther dials, on both sides and out to the ends."""
    position = 0.0 if dial.is_at_an_end else dial.position
    if dial.kind == "signed":
        yield Dial(dial.kind, -dial.value)
    for step in (0.06, 0.25, 1, 3, 9, 30, 100, 500):
        yield dial.at(position - step, step / 2)
        yield dial.at(position + step, step / 2)
    yield from (Dial(dial.kind, value) for value in _EXTREMES[dial.kind][:3])
    if dial.kind == "signed":
        yield from (Dial(dial.kind, -dial.value or -ONE).at(far, 1) for far in (-3, 1, 3, 9))


def edge(inside: Dial, outside: Dial, fits: Callable[[Dial], bool], within: float = 2e-3) -> Dial:
    """A dial that fits, close to where the way from `inside` to `outside` stops fitting."""
    for _ in range(_HALVINGS):
        if inside.value * outside.value < 0:
            middle = Dial(inside.kind, ZERO)
        else:
            a, b = inside.position, outside.position
            if abs(a - b) < within:
                break
            middle = (inside if inside.value else outside).at((a + b) / 2, abs(a - b) / 4)
        inside, outside = (middle, outside) if fits(middle) else (inside, middle)
    # An edge is often a simple fraction, and then the case that lies on it matters most.
    simple = Dial(inside.kind, as_number(as_fraction(inside.value).limit_denominator(24)))
    is_between = (simple.value - inside.value) * (outside.value - simple.value) > 0
    return simple if is_between and fits(simple) else inside
