import math
from fractions import Fraction

import numpy as np
import pytest

from verified_rates import InvalidInput, TooLarge, decide
from verified_rates.logic import (
    Claim,
    Function,
    Pr,
    Real,
    Sum,
    constant,
    define,
    exp,
    finite_sorts,
    forall,
    function,
    log,
    pair,
    reals,
    size,
    sqrt,
    term,
    variable,
    variables,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.digest import digest
from verified_rates.logic.terms import MAX_NESTING, MAX_VARIABLES, substitute

A, B = finite_sorts("A B")
a, b, c = reals("a b c")
x, y = variables("x y", A)
f = variable("f", Function(A, Real))


@pytest.mark.parametrize(
    "write",
    [lambda: a + 1 / 3, lambda: 0.5 * a, lambda: a**0.5, lambda: a == 0.1, lambda: log(2.0)],
)
def test_floats_are_rejected(write):
    with pytest.raises(InvalidInput, match="rounded float"):
        write()


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda: a >= 0 & a <= 1, "bracket each comparison"),
        (lambda: max(a, b), "larger and smaller"),
        (lambda: math.sqrt(a), "sqrt, exp and log from verified_rates"),
    ],
)
def test_a_habit_from_python_gets_advice(write, advice):
    with pytest.raises(InvalidInput, match=advice):
        write()


def test_integers_and_fractions_are_exact():
    assert (Fraction(1, 3) * a).args[0].data == Fraction(1, 3)
    assert type(term(np.int64(2**62)).data.numerator) is int


@pytest.mark.parametrize(
    "write",
    [lambda: 0 <= a <= 1, lambda: (a == 1) and (b > 0), lambda: not a > 0, lambda: max(a, b)],
)
def test_a_term_has_no_truth_value(write):
    with pytest.raises(InvalidInput, match="no truth value"):
        write()


@pytest.mark.parametrize(
    "write", [lambda: a > 0 & b, lambda: a + (b > 0), lambda: f(a), lambda: x == a, lambda: a.first]
)
def test_sorts_are_checked(write):
    with pytest.raises(InvalidInput, match="does not apply"):
        write()


@pytest.mark.parametrize("fragile", [a / a, sqrt(a) ** 2, exp(log(a))], ids=str)
def test_nothing_is_simplified_even_by_substitution(fragile):
    moved = core(substitute(fragile, {a: b}))
    assert moved is not b
    assert moved is not term(1)
    assert substitute(moved, {b: a}) is core(fragile)


def test_bound_names_do_not_matter_and_are_not_captured():
    assert core(Sum(x, f(x) + a)) is core(Sum(y, f(y) + a))
    assert core(substitute(Sum(x, f(x) + a), {a: f(x)})) is core(Sum(y, f(y) + f(x)))
    assert core(function([a, b], a - b)(b)) is core(function(c, b - c))
    assert function([a, b], a - b)(b, a) is b - a


def test_reductions():
    assert function(x, f(x)) is f
    assert pair(a, b).second is b
    table = variable("table", Function(A, A, Real))
    assert function(x, table(x, x)).op == "lambda"


@pytest.mark.parametrize(
    ("parameters", "body"), [([a], a + b), ([], size(A)), ([a, a], a), ([a + 1], a)], ids=str
)
def test_a_definition_mentions_only_its_parameters(parameters, body):
    with pytest.raises(InvalidInput):
        define("leaky", parameters, body)


@pytest.mark.parametrize("opaque", [False, True])
def test_a_digest_sees_definitions_and_not_names(opaque):
    def statement(name, body):
        inner = define("inner", [a], body, opaque=opaque)
        return digest(forall(b, define(name, [a], inner(a) + 1)(b) > 0))

    assert statement("one", a * a) == statement("other", a * a) != statement("one", a * a * a)


def test_a_digest_tells_sorts_apart():
    (lookalike,) = finite_sorts("Real")
    t = variable("t", lookalike)
    assert digest(forall([a, b], a == b)) != digest(
        forall(t, forall(variable("u", lookalike), t == t))
    )
    assert digest(size(A) == size(B)) != digest(size(A) == size(A))


def test_limits():
    with pytest.raises(TooLarge, match="nested"):
        sum([a] * (MAX_NESTING + 1))
    with pytest.raises(TooLarge, match="exponent"):
        a**10**9
    with pytest.raises(TooLarge, match="4,000 digits"):
        Claim("my.claim", then=a > Fraction(1, 10**4000))


def test_a_hypothesis_stays_after_those_that_its_definition_needs():
    given = [sqrt(a) > 1, define("logarithm", [b], log(b), opaque=True)(a) > 0]
    assert Claim("my.claim", given=given, then=True).given[0] is given[0]


def test_a_claim_is_closed_and_knows_its_constants():
    claim = Claim("my.claim", given=[log(a) > 0, a > 0], then=f(x) <= constant("C", 2) * a)
    assert not claim.statement.free
    assert claim.given[0] is (a > 0)
    assert (claim.constants, claim.sorts) == ({"C": 2}, (A,))


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: Claim("two words", then=a > 0), "without spaces"),
        (lambda: Claim("c", then=a + 1), "not a condition"),
        (lambda: Claim("c", given=a > 0, then=a > 0), "are lists"),
        (lambda: Claim("c", then=a > 0, expect="true"), "expect must be"),
        (lambda: Claim("c", then=f(variable("a", A)) > a), "different sorts"),
        (lambda: Pr({variable("z", B): f}, True), "neither a draw nor a sample"),
    ],
)
def test_bad_claims(write, message):
    with pytest.raises(InvalidInput, match=message):
        write()


def test_a_fraction_as_a_base_stays_exact():
    assert Fraction(1, 3) ** size(A) is term(Fraction(1, 3)) ** size(A)
    with pytest.raises(InvalidInput, match="rounded float"):
        0.5**a


def test_a_constant_reads_text_exactly():
    assert constant("c", "1/10") is constant("c", "0.1") is constant("c", Fraction(1, 10))
    for text in ("ten", "1/0", "", "1e999999999", "1__0/3"):
        with pytest.raises(InvalidInput, match="is a number"):
            constant("c", text)


def test_a_shallow_claim_may_have_many_variables():
    many = reals(" ".join(f"x{k}" for k in range(MAX_VARIABLES + 1)))
    assert decide(Claim("my.claim", then=sum(v * v for v in many[1:]) >= 0)).status == "proved"
    with pytest.raises(TooLarge, match="121 variables"):
        Claim("my.claim", then=sum(many) >= 0)
