"""Nets, and the distribution-dependent diameter."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check, refute
from verified_rates.properties.papers.bousquet_zhivotovskiy.deterministic_labels.cases import (
    two_points,
)
from verified_rates.theory.combinatorics.counting import points
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels import nets
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.nets import c1, gamma
from verified_rates.theory.setting import I, mu

# With few draws and small radii, γ falls on both sides of the maximum, and on it.
around_the_maximum = {
    "sizes": {**two_points, I: (1, 6)},
    "values": {gamma: st.integers(0, 12).map(lambda k: Fraction(k, 12)), c1: st.integers(1, 2)},
}

test_smaller_cube_is_a_net = check(nets.smaller_cube_is_a_net)
test_net_has_a_near_member = check(nets.net_has_a_near_member, sizes=two_points)
test_smallest_net_exists = check(nets.smallest_net_exists, sizes=two_points)
test_maximum_is_attained = check(nets.maximum_is_attained, **around_the_maximum)
test_closed_supremum = check(nets.closed_supremum, **around_the_maximum)
test_closed_maximum_is_attained = refute(
    nets.closed_maximum_is_attained,
    witness={mu: ["1/2", 0, "1/2", 0], points: [1, 1], c1: 1, I: 4},
)
test_diameter_bounds = check(nets.diameter_bounds, **around_the_maximum)
