"""Theorem 1, its corollary and its forerunners, evaluated exactly."""

from verified_rates import check
from verified_rates.properties.papers.bartlett_lugosi.cases import (
    at_scale,
    on_two_points,
)
from verified_rates.theory.papers.bartlett_lugosi import inequalities

test_means_are_rarely_too_low = check(inequalities.means_are_rarely_too_low)
test_means_are_rarely_too_high = check(inequalities.means_are_rarely_too_high)
test_low_variance_needs_fewer_points = check(inequalities.low_variance_needs_fewer_points, cases=26)

test_relative_gap_is_rarely_large = check(
    inequalities.relative_gap_is_rarely_large,
    strategy=at_scale([20, 24], on_two_points, nu=[8, 10], alpha=[9, 10]),
    cases=25,
)
test_root_bound_is_linear = check(inequalities.root_bound_is_linear)
test_substitution_gives_the_corollary = check(inequalities.substitution_gives_the_corollary)

test_uniform_bound_of_1971 = check(inequalities.uniform_bound_of_1971)
test_ratio_bound_of_1974 = check(inequalities.ratio_bound_of_1974)
test_pollard_haussler_bound = check(
    inequalities.pollard_haussler_bound,
    strategy=at_scale([14, 16], on_two_points, nu=[7, 8], alpha=[7, 8]),
    cases=25,
)
