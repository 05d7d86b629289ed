"""The split-free learner."""

from verified_rates import check
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.split_free import (
    split_free_fast_rate,
    split_free_has_an_output,
)

test_split_free_fast_rate = check(split_free_fast_rate, cases=41)
test_split_free_has_an_output = check(split_free_has_an_output)
