"""Propositions 2.4 and 2.6."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    disputed_point,
    with_margin,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import adaptivity

# These two bounds say something only from some hundreds of draws, under a small B.
wide_margins = st.builds(
    lambda percent, n: with_margin(Fraction(percent, 100), n, None),
    st.integers(70, 95),
    st.integers(300, 900),
) | st.builds(
    lambda tenths, n: disputed_point(Fraction(tenths, 10), 1, n, B=1, beta=1),
    st.integers(1, 9),
    st.integers(300, 900),
)

test_guessing_has_the_slow_rate = check(adaptivity.guessing_has_the_slow_rate, cases=14)
test_guessing_has_the_bernstein_rate = check(
    adaptivity.guessing_has_the_bernstein_rate, strategy=wide_margins, cases=24
)
test_abstentions_are_rare = check(adaptivity.abstentions_are_rare, strategy=wide_margins, cases=24)
