"""Table 1, and the upper bounds in it."""

from verified_rates import check
from verified_rates.checking import scale_constant
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    constants,
    disputed_point,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy import table_of_rates

NOISY = constants("9/10", 40_000, d=1)

test_realizable_upper = check(
    table_of_rates.realizable_upper, examples=[disputed_point("1/5", 1, 300, d=1)], cases=15
)
test_massart_upper = check(table_of_rates.massart_upper, examples=[{**NOISY, "h": "4/5"}], cases=15)
test_arbitrary_upper = check(
    table_of_rates.arbitrary_upper,
    examples=[NOISY],
    control=scale_constant("C_3", "1/500", witness=constants("3/4", 1, d=1)),
    cases=15,
)
test_finite_diameter_upper = check(
    table_of_rates.finite_diameter_upper,
    examples=[constants("9/10", 3000, "1/10", d=1, h="4/5")],
    cases=5,
)
test_table_of_rates = check(
    table_of_rates.table_of_rates, sizes={"X": 2, "I": 1, "P": 1, "Seeds": 1, "H": (2, 3)}, cases=6
)
