"""The methods, in the order in which they are tried."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from verified_rates.logic import Term
from verified_rates.tactics.inequalities import (
    calculus,
    connectives,
    estimates,
    factors,
    monotonicity,
    substitutions,
)
from verified_rates.tactics.inequalities.factors import Irreducible
from verified_rates.tactics.inequalities.polynomials import by_arithmetic
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Search
from verified_rates.tactics.inequalities.shapes import (
    branches,
    comparison,
    curves,
    gap_of,
    transcendentals,
)


def attempts(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    here = search, goal, scope
    if gap_of(goal) is None:
        yield from connectives.by_logic(*here)
        yield from substitutions.by_quantifiers(*here)
        yield from by_arithmetic(*here, "nonlinear" if not search.level else "brief")
        return
    is_empty = scope.is_sampled and not scope.points.size
    if is_empty or not any(map(curves, (goal, *scope.facts))):
        yield from by_arithmetic(*here, "brief")
    if is_empty:
        yield from connectives.by_emptiness(*here)
    if not scope.is_sampled:
        yield from substitutions.by_equations(*here)
    if branches(goal):
        yield from connectives.by_branches(*here)
        yield from by_arithmetic(*here, "nonlinear" if not search.level else "brief")
        return
    yield from monotonicity.by_one_function(*here)
    yield from monotonicity.by_large_powers(*here)
    yield from monotonicity.by_parts(*here, deep=False)
    yield from monotonicity.by_outer_function(*here)
    if not search.level:
        yield from substitutions.by_thresholds(*here)
        yield from substitutions.by_symmetry(*here)
    if (plain := factors.irreducible(*here)) is None:
        yield from factors.by_factors(*here)
        yield from by_arithmetic(*here, "brief")
        if comparison(goal) is None:
            yield from by_arithmetic(*here, "nonlinear" if search.level < 3 else True)
        yield from connectives.by_order(*here)
    else:
        yield from _on_irreducible(search, plain, scope)
    if search.level < 3:
        yield from monotonicity.by_parts(*here, deep=True)
    # For a factor, these are left to the goal that it came from.
    if search.level < 3 and (plain is None or plain.value not in search.multipliers):
        yield from connectives.by_cases_of_the_facts(*here)
        yield from connectives.by_contraposition(*here)
        yield from connectives.by_boundaries(*here)


def _on_irreducible(search: Search, goal: Irreducible, scope: Scope) -> Iterator[Attempt]:
    here, solver = (search, goal, scope), partial(by_arithmetic, search, goal.formula, scope)
    is_algebraic = all(map(goal.algebra.is_root, transcendentals(goal.value)))
    yield from estimates.by_coefficients(*here, ordering=False)
    yield from substitutions.by_radicals(*here)
    # Unless the facts speak of its exps and logs, Z3 seldom knows enough about a long gap.
    is_promising = is_algebraic or any(map(transcendentals, scope.facts))
    if is_promising or len(goal.polynomial) <= 4:
        yield from solver("brief")
    yield from factors.by_logarithms(*here, nested=False)
    yield from factors.by_exponentials(*here)
    if is_algebraic and search.depth:
        yield from estimates.by_coefficients(*here, ordering=True)
    if is_promising:
        yield from solver("nonlinear" if is_algebraic and search.depth else True)
    if not search.depth:
        return
    yield from substitutions.by_naming(*here)
    yield from factors.by_squares(*here, curved=True)
    if is_algebraic:
        yield from factors.by_squares(*here, curved=False)
    yield from estimates.by_intervals(*here)
    if search.level < 2 and scope.is_sampled:
        yield from substitutions.by_scaling(*here)
    derivatives, bounds = calculus.by_derivative(*here), estimates.by_bounds(*here)
    yield from islice(derivatives, 1)
    yield from islice(bounds, search.level < 2)  # before the derivatives have spent the budget
    yield from derivatives
    yield from factors.by_logarithms(*here, nested=True)
    yield from substitutions.by_change_of_variable(*here)
    if not is_algebraic:
        yield from factors.by_squares(*here, curved=False)
    if search.level < 5:
        yield from bounds
    if not is_algebraic and search.level < 2:
        yield from solver("nonlinear")
