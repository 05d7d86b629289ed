"""The axioms are true, say no more than they should, and cannot be added to."""

from fractions import Fraction
from itertools import product

import pytest

from verified_rates import kernel
from verified_rates.checking import evaluate, run_property
from verified_rates.errors import InvalidInput
from verified_rates.kernel import NotProved, Refused
from verified_rates.kernel.laws import LAWS
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Product,
    Real,
    Sum,
    all_of,
    any_of,
    finite_sorts,
    forall,
    function,
    is_distribution,
    size,
    variable,
    variables,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import open_binder, rebuild
from verified_rates.tactics.background import automatically
from verified_rates.tactics.inference import specialised
from verified_rates.tactics.lemmas import samples, sums

A, B = finite_sorts("A B")
x, y = variables("x y", A)
z = variable("z", B)
f, g = variables("f g", Function(A, Real))


@pytest.mark.parametrize("name", sorted(LAWS.keys() - {"archimedes"}))
def test_each_law_holds_on_generated_instances(name):
    body = LAWS[name]
    assert kernel.law(name).conclusion is core(body)
    assert not body.free
    while body.op == "forall":
        body = open_binder(body.args[0])[1]
    result = run_property(Claim(name, then=body), control=False, cases=30, steps=5000)
    assert result.counterexample is None
    assert result.cases >= 10


def on_a_grid(formula, grid):
    """The formula, with each quantifier over the reals run through the grid."""
    if formula.op in ("forall", "exists"):
        join = all_of if formula.op == "forall" else any_of
        return join(*(on_a_grid(formula.args[0](point), grid) for point in grid))
    return rebuild(formula, [on_a_grid(part, grid) for part in formula.args])


def test_archimedes_holds_for_every_set_on_a_grid_that_passes_the_bound():
    reached, for_a_set = open_binder(LAWS["archimedes"].args[0])
    bound, body = open_binder(for_a_set.args[0])
    grid = [Fraction(k, 2) for k in range(-1, 5)]
    law, conclusion = on_a_grid(body, grid), on_a_grid(body.args[1], grid)
    failures = 0
    for members, height in product(product([False, True], repeat=len(grid)), grid[:-1]):
        table = dict(zip(grid, members, strict=True))
        instance = {reached: lambda point, table=table: table.get(point, True), bound: height}
        assert evaluate(law, instance)
        failures += not evaluate(conclusion, instance)
    assert failures  # so the premises matter


def test_no_law_can_be_added():
    with pytest.raises(TypeError):
        LAWS["everything"] = forall(x, f(x) == 0)


def test_a_coefficient_that_mentions_the_bound_variable_is_not_captured():
    linear = specialised(kernel.law("sum_linear"), g(x), f, function(y, 0))
    assert linear.conclusion.args[0] is core(Sum(y, g(x) * f(y) + 0))
    with pytest.raises(NotProved):
        automatically(Sum(x, g(x) * f(x)) == g(x) * Sum(x, f(x)), [linear, sums.scaled(g(x), f)])


def test_there_is_no_empty_index_set():
    assert sums.size_at_least_one(x).conclusion is core(size(A) >= 1)
    with pytest.raises(InvalidInput):
        evaluate(size(A), {A: 0})


def test_there_is_no_sum_or_product_over_the_reals():
    t = variable("t", Real)
    for total in Sum, Product:
        with pytest.raises(InvalidInput, match="does not apply"):
            total(t, t)
    with pytest.raises(Refused, match="has sort"):
        kernel.specialise(kernel.law("sum_monotone"), function(t, t))


def test_factors_that_look_at_another_draw_do_not_multiply():
    mu, S, first = variable("mu", f.sort), variable("S", Function(B, A)), variable("first", B)
    dependent = function([z, x], f(S(first)))
    fact = samples.independent_factors(mu, dependent)
    assert S in fact.conclusion.free  # the sample in the factors is not the one averaged over
    false = E({S: mu}, Product(z, f(S(first)))) == Product(z, E({x: mu}, f(x)))
    half = Fraction(1, 2)
    assert not evaluate(false, {B: 2, mu: [half, half], f: [0, 1], first: 0})
    with pytest.raises(NotProved):
        automatically(false, [fact, kernel.assume(is_distribution(mu))])


def test_induction_holds_for_every_property_of_subsets():
    name, body = open_binder(LAWS["induction"].args[0])
    assert name.sort == Function(Function(A, Bool), Bool)
    assert all(evaluate(body, {A: 2, name: list(table)}) for table in product([0, 1], repeat=4))
