"""Lemma 4.2, with real labels."""

from functools import partial

from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    constants,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import real_values

real_labels = partial(constants, "1/2", 400, label=[0, 1], q="3/2")

test_lq_deviation_le_diameter = check_pinned(
    real_values.lq_deviation_le_diameter, real_labels, "1/3"
)
