"""Points that meet some hypotheses, in floating point. They steer the search and prove nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verified_rates.kernel.intervals import enclose
from verified_rates.logic import Term
from verified_rates.tactics.inequalities.shapes import (
    branches,
    comparison,
    degree,
    is_equation,
    operands,
    unknowns,
)

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_ROUNDING = 1e-14  # generous, so that a sign that counts as sure is the same on every processor
_UNDERFLOW = 1e-300
_KEPT, _PROPOSED, _ROUNDS = 256, 768, 4


class Ball(NamedTuple):
    """Values with an estimate of their error. Where a term has no value, nothing is sure."""

    value: Floats
    error: Floats

    @property
    def positive(self) -> Mask:
        return self.value > self.error

    @property
    def negative(self) -> Mask:
        return self.value < -self.error

    @property
    def finite(self) -> Mask:
        return np.isfinite(self.value) & np.isfinite(self.error)

    @property
    def vanishes(self) -> bool:
        return not (self.positive | self.negative).any()


class Points:
    """An unknown that has no values yet gets arbitrary ones. Use under `np.errstate`."""

    def __init__(self, values: Mapping[Term, Floats], size: int) -> None:
        self.values, self.size = dict(values), size
        self._balls: dict[Term, Ball] = {}

    def __getitem__(self, rows: Mask | NDArray[np.intp]) -> Points:
        size = np.arange(self.size)[rows].size
        return Points({name: column[rows] for name, column in self.values.items()}, size)

    def moved(self, name: Term, values: Floats) -> Points:
        other = Points({**self.values, name: values}, self.size)
        other._balls = {k: v for k, v in self._balls.items() if name not in unknowns(k)}
        return other

    def ball(self, part: Term) -> Ball:
        if part not in self._balls:
            self._balls[part] = self._evaluated(part)
        return self._balls[part]

    def truth(self, formula: Term) -> tuple[Mask, Mask]:
        """Where it is surely true, and where it is surely false."""
        never = np.zeros(self.size, bool)
        if formula.op == "truth":
            return never | formula.data, never | (not formula.data)
        if formula.op == "le" or is_equation(formula):
            low, high = map(self.ball, formula.args)
            gap = Ball(high.value - low.value, high.error + low.error)
            if formula.op == "le":
                return gap.positive, gap.negative
            return never, gap.positive | gap.negative
        if not operands(formula):
            return never, never
        true, false = self.truth(formula.args[0])
        if formula.op == "not":
            return false, true
        also_true, also_false = self.truth(formula.args[1])
        if formula.op == "and":
            return true & also_true, false | also_false
        return false | also_true, true & also_false

    def _evaluated(self, part: Term) -> Ball:
        if part.op == "number":
            number = float(part.data) if abs(part.data) < 10**300 else np.nan
            return Ball(np.full(self.size, number), np.full(self.size, abs(number) * _ROUNDING))
        if not operands(part):
            if part not in self.values:
                self.values[part] = _anywhere(np.random.default_rng(len(self.values)), self.size)
            return Ball(self.values[part], np.zeros(self.size))
        if part.op == "if":
            true, false = self.truth(part.args[0])
            then, otherwise = map(self.ball, part.args[1:])
            value = np.where(true, then.value, otherwise.value)
            doubt = np.where(true | false, 0, abs(then.value - otherwise.value))
            return Ball(value, np.where(true, then.error, otherwise.error) + doubt)
        (x, dx), (y, dy) = self.ball(part.args[0]), self.ball(part.args[-1])
        match part.op:
            case "add":
                value, error = x + y, dx + dy
            case "mul":
                value, error = x * y, abs(x) * dy + (abs(y) + dy) * dx + _UNDERFLOW
            case "inverse":
                value, error = 1 / x, dx / abs(x) / np.maximum(abs(x) - dx, 0)
            case "exp":
                value = np.exp(x)
                error = value * np.expm1(dx) + _UNDERFLOW
            case "log":
                value, error = np.log(x), dx / np.maximum(x - dx, 0)
            case _:
                value = np.sqrt(np.where(x < -dx, x, np.maximum(x, 0)))
                error = dx / np.sqrt(np.maximum(x, dx) + _UNDERFLOW)
        return Ball(value, error + abs(value) * _ROUNDING)


def meeting(facts: Sequence[Term], start: Points | None) -> Points:
    """Points inside the set where the facts hold, equations apart, and none if none is found."""
    facts = [fact for fact in facts if not is_equation(fact)]
    names = list({name: None for fact in facts for name in unknowns(fact)})
    random = np.random.default_rng(len(facts))
    start = start if start is not None and start.size else Points({}, _KEPT)
    for name in names:
        start.ball(name)
    facts = [fact for fact in facts if fact.op != "le" or not is_tied(fact, start)]
    kept = _accepted(facts, start)
    for _ in range(_ROUNDS):
        if kept.size >= _KEPT * 3 // 4:
            break
        seeds = kept if kept.size else start
        proposed = seeds[random.integers(seeds.size, size=_PROPOSED)]
        for name in names * (1 if kept.size else 2):
            fresh = _within(random, *_limits(facts, name, proposed))
            moves = np.isfinite(fresh) & (random.random(_PROPOSED) < 0.7)
            proposed = proposed.moved(name, np.where(moves, fresh, proposed.values[name]))
        new = _accepted(facts, proposed)
        columns = {k: np.concatenate([v, new.values[k]])[:_KEPT] for k, v in kept.values.items()}
        kept = Points(columns, min(kept.size + new.size, _KEPT))
    return kept


@cache
def shares(size: int, seed: int) -> Floats:
    """Numbers between 0 and 1, many of them near an end."""
    return _shares(np.random.default_rng(seed), size)


def has_value(points: Points, value: Term) -> bool:
    """At some point. A constant may have one that no float can hold."""
    if points.ball(value).finite.any():
        return True
    return not unknowns(value) and not branches(value) and enclose(value, {}).is_finite()


def is_tied(relation: Term, points: Points) -> bool:
    left, right = map(points.ball, relation.args)
    gap = Ball(left.value - right.value, left.error + right.error)
    return gap.vanishes and bool(gap.finite.mean() > 0.5)


def _accepted(facts: Sequence[Term], points: Points) -> Points:
    rows = np.ones(points.size, bool)
    for fact in facts:
        true, false = points.truth(fact)
        rows &= true if comparison(fact) else ~false
    return points[rows]


def _limits(facts: Sequence[Term], name: Term, points: Points) -> tuple[Floats, Floats]:
    """The bounds on one unknown from the facts that are linear in it."""
    low, high = np.full(points.size, -np.inf), np.full(points.size, np.inf)
    at_zero, at_one = (points.moved(name, np.full(points.size, float(k))) for k in (0, 1))
    for sides in filter(None, map(comparison, facts)):
        if degree(sides.gap, name) == 1:
            offset = at_zero.ball(sides.gap).value
            slope = at_one.ball(sides.gap).value - offset
            low = np.fmax(low, np.where(slope > 0, -offset / slope, np.nan))
            high = np.fmin(high, np.where(slope < 0, -offset / slope, np.nan))
    return low, high


def _within(random: np.random.Generator, low: Floats, high: Floats) -> Floats:
    size = low.size
    free, step = _anywhere(random, size), _magnitudes(random, size)
    between = low + (high - low) * _shares(random, size)
    beside = np.where(np.isinf(low), high - step, low + step)
    bounded = np.where(np.isinf(low) | np.isinf(high), beside, between)
    use_free = (low < free) & (free < high) & (np.isinf(bounded) | (random.random(size) < 0.3))
    return np.where(use_free, free, bounded)


def _shares(random: np.random.Generator, size: int) -> Floats:
    small = 10 ** random.uniform(-4, -0.5, size)
    return np.choose(random.integers(4, size=size), [small, 1 - small, *random.random((2, size))])


def _magnitudes(random: np.random.Generator, size: int) -> Floats:
    spread = random.choice([0.4, 0.4, 1.0, 2.5], size)
    return np.asarray(10 ** np.clip(random.normal(0, spread), -5, 7))


def _anywhere(random: np.random.Generator, size: int) -> Floats:
    return np.asarray(_magnitudes(random, size) * random.choice([-1.0, 1.0], size))
