from fractions import Fraction
from random import Random

import pytest
from flint import arb, ctx, fmpq

from verified_rates.checking import ClosedForm, Undecided, Undefined, evaluate
from verified_rates.errors import TooLarge
from verified_rates.finite.reals import closed_forms, elementary
from verified_rates.logic import exp, log, sqrt, term

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
TWO = term(2)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (sqrt(Fraction(49, 4)), Fraction(7, 2)),
        (sqrt((10**30 + 57) ** 2), 10**30 + 57),
        (sqrt(2) ** 2, 2),
        (sqrt(2) * sqrt(18), 6),
        (sqrt(1 + sqrt(2)) ** 2 - sqrt(2), 1),
        (term(27) ** THIRD, 3),
        (log(1), 0),
        (exp(0), 1),
        (exp(log(5)), 5),
        (log(exp(THIRD)), THIRD),
        (log(6) - log(2) - log(3), 0),
        (log(8) / log(2), 3),
        (log(80) / log(80), 1),
        (TWO ** (log(3) / log(2)), 3),
        (exp(-141 * sqrt(log(80) / 141) ** 2), Fraction(1, 80)),
        (exp(1 + sqrt(2)) / exp(sqrt(2)) * exp(-1), 1),
        (term(0) ** sqrt(2), 0),
        (term(0) ** log(1), 1),
        (term(1) ** sqrt(2), 1),
        (term(0) ** 0, 1),
    ],
)
def test_a_rational_value_is_exact(expression, value):
    found = evaluate(expression)
    assert isinstance(found, Fraction)
    assert found == value


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (sqrt(3 + 2 * sqrt(2)), 1 + sqrt(2)),
        (1 / (1 + sqrt(2)), sqrt(2) - 1),
        (sqrt(5 + 2 * sqrt(6)), sqrt(2) + sqrt(3)),
        (sqrt((1 + log(3)) ** 2), 1 + log(3)),
        (1 / (1 + exp(1)) + 1 / (1 + exp(-1)), term(1)),
    ],
)
def test_hidden_ties_are_decided(left, right):
    assert evaluate((left == right) & (left <= right) & ~(left < right))
    assert evaluate(left < right + Fraction(1, 10**400))
    assert not evaluate(left <= right - Fraction(1, 10**400))


def test_a_tie_that_cannot_be_shown_is_an_error_and_not_a_guess():
    golden = (2 + sqrt(5)) ** THIRD
    with pytest.raises(Undecided):
        evaluate(golden <= (1 + sqrt(5)) / 2)


def test_a_hidden_zero_is_not_divided_by():
    with pytest.raises(Undefined):
        evaluate(1 / (sqrt(3 + 2 * sqrt(2)) - 1 - sqrt(2)))


def test_irrational_results_compare_exactly_with_fractions():
    root = evaluate(sqrt(2))
    assert isinstance(root, ClosedForm)
    assert Fraction(14142135623730950488, 10**19) < root < Fraction(14142135623730950489, 10**19)


def test_a_huge_power_is_refused():
    with pytest.raises(TooLarge, match="bits"):
        evaluate(exp(10**12 * log(3)))


@pytest.mark.parametrize("shift", [0, 1, -1])
def test_rounding_down_next_to_an_integer(shift):
    three = elementary.sqrt(11 + 6 * elementary.sqrt(fmpq(2))) - elementary.sqrt(fmpq(2))
    assert closed_forms.round_down(three + fmpq(shift, 10**50)) == 3 - (shift < 0)


def random_number(random, depth):
    """A term, and an enclosure computed directly from its parts."""
    if not depth:
        value = Fraction(random.choice([1, 2, 3, 4, 6, 9, -1, -2]), random.choice([1, 1, 2, 3]))
        return term(value), arb(fmpq(*value.as_integer_ratio()))
    a, x = random_number(random, depth - 1)
    b, y = random_number(random, random.randrange(depth))
    options = [(a + b, x + y), (a - b, x - y), (a * b, x * y), (a**3, x**3), (abs(a), abs(x))]
    if abs(y) > 0.001:
        options += [(a / b, x / y), (b**-2, 1 / y**2)]
    if x > 0.001:
        options += [(sqrt(a), x.sqrt()), (log(a), x.log())] * 2
        options += [(a**b, x**y)] * (abs(y) < 9)
    return random.choice(options + [(exp(a), x.exp())] * (abs(x) < 9))


def test_forms_have_the_values_that_arb_computes():
    random = Random(0)
    with ctx.workprec(400):
        for _ in range(600):
            expression, expected = random_number(random, 5)
            value = evaluate(expression)
            exact = value if isinstance(value, ClosedForm) else fmpq(*value.as_integer_ratio())
            assert abs(closed_forms.ball(exact) - expected) < (1 + abs(expected)) * 1e-50, (
                expression
            )
