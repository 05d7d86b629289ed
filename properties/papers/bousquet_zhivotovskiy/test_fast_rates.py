"""Theorem 2.1 and Lemma 4.5, with exact probabilities, where their bounds bite."""

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    BARELY_GOOD,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy import fast_rates as rates
from verified_rates.theory.setting import HALF, F, T, best, mu, p, risk

test_abstaining_fast_rate = check(
    rates.abstaining_fast_rate,
    cases=48,
    informative=rates.fast_bound(p) < HALF - p - risk(mu, F(best)),
)
test_fast_rate_on_good_events = check(
    rates.fast_rate_on_good_events, examples=[{**BARELY_GOOD, T: BARELY_GOOD["S"], p: "1/4"}]
)
test_fast_rate_failure = check(rates.fast_rate_failure, cases=14)
test_abstaining_has_an_output = check(rates.abstaining_has_an_output)
test_quarter_serves_large_p = check(rates.quarter_serves_large_p, cases=14)
test_fast_rate_at_half_the_margin = check(rates.fast_rate_at_half_the_margin, cases=14)
test_aggregation_fast_rate = check(rates.aggregation_fast_rate, cases=14)
