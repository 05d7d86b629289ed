"""A step finds the facts and the values that it needs, and records what it used."""

from fractions import Fraction

import pytest

from verified_rates import InvalidInput, lookup
from verified_rates.logic import (
    Bool,
    Claim,
    E,
    Function,
    Pr,
    Real,
    Sum,
    exp,
    expectation,
    finite_sorts,
    forall,
    function,
    iid,
    implies,
    is_distribution,
    log,
    mean,
    reals,
    size,
    sqrt,
    term,
    variable,
    variables,
)
from verified_rates.logic.definitions import core
from verified_rates.tactics import IllDefined, Proof, StepFailed, prove_claim
from verified_rates.tactics.lemmas import sums

A, J = finite_sorts("A J")
a, b, c, s = reals("a b c s")
x, y = variables("x y", A)
nu, u, v = variables("nu u v", Function(A, Real))
V = variable("V", Function(J, A))
HOEFFDING = lookup("lib.hoeffding")


def under(*given, then=a == a, using=()):
    claim = Claim("my.claim", given=given, then=then)
    return Proof(claim, claim.given, claim.then, using)


def test_a_step_takes_the_earlier_steps_that_bear_on_it_and_no_others():
    proof = under(is_distribution(nu), forall(x, u(x) <= a), forall(x, v(x) <= c), a <= b)
    proof.pointwise(expectation(nu, u) <= a, {x: nu})
    proof.pointwise(expectation(nu, v) <= c, {x: nu})
    fact = proof.have(expectation(nu, u) <= b)
    assert proof.steps[-1].by == (0,)
    assert core(forall(x, v(x) <= c)) not in fact.hypotheses


def test_a_hard_hypothesis_about_other_things_is_not_in_the_way():
    p, q, r = reals("p q r")
    noise = [p**7 * q**5 - r**9 * p == sqrt(q**2 + r**6), exp(p * q) * r**3 <= q**8 - p * r]
    assert under(*noise, a > 0, b > 0).have(a / b + b / a >= 2).hypotheses == {
        core(a > 0),
        core(b > 0),
    }


def test_a_fact_from_an_ended_block_is_found_only_with_its_condition():
    proof = under(is_distribution(nu))
    with proof.assuming(forall(x, u(x) <= 0)):
        proof.pointwise(expectation(nu, u) <= 0, {x: nu})
    assert proof.have(implies(forall(x, u(x) <= 0), expectation(nu, u) <= 1))
    assert proof.steps[-1].by == (0,)
    with pytest.raises(StepFailed):
        proof.have(expectation(nu, u) <= 1)


def test_a_fact_about_an_arbitrary_point_is_general_but_not_one_about_a_given_point():
    proof = under(u(y) > 0)
    proof.have(u(y) >= 0)
    with pytest.raises(StepFailed):
        proof.have(forall(y, u(y) >= 0))
    proof.have(Sum(y, u(y) * v(x)) == v(x) * Sum(y, u(y)), [sums.scaled(v(x), u)])
    assert proof.have(forall(x, Sum(y, u(y) * v(x)) == v(x) * Sum(y, u(y))))


def test_a_leading_quantifier_takes_its_value_by_name():
    general = forall(s, implies(s > 0, s * a <= s**2))
    proof = under(general, b > 0)
    assert proof.use(proof.have(general), s=b).conclusion is core(b * a <= b**2)


TAIL = Pr({V: nu}, mean(V, u) - expectation(nu, u) >= s)
BOUNDED = [is_distribution(nu), forall(y, u(y) >= -1), forall(y, u(y) <= 2), s > 0]


def test_values_come_from_the_goal_and_the_hypotheses():
    proof = under(*BOUNDED, then=TAIL <= exp(-2 * size(J) * s**2 / 9), using=[HOEFFDING])
    fact = proof.use("lib.hoeffding")
    step = proof.steps[-1]
    assert (step.reason, step.lemma) == ("use", "lib.hoeffding")
    found = {name: str(value) for name, value in step.values}
    assert found == {"f": "u", "high": "2", "low": str(term(-1)), "mu": str(nu), "t": "s"}
    assert core(proof.left(fact)) is core(TAIL)
    proof.conclude()
    assert proof.steps[-1].by == (0,)


def test_an_id_stands_among_the_facts():
    claim = Claim("my.tail", given=BOUNDED, then=TAIL <= exp(-size(J) * s**2 / 9))
    record = prove_claim(claim, lambda proof: proof.conclude(["lib.hoeffding"]), [HOEFFDING])
    assert record.certificate.cited == {core(HOEFFDING.statement)}


def test_a_lemma_whose_hypotheses_fail_at_every_guess_is_not_used():
    proof = under(*BOUNDED[:2], s > 0, then=TAIL <= 1, using=[HOEFFDING])
    with pytest.raises(StepFailed, match=r"a hypothesis of lib\.hoeffding"):
        proof.use("lib.hoeffding")
    assert not proof.steps
    with pytest.raises(InvalidInput, match="add it to `using`"):
        proof.use("lib.markov")
    with pytest.raises(InvalidInput, match="in brackets"):
        proof.have(a == a, "lib.hoeffding")


def test_a_step_records_its_lemmas_and_whether_it_is_bookkeeping():
    proof = under(a > 0)
    proof.have(2 * a > 0)
    proof.have(Sum(x, a) == a * size(A), [sums.constant(x, a)], name="constant")
    assert [(step.lemmas, step.bookkeeping) for step in proof.steps] == [
        ((), True),
        (("sums.constant",), False),
    ]


def test_a_step_knows_the_laws_of_exp_and_log():
    proof = under(a > 0, b > 0)
    assert proof.have(log(a**2 * b) == 2 * log(a) + log(b))
    assert len(proof.steps) == len(proof.facts)


def test_a_coin_is_a_distribution_if_its_masses_add_up():
    bit = variable("bit", Bool)
    coins = variable("coins", Function(J, Bool))
    half, third = (function(bit, Fraction(1, each)) for each in (2, 3))
    assert under().have(is_distribution(iid(half, J)))
    assert under().pointwise(E({coins: half}, a) == a, {coins: half})
    with pytest.raises(StepFailed):
        under().have(is_distribution(third))


def test_earlier_steps_show_a_statement_defined():
    total = Sum(x, u(x))
    claim = Claim("my.root", given=[forall(x, u(x) >= 1)], then=log(total) >= 0)

    def script(proof):
        proof.pointwise(total >= size(A), x)
        proof.conclude()

    assert prove_claim(claim, script).certificate.holds
    with pytest.raises(IllDefined):
        prove_claim(Claim("my.log", then=log(total) == log(total)), lambda p: p.conclude([]))


def test_hints_of_definedness_come_singly_or_in_a_list():
    proof = under(a > 0)
    fact = proof.have(a >= 0)
    proof.defined_by(fact)
    proof.defined_by([fact, fact])
    assert proof.definedness_hints == [fact] * 3
