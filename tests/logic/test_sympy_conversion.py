import gc
import weakref
from fractions import Fraction

import pytest
import sympy

from verified_rates.errors import InvalidInput
from verified_rates.logic import (
    Function,
    Real,
    Sum,
    exp,
    finite_sorts,
    forall,
    larger,
    log,
    reals,
    sqrt,
    variable,
    where,
)
from verified_rates.logic.sympy_conversion import from_sympy, to_sympy
from verified_rates.logic.terms import subterms

x, y = reals("x y")
(Positions,) = finite_sorts("I")
i = variable("i", Positions)
f = variable("f", Function(Positions, Real))


@pytest.mark.parametrize(
    "formula",
    [
        x - y,
        x / y,
        2 * x / (3 * y),
        sqrt(x),
        1 / sqrt(x),
        x**y,
        x ** Fraction(1, 3),
        exp(-x),
        log(x) <= abs(y),
        where(x < 0, x, y),
        Sum(i, f(i)) ** 2,
        where(forall(i, f(i) >= 0), x, y),
        ~forall(i, f(i) >= 0),
    ],
    ids=repr,
)
def test_round_trip(formula):
    assert from_sympy(to_sympy(formula)) is formula


def test_sympy_works_around_a_sum():
    total = Sum(i, f(i))
    assert from_sympy(sympy.diff(to_sympy(total * x), to_sympy(x))) is total


def test_scalar_definitions_unfold():
    assert to_sympy(larger(x, 2)).subs(to_sympy(x), 5) == 5


@pytest.mark.parametrize(
    "formula", [x / x, exp(log(x)), sqrt(x) ** 2, 1 / (1 / x), 0 * log(x), y * (x / x)], ids=repr
)
def test_conversion_keeps_where_a_term_is_undefined(formula):
    partial = {"div", "log", "sqrt"}
    assert partial & {part.op for part in subterms(from_sympy(to_sympy(formula)))}


@pytest.mark.parametrize("formula", [x / 0, log(0), sqrt(-1), sqrt(-1) < x], ids=repr)
def test_undefined_terms_are_refused(formula):
    with pytest.raises(InvalidInput, match="undefined"):
        to_sympy(formula)


@pytest.mark.parametrize(
    ("expression", "message"),
    [(to_sympy(x) + 1 / 3, "float"), (0.5, "float"), (sympy.pi, "no counterpart")],
)
def test_what_terms_cannot_say_is_refused(expression, message):
    with pytest.raises(InvalidInput, match=message):
        from_sympy(expression)


def test_a_symbol_keeps_its_term_only_while_it_is_in_use():
    (sort,) = finite_sorts("Passing")
    value = variable("passing", Function(sort, Real))(variable("at", sort))
    expression, watched = to_sympy(value), weakref.ref(value)
    del value
    gc.collect()
    assert from_sympy(expression) is watched()
    symbol = weakref.ref(expression)  # the term itself may linger in a bounded cache
    del expression
    sympy.core.cache.clear_cache()
    gc.collect()
    assert symbol() is None
