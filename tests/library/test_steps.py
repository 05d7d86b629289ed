"""What steps know of the words for time and whole numbers, and that they know no more."""

from fractions import Fraction

import pytest

from verified_rates import InvalidInput, lookup, open_proof
from verified_rates.logic import (
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    binomial,
    ceiling,
    exp,
    factorial,
    finite_sorts,
    floor,
    forall,
    function,
    iid,
    is_convex,
    is_distribution,
    is_dominated,
    is_integer,
    is_lipschitz,
    is_natural,
    is_predictable,
    is_process,
    kl,
    larger,
    log,
    mean,
    rank,
    reals,
    recursion,
    size,
    sqrt,
    sum_before,
    variable,
    variables,
)
from verified_rates.tactics import IllDefined, StepFailed, prove_claim

I, Z = finite_sorts("I Z")  # noqa: E741
r, s, t = variables("r s t", I)
z, S = variable("z", Z), variable("S", Function(I, Z))
P, Q, f = variables("P Q f", Function(Z, Real))
g, laws = variable("g", Function(I, Real)), variable("laws", Function(I, Z, Real))
K = variable("K", Function(I, S.sort, Z, Real))
x, y, k = reals("x y k")
n = size(I)


def in_one_step(given, then):
    prove_claim(Claim("test", given=given, then=then), lambda proof: proof.conclude())


TRUE = [
    ([r < s, s < t], rank(r) + 2 <= rank(t)),
    ([], (s < t) | (s == t) | (t < s)),
    ([], (rank(t) >= 0) & (rank(t) < n) & is_natural(rank(t)) & is_natural(n)),
    ([is_integer(x), is_integer(y), x < y], x + 1 <= y),
    ([is_natural(x)], is_natural(x**2 + 1000 * x) & ~is_integer(x + Fraction(7, 2) - x)),
    ([is_integer(y), y <= x], y <= floor(x)),
    ([], (floor(x + 1) == floor(x) + 1) & (x <= ceiling(x))),
    ([is_natural(x)], 1 / factorial(x) <= 1),
    ([forall(t, is_distribution(laws(t)))], Pr({S: laws}, S(t) == z) <= 1),
    ([is_process(K)], Pr({S: K}, S(t) == z) <= 1),
    ([], is_predictable(function([t, S], sum_before(s, t, f(S(s)))))),
    ([is_predictable(K)], is_predictable(function([t, S], exp(sum_before(s, t, K(s, S, S(s))))))),
    (
        [],
        is_predictable(function([t, S], recursion(x, s, start=0, update=x**2 + f(S(s)))(rank(t)))),
    ),
    ([is_distribution(P), is_distribution(Q), is_dominated(P, Q)], sqrt(kl(P, Q)) >= 0),
    ([is_distribution(P)], exp(log(E({z: P}, exp(f(z))))) > 0),
    ([], is_convex(function(x, x**2)) & is_lipschitz(function(x, larger(0, 1 - x)), 1)),
]
FALSE = [
    ([s <= t], s < t),
    ([is_integer(x)], is_integer(x / 2)),
    ([is_integer(x), x < y], x + 1 <= y),
    ([], floor(x + y) == floor(x) + floor(y)),
    ([forall([t, S], is_distribution(K(t, S)))], Pr({S: K}, S(t) == z) <= 1),
    ([], is_predictable(function([t, S], f(S(t))))),
    ([], is_predictable(function([t, S], sum_before(s, rank(t) + 1, f(S(s)))))),
    ([], is_predictable(function([t, S], recursion(x, s, start=0, update=f(S(s)))(rank(t) + 1)))),
    ([is_dominated(P, Q)], kl(P, Q) >= 0),
    ([], is_convex(function(x, x**3))),
]


@pytest.mark.parametrize(("given", "then"), TRUE, ids=range(len(TRUE)))
def test_a_step_knows(given, then):
    in_one_step(given, then)


@pytest.mark.parametrize(("given", "then"), FALSE, ids=range(len(FALSE)))
def test_a_step_refuses(given, then):
    with pytest.raises(StepFailed):
        in_one_step(given, then)


@pytest.mark.parametrize("value", [factorial(x), binomial(x, 1), kl(P, Q)], ids=str)
def test_a_word_outside_its_range_is_undefined(value):
    with pytest.raises(IllDefined):
        in_one_step([x >= 1, is_distribution(P), is_distribution(Q)], value == value)


def test_induction_unrolls_a_recursion():
    total = recursion(x, t, start=0, update=x + g(t))
    claim = Claim("test", then=total(n) == Sum(t, g(t)))
    invariant = total(k) == sum_before(s, k, g(s))
    prove_claim(claim, lambda proof: proof.conclude([proof.induction_on_time(k, t, invariant)]))


@pytest.mark.parametrize(
    ("statement", "error", "message"),
    [
        (sum_before(s, k, 1) == k + 1, StepFailed, "start"),
        (sum_before(s, k, g(s)) >= 0, StepFailed, "step at t"),
        (rank(t) >= k, InvalidInput, "does not mention"),
    ],
    ids=["start", "step", "time"],
)
def test_induction_names_what_fails(statement, error, message):
    with pytest.raises(error, match=message):
        prove_claim(
            Claim("test", then=n >= 1), lambda proof: proof.induction_on_time(k, t, statement)
        )


def test_a_result_about_unlike_draws_reads_as_one_about_a_sample():
    given = [is_distribution(P), is_distribution(Q), is_dominated(P, Q)]
    adds = kl(iid(P, I), iid(Q, I)) == n * kl(P, Q)
    proof = open_proof(Claim("test", given=given, then=adds))
    fact = proof.use("lib.kl_product", P=function(t, P), Q=function(t, Q))
    assert proof.left(proof.parts(fact)[1]) is kl(iid(P, I), iid(Q, I))
    proof.conclude(only=[fact])


def test_a_cited_result_gets_its_values_with_no_script():
    given = [is_distribution(P), forall(z, (f(z) >= 0) & (f(z) <= 1)), x > 0, x <= 1]
    is_far = mean(S, f) - E({z: P}, f(z)) >= sqrt(log(1 / x) / (2 * n))
    claim = Claim("test", given=given, then=Pr({S: P}, is_far) <= x)
    assert prove_claim(claim, None, [lookup("lib.hoeffding")]).certificate.holds


def test_written_out_masses_are_a_distribution_if_they_add_up():
    in_one_step([], is_distribution(function(z, 1 / size(Z))))
    with pytest.raises(StepFailed):
        in_one_step([], is_distribution(function(z, 1 / (size(Z) + 1))))
