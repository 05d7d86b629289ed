"""The rules about derivatives and intervals."""

from fractions import Fraction

import pytest
import sympy

from verified_rates import kernel
from verified_rates.checking import evaluate
from verified_rates.errors import InvalidInput
from verified_rates.kernel import Refused
from verified_rates.kernel.derivatives import differentiate
from verified_rates.kernel.intervals import enclose
from verified_rates.logic import (
    E,
    Function,
    Max,
    Product,
    Real,
    Sum,
    exists,
    exp,
    finite_sorts,
    forall,
    function,
    implies,
    indicator,
    log,
    reals,
    sqrt,
    term,
    variable,
    where,
)
from verified_rates.logic.definitions import core
from verified_rates.logic.sympy_conversion import from_sympy, to_sympy

(A,) = finite_sorts("A")
x, a, b = reals("x a b")
i, f = variable("i", A), variable("f", Function(A, Real))


@pytest.mark.parametrize(
    "value",
    [a, x, x * a + x**3, exp(a * x), log(1 + x * x), sqrt(3 * x), a / (x * x), x * exp(-x) - x],
    ids=str,
)
def test_the_derivative_is_sympys(value):
    slope, smooth = differentiate(core(value), x)
    expected = from_sympy(sympy.diff(to_sympy(value), to_sympy(x)))
    point = {x: Fraction(3, 4), a: 5}
    assert evaluate(smooth, point)
    assert evaluate(abs(slope - expected) < Fraction(1, 10**30), point)


@pytest.mark.parametrize(
    ("value", "slope"),
    [
        (Sum(i, f(i) * x * x), 2 * 3 * (2 + 5)),
        (E({i: f}, x * f(i)), 2 * 2 + 5 * 5),
        (where(a > 0, x * x, 4 * x), 6),
        (where(a < 0, x * x, 4 * x), 4),
    ],
    ids=str,
)
def test_sums_definitions_and_fixed_branches(value, slope):
    assert evaluate(differentiate(core(value), x)[0], {x: 3, a: 1, f: [2, 5]}) == slope


@pytest.mark.parametrize(
    "value",
    [
        *(1 / x, sqrt(x), log(x), exp(1 / x), log(1 + sqrt(x)), sqrt(1 + sqrt(x))),
        *(1 / (1 + sqrt(x)), a + sqrt(x), sqrt(x) + a, a * sqrt(x), sqrt(x) * a),
        *(Sum(i, sqrt(x + f(i))), where(a > 0, sqrt(x), x), where(a < 0, x, sqrt(x))),
    ],
    ids=str,
)
def test_a_point_that_is_not_smooth_is_excluded(value):
    _, smooth = differentiate(core(value), x)
    assert not evaluate(smooth, {x: 0, a: 1, f: [1, 0]})
    assert evaluate(smooth, {x: Fraction(1, 2), a: 1, f: [1, 0]})


@pytest.mark.parametrize(
    "value",
    [
        *(abs(x), indicator(x > 0), x**a, Max(i, x * f(i)), Product(i, x + f(i))),
        variable("curve", Function(Real, Real))(x),
    ],
    ids=str,
)
def test_a_kink_a_step_or_an_unknown_function_has_no_derivative(value):
    with pytest.raises(Refused, match="not known to be smooth"):
        kernel.increasing(function(x, value), a, b)


@pytest.mark.parametrize(("start", "end"), [(x, b), (b, x)], ids=["start", "end"])
def test_increasing_asks_for_smoothness_on_the_closed_segment(start, end):
    (t,) = reals("t")
    slope, smooth = differentiate(core(-1 / t), t)
    # The endpoints mention the curve's own variable, which must not be captured.
    rising = forall(t, implies((start <= t) & (t <= end), smooth & (slope >= 0)))
    theorem = kernel.increasing(function(x, -1 / x), start, end)
    assert theorem.conclusion is core(implies((start <= end) & rising, -1 / start <= -1 / end))
    assert not theorem.hypotheses


@pytest.mark.parametrize(("start", "end"), [(x, b), (b, x)], ids=["start", "end"])
def test_the_mean_value_is_taken_strictly_inside_a_smooth_segment(start, end):
    (t,) = reals("t")
    slope, smooth = differentiate(core(1 / t), t)
    throughout = forall(t, implies((start <= t) & (t <= end), smooth))
    inside = (start < t) & (t < end) & (1 / end - 1 / start == slope * (end - start))
    theorem = kernel.mean_value(function(x, 1 / x), start, end)
    assert theorem.conclusion is core(implies((start < end) & throughout, exists(t, inside)))
    assert not theorem.hypotheses


@pytest.mark.parametrize("rule", [kernel.increasing, kernel.mean_value])
@pytest.mark.parametrize("arguments", [(f, a, b), (function(x, x), i, b), (function(x, x), a, i)])
def test_derivatives_are_of_real_functions(rule, arguments):
    with pytest.raises(Refused, match="has sort"):
        rule(*arguments)


def test_enclosure():
    claim = exp(x) * sqrt(x) + log(f(i)) < 3 + 1 / x
    theorem = kernel.enclosure(claim, {x: (Fraction(9, 10), 1), f(i): (1, 2)})
    inside = ((x >= Fraction(9, 10)) & (x <= 1)) & ((f(i) >= 1) & (f(i) <= 2))
    assert theorem.conclusion is core(implies(inside, claim))


@pytest.mark.parametrize("value", [x + a, x * a, 1 / x, sqrt(x), exp(x), log(x)], ids=str)
def test_each_operation_is_enclosed_tightly(value):
    box, exact = {x: (3, 3), a: (5, 5)}, evaluate(value, {x: 3, a: 5})
    assert float(enclose(core(value), box)) == pytest.approx(float(exact), rel=1e-15)


def test_a_ball_that_overflows_is_not_used():
    assert enclose(core(exp(exp(exp(100)))), {}).is_nan()


def test_enclosure_tells_apart_numbers_that_floats_do_not():
    below = Fraction(693147180559945309417232, 10**24)
    assert kernel.enclosure(log(2) > below, {})
    assert kernel.enclosure(log(2) <= below + Fraction(1, 10**24), {})
    assert kernel.enclosure(term(1) <= 1, {})


@pytest.mark.parametrize(
    ("inequality", "box"),
    [
        (x < 1, {x: (0, 1)}),
        (x > 0, {x: (0, 1)}),
        (x >= Fraction(1, 2), {x: (0, 1)}),
        (x <= Fraction(1, 2), {x: (0, 1)}),
        (term(1) < 1, {}),
        (sqrt(x) >= -1, {x: (-1, 1)}),  # NaN is neither above nor below anything
        (sqrt(x) > -1, {x: (-1, 1)}),
        (log(x) <= 1, {x: (0, 1)}),
        (exp(-1 / (x * x)) <= 2, {x: (0, 1)}),
        (1 / term(0) >= 0, {}),
        (x + a >= 0, {x: (0, 1)}),
        (Sum(i, 1) >= 0, {}),
        (x == 0, {x: (0, 0)}),
        (x != 1, {x: (0, 0)}),
        (x >= 0, {x: (1, 2), i: (0, 1)}),
    ],
    ids=str,
)
def test_enclosure_refuses(inequality, box):
    with pytest.raises(Refused):
        kernel.enclosure(inequality, box)


def test_a_box_is_exact():
    with pytest.raises(InvalidInput, match="float"):
        kernel.enclosure(x >= 0, {x: (0.1, 1)})
