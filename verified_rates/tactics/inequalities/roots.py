"""Proposals for where a term vanishes, as terms in its other unknowns."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from flint import fmpq_mpoly

from verified_rates.errors import TooLarge
from verified_rates.kernel import Refused
from verified_rates.logic import Term, exp, log, sqrt
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities.equivalents import two_sides
from verified_rates.tactics.inequalities.identities import coefficients
from verified_rates.tactics.inequalities.normal_form import Algebra, Quotient
from verified_rates.tactics.inequalities.samples import has_value
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Search
from verified_rates.tactics.inequalities.shapes import degree, linear_form, parts, product, unknowns

_MOST_INVERSIONS = 4
_COST = 200
_INVERSES: dict[str, Callable[[Term], Term]] = {"exp": log, "log": exp, "sqrt": lambda s: s**2}


def zeros(search: Search, scope: Scope, value: Term, name: Term) -> list[Term]:
    """Those that are found by undoing sums, products, powers, exp and log, or by a quadratic."""
    key = (value, name)
    if key not in scope.zeros:
        scope.zeros[key] = []
        if degree(value) <= 40 and all(part.op != "if" for part in parts(value)):
            algebra = search.algebra(scope)
            try:
                with search.limited(1, _COST, aside=True):
                    for root in list(_zeros(algebra, scope, value, name, _MOST_INVERSIONS)):
                        if has_value(scope.points, root) or not scope.points.size:
                            scope.zeros[key].append(algebra.simplified(root))
            except (Refused, TooLarge):
                search.spend(0)
    return scope.zeros[key]


def _zeros(algebra: Algebra, scope: Scope, value: Term, name: Term, levels: int) -> Iterator[Term]:
    value = core(value)
    if not levels or (scope.points.size and not _may_have_value(scope, value)):
        return
    for factor, power in algebra.factors(*algebra.normal(value))[1]:
        moving = {a: k for a, k in algebra.used(factor).items() if name in unknowns(a)}
        if power < 0 or not moving:
            continue
        if len(moving) > 1:
            others = _gathered(algebra, factor, moving)
        else:
            ((atom, index),) = moving.items()
            found = list(_solutions(algebra, coefficients(factor, index)))
            if atom is name:
                yield from found
                continue
            undo = _INVERSES.get(atom.op)
            others = [atom.args[0] - undo(each) for each in found] if undo else []
        for other in others:
            yield from _zeros(algebra, scope, other, name, levels - 1)


def _may_have_value(scope: Scope, value: Term) -> bool:
    return all(has_value(scope.points, part) for part in linear_form(value))


def _solutions(algebra: Algebra, row: list[fmpq_mpoly]) -> Iterator[Term]:
    order = len(row) - 1
    if all(middle.is_zero() for middle in row[1:-1]):
        power = algebra.written(Quotient(-row[0], row[-1]))
        if order == 1:
            yield power
            return
        for sign in (1,) if order % 2 == 0 else (1, -1):
            inner = power if sign == 1 else -power
            root = core(sqrt(inner) if order == 2 else exp(log(inner) * Fraction(1, order)))
            yield from [root, core(-root)] if order % 2 == 0 else [core(sign * root)]
    elif order == 2:
        spread = sqrt(algebra.factored(row[1] ** 2 - 4 * row[0] * row[2]))
        middle, scale = algebra.polynomial(-row[1]), algebra.polynomial(2 * row[2])
        yield from (core((middle + sign * spread) / scale) for sign in (1, -1))


def _gathered(algebra: Algebra, factor: fmpq_mpoly, moving: dict[Term, int]) -> list[Term]:
    """The equation under exp or log, where that may leave the unknown in one place."""
    if all(atom.op == "log" for atom in moving):
        scale = algebra.polynomial(factor.derivative(min(moving.values())))
        return [exp(product([(algebra.polynomial(factor), 1), (scale, -1)])) - 1]
    if sides := next(two_sides(algebra, factor), None):
        return [log(sides.plus) - log(sides.minus), log(-sides.plus) - log(-sides.minus)]
    # One root is squared away, which may add zeros.
    for atom, index in moving.items():
        if atom.op == "sqrt" and len(row := coefficients(factor, index)) == 2:
            free, scale = map(algebra.polynomial, row)
            return [free**2 - scale**2 * atom.args[0]]
    return []
