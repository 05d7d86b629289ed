"""Theorem 1, its corollary and its forerunners, evaluated exactly."""

from verified_rates import check
from verified_rates.checking import scale_exponent
from verified_rates.properties.papers.bartlett_lugosi.cases import (
    at_scale,
    on_two_points,
    one_coin,
)
from verified_rates.theory.papers.bartlett_lugosi import inequalities

# A steeper exponent fails only at sizes that the audit's short search does not reach.
test_means_are_rarely_too_low = check(
    inequalities.means_are_rarely_too_low,
    control=scale_exponent(4, witness=one_coin(10_000, "1/4", gamma="1/100", epsilon="1/4")),
)
test_means_are_rarely_too_high = check(
    inequalities.means_are_rarely_too_high,
    control=scale_exponent(7, witness=one_coin(900, "1/4", gamma="1/30", epsilon="2/5")),
)
steady = one_coin(1600, "1/16", beta="1/16", gamma="1/80", epsilon="1/6")
test_low_variance_needs_fewer_points = check(
    inequalities.low_variance_needs_fewer_points,
    control=scale_exponent(6, witness=steady),
    cases=26,
)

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
