import pickle
from fractions import Fraction as F
from math import floor

import pytest
import sympy

from verified_rates.finite.irrational import log, log2, paper_log, power_of_two, root


def test_rational_values_are_fractions():
    assert [log(F(1)), log2(8), root(F(9, 4)), root(F(8), 3), power_of_two(F(-2))] == [
        0, 3, F(3, 2), 2, F(1, 4),
    ]  # fmt: skip
    assert log(F(2)) * F(0) == 0


@pytest.mark.parametrize(
    ("value", "reference"),
    [
        (log(F(7, 3)), sympy.log(sympy.Rational(7, 3))),
        (log2(3), sympy.log(3, 2)),
        (root(F(2)) / 3 + 1, sympy.sqrt(2) / 3 + 1),
        (power_of_two(F(-3, 2)), sympy.sqrt(2) / 4),
    ],
)
def test_comparisons_see_a_hundred_digits(value, reference):
    digits = int(sympy.N(reference * 10**100, 130))
    assert F(digits, 10**100) < value < F(digits + 1, 10**100)
    assert floor(value * 10**100) == digits


def test_the_papers_log_is_at_least_one():
    assert paper_log(F(27, 10)) == paper_log(F(1, 2)) == 1
    assert paper_log(F(28, 10)) > 1


def test_a_hidden_tie_is_met_exactly():
    assert root(F(2)) * root(F(2)) == 2


def test_a_number_survives_pickling():
    value = log(F(3)) + root(F(2))
    assert pickle.loads(pickle.dumps(value)) == value
