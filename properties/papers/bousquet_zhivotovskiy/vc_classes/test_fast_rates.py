"""Theorem 2.1 and Lemma 4.5 for a VC class."""

from functools import partial

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
    with_margin,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import near_tie, pinned
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import fast_rates

test_fast_rate_on_typical_halves = check(
    fast_rates.fast_rate_on_typical_halves,
    examples=[{**near_tie, "T": [(0, False), (0, True)] * 10, "p": "1/25"}],
    cases=20,
)

# The worse function often joins F̂, and then abstaining looks better than it is.
hard = partial(with_margin, "157/200", 2000, d=1, p="1/4", q=2)
test_fast_rate_failure = pinned(fast_rates.fast_rate_failure, hard, "1/25")
test_abstaining_fast_rate = pinned(fast_rates.abstaining_fast_rate, hard, "1/25")
test_aggregation_fast_rate = pinned(fast_rates.aggregation_fast_rate, hard, "1/25")
with_split = constants("9/10", 2000, "1/10", d=1, p="1/4")
test_split_free_fast_rate = check(fast_rates.split_free_fast_rate, examples=[with_split], cases=10)
