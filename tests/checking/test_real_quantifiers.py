"""Thresholds are evaluated exactly. Other quantifiers over the reals can only be refuted."""

import json
from fractions import Fraction

import pytest

from verified_rates import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    count,
    exists,
    expectation,
    finite_sorts,
    forall,
    implies,
    is_convex,
    is_distribution,
    is_martingale_difference,
    is_process,
    mean,
    rank,
    reals,
    size,
    variable,
    variables,
)
from verified_rates.checking import Instance, NotRefuted, confirm_witness, evaluate, run_property
from verified_rates.errors import TooLarge

Z, H, I = finite_sorts("Z H I")  # noqa: E741
z, k, i = variable("z", Z), variable("k", H), variable("i", I)
mu, f = variables("mu f", Function(Z, Real))
S, Q = variable("S", Function(I, Z)), variable("Q", Function(H, Real))
F = variable("F", Function(H, Z, Real))
t, x, c = reals("t x c")
n = size(I)
COIN = {mu: ["1/2", "1/2"], f: [0, 1]}


def hunted(then, *given, **options):
    return run_property(Claim("test", given=given, then=then), control=False, **options)


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        (exists(t, (t > x) & (3 * t < 1)), True),
        (exists(t, (t > x) & (4 * t <= 1)), False),
        (exists(t, (t >= x) & (4 * t <= 1)), True),
        (forall(t, (x - x) * t < 1), True),
        (forall(t, t < 1000), False),
        (exists(t, count(z, f(z) < t) == 1), True),
    ],
)
def test_a_threshold_is_evaluated_exactly(condition, truth):
    assert evaluate(condition, {**COIN, x: "1/4"}) is truth


def test_a_threshold_inside_a_probability():
    gap = count(i, f(S(i)) <= t) / n - Pr({z: mu}, f(z) <= t)
    assert evaluate(Pr({S: mu}, exists(t, 4 * abs(gap) > 1)), {**COIN, I: 4}) == Fraction(1, 8)
    between = exists(t, (mean(S, f) < t) & (2 * t < 1))
    assert evaluate(Pr({S: mu}, between), {**COIN, I: 4}) == Fraction(5, 16)


def test_for_all_in_a_conclusion_is_one_more_variable():
    result = hunted(forall(t, implies(t > 0, t * x <= t**2 + 1)))
    assert (set(result.counterexample.values), result.partial) == ({"t", "x"}, None)


def test_for_all_posteriors_is_refuted_but_never_confirmed():
    gap = E({k: Q}, mean(S, F(k)) - expectation(mu, F(k)))
    given = is_distribution(mu), forall([k, z], (F(k, z) >= 0) & (F(k, z) <= 1))

    def for_all_posteriors(bound):
        return Pr({S: mu}, forall(Q, implies(is_distribution(Q), gap <= bound))) >= Fraction(1, 2)

    false = Claim("test", given=given, then=for_all_posteriors(Fraction(1, 4)))
    stored = json.dumps(run_property(false, control=False).counterexample.to_json())
    assert confirm_witness(false, Instance(**json.loads(stored)))
    true = hunted(for_all_posteriors(1), *given, cases=10, steps=0)
    assert true.counterexample is None
    assert "only finitely many values of Q" in true.partial


def test_a_hypothesis_over_the_reals_is_proved_before_it_gives_a_witness():
    only_zero = forall(t, t * x <= t**2)
    assert hunted(x >= 1, only_zero).counterexample.values == {"x": 0}
    # Every value on the grid allows this x, so only the kernel stands in the way.
    true = Claim("test", given=[only_zero], then=x <= 0)
    with pytest.raises(NotRefuted, match="was not shown"):
        confirm_witness(true, {x: "1/1000000"})
    result = run_property(true, control=False, cases=5, steps=0)
    assert (result.counterexample, result.example) == (None, None)
    assert "grid" in result.partial


def test_there_is_a_real_is_not_refuted_by_a_grid():
    assert hunted(exists(t, t**2 == x), x > 0, cases=5, steps=0).counterexample is None
    assert hunted(exists(t, t**2 <= x)).counterexample.values["x"] < 0


def test_convex_functions_and_martingales_are_generated():
    phi = variable("phi", Function(Real, Real))
    backwards = E({z: mu}, phi(f(z))) <= phi(expectation(mu, f))
    assert hunted(backwards, is_distribution(mu), is_convex(phi)).counterexample
    K, D = variables("K D", Function(I, S.sort, Z, Real))
    total = E({S: K}, Sum(i, D(i, S, S(i))))
    result = hunted(total == 0, is_process(K), is_martingale_difference(K, D), cases=15, steps=0)
    assert result.counterexample is None
    assert result.cases >= 15
    assert result.largest["I"] > 1


def test_an_irrational_witness_is_stored_exactly():
    claim = Claim("test", given=[x**2 == 2], then=x > 0)
    stored = json.loads(json.dumps(run_property(claim).counterexample.to_json()))
    assert stored["values"] == {"x": "-1*sqrt(2)"}
    assert confirm_witness(claim, Instance(**stored))


def test_sizes_that_were_not_reached_are_reported():
    by_order = Pr({S: mu}, Sum(i, rank(i) * f(S(i))) > 0) <= 1
    options = {"values": {mu: ["1/4000"] * 4000, f: [0, 1] * 2000}, "steps": 0, "cases": 2}
    result = hunted(by_order, is_distribution(mu), sizes={I: (1, 400)}, **options)
    assert result.skipped
    assert result.largest["I"] == 1
    with pytest.raises(TooLarge, match="no case could be evaluated"):
        hunted(expectation(mu, f) >= 0, is_distribution(mu), sizes={Z: 10**8})
