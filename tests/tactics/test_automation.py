"""What is proved with no script, what is not, and how a failure reads."""

import inspect

import pytest

from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pair,
    Pr,
    Real,
    Sum,
    exists,
    exp,
    expectation,
    finite_sorts,
    forall,
    implies,
    is_distribution,
    log,
    mean,
    reals,
    size,
    variable,
    variables,
    variance,
)
from verified_rates.logic.definitions import core
from verified_rates.tactics import StepFailed, prove_claim
from verified_rates.tactics.lemmas import sums
from verified_rates.tactics.spelling import respelled
from verified_rates.theory.probability import markov

A, B = finite_sorts("A B")
a, b = reals("a b")
x, S = variable("x", A), variable("S", Function(B, A))
mu, f, g = variables("mu f g", Function(A, Real))
GIVEN = [is_distribution(mu), a <= b, forall(x, f(x) <= b)]


def chance(event):
    return Pr({x: mu}, event)


def tail(level):
    return Pr({S: mu}, mean(S, f) >= level)


def failure(then, script=None, given=GIVEN):
    with pytest.raises(StepFailed) as caught:
        prove_claim(Claim("my.claim", given=given, then=then), script)
    return str(caught.value).splitlines()


TRUE = {
    "linear": E({x: mu}, f(x) - a * g(x) + 1) == expectation(mu, f) - a * expectation(mu, g) + 1,
    "complement": chance(f(x) > a) == 1 - chance(f(x) <= a),
    "bounded": expectation(mu, f) <= b,
    "compound": implies(b <= 0, (expectation(mu, f) <= 0) & (chance(f(x) > 0) == 0)),
    "monotone": tail(b) ** 2 <= tail(a),
    "union": chance((f(x) > 0) | (g(x) > 0)) <= chance(f(x) > 0) + chance(g(x) > 0),
    "variance": variance(mu, f) == E({x: mu}, f(x) ** 2) - expectation(mu, f) ** 2,
    "sum": Sum(x, f(x)) <= b * size(A),
}
FALSE = {
    "product": E({x: mu}, f(x) * g(x)) == expectation(mu, f) * expectation(mu, g),
    "not a distribution": E({x: g}, f(x) + 1) == expectation(g, f) + 1,
    "two laws": expectation(mu, f) <= expectation(g, f),
    "wrong way": tail(a) <= tail(b),
    "no size": Sum(x, f(x)) <= b,
}


@pytest.mark.parametrize("name", TRUE)
def test_means_are_linear_and_monotone(name):
    assert prove_claim(Claim("my.claim", given=GIVEN, then=TRUE[name])).certificate.holds


@pytest.mark.parametrize("name", FALSE)
def test_a_false_relation_between_means_fails_with_advice(name):
    assert any("`pointwise`" in line for line in failure(FALSE[name]))


def test_a_lemma_is_cited_at_the_sorts_of_the_claim():
    z = variable("z", Pair(A, B))
    nu, h = variables("nu h", Function(z.sort, Real))
    then = Pr({z: nu}, h(z) ** 2 >= a) <= E({z: nu}, h(z) ** 2) / a
    claim = Claim("my.claim", given=[is_distribution(nu), a > 0], then=then)
    assert prove_claim(claim, using=[markov]).certificate.cited == {core(markov.statement)}


@pytest.mark.parametrize(
    ("given", "then"),
    [
        ([a >= 0], exp(a) >= 1 + a + a**2 / 2),
        ([a >= 0], a - a**2 / 2 <= log(1 + a)),
        ([a >= 1], log(a) >= 2 * (a - 1) / (a + 1)),
        ([a >= 0, b >= 0], exp(-a * b) <= 1 - a * b + (a * b) ** 2 / 2),
    ],
    ids=str,
)
def test_an_inequality_follows_from_the_sign_of_a_derivative(given, then):
    record = prove_claim(Claim("my.claim", given=given, then=then))
    assert record.certificate.holds
    assert any("it is least where" in step.name for step in record.steps)


def test_a_failure_at_a_point_is_in_the_authors_notation():
    wrong = a * chance(abs(f(x)) >= a) <= E({x: mu}, f(x) ** 2)
    lines = failure(wrong, lambda proof: proof.pointwise(wrong, {x: mu}))
    assert lines[0] == 'step "at each point" was not shown: a·1[|f(x)| ≥ a] ≤ f(x)²'
    assert not any("is_distribution" in line for line in lines)


def test_a_failure_about_exp_names_the_tactics_for_it():
    assert "`increasing`" in failure(exp(a) >= 1 + a + a**2 / 2, given=[])[-1]


@pytest.mark.parametrize(
    "written", [a - b / a > abs(a) ** 2, exists(x, (f(x) > 0) | (-g(x) <= 1))], ids=str
)
def test_a_core_term_is_put_back_in_notation(written):
    assert str(respelled(core(written), {})) == str(written)


def test_help_shows_the_arguments_of_a_lemma():
    assert str(inspect.signature(sums.scaled)) == "(c: Real, f: (A → Real), /)"
