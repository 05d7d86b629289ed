"""The lower bounds of Table 1."""

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.lower_bounds.cases import near_tie
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds.two_points import (
    arbitrary_lower,
    infinite_diameter_lower,
    margin_lower,
    proper_lower,
)
from verified_rates.theory.setting import I

near_ties = st.integers(1, 150).map(near_tie)

test_margin_lower = check(margin_lower, sizes={I: (1, 30)}, cases=25)
test_arbitrary_lower = check(arbitrary_lower, strategy=near_ties, cases=20)
test_proper_lower = check(proper_lower, strategy=near_ties, cases=20)
test_infinite_diameter_lower = check(infinite_diameter_lower, strategy=near_ties, cases=20)
