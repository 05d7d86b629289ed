"""The rates of ERM, and a case where it is slow."""

from fractions import Fraction
from math import isqrt

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import erm
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import erm_is_slow
from verified_rates.theory.setting import I

test_erm_slow_rate = check(erm.erm_slow_rate, cases=54)
test_bayes_rarely_loses = check(erm.bayes_rarely_loses)
test_erm_rate_with_margin = check(erm.erm_rate_with_margin, cases=54)
test_erm_rate_with_bernstein = check(erm.erm_rate_with_bernstein, cases=54)


def opposite_functions(n):
    gap = Fraction(1, isqrt(n) + 1)
    return constants((1 + gap) / 2, n, "1/10", p="1/4", f=0)


test_erm_is_slow = check(
    erm_is_slow, strategy=st.integers(3400, 4000).map(opposite_functions), cases=3
)
test_the_unlikely_side_often_leads = check(
    erm.the_unlikely_side_often_leads, examples=[{I: 56**2, "bias": "1/56"}], cases=0
)
