"""The lower bounds of Table 1, (15) on any class, and the rate O(1/n)."""

from verified_rates import check
from verified_rates.logic import (
    exp,
)
from verified_rates.properties.lower_bounds.cases import few_ones
from verified_rates.theory.lower_bounds.best_learner import Seeds
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import (
    any_class,
    cells,
    deterministic,
    necessity,
)
from verified_rates.theory.setting import I, X

TINY = {"sizes": {X: (1, 2), I: (1, 2), Seeds: 1}, "cases": 6}
# The two constants, and a learner that always answers 0.
ON_SIX_POINTS = {
    "F": [[0] * 6, [1] * 6],
    any_class.Pairs: 3,
    I: 1,
    Seeds: 1,
    "coins": [1],
    "learner": [lambda sample: [0] * 6],
}

test_margin_lower = check(cells.margin_lower, **TINY)
test_arbitrary_lower = check(
    cells.arbitrary_lower, values={"d": 1}, sizes={X: 1, I: 1, Seeds: 1}, cases=6
)
test_proper_lower = check(cells.proper_lower, sizes={X: 1, I: 1, Seeds: 1}, cases=6)
test_slow_on_average = check(
    deterministic.every_learner_is_slow_on_average, sizes={X: (1, 3), I: 1, Seeds: 1}, cases=6
)
test_far_functions_are_slow = check(
    any_class.far_functions_are_slow,
    examples=[{**ON_SIX_POINTS, "f": 0, "g": 1, "delta": exp(-4)}],
    cases=0,
)
test_infinite_diameter_lower = check(
    any_class.infinite_diameter_lower, examples=[ON_SIX_POINTS], cases=0
)
test_no_constant_serves = check(
    necessity.no_constant_serves, examples=[{**few_ones(2, 2, 8, "1/2"), "K": "1/50"}], cases=0
)
