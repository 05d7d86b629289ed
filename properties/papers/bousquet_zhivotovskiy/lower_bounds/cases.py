"""The bias at which two distributions are hard to tell apart."""

from fractions import Fraction
from math import isqrt

from verified_rates.theory.setting import I


def near_tie(n):
    return {I: n, "epsilon": Fraction(7, isqrt(100 * n) + 1)}
