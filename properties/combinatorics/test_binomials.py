"""Binomial coefficients."""

from verified_rates import check
from verified_rates.theory.combinatorics import binomials

test_pascal = check(binomials.pascal, examples=[{"m": 30, "j": 11}], cases=15)
test_subsets_of_a_size = check(
    binomials.subsets_of_a_size, examples=[{binomials.I: 6, "j": 2}], cases=15
)
