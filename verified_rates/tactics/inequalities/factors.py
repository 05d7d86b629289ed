"""Reduce a comparison to the signs of the irreducible factors of its gap."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from flint import fmpq_mpoly

from verified_rates.kernel import Theorem
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import equivalents, signs
from verified_rates.tactics.inequalities.identities import coefficients
from verified_rates.tactics.inequalities.normal_form import Algebra
from verified_rates.tactics.inequalities.polynomials import HIGHEST_DEGREE
from verified_rates.tactics.inequalities.rules import Rule, a, b, c, linearly, restored
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Search, Stuck
from verified_rates.tactics.inequalities.shapes import (
    ZERO,
    above_zero,
    comparison,
    degree,
    factors_of,
    parts,
    product,
    transcendentals,
    unknowns,
)
from verified_rates.tactics.inequalities.signs import Sign, Signed, has_sign


class Irreducible(NamedTuple):
    """A goal 0 ≤ value or 0 < value, whose value is in normal form and does not factor."""

    value: Term
    strict: bool
    algebra: Algebra
    polynomial: fmpq_mpoly

    @property
    def formula(self) -> Term:
        return above_zero(self.value, self.strict)


def irreducible(search: Search, goal: Term, scope: Scope) -> Irreducible | None:
    sides = comparison(goal)
    if sides is None or sides.low is not ZERO or not _is_plain(sides.high):
        return None
    algebra = search.algebra(scope)
    (form,) = algebra.normal(sides.high)
    factors = algebra.factors(form)[1]
    if [power for _, power in factors] != [1] or algebra.polynomial(form.above) is not sides.high:
        return None
    return Irreducible(sides.high, sides.strict, algebra, form.above)


def _is_plain(value: Term) -> bool:
    return degree(value) <= HIGHEST_DEGREE and all(part.op != "if" for part in parts(value))


def by_factors(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    found = signs.subject(goal)
    if found is None or not _is_plain(found[0]) or irreducible(search, goal, scope):
        return
    value, wanted = found
    algebra = search.algebra(scope)
    number, factors = algebra.factors(*algebra.normal(value))
    named = [(algebra.polynomial(factor), power) for factor, power in factors]
    whole = product([(number, 1), *named]) if number else ZERO

    def conclude() -> Theorem:
        known = {}
        for (polynomial, power), (factor, _) in zip(factors, named, strict=True):
            others = product(each for each in named if each[0] is not factor)
            strict = power < 0 or 0 not in wanted
            if power % 2 and wanted != signs.NONZERO:
                known[factor] = _signed(search, scope, algebra, polynomial, strict, others)
            elif strict:
                known[factor] = Signed(signs.NONZERO, search.prove(factor != 0, scope))
        sign = equivalents.sign_of_product(whole, known, scope)
        shown = has_sign(value, sign.sign)
        if not sign.sign <= wanted:
            raise Stuck("the factors have the wrong signs")
        fact = (
            sign.fact if whole is value else restored(shown, algebra.same(value, whole), sign.fact)
        )
        return signs.from_sign(goal, Signed(sign.sign, fact)) or fact

    if not number:
        yield Attempt("the two sides have one normal form", conclude)
    elif wanted == signs.NULL or (wanted == signs.NONZERO and whole is value and len(named) == 1):
        return
    elif changing := [f for f, power in named if power % 2 and not scope.likely_signs(f)]:
        if wanted == signs.NONZERO:
            yield Attempt("by the signs of its factors", conclude)
        elif len(changing) > 1:
            simplest = min(changing, key=size_of)
            yield Attempt("by cases", partial(search.by_sign_of, simplest, goal, scope))
    else:
        yield Attempt("by the signs of its factors" * (len(named) > 1), conclude)


def size_of(value: Term) -> tuple[int, int, int]:
    return len(transcendentals(value)), len(unknowns(value)), len(list(parts(value)))


def _signed(
    search: Search, scope: Scope, algebra: Algebra, factor: fmpq_mpoly, strict: bool, others: Term
) -> Signed:
    """The sign that the points suggest for an irreducible factor."""
    value = algebra.polynomial(factor)
    known = scope.sign(value)
    if len(known.sign) == 1 or (
        not strict and known.sign in (signs.NONNEGATIVE, signs.NONPOSITIVE)
    ):
        return known
    for sign in scope.likely_signs(value):
        upright = value if sign == signs.POSITIVE else algebra.polynomial(-factor)
        search.multipliers[upright] = others
        try:
            fact = search.prove(above_zero(upright, strict), scope)
        except Stuck:
            continue
        wanted = sign if strict else sign | signs.NULL
        if upright is not value:
            fact = linearly(has_sign(value, wanted), fact, algebra.same(upright, -value))
        return Signed(wanted, fact)
    raise Stuck("a factor has no sign")


def through_equivalent(
    search: Search, scope: Scope, goal: Irreducible, other: Term, alike: Theorem
) -> Theorem:
    """The goal, from the same about a term that `alike` shows to have the same sign."""
    sign: Sign = signs.POSITIVE if goal.strict else signs.NONNEGATIVE
    fact = search.prove(has_sign(other, sign), scope)
    return signs.carried(Signed(sign, fact), alike, back=True).fact


def by_logarithms(
    search: Search, goal: Irreducible, scope: Scope, *, nested: bool
) -> Iterator[Attempt]:
    """Compare two sides by their logs. `nested` is for when that leaves exps or logs in a log."""
    if not any(map(equivalents.is_exponential, goal.algebra.used(goal.polynomial))):
        return
    for sides in equivalents.two_sides(goal.algebra, goal.polynomial):
        if bool(equivalents.nesting(sides)) != nested or (nested and not search.depth):
            continue
        if other := equivalents.logarithms(search, scope, goal.algebra, goal.value, sides):
            run = partial(through_equivalent, search, scope, goal, *other)
            yield Attempt("taking logarithms", run, deep=nested)
            return
        changing = [side for side in sides if not nested and not scope.likely_signs(side)]
        if len(changing) == 1 and not transcendentals(factor := _changing(scope, *changing)):
            yield Attempt("by cases", partial(search.by_sign_of, factor, goal.formula, scope), True)
            return


def _changing(scope: Scope, value: Term) -> Term:
    return next((part for part in factors_of(value) if not scope.likely_signs(part)), value)


def by_exponentials(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    if equivalents.is_sum_of_logs(goal.algebra, goal.polynomial):
        other = equivalents.exponential(goal.value)
        yield Attempt(
            "taking exponentials", partial(through_equivalent, search, scope, goal, *other)
        )


def by_squares(
    search: Search, goal: Irreducible, scope: Scope, *, curved: bool
) -> Iterator[Attempt]:
    """Set one root against the rest, and square. `curved` is for a root of an exp or a log."""

    def run(larger: Term, other: Term, squares: Term) -> Theorem:
        facts = [search.prove(need, scope) for need in (larger >= 0, squares)]
        whole = goal.algebra.same(goal.value, larger + other)
        return _dominates(goal.strict)(*facts, whole)

    for atom, index in goal.algebra.used(goal.polynomial).items():
        row = coefficients(goal.polynomial, index)
        if atom.op != "sqrt" or not unknowns(atom) or bool(transcendentals(atom)) != curved:
            continue
        if len(row) != 2:
            continue
        rest, rooted = map(goal.algebra.factored, (row[0], goal.polynomial - row[0]))
        for larger, other in (rooted, rest), (rest, rooted):
            squares = above_zero(core(larger * larger - other * other), goal.strict)
            if not scope.refutes(core(larger >= 0)) and not scope.refutes(squares):
                yield Attempt("squaring", partial(run, larger, other, squares), deep=True)
                return
        if changing := [part for part in (rest, rooted) if not scope.likely_signs(part)]:
            cases = [[changing[0] >= 0], [changing[0] < 0]]
            yield Attempt(
                "by cases", partial(search.by_cases, goal.formula, scope, cases), deep=True
            )
            return


@cache
def _dominates(strict: bool) -> Rule:
    return Rule(a >= 0, above_zero(a * a - b * b, strict), c == a + b, above_zero(c, strict))
