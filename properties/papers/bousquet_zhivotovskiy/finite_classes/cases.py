"""The cases on which the abstaining learners' bounds bite."""

from functools import partial

from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    disputed_point,
    with_margin,
)

AT_A_QUARTER = {"delta": "1/10", "p": "1/4"}

# The disputed point is often missing from the sample.
rare = disputed_point("1/62", 1, 141, **AT_A_QUARTER)


def check_on_one_point(claim, p_one, factor, *, cost="1/4", cases=10, **options):
    """Each claim takes its own parameters from these. They all make abstaining cost about 1/4."""
    case = partial(with_margin, p_one, 360, p=cost, q=2, h="1/2")
    return check_pinned(claim, case, factor, cases=cases, **options)
