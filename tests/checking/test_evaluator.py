import json
from fractions import Fraction

import numpy as np
import pytest

from verified_rates.checking import (
    Evaluator,
    Instance,
    NotEvaluable,
    Undefined,
    evaluate,
    problem_values,
    problems,
    search,
)
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite import diameter as class_diameter
from verified_rates.logic import (
    Bool,
    Function,
    Max,
    Min,
    Product,
    Real,
    Sum,
    choose,
    count,
    define,
    empirical,
    exists,
    forall,
    function,
    implies,
    log,
    pair,
    reals,
    sqrt,
    term,
    variable,
    where,
)
from verified_rates.theory.setting import (
    F,
    H,
    I,
    S,
    X,
    chow_risk,
    diameter,
    f,
    midpoint,
    mu,
    p,
    phi,
    psi,
    rho,
    risk,
    x,
)

a, b = reals("a b")


@pytest.mark.parametrize(
    "expression", [1 / a, a**-1, log(a), sqrt(a - 1), (a - 1) ** Fraction(1, 3), a ** (a - 1)]
)
def test_an_undefined_part_is_named(expression):
    with pytest.raises(Undefined) as caught:
        evaluate(0 * (1 + expression), {a: 0})
    assert str(caught.value).startswith(f"{expression} is undefined")


def test_connectives_guard_from_left_to_right():
    assert evaluate((a != 0) & (1 / a > 0), {a: 0}) is False
    assert evaluate((a == 0) | (1 / a > 0), {a: 0}) is True
    assert evaluate(implies(a > 0, log(a) > 9), {a: 0}) is True
    assert evaluate(where(a == 0, 7, 1 / a), {a: 0}) == 7
    with pytest.raises(Undefined):
        evaluate((1 / a > 0) & (a != 0), {a: 0})


@pytest.mark.parametrize("binder", [exists, choose, lambda name, body: forall(name, ~body)])
def test_a_binder_needs_its_body_at_every_value(binder):
    with pytest.raises(Undefined):
        evaluate(binder(x, 1 / rho(x) > 0), {rho: [1, 0]})


def test_a_definition_takes_its_arguments_by_need():
    guarded = define("guarded", [a, b], where(a == 0, 0, b))
    assert evaluate(guarded(a, 1 / a), {a: 0}) == 0


def test_binders():
    instance = {rho: [2, "1/2", -3]}
    assert evaluate(Sum(x, rho(x)), instance) == Fraction(-1, 2)
    assert evaluate(Product(x, rho(x)), instance) == -3
    assert evaluate(pair(Max(x, rho(x)), Min(x, rho(x))), instance) == (2, -3)
    assert evaluate(choose(x, rho(x) < 1), instance) == 1
    assert evaluate(choose(x, rho(x) > 9), instance) in range(3)
    assert evaluate(function(x, rho(x) > 0), instance) == [True, True, False]
    assert evaluate(count([phi, psi], phi == psi), {X: 3}) == 8


def test_a_bound_variable_may_share_the_name_of_a_free_one():
    assert evaluate(Sum(x, rho(x)) * rho(x) + Max(x, rho(x) * 2), {rho: [2, 5], x: 0}) == 24


def test_higher_order_variables():
    score = variable("score", Function(Function(X, Bool), Real))
    negation = function(x, ~phi(x))
    assert evaluate(score(negation), {score: lambda c: c[0] + 2 * c[1], phi: [1, 0]}) == 2
    curve = variable("curve", Function(Real, Real))
    assert evaluate(curve(a + 1), {curve: lambda t: t * t, a: "1/2"}) == Fraction(9, 4)


def test_an_infinite_sort_is_a_clear_error():
    with pytest.raises(NotEvaluable, match="a ranges over Real"):
        evaluate(exists(a, a * a > 2))


def test_nested_binders_are_refused_before_they_run():
    evaluator = Evaluator({X: 13})
    with pytest.raises(TooLarge, match="67,108,864 steps"):
        evaluator.value(count([phi, psi], phi == psi))
    assert len(evaluator.frame.memo) == 0
    with pytest.raises(TooLarge):
        evaluate(exists(phi, phi(x)), {X: 10**9, x: 0})


def test_risks_agree_with_the_problem():
    def differs(problem):
        values = {**problem_values(problem), p: "1/10"}
        last = len(problem.hypotheses) - 1
        middle = [u if u == v else -1 for u, v in zip(*problem.matrix[[0, last]], strict=True)]
        return (
            evaluate(function(f, risk(mu, F(f))), values) != list(problem.risks)
            or evaluate(diameter(F), values) != class_diameter(problem.hypotheses)
            or evaluate(
                chow_risk(mu, p, midpoint(phi, psi)),
                {**values, phi: problem.matrix[0], psi: problem.matrix[last]},
            )
            != problem.chow_risk(middle, "1/10")
        )

    assert search(problems(), differs, cases=40) is None


def test_a_long_concrete_sample_is_read_by_its_tally():
    sample = np.array([(0, 1), (1, 1), (1, 0), (1, 1)] * 2500)
    assert Evaluator({S: sample, phi: [1, 1]}, limit=100).value(risk(empirical(S), phi)) == 0.25


def test_a_function_may_be_a_list_a_dict_or_a_callable():
    table = {(0, False): 0.1, (0, True): "1/5", (1, True): 0, (1, False): Fraction(7, 10)}
    for given in table, table.get, [0.1, 0.2, 0.7, 0]:
        assert evaluate(risk(mu, phi), {mu: given, phi: [0, 1]}) == Fraction(9, 10)


def test_a_value_may_be_a_term():
    assert evaluate(a * a == b, {a: sqrt(b), b: 2})
    with pytest.raises(InvalidInput, match="only variables that are given as data"):
        evaluate(a, {a: a + 1})


@pytest.mark.parametrize(
    ("expression", "instance", "message"),
    [
        (a + b, {a: 1}, "no value for b"),
        (a, {a: "one"}, "a must be a number"),
        (Sum(x, 1), {}, "no size for the sort X"),
        (term(1), {X: 0}, "the size of X must be a whole number"),
        (F(f), {F: [[0, 1], [1]], f: 0}, "needs a list of 2 values"),
        (F(f), {F: [[0, 2]], f: 0}, "must be one of 0 to 1"),
        (F(f), {F: [[0, 1]], f: 1}, "f must be one of 0 to 0"),
        (F(f), {H: 2, F: [[0, 1]], f: 1}, "F needs a list of 2 values"),
        (mu, {mu: [1, 0, 0]}, "mu needs a list of 4 values"),
        (S, {X: 1, S: [0]}, "must be a pair"),
        (a, [1], "an instance is"),
    ],
)
def test_a_bad_instance_is_named(expression, instance, message):
    with pytest.raises(InvalidInput, match=message):
        evaluate(expression, instance)


def test_an_instance_survives_repr_and_json():
    masses = {(0, False): Fraction(1, 3), (0, True): Fraction(2, 3)}
    instance = Instance({I: 2}, {mu: masses, S: [(0, True), (0, False)], phi: np.array([1])})
    expression = risk(mu, phi) + risk(empirical(S), phi)
    for copy in eval(repr(instance)), Instance(**json.loads(json.dumps(instance.to_json()))):
        assert evaluate(expression, copy) == Fraction(5, 6)
