"""The split-free learner."""

from verified_rates import check
from verified_rates.checking import scale_constant
from verified_rates.properties.papers.bousquet_zhivotovskiy.finite_classes.cases import rare
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    TINY,
    disputed_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.split_free import (
    split_free_fast_rate,
    split_free_has_an_output,
)

test_split_free_fast_rate = check(
    split_free_fast_rate,
    examples=[rare],
    control=scale_constant("C", "1/8", witness=disputed_point("1/8", 1, 141, TINY, p="1/4")),
    cases=40,
)
test_split_free_has_an_output = check(split_free_has_an_output)
