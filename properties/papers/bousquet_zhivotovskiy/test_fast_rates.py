"""Theorem 2.1 and Lemma 4.5, with exact probabilities, where their bounds bite."""

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.finite_classes.cases import (
    AT_A_QUARTER,
    check_on_one_point,
    rare,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    BARELY_GOOD,
    disputed_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy import fast_rates as rates
from verified_rates.theory.setting import HALF, F, T, best, mu, p, risk

# The worse function often joins F̂, and then abstaining looks better than it is.
hard = disputed_point("1/4", "41/50", 141, **AT_A_QUARTER)

# With no noise, the bound first beats always abstaining at n = 113.
test_abstaining_fast_rate = check_on_one_point(
    rates.abstaining_fast_rate,
    "41/50",
    "1/6",
    cases=40,
    examples=[
        hard,
        disputed_point("1/50", 1, 113, **AT_A_QUARTER),
        rare,
        disputed_point("1/10", "11/20", 200, **AT_A_QUARTER),
    ],
    informative=rates.fast_bound(p) < HALF - p - risk(mu, F(best)),
)
test_fast_rate_on_good_events = check(
    rates.fast_rate_on_good_events, examples=[{**BARELY_GOOD, T: BARELY_GOOD["S"], p: "1/4"}]
)
test_fast_rate_failure = check_on_one_point(rates.fast_rate_failure, "41/50", "1/6")
test_abstaining_has_an_output = check(rates.abstaining_has_an_output)
test_quarter_serves_large_p = check_on_one_point(
    rates.quarter_serves_large_p, "41/50", "1/12", cost="251/1000"
)
test_fast_rate_at_half_the_margin = check_on_one_point(
    rates.fast_rate_at_half_the_margin, "41/50", "1/12"
)
test_aggregation_fast_rate = check_on_one_point(rates.aggregation_fast_rate, "41/50", "1/6")
