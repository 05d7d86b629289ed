"""Terms that have the sign of a given one: without its denominators, or under log or exp."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flint import fmpq_mpoly

from verified_rates.kernel import Theorem
from verified_rates.logic import Term, exp, log, term
from verified_rates.logic.definitions import core
from verified_rates.tactics.inequalities import signs
from verified_rates.tactics.inequalities.identities import coefficients
from verified_rates.tactics.inequalities.normal_form import RING, Algebra, Factors
from verified_rates.tactics.inequalities.rules import Rule, a, b, c
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Search, Stuck
from verified_rates.tactics.inequalities.shapes import ONE, product, transcendentals, unknowns
from verified_rates.tactics.inequalities.signs import POSITIVE, Signed, same_sign
from verified_rates.tactics.lemmas import analysis
from verified_rates.tactics.lemmas.schemas import law

scaled = Rule(a == b * c, b > 0, same_sign(a, c))
under_exp = Rule(same_sign(a, exp(a) - 1), using=lambda: [analysis.exp_range(a)])
under_log = Rule(
    c == a - b,
    a > 0,
    b > 0,
    same_sign(c, log(a) - log(b)),
    using=lambda: [
        law("exp_of_log", a),
        law("exp_of_log", b),
        analysis.exp_monotone(log(a), log(b)),
    ],
)


class Sides(NamedTuple):
    """A polynomial as plus − minus."""

    plus: Term
    minus: Term


def sign_of_product(value: Term, known: Mapping[Term, Signed], scope: Scope) -> Signed:
    if value in known:
        return known[value]
    if value.op not in ("mul", "inverse"):
        return scope.sign(value)
    return signs.by_structure(value, lambda part: sign_of_product(part, known, scope))


def cleared(search: Search, scope: Scope, algebra: Algebra, value: Term) -> tuple[Term, Theorem]:
    """A polynomial in normal atoms with the value's sign, and that it has."""
    number, factors = algebra.factors(*algebra.normal(value))
    outside: Factors = [(term(abs(number) or 1), 1)]
    inside: Factors = []
    direction, known = (number > 0) - (number < 0), {}
    for polynomial, power in factors:
        factor = algebra.polynomial(polynomial)
        sign = scope.sign(factor) if power > 0 else search.sign(scope, factor, signs.NONZERO)
        if sign.sign == signs.NEGATIVE:
            factor, direction = core(-factor), direction * (-1) ** abs(power)
            sign = signs.by_structure(factor, scope.sign)
        known[factor] = sign
        if sign.sign == POSITIVE:
            outside.append((factor, power))
        else:
            inside.append((factor, power if power > 0 else power % 2))
            outside.append((factor, 0 if power > 0 else power - power % 2))
    scale, rest = product(outside), product([(direction, 1), *inside])
    positive = sign_of_product(scale, known, scope)
    if positive.sign != POSITIVE:
        raise Stuck("a denominator is not known to be nonzero")
    return rest, scaled(algebra.same(value, scale * rest), positive.fact)


def is_exponential(atom: Term) -> bool:
    return atom.op == "exp" and bool(unknowns(atom))


def two_sides(algebra: Algebra, polynomial: fmpq_mpoly) -> Iterator[Sides]:
    """The ways to write it as a difference in which an exp is a factor of one side alone."""
    pairs = []
    if len(polynomial) == 2:
        pairs.append(RING.term(polynomial.coefficient(0), polynomial.monomial(0)))
    for atom, index in algebra.used(polynomial).items():
        if is_exponential(atom):
            nonzero = [part for part in coefficients(polynomial, index) if not part.is_zero()]
            pairs += [polynomial - polynomial.subs({index: 0})] * (len(nonzero) == 2)
    found = (Sides(algebra.factored(one), algebra.factored(one - polynomial)) for one in pairs)
    return iter(sorted(dict.fromkeys(found), key=nesting))


def nesting(sides: Sides) -> int:
    """How many exps and logs would be left inside a log, if both sides were put under one."""

    def inside(part: Term) -> int:
        if part.op in ("mul", "inverse", "sqrt"):
            return sum(map(inside, dict.fromkeys(part.args)))
        return 0 if part.op == "exp" else len(transcendentals(part))

    return sum(map(inside, sides))


def logarithms(
    search: Search, scope: Scope, algebra: Algebra, value: Term, sides: Sides
) -> tuple[Term, Theorem] | None:
    """log plus − log minus, or the like if both are negative, and that it has the value's sign."""
    for one, other in sides, (algebra.simplified(core(-side)) for side in reversed(sides)):
        if all(POSITIVE in scope.likely_signs(side) for side in (one, other)):
            known = [search.sign(scope, side) for side in (one, other)]
            if all(each.sign == POSITIVE for each in known):
                alike = under_log(algebra.same(value, one - other), *(each.fact for each in known))
                return core(log(one) - log(other)), alike
    return None


def is_sum_of_logs(algebra: Algebra, polynomial: fmpq_mpoly) -> bool:
    """Whether it is a constant plus rational multiples of logs, so that its exp is algebraic."""
    varying = {atom: index for atom, index in algebra.used(polynomial).items() if unknowns(atom)}
    return bool(varying) and all(
        atom.op == "log" and polynomial.derivative(index).is_constant()
        for atom, index in varying.items()
    )


def exponential(value: Term) -> tuple[Term, Theorem]:
    return core(exp(value) - ONE), under_exp(a=value)
