"""Lemma 4.2, with real labels."""

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.aggregation import real_values
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import aggregation_has_an_output

test_lq_deviation_le_diameter = check(real_values.lq_deviation_le_diameter, cases=53)
test_lq_deviation_by_growth = check(
    real_values.lq_deviation_by_growth,
    examples=[constants("1/2", 4000, "1/10", label=[0, 1], q=2)],
    cases=10,
)
test_aggregation_rate = check(
    real_values.aggregation_rate, sizes={"I": (1, 3), "X": (1, 2), "Y": (1, 2)}, cases=10
)
test_aggregation_has_an_output = check(
    aggregation_has_an_output, sizes={"I": (1, 6)}, values={"q": 2}, cases=15
)
