"""Roots and logarithms of Fractions. Each is a Fraction if it is plainly rational."""

from fractions import Fraction
from typing import TypeAlias

from verified_rates.finite.reals import elementary
from verified_rates.finite.reals.closed_forms import ClosedForm, as_number, as_plain

Irrational = ClosedForm
ExactValue: TypeAlias = Fraction | ClosedForm


def log(value: Fraction) -> ExactValue:
    """The natural logarithm of a positive number."""
    return as_plain(elementary.log(as_number(value)))


def paper_log(value: Fraction) -> ExactValue:
    """What Bousquet and Zhivotovskiy write as log: max(log, 1)."""
    logarithm = log(value)
    return logarithm if logarithm > 1 else Fraction(1)


def log2(count: int) -> ExactValue:
    """The binary logarithm of a positive integer."""
    return as_plain(elementary.divide(*(elementary.log(as_number(k)) for k in (count, 2))))


def root(value: ExactValue, degree: int = 2) -> ExactValue:
    """A root of a nonnegative number."""
    return as_plain(elementary.real_power(as_number(value), as_number(Fraction(1, degree))))


def power_of_two(exponent: Fraction) -> ExactValue:
    """2 to a rational power."""
    return as_plain(elementary.real_power(as_number(2), as_number(exponent)))
