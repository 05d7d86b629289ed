"""Theorem 1, its corollary and its forerunners, evaluated exactly."""

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.properties.papers.bartlett_lugosi.cases import (
    BINARY,
    at_scale,
    faster_decay,
    on_two_points,
    one_coin,
    spread_classes,
)
from verified_rates.theory.papers.bartlett_lugosi import inequalities

# γ = 1/√n is the least that Theorem 1 allows, and the bound is below 1 from about ε = 2/√n.
at_the_condition = at_scale([8, 10, 12], gamma=[1], epsilon=[2, "5/2", 3])
binary = spread_classes(BINARY)
small = st.sampled_from(["1/20", "1/5", "1/2"])

test_means_are_rarely_too_low = check(
    inequalities.means_are_rarely_too_low,
    strategy=at_the_condition,
    control=faster_decay(4, one_coin(10_000, "1/4", gamma="1/100", epsilon="1/4")),
)
test_means_are_rarely_too_high = check(
    inequalities.means_are_rarely_too_high,
    strategy=at_the_condition,
    control=faster_decay(7, one_coin(900, "1/4", gamma="1/30", epsilon="2/5")),
)
test_low_variance_needs_fewer_points = check(
    inequalities.low_variance_needs_fewer_points,
    strategy=at_the_condition,
    values={"beta": st.sampled_from(["1/4", "2/9"])},
    examples=[one_coin(400, "1/16", beta="1/16", gamma="1/40", epsilon="1/10")],
    control=faster_decay(6, one_coin(1600, "1/16", beta="1/16", gamma="1/80", epsilon="1/6")),
    cases=25,
)

test_relative_gap_is_rarely_large = check(
    inequalities.relative_gap_is_rarely_large,
    strategy=at_scale([20, 24], on_two_points, nu=[8, 10], alpha=[9, 10]),
    control=faster_decay(17, one_coin(5000, "1/10", nu="1/5", alpha="1/5")),
    cases=25,
)
test_root_bound_is_linear = check(
    inequalities.root_bound_is_linear,
    strategy=spread_classes(),
    sizes={"I": (1, 6)},
    values={"gamma": small, "epsilon": small},
)
test_substitution_gives_the_corollary = check(inequalities.substitution_gives_the_corollary)

test_uniform_bound_of_1971 = check(
    inequalities.uniform_bound_of_1971,
    strategy=at_scale([7, 8, 9], binary, epsilon=[4, "9/2"]),
    control=faster_decay(18, one_coin(1000, "1/2", epsilon="1/5")),
)
test_ratio_bound_of_1974 = check(
    inequalities.ratio_bound_of_1974,
    strategy=at_scale([5, 6, 8], binary, epsilon=["5/2", 3, "7/2"]),
    control=faster_decay(3, one_coin(5000, "1/20", epsilon="1/10")),
)
test_pollard_haussler_bound = check(
    inequalities.pollard_haussler_bound,
    strategy=at_scale([14, 16], on_two_points, nu=[7, 8], alpha=[7, 8]),
    control=faster_decay(35, one_coin(5000, "1/40", nu="1/20", alpha="1/5")),
    cases=25,
)
