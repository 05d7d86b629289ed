"""The geometry of the midpoints."""

from verified_rates import check, refute
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import midpoints

# One point, and both classifiers on it are almost-minimisers.
BOTH_CONSTANTS = {"mu": [1, 0], "F": [[0], [1]], "S": [(0, False)], "g": 0, "c": 1, "alpha": 1}

test_same_diameter = refute(midpoints.same_diameter, witness=BOTH_CONSTANTS)
test_half_the_diameter = check(midpoints.half_the_diameter)
test_some_member_is_far = check(midpoints.some_member_is_far)
test_midpoint_gains = check(midpoints.midpoint_gains)
test_far_midpoint_gains = check(midpoints.far_midpoint_gains)
