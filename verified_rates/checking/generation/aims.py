"""Solving for a threshold or a level, in place of drawing it.

A probability jumps where its threshold passes a value that the statistic takes, and a bound on it
is tightest just there. An aim picks a comparison inside an event, and one outcome. It then sets a
variable so that the comparison only just holds at that outcome, or only just fails.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate, chain, pairwise
from math import isfinite
from typing import NamedTuple

from flint import fmpq

from verified_rates.checking.evaluation.expansion import (
    expand,
    function_of,
    is_linear,
    is_sample_mean,
    sampled_from,
)
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.dials import HALF, Dial
from verified_rates.checking.generation.drafts import Choice
from verified_rates.checking.generation.number_ranges import Span, beside, root_of_line
from verified_rates.checking.generation.requirements import COMPARISONS, directions
from verified_rates.checking.generation.sketches import sketch
from verified_rates.checking.generation.values import Builder
from verified_rates.finite.reals.closed_forms import ONE, ZERO
from verified_rates.logic import Real, Term
from verified_rates.logic.terms import open_binder

AIM = "(aim)"
_MOST_TARGETS, _MOST_SECANTS = 8, 8
_CLOSE = 2e-3
_WORK_PER_HEIGHT = 30


class Target(NamedTuple):
    """`binders` pairs each bound variable with its law, if it is a sample."""

    variable: Term
    comparison: Term
    binders: tuple[tuple[Term, Term | None], ...]
    should_hold: bool  # for the claim to be at its worst


class _Drawn(tuple[Value, ...]):
    """A sample. The evaluator looks it up many times, and hashing every draw would be slow."""

    def __hash__(self) -> int:
        return id(self)


def targets(conclusion: Term, avoid: Term) -> list[Target]:
    """The last comparison first, since an event tends to end with its bound."""
    seen: set[Term] = set()

    def visit(
        part: Term, binders: tuple[tuple[Term, Term | None], ...], harm: int, inner: bool
    ) -> Iterator[Target]:
        numbers = [name for name in part.free & conclusion.free if name.sort == Real]
        if part in seen or not numbers:
            return
        seen.add(part)
        if inner and part.op in COMPARISONS:
            used = tuple(pair for pair in binders if pair[0] in part.free)
            for name in sorted(numbers, key=lambda name: name.data) if used else ():
                yield Target(name, part, used, harm >= 0)
        function = function_of(part)
        if function is None or function.sort.kind != "function":
            for arg, way in reversed(list(zip(part.args, directions(part), strict=True))):
                yield from visit(arg, binders, harm * (way or 1), inner or part.sort == Real)
            return
        name, body = open_binder(function, avoid, *(pair[0] for pair in binders))
        law = sampled_from(part) if is_sample_mean(part) else None
        if name.sort.is_finite and (law is None or law.free <= conclusion.free):
            yield from visit(body, (*binders, (name, law)), harm, inner or part.sort == Real)

    return list(visit(expand(conclusion), (), -1, False))[:_MOST_TARGETS]


def take_aim(builder: Builder, options: list[Target]) -> bool:
    """Whether a variable was changed, which may have broken a hypothesis."""
    genes = builder.genes
    options = [target for target in options if target.variable in builder.spans]
    if not options or not genes.choice((AIM,), 2, likely=int(genes.random.random() < 0.9)):
        return False
    for _ in range(3):
        first = 0 if genes.random.random() < 0.7 else None
        target = options[genes.choice((AIM, "target"), len(options), likely=first)]
        name, span = target.variable, builder.spans[target.variable]
        outcome = {bound: _outcome(builder, bound, law) for bound, law in target.binders}
        is_reversed = genes.choice((AIM, "side"), 2, likely=0)
        if found := _crossing(builder, target, outcome, span, target.should_hold != is_reversed):
            genes.keep((AIM,), Choice(1, 2))
            genes.keep((name.data,), found)
            builder.evaluator.assign(name, span.value(found))
            return True
        genes.forget(AIM)
    genes.keep((AIM,), Choice(0, 2))
    return False


def _crossing(
    builder: Builder, target: Target, outcome: Binding, span: Span, wanted: bool
) -> Dial | None:
    name, comparison = target.variable, target.comparison

    def verdict(dial: Dial) -> Value:
        is_barred = dial.value in span.barred
        return None if is_barred else builder.value(comparison, {**outcome, name: span.value(dial)})

    gap = comparison.args[0] - comparison.args[1]
    if is_linear(gap, name):
        line = root_of_line(*(builder.value(gap, {**outcome, name: x}) for x in (ZERO, ONE)))
        if line is None:
            return None
        exact = [line[0]] if isinstance(line[0], fmpq) else []
        values = chain(exact, (beside(line[0], way) for way in (1, -1)))
        return next((d for d in map(span.dial, values) if d and verdict(d) == wanted), None)
    known = builder.evaluator.known[name]
    if not isinstance(known, fmpq) or (here := span.dial(known)) is None:
        return None

    def value_of(part: Term, at: fmpq | None) -> Value:
        return builder.value(part, outcome if at is None else {**outcome, name: at})

    curve = sketch(gap, name, value_of)

    def height(position: float) -> float:
        builder.evaluator.charge(_WORK_PER_HEIGHT)
        return float(curve(span.value(here.at(position, _CLOSE / 10))))

    if (found := _secant(height, 0 if here.is_at_an_end else here.position)) is None:
        return None
    root, slope = found
    is_positive = (comparison.op in ("ge", "gt")) == wanted
    way = 1 if (slope > 0) == is_positive else -1
    sides = (here.at(root + way * step, step) for step in (_CLOSE, 10 * _CLOSE))
    return next((dial for dial in sides if (curve(span.value(dial)) > 0) == is_positive), None)


def _secant(height: Callable[[float], float], start: float) -> tuple[float, float] | None:
    """A root and the slope there. The steps are kept short, since the function may be steep."""
    a, b = start, start - 0.25
    at_a, at_b = height(a), height(b)
    for _ in range(_MOST_SECANTS):
        if not isfinite(at_b - at_a) or at_a == at_b:
            return None
        slope, reach = (at_b - at_a) / (b - a), 3 + 3 * abs(b - start)
        step = max(-reach, min(-at_b / slope, reach))
        if abs(step) < 3 * _CLOSE:
            return b + step, slope
        a, at_a, b, at_b = b, at_b, b + step, height(b + step)
    return None


def _outcome(builder: Builder, name: Term, law: Term | None) -> Value:
    """An element, or a sample whose frequencies lean from the law towards one cell, or away."""
    genes, domains = builder.genes, builder.domains
    if law is None:
        elements = domains.elements(name.sort)
        return elements[genes.choice((AIM, name.data), len(elements), name.sort.name)]
    n, cells = domains.size(name.sort.parts[0]), domains.elements(name.sort.parts[1])
    builder.evaluator.charge(n // 10)
    pairs = zip(cells, builder.value(law, {}) or [ZERO] * len(cells), strict=True)
    masses = {cell: mass for cell, mass in pairs if isinstance(mass, fmpq) and mass > 0}
    if len(masses) < 2:
        return _Drawn((next(iter(masses), cells[0]),) * n)
    chosen = list(masses)[genes.choice((AIM, name.data, "cell"), len(masses))]
    farthest = Dial("share", ONE) if n < 3 else None
    lean = genes.dial((f"{AIM} {name.data}",), "share", farthest).value
    if len(masses) > 2 and genes.choice((AIM, name.data, "away"), 2, likely=0):
        shares = [mass * (1 - lean) if cell == chosen else mass for cell, mass in masses.items()]
    else:
        shares = [mass * (1 - lean) + lean * int(cell == chosen) for cell, mass in masses.items()]
    whole = sum(shares, ZERO)
    cuts = [int((part * n / whole + HALF).floor()) for part in accumulate(shares, initial=ZERO)]
    runs = ((cell,) * (b - a) for cell, (a, b) in zip(masses, pairwise(cuts), strict=True))
    return _Drawn(chain.from_iterable(runs))
