"""The ghost sample, and chaining with an offset."""

from verified_rates import check
from verified_rates.theory.complexity import ghost_samples, offset_chaining
from verified_rates.theory.probability import I

TWO_DRAWS = {"sizes": {I: (1, 2), "Z": 2}, "cases": 10}
COIN = {"mu": ["1/2", "1/2"], "table": [[0, 1]], I: 20}
BINARY = {**COIN, "F": [[0, 1]], "place": [0, 1]}

test_exchanging_keeps_the_law = check(ghost_samples.exchanging_keeps_the_law, **TWO_DRAWS)
test_ghost_sample = check(ghost_samples.ghost_sample, **TWO_DRAWS)
test_moments_of_the_gaps = check(ghost_samples.moments_of_the_gaps, cases=15)
test_self_normalised = check(
    ghost_samples.self_normalised, examples=[{**COIN, I: 5, "a": 2}], cases=15
)
test_by_the_growth_function = check(
    ghost_samples.self_normalised_for_vc_classes, examples=[{**BINARY, "a": 2}], cases=15
)
test_ratios_stay_close = check(
    ghost_samples.ratios_stay_close, examples=[{**BINARY, "t": "1/5"}], cases=15
)
test_offset_is_largest = check(offset_chaining.offset_is_largest, cases=15)
test_offset_chaining = check(
    offset_chaining.offset_chaining,
    sizes={I: (1, 4)},
    cases=10,
    uninformative="The offset can pass the bound only with over 88 signs, too many to list.",
)
