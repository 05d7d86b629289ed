"""The ratio inequalities."""

from verified_rates import check
from verified_rates.checking import scale_constant
from verified_rates.finite import cube
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import tenths
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import (
    ratio_inequalities as inequalities,
)
from verified_rates.theory.setting import I, X, epsilon

where_the_tail_bites = {"sizes": {X: (2, 3), I: (10, 80)}, "values": {epsilon: tenths(3, 12)}}
# One draw nearly always misses a rare set.
rare_set = {"nu": ["1/100", "99/100"], "F": [[1, 0]], I: 1, epsilon: "1/20"}
test_ratio_inequalities = check(
    inequalities.ratio_inequalities,
    cases=200,
    control=scale_constant("C", "1/5", witness=rare_set),
    examples=[
        {"nu": masses, "F": cube(len(masses)), I: n, epsilon: level}
        for masses in (["1/2", "1/2"], ["1/100", "99/100"], ["1/20", "1/5", "3/4"])
        for n, level in ((20, 1), (100, "2/5"), (400, "1/5"))
    ],
    **where_the_tail_bites,
)
enough_points = {"sizes": {I: 100}, "values": {epsilon: tenths(7, 9)}, "cases": 20}
test_ratios_for_bounded_functions = check(
    inequalities.ratios_for_bounded_functions, **enough_points
)
nearly_normal = {"nu": ["1/20", "19/20"], "F": [[1, 0]], I: 4900, epsilon: "1/10"}
test_ratios_rarely_fail = check(
    inequalities.ratios_rarely_fail,
    control=scale_constant("L", "1/5", witness=nearly_normal),
    **enough_points,
)
test_covers_are_within_the_growth = check(inequalities.covers_are_within_the_growth)
test_ratios_hold_past_one = check(inequalities.ratios_hold_past_one)
