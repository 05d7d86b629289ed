"""What Z3 is told: polynomials over generated names, and none of its own partial operations."""

import re
from fractions import Fraction

import pytest

from verified_rates import kernel
from verified_rates.kernel import NotProved
from verified_rates.kernel.solver import recording
from verified_rates.logic import (
    Bool,
    Function,
    Real,
    Sum,
    exp,
    finite_sorts,
    forall,
    implies,
    log,
    reals,
    sqrt,
    term,
    variable,
    variables,
    where,
)

A, B = finite_sorts("A B")
a, b = reals("a b")
x, y, z = variables("x y z", A)
f = variable("f", Function(A, Real))
p, q = variables("p q", Bool)


@pytest.mark.parametrize(
    "formula",
    [
        term(7) / 2 == Fraction(7, 2),
        a / -4 == Fraction(-1, 4) * a,
        term(Fraction(-1, 3)) + Fraction(1, 3) == 0,
        Sum(x, f(x)) == Sum(y, f(y)),
        implies((x == y) & (y == z), z == x),
        implies(p, where(p, x, y) == x),
        (p == q) | (p == ~q),
        ~term(False) & True,
        abs(a) >= a,
    ],
    ids=str,
)
def test_accepts(formula):
    assert kernel.arithmetic(formula)


@pytest.mark.parametrize(
    "formula",
    [
        *(1 / term(0) == 0, 1 / term(0) != 7, a / a == 1, implies(a == 0, 1 / a == 0)),
        *(sqrt(-1) >= 0, sqrt(a) ** 2 == a, exp(log(a)) == a, term(7) / 2 == 3),
        (x == y) | (y == z) | (z == x),
        Sum(x, 1) == Sum(variable("x", B), 1),
        variable("a", A) == x,
        forall(a, a > 0) == (a > 0),
        term(False),
        p,
    ],
    ids=str,
)
def test_refuses(formula):
    with pytest.raises(NotProved):
        kernel.arithmetic(formula)


@pytest.mark.parametrize("name", ["v0", "t2", "true", "0.0", "a) (assert false) (", "|", "a\n;"])
def test_a_name_that_looks_like_smtlib_stays_a_name(name):
    odd = variable(name, Real)
    with pytest.raises(NotProved):
        kernel.arithmetic(a + 1 + odd == 1 + 2 * a)
    with recording() as plain:
        kernel.arithmetic(b * b >= 0)
    with recording() as renamed:
        kernel.arithmetic(odd * odd >= 0)
    assert renamed == plain != []


def test_a_query_is_polynomial():
    hard = exp(a) / sqrt(b) + a**b + log(a) + a / 3
    with recording() as queries:
        kernel.arithmetic(hard <= hard + 1)
    words = set(re.findall(r"[^\s()]+", re.sub(r"\(/ \d+\.0 [1-9]\d*\.0\)", "", queries[0])))
    operators = {word for word in words if not re.fullmatch(r"[tv]\d+|\d+\.0", word)}
    assert operators == {
        *("set-logic", "QF_NRA", "declare-const", "define-fun", "assert", "check-sat"),
        *("Real", "Bool", "+", "*", "<=", "=", "not", "and", "ite"),
    }


def test_the_text_of_a_query():
    with recording() as queries:
        kernel.arithmetic(term(-2) <= Fraction(1, 3))
    assert queries[0].splitlines() == [
        "(set-logic QF_NRA)",
        "(define-fun t1 () Bool (<= (- 2.0) (/ 1.0 3.0)))",
        "(define-fun t2 () Bool (not t1))",
        "(assert t2)",
        "(check-sat)",
    ]


def test_a_linear_query_takes_a_product_of_variables_for_an_unknown():
    u, v = reals("u v")
    assert kernel.arithmetic(2 * (u * v) + u * v == 3 * (u * v), quick="linear")
    assert kernel.arithmetic(u * v == v * u)
    with pytest.raises(NotProved):
        kernel.arithmetic(u * v == v * u, quick="linear")
