"""The methods, in the order in which they are tried."""

from collections.abc import Iterator

from verified_rates.logic import Term
from verified_rates.tactics.inequalities import (
    calculus,
    connectives,
    factors,
    monotonicity,
    polynomials,
    substitutions,
)
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Search
from verified_rates.tactics.inequalities.shapes import gap_of, parts


def attempts(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    if gap_of(goal) is None:
        yield from connectives.by_logic(search, goal, scope)
        yield from polynomials.by_arithmetic(search, goal, scope)
        return
    if any(part.op == "if" for part in parts(goal)):
        yield from connectives.by_branches(search, goal, scope)
        yield from polynomials.by_arithmetic(search, goal, scope)
        return
    if not scope.is_sampled:
        yield from substitutions.by_equations(search, goal, scope)
    yield from monotonicity.by_one_function(search, goal, scope)
    yield from monotonicity.by_parts(search, goal, scope, deep=False)
    yield from monotonicity.by_large_powers(search, goal, scope)
    if (plain := factors.irreducible(search, goal, scope)) is None:
        yield from factors.by_factors(search, goal, scope)
        yield from polynomials.by_arithmetic(search, goal, scope)
        yield from connectives.by_order(search, goal, scope)
        yield from monotonicity.by_parts(search, goal, scope, deep=True)
    else:
        yield from substitutions.by_radicals(search, plain, scope)
        yield from polynomials.by_arithmetic(search, goal, scope)
        yield from factors.by_logarithms(search, plain, scope, nested=False)
        yield from factors.by_exponentials(search, plain, scope)
        yield from calculus.by_derivative(search, plain, scope)
        yield from factors.by_logarithms(search, plain, scope, nested=True)
        yield from substitutions.by_change_of_variable(search, plain, scope)
        yield from polynomials.by_longer_arithmetic(search, goal, scope)
    yield from connectives.by_cases_of_the_facts(search, goal, scope)
    yield from connectives.by_contraposition(search, goal, scope)
