"""Each step towards Theorem 2.1, since the final bound has too much slack to expose a slip."""

from verified_rates import check
from verified_rates.checking import scale_bound
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import constants
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import good_events as events

test_excess_likely_shows = check(events.excess_likely_shows)
test_lead_is_likely_small = check(events.lead_is_likely_small)
test_distance_likely_shows = check(events.distance_likely_shows)
test_distance_is_likely_real = check(events.distance_is_likely_real)
test_midpoint_gap_likely_shows = check(events.midpoint_gap_likely_shows)
test_shares_of_failure = check(events.shares_of_failure)
near_miss = scale_bound("1/16", witness=constants("1/2", 8, "9/10", p="1/4"))
test_first_half_is_likely_good = check(events.first_half_is_likely_good, control=near_miss)
test_both_halves_are_likely_good = check(events.both_halves_are_likely_good, control=near_miss)
