"""The cases and options that the properties of VC classes share."""

from fractions import Fraction
from functools import partial

from hypothesis import strategies as st

from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    with_margin,
)
from verified_rates.theory.setting import alpha, f, g

pinned = partial(check_pinned, cases=5)


def tenths(low, high):
    return st.integers(low, high).map(lambda count: Fraction(count, 10))


# A small α keeps the steps about one sample from holding trivially.
small_alpha = {"values": {alpha: tenths(1, 3)}, "cases": 60}

# The first half is exact, and lets the worse function f into F̂. The second half hides the gap.
near_tie = {
    "mu": ["9/20", "11/20"],
    "F": [[0], [1]],
    "best": 1,
    g: 1,
    f: 0,
    alpha: "1/50",
    "S": [(0, False)] * 9 + [(0, True)] * 11,
}

# The worse function is on the edge of F̂.
on_the_edge = partial(with_margin, "17/25", 20000, d=1, p="1/4")
