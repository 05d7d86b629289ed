"""Table 1, and the upper bounds in it."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.checking import scale_bound
from verified_rates.properties.papers.bousquet_zhivotovskiy.lower_bounds.cases import near_tie
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import disputed_point
from verified_rates.theory.papers.bousquet_zhivotovskiy import table_of_rates


def rare_point(n, h=1, mass=None):
    """The second function is right at the disputed point, with margin h."""
    return disputed_point(mass or Fraction(1, n + 1), (1 + Fraction(h)) / 2, n)


def whole_table(n, h):
    return {**rare_point(n, h, Fraction(1, 4)), **near_tie(n), "h": h, "delta": "9/10", "k": 0}


test_realizable_upper = check(
    table_of_rates.realizable_upper,
    examples=[rare_point(300)],
    control=scale_bound("1/5", witness=rare_point(300)),
)
test_massart_upper = check(
    table_of_rates.massart_upper, examples=[{**rare_point(60, "1/2"), "h": "1/2"}]
)
test_arbitrary_upper = check(table_of_rates.arbitrary_upper)

test_table_of_rates = check(
    table_of_rates.table_of_rates,
    strategy=st.builds(whole_table, st.integers(2, 20), st.sampled_from([1, "1/2"])),
    cases=10,
)
