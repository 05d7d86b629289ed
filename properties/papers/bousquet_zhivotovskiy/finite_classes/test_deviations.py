"""Lemma 4.1 for a finite class."""

from functools import partial

from verified_rates import check
from verified_rates.checking import scale_bound
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    disputed_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import deviations
from verified_rates.theory.setting import I

test_distances_concentrate = check(
    deviations.distances_concentrate,
    examples=[{"mu": [0, "1/20", 0, "19/20"], "F": [[0, 0], [1, 0]], I: 100, "delta": "9/10"}],
    control=scale_bound("1/250"),
)
test_deviation_le_empirical_radius = check_pinned(
    deviations.deviation_le_empirical_radius, partial(disputed_point, "1/2", 0, 200), "1/6"
)
test_deviation_le_true_radius = check(deviations.deviation_le_true_radius, cases=54)
test_empirical_distance_le_true = check(deviations.empirical_distance_le_true, cases=54)
test_excess_deviation_le_empirical_radius = check(
    deviations.excess_deviation_le_empirical_radius, cases=54
)
