"""Sides, rewriting, sums, means, maxima and good events."""

import pytest

from verified_rates import InvalidInput
from verified_rates.kernel import Refused
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Max,
    Min,
    Pr,
    Real,
    Sum,
    define,
    exists,
    exp,
    finite_sorts,
    forall,
    function,
    is_distribution,
    reals,
    variable,
    variables,
)
from verified_rates.logic.definitions import core
from verified_rates.tactics import Proof, StepFailed

A, B = finite_sorts("A B")
a, b, c = reals("a b c")
x, y = variables("x y", A)
k = variable("k", B)
mu, f, g = variables("mu f g", Function(A, Real))
table = variable("table", Function(B, A, Real))
good = variable("good", Function(A, Bool))


def under(*given, then=a == a):
    claim = Claim("my.claim", given=given, then=then)
    return Proof(claim, claim.given, claim.then, [])


def says(fact, statement):
    return fact.conclusion is core(statement)


def test_the_smaller_side_comes_first():
    proof = under(a >= b - 1, then=(a > b) & (b == c))
    low, high = proof.sides(proof.have(a >= b - 2))
    assert (str(low), str(high)) == (str(b - 2), "a")
    assert [str(proof.left(part)) for part in proof.parts()] == ["b", "b"]
    with pytest.raises(InvalidInput, match="no sides"):
        proof.sides()


def test_parts_and_bodies():
    proof = under(a > 1)
    first, second = proof.parts(proof.have((a > 0) & (a < a**2)))
    assert says(first, a > 0)
    assert says(second, a < a**2)
    assert proof.body(Min(k, E({x: mu}, table(k, x))), k, y) is table(k, y)
    with pytest.raises(InvalidInput, match="does not range"):
        proof.body(a + b, x)


def test_rewriting_reaches_under_binders_at_any_values():
    proof = under(forall(x, f(x) == 2 * g(x)), Max(y, Sum(x, f(x) * f(y))) <= a)
    doubled, bound = map(proof.have, proof.claim.given)
    new = proof.rewrite(bound, doubled)
    assert says(new, Max(y, Sum(x, 2 * g(x) * (2 * g(y)))) <= a)
    assert says(proof.rewrite(new, doubled, back=True), proof.claim.given[1])
    with pytest.raises(InvalidInput, match="no left side occurs"):
        proof.rewrite(exp(a), doubled)
    with pytest.raises(InvalidInput, match="only an equation"):
        proof.rewrite(exp(a), bound)


def test_an_equation_about_a_given_point_rewrites_no_bound_variable():
    proof = under(f(x) == 0)
    fact = proof.rewrite(f(x) + Sum(x, f(x)), proof.have(f(x) == 0))
    assert says(fact, f(x) + Sum(x, f(x)) == 0 + Sum(x, f(x)))


def test_a_chain_falls_and_rewrites():
    proof = under(a == b + 1, b > 0)
    fact = proof.chain(exp(a)).rewrite(proof.have(a == b + 1)).gt(exp(1)).ge(2).end()
    assert says(fact, exp(a) > 2)
    with pytest.raises(InvalidInput, match="rises or falls"):
        proof.chain(a).ge(b).le(a)


def test_a_definition_unfolds_at_arguments():
    scaled = define("scaled", [f], function(x, 2 * f(x)), opaque=True)
    assert says(under().unfold(scaled(g)(y)), scaled(g)(y) == 2 * g(y))


def test_an_inequality_is_summed_averaged_and_maximised():
    proof = under(is_distribution(mu), forall(x, (f(x) <= g(x)) & (g(x) <= a)))
    below, bounded = proof.have(g(x) >= f(x)), proof.have(g(x) <= a)
    assert says(proof.summed(below, x), Sum(x, f(x)) <= Sum(x, g(x)))
    assert says(proof.averaged(bounded, {x: mu}), E({x: mu}, g(x)) <= a)
    assert says(proof.maximised(below, x), Max(x, f(x)) <= Max(x, g(x)))
    assert says(proof.maximised(bounded, x), Max(x, g(x)) <= a)
    top = proof.below_maximum(table(k, x), [k, x])
    assert says(top, table(k, x) <= Max(k, Max(x, table(k, x))))


@pytest.mark.parametrize("carry", ["summed", "maximised", "averaged"])
def test_a_fact_about_one_given_point_is_not_carried_to_all(carry):
    proof = under(is_distribution(mu), f(x) <= a)
    with pytest.raises(Refused, match="x is not arbitrary"):
        getattr(proof, carry)(proof.have(f(x) <= a), {x: mu} if carry == "averaged" else x)


def test_pointwise_finds_its_variable():
    proof = under(is_distribution(mu), forall(x, f(x) <= a))
    assert proof.pointwise(2 * E(mu, lambda z: f(z)) <= 2 * a)
    assert proof.pointwise(Sum(x, f(x)) <= Sum(y, a))
    with pytest.raises(InvalidInput, match="no sum or mean"):
        proof.pointwise(a <= a)


def test_a_mean_needs_a_distribution():
    proof = under(forall(x, f(x) <= a))
    with pytest.raises(StepFailed, match="is_distribution"):
        proof.averaged(proof.have(f(x) <= a), {x: mu})


SMALL = forall(k, table(k, x) <= a)
TAILS = [is_distribution(mu), Pr({x: mu}, ~SMALL) <= b, Pr({y: mu}, f(y) > a) <= c]
BOTH = {x: mu, y: mu}


@pytest.mark.parametrize(
    "then",
    [
        Pr(BOTH, exists(k, table(k, x) + f(y) > 2 * a)) <= b + c,
        Pr(BOTH, table(k, x) + f(y) <= 2 * a) >= 1 - b - c,
    ],
    ids=["a rare event", "a likely one"],
)
def test_good_events_on_two_draws(then):
    proof = under(*TAILS, then=then)
    with proof.on_good_event(SMALL, proof.have(TAILS[2])):
        proof.have(table(k, x) <= a)
    proof.conclude()
    assert says(proof.conclusion, then)


def test_a_good_event_must_rule_out_the_bad_one():
    proof = under(*TAILS, then=Pr(BOTH, table(k, x) + f(y) > 2 * a) <= b)
    with pytest.raises(StepFailed, match="the bad event cannot happen"), proof.on_good_event(SMALL):
        pass
    with pytest.raises(InvalidInput, match="to bound a Pr"), under().on_good_event(SMALL):
        pass


def test_a_smaller_event_is_rarer():
    proof = under(*TAILS, then=Pr({x: mu}, f(x) > a + 1) <= c)
    tail = proof.have(TAILS[2])
    assert says(proof.rarer_than(tail), proof.goal)
    with pytest.raises(StepFailed):
        proof.rarer_than(tail, Pr({x: mu}, f(x) > a - 1))


def test_the_highest_point_of_a_subset():
    proof = under(good(y))
    top, _ = proof.highest(good, f)
    assert proof.have(good(top) & (f(y) <= f(top)))
    with pytest.raises(StepFailed):
        under().highest(good, f)


def test_a_side_that_is_a_mean_under_the_same_law_stays_whole():
    bound = E({y: mu}, f(y)) <= g(x)
    proof = under(is_distribution(mu), forall(x, bound))
    assert says(proof.averaged(proof.have(bound), {x: mu}), E({y: mu}, f(y)) <= E({x: mu}, g(x)))
