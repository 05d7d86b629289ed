"""How far a condition is from failing, as floats that steer the search and decide nothing.

One number cannot serve. The ratio of a tail to its bound is best at n = 1, while a wrong exponent
shows only in the ratio of their logarithms. Two sides that touch at 0 hide a wrong small term. So
there are four measures, each 0 where the condition starts to fail, and each has its own climbs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import inf, isfinite, log1p
from typing import NamedTuple, TypeAlias

from flint import arb, ctx

from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.expansion import expand, has_shortcut
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.generation.requirements import COMPARISONS, ordered_sides
from verified_rates.finite.reals.closed_forms import ball
from verified_rates.logic import Real, Term
from verified_rates.logic.definitions import unfold
from verified_rates.logic.terms import open_binder, subterms


class Slack(NamedTuple):
    ratio: float  # log(larger side / smaller side)
    exponent: float  # that, relative to the logarithm of the smaller side
    term: float  # the gap, relative to the least of the terms that make up the sides
    gap: float

    @property
    def is_flat(self) -> bool:
        """Whether it gives no lead, as when a probability is 0 or the sides are trivially equal."""
        return self.ratio >= 1.5 * _FAR


Gauge: TypeAlias = Callable[[Evaluator, Binding], Slack]

_FAR = 1e3  # added where a measure does not apply, so that any case where it does comes first
_TOUCHING = 1e-9
_SETTLED, _BROKEN = Slack(*[10 * _FAR] * 4), Slack(*[-1.0] * 4)
_MOST_VALUES, _MOST_TERMS = 300, 6
_WORK = 40


def weights(condition: Term) -> Slack:
    """How much of the climbing each measure deserves."""
    parts = list(subterms(expand(condition)))
    has_exponent = any(part.op in ("exp", "real_power") for part in parts)
    has_chance = any(part.op == "if" for part in parts)
    has_terms = any(
        part.op in COMPARISONS and len(_terms(part)) > 2 for part in _outer(expand(condition))
    )
    if has_chance and (has_exponent or any(part.op == "log" for part in parts)):
        return Slack(1.5, 5, has_terms, 0.2)
    return Slack(4, 3 * has_exponent + has_chance, 3 * has_terms, 1)


def _outer(condition: Term) -> Iterator[Term]:
    """The parts of a condition that lie inside no number."""
    yield condition
    if condition.op in ("and", "or", "not", "implies", "forall", "exists", "lambda"):
        for part in condition.args:
            yield from _outer(part)


@lru_cache(maxsize=1 << 10)
def gauge(root: Term, avoid: Term, holds: bool = True) -> Gauge:
    """The slack of the condition, or of its negation."""
    op, args = root.op, root.args
    if op == "not":
        return gauge(args[0], avoid, not holds)
    if op == "call" and not has_shortcut(root):
        return gauge(unfold(root), avoid, holds)
    if op in ("and", "or", "implies"):
        return _connective(root, avoid, holds)
    if op in ("forall", "exists") and args[0].sort.parts[0].is_finite:
        return _quantifier(root, avoid, holds)
    if op in COMPARISONS:
        smaller, larger = ordered_sides(root)[:: 1 if holds else -1]
        return _inequality(smaller, larger)
    if op == "eq" and args[0].sort == Real and not holds:
        return _inequality(args[0] * 0, abs(args[0] - args[1]))
    return _plain(root, holds)


def _plain(root: Term, holds: bool) -> Gauge:
    return lambda evaluator, at: _SETTLED if evaluator.exact(root, at) == holds else _BROKEN


def _connective(root: Term, avoid: Term, holds: bool) -> Gauge:
    guard, (first, second) = root.op != "or", root.args  # what `first` is, where `second` is read
    is_both = (root.op == "and") == holds
    of_first, of_second = gauge(first, avoid, guard == is_both), gauge(second, avoid, holds)

    def slack(evaluator: Evaluator, at: Binding) -> Slack:
        is_read = evaluator.exact(first, at) == guard
        if is_both:
            own = of_first(evaluator, at)
            return Slack(*map(min, own, of_second(evaluator, at))) if is_read else own
        # A premise that fails must first be met.
        return (
            of_second(evaluator, at)
            if is_read
            else Slack(*(3 * _FAR + x for x in of_first(evaluator, at)))
        )

    return slack


def _quantifier(root: Term, avoid: Term, holds: bool) -> Gauge:
    name, body = open_binder(root.args[0], avoid)
    inner, whole = gauge(body, avoid & (name == name), holds), _plain(root, holds)
    fold = min if (root.op == "forall") == holds else max

    def slack(evaluator: Evaluator, at: Binding) -> Slack:
        if evaluator.domains.size(name.sort) > _MOST_VALUES:
            return whole(evaluator, at)
        parts = [inner(evaluator, {**at, name: x}) for x in evaluator.domains.elements(name.sort)]
        return Slack(*map(fold, zip(*parts, strict=True)))

    return slack


def _terms(comparison: Term) -> list[Term]:
    def split(side: Term) -> Iterator[Term]:
        if side.op in ("add", "sub", "neg") and side.height < 30:
            for arg in dict.fromkeys(side.args):
                yield from split(arg)
        elif side.op != "number" or side.data:
            yield side

    return [part for side in comparison.args for part in split(side)][:_MOST_TERMS]


def _inequality(smaller: Term, larger: Term) -> Gauge:
    if smaller.op == "sub" and smaller.args[0].op == "number" and smaller.args[0].data == 1:
        smaller, larger = 1 - larger, smaller.args[1]  # 1 − δ ≤ Pr is a bound on a tail
    terms = _terms(smaller <= larger)
    if len(terms) < 3:
        terms = []

    def slack(evaluator: Evaluator, at: Binding) -> Slack:
        evaluator.charge(_WORK)
        values = [evaluator.exact(part, at) for part in (smaller, larger, *terms)]
        with ctx.workprec(128):
            return _measured(*map(ball, values))

    return slack


def _measured(smaller: arb, larger: arb, *terms: arb) -> Slack:
    gap = larger - smaller
    if not gap > 0 and not gap < 0:
        # Sides that are equal mostly are so for a trivial reason, from which no step leads on.
        return Slack(2 * _FAR, 2 * _FAR, 2 * _FAR, 0 if gap.is_finite() else 2 * _FAR)
    if smaller * larger > 0:
        low, high = (smaller, larger) if larger > 0 else (-larger, -smaller)
        distance = high.log() - low.log()
        ratio, exponent = _tamed(distance), _tamed(distance / abs(low.log()))
    elif smaller.is_zero() or larger.is_zero():
        ratio = exponent = 1.5 * _FAR if gap > 0 else -1
    else:
        ratio = exponent = _FAR + float(-smaller / gap) if gap > 0 else -1
    least = min((abs(x).mid() for x in terms if abs(x) > 0), default=arb(1))
    relative = (
        x if not 0 <= x < _TOUCHING else 2 * _FAR for x in (ratio, exponent, _tamed(gap / least))
    )
    return Slack(*relative, _tamed(gap))  # type: ignore[call-arg]


def _tamed(value: arb) -> float:
    """In the same order, and below `_FAR`."""
    size = float(abs(value).log1p())
    return (log1p(size) if isfinite(size) else inf if value < 0 else _FAR) * (
        -1 if value < 0 else 1
    )
