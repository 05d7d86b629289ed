import sys
from fractions import Fraction

import pytest

from verified_rates import (
    Claim,
    Function,
    InvalidInput,
    Real,
    Sum,
    decide,
    exp,
    finite_sorts,
    forall,
    log,
    reals,
    sqrt,
    variable,
    where,
)
from verified_rates.checking import confirm_witness
from verified_rates.checking.closed_examples import has_algebraic_example, has_example
from verified_rates.kernel import Refused
from verified_rates.tactics import prove_claim

a, b, c = reals("a b c")
(A,) = finite_sorts("A")
i, f = variable("i", A), variable("f", Function(A, Real))
ROOT = [a >= 0, b >= 0, c >= 0, a <= b * sqrt(a) + c]


def claim(given, then):
    return Claim("my.claim", given=given, then=then)


@pytest.mark.parametrize(
    ("given", "then"),
    [
        (ROOT, a <= b**2 + b * sqrt(c) + c),
        ([], exp(a) >= 1 + a),
        ([], exp(a + b) == exp(a) * exp(b)),
        ([], exp(a) + exp(-a) >= 2),
        ([a > 0], log(a) <= a - 1),
        ([a > 0, b > 0], log(a / b) == log(a) - log(b)),
        ([a > 0], log(a**2) == 2 * log(a)),
        ([a > 0, a < 1], log(1 / a) > 0),
        ([a > 0], log(1 + a) >= a / (1 + a)),
        ([a >= 0, b >= 0], sqrt(a + b) <= sqrt(a) + sqrt(b)),
        ([a >= 1, b >= 0], a**b >= 1),
        ([1 / a > 1, a > 0], a < 1),
        ([a**2 == 2], a != 1),
        ([a**3 == 2], a > 1),
        ([], log(2) < Fraction(7, 10)),
        ([], abs(a + b) <= abs(a) + abs(b)),
        ([forall(i, f(i) >= 0)], Sum(i, f(i)) >= f(i)),
    ],
    ids=str,
)
def test_proves(given, then):
    assert decide(claim(given, then)).status == "proved"


@pytest.mark.parametrize(
    ("given", "then"),
    [
        (ROOT, a <= b**2 + c),
        ([], exp(a) > 1 + a),
        ([a > 0], log(a) <= a - 2),
        ([a >= 0], exp(a) <= 1 + a + a**2),
        ([], sqrt(a**2) == a),
        ([a**2 == 2], a > 0),
        ([], a != Fraction(123456789, 1000000007)),
        ([], Sum(i, f(i)) >= f(i)),
    ],
    ids=str,
)
def test_refutes_with_a_witness_that_evaluates(given, then):
    verdict = decide(claim(given, then))
    assert verdict.status == "refuted"
    assert confirm_witness(claim(given, then), verdict.witness).description == verdict.reason


def test_a_witness_is_exact():
    assert decide(claim([], 3 * a != 1)).witness == {"a": Fraction(1, 3)}


@pytest.mark.parametrize(
    ("given", "then", "witness"),
    [
        ([a**3 == 2], a < 1, "exp(log(2)/3)"),
        ([a**2 == a + 1], a < 0, "(1 + √(5))/2"),
        ([a > 0, log(a) == 15], a < 2, "exp(15)"),
        ([a > 0], a ** exp(1) < exp(a), "exp(1)"),
        ([a > 0], a * log(a) > -1 / exp(1), "1/exp(1)"),
        ([a > 1], log(a) <= 1000, "2·exp(1000)"),
    ],
    ids=str,
)
def test_a_witness_may_be_algebraic_or_transcendental(given, then, witness):
    verdict = decide(claim(given, then))
    assert str(verdict.witness["a"]) == witness
    assert confirm_witness(claim(given, then), verdict.witness).description == verdict.reason


@pytest.mark.parametrize("given", [[a**5 == a + 1], [a + exp(a) == 5], [a > 0, a**a == 5]], ids=str)
def test_a_root_with_no_closed_form_is_an_example_or_a_witness(given):
    assert decide(claim(given, a > 1)).status == "proved"
    refuted = decide(claim(given, a < 1))
    assert (refuted.status, refuted.witness["a"].op) == ("refuted", "choose")


@pytest.mark.parametrize(
    "given",
    [
        [a != 1, 1 / (a - 1) ** 3 == 0],
        [a + exp(a) == 5, a > 2],
        [a**2 + exp(a) == 0],
        [where(a**3 > 2, exp(a), -exp(a)) == 0],
    ],
    ids=str,
)
def test_a_pole_a_jump_or_a_root_outside_the_hypotheses_is_no_example(given):
    assert not has_example(claim(given, a > 0))


@pytest.mark.parametrize(("last", "found"), [(a != b, True), (a + b == 2, False)], ids=str)
def test_an_algebraic_example_keeps_the_laws_of_quotients(last, found):
    given = [a > 0, b > 0, abs(a - 1 / a) == 1, abs(b - 1 / b) == 1, last]
    assert has_algebraic_example(claim(given, a > 0)) is found


def test_a_proof_comes_with_its_steps():
    steps = decide(claim([a > 0], a * log(a) >= -1 / exp(1))).steps
    assert any("it is least where a = 1/exp(1)" in step for step in steps)


@pytest.mark.parametrize(
    ("given", "then"),
    [
        ([], a**2 + 1 / a**2 > 0),
        ([], a / a == 1),
        ([], sqrt(a) ** 2 == a),
        ([a >= 0], exp(log(a)) == a),
        ([sqrt(a) >= 0], a >= 0),
        ([], 0 * (1 / a) == 0),
        ([], (1 / a) ** 0 == 1),
        ([], a**b >= 0),
        ([], Sum(i, 1 / f(i)) == Sum(i, 1 / f(i))),
    ],
    ids=str,
)
def test_an_ill_defined_claim_is_an_error(given, then):
    with pytest.raises(InvalidInput, match="may be undefined: it needs"):
        decide(claim(given, then))


@pytest.mark.parametrize("given", [[a > 1, a < 0], [exp(a) <= 0], [a > 0, log(a) > a]], ids=str)
def test_contradictory_hypotheses_are_an_error(given):
    with pytest.raises(InvalidInput, match="contradictory"):
        decide(claim(given, b > 0))


@pytest.mark.parametrize("false", [exp(a) < 1 + a + a**2 / 2, forall(b, b * b != a)], ids=str)
def test_a_contradiction_that_the_solver_misses_proves_nothing(false):
    assert decide(claim([a > 0, false], a > 0)).status == "unknown"


@pytest.mark.parametrize("collection", [list, iter])
def test_a_proof_from_an_unchecked_claim_is_conditional(collection):
    false = Claim("my.false", then=exp(a) >= 2 + a)
    verdict = decide(claim([], exp(2 * b) >= 2 + 2 * b), using=collection([false]))
    assert (verdict.status, verdict.rests_on) == ("conditional", ("my.false",))


def test_asserting_a_verdict_cannot_pass_by_mistake():
    with pytest.raises(InvalidInput, match="no truth value"):
        assert decide(claim([], a > 0))


def test_a_fault_in_the_tactics_cannot_give_proved(monkeypatch):
    module, false = sys.modules[decide.__module__], claim([], a != 0)
    monkeypatch.setattr(module, "prove_claim", lambda *_, using: prove_claim(claim([], a == a)))
    with pytest.raises(Refused, match="not a proof of"):
        decide(false)
    undeclared = prove_claim(false, using=[claim([], a > 1)])
    monkeypatch.setattr(module, "prove_claim", lambda *_, using: undeclared)
    assert decide(false).status == "conditional"
