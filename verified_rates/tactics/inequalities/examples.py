"""Proposals for numbers that meet some conditions, as fractions or in closed form.

An equation is solved for one unknown. Where the conditions hold on no open set, the points to try
are those at which one of them is tight, or its gap is stationary.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import Refused, SolverStopped
from verified_rates.kernel.derivatives import differentiate
from verified_rates.kernel.solver import allowing
from verified_rates.logic import Term, log, term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import substitute
from verified_rates.tactics.inequalities.methods import attempts
from verified_rates.tactics.inequalities.roots import zeros
from verified_rates.tactics.inequalities.samples import Points, has_value, is_tied
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Search
from verified_rates.tactics.inequalities.shapes import (
    ONE,
    ZERO,
    branches,
    gap_of,
    is_equation,
    linear_form,
    parts,
    pruned,
    readable,
    replaced,
    transcendentals,
    unknowns,
)

_MOST_PROPOSALS = 6
_DENOMINATORS = (1, 2, 10, 100, 10**4, 10**8)


class Example(NamedTuple):
    """`root` is an unknown that has no value yet, with an interval where an equation fixes it."""

    values: dict[Term, Term]
    root: tuple[Term, Fraction, Fraction] | None = None


def examples(conditions: Sequence[Term], names: Sequence[Term], budget: int) -> list[Example]:
    """`names` are real variables. With no budget, only an open set is looked for."""
    found: dict[tuple[object, ...], Example] = {}
    search = Search(attempts, budget, 2)
    errors = Refused, SolverStopped, TooLarge, RecursionError
    with np.errstate(all="ignore"), allowing(0), suppress(*errors):
        formulas = [core(condition) for condition in conditions]
        if all(set(names) >= unknowns(formula).keys() for formula in formulas):
            for values, root in _meeting(search, formulas, list(names)):
                written = {name: _written(value) for name, value in values.items()}
                found.setdefault((*written.values(), root), Example(written, root))
                if len(found) == _MOST_PROPOSALS:
                    break
    return list(found.values())


def _written(value: Term) -> Term:
    form = linear_form(value)
    return term(form.get(ONE, 0)) if form.keys() <= {ONE} else readable(value)


def _meeting(search: Search, formulas: list[Term], names: list[Term]) -> Iterator[Example]:
    scope = Scope(map(kernel.assume, formulas))
    closed = Points({}, 1)
    for fact in (fact for fact in scope.facts if not unknowns(fact)):
        sides = (part for part in parts(fact) if part.op in ("le", "eq"))
        is_defined = all(has_value(closed, side) for each in sides for side in each.args)
        if closed.truth(fact)[1][0] or not (is_defined or branches(fact)):
            return
    scope = Scope(fact for formula, fact in scope.facts.items() if unknowns(formula))
    if scope.is_sampled and scope.points.size:
        yield from _rounded(scope, names)
        return
    search.spend(10)
    around = Scope(_simple(scope))
    solved = [
        f
        for f in scope.facts
        if is_equation(f) and around.points.size and is_tied(f, around.points)
    ]
    if solved:
        yield from _meeting(search, [f for f in scope.facts if f is not solved[0]], names)
        return
    plain = [_unbranched(around, fact) for fact in scope.facts]
    equations = list(filter(is_equation, plain))
    for name, value in _places(search, around, equations[:1] or plain[::-1]):
        rest = [substitute(formula, {name: value}) for formula in scope.facts]
        for values, root in _meeting(search, rest, [each for each in names if each is not name]):
            if root is None or root[0] not in value.free:
                there = substitute(value, values)
                yield Example({**values, name: search.algebra(Scope([])).simplified(there)}, root)
    if len(equations) == 1:
        yield from _between(equations[0], names)


def _simple(scope: Scope) -> Iterator[kernel.Theorem]:
    """The facts without exp or log, which have points where all of them may have none."""
    return (
        fact
        for formula, fact in scope.facts.items()
        if not transcendentals(formula) and not is_equation(formula)
    )


def _rounded(scope: Scope, names: list[Term]) -> Iterator[Example]:
    """The sample points, rounded as far as some of them can bear."""
    columns = {name: scope.points.ball(name).value for name in names}
    size = sum(
        (abs(np.log(abs(column))) for column in columns.values()), np.zeros(scope.points.size)
    )
    for denominator in _DENOMINATORS:
        tops = {name: np.round(column * denominator) for name, column in columns.items()}
        near = Points({name: top / denominator for name, top in tops.items()}, scope.points.size)
        good = np.ones(near.size, bool)
        for fact in scope.facts:
            good &= near.truth(fact)[0]
        for row in [row for row in np.argsort(size, kind="stable") if good[row]][:2]:
            yield Example(
                {k: term(Fraction(int(top[row]), denominator)) for k, top in tops.items()}
            )
    yield Example({name: term(Fraction(column[0])) for name, column in columns.items()})


def _unbranched(scope: Scope, formula: Term) -> Term:
    """With the arm of each branch that most points take."""
    while forks := list(branches(formula)):
        condition, then, otherwise = forks[0].args
        true, false = scope.points.truth(condition)
        formula = replaced(formula, forks[0], then if true.sum() > false.sum() else otherwise)
    return formula


def _places(search: Search, around: Scope, facts: list[Term]) -> Iterator[tuple[Term, Term]]:
    seen = set()
    for relation in (part for part in parts(*facts) if part.op == "le" or is_equation(part)):
        left, right = relation.args
        gap, is_fixed = core(left - right), is_equation(facts[0])
        for name in unknowns(gap):
            vanishing = [gap]
            for curve in () if is_fixed else (gap, core(log(left) - log(right))):
                with suppress(Refused):
                    vanishing.append(pruned(core(differentiate(curve, name)[0])))
            found = [root for value in vanishing for root in zeros(search, around, value, name)]
            others = [other for other in unknowns(gap) if other is not name]
            beyond = [core(2 * root) for root in found if not is_fixed and not unknowns(root)]
            usual = [] if found and is_fixed else [ONE, ZERO, *others, term(2)]
            for value in [*found, *usual, *beyond]:
                if (name, value) not in seen:
                    seen.add((name, value))
                    yield name, value


def _between(equation: Term, names: list[Term]) -> Iterator[Example]:
    """Narrow intervals in which an equation in one unknown changes sign."""
    if len(names) != 1 or (gap := gap_of(equation)) is None:
        return
    (name,) = names
    grid = np.sinh(np.linspace(-20, 20, 4000))
    signs = np.sign(Points({name: grid}, grid.size).ball(gap).value)
    for k in np.flatnonzero(signs[:-1] * signs[1:] < 0)[:_MOST_PROPOSALS]:
        low, high = grid[k : k + 2]
        for _ in range(5):
            fine = np.linspace(low, high, 101)
            past = np.sign(Points({name: fine}, fine.size).ball(gap).value) != signs[k]
            low, high = fine[max(int(past.argmax()), 1) - 1 :][:2]
        middle = round(Fraction(low), 8)
        yield Example({}, (name, middle - Fraction(1, 10**8), middle + Fraction(1, 10**8)))
