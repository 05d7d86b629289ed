"""The cases and options that the properties of VC classes share."""

from fractions import Fraction
from functools import partial

from hypothesis import strategies as st

from verified_rates.checking import drop_hypothesis
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    check_pinned,
    with_margin,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.net_erm import (
    nets_are_smallest,
)
from verified_rates.theory.setting import I, alpha, f, g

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
    alpha: "1/25",
    "S": [(0, False)] * 9 + [(0, True)] * 11,
}

# The worse function is on the edge of F̂.
on_the_edge = partial(with_margin, "73/125", 20000, d=1, p="1/4")


def with_a_poor_net(**more):
    """Both functions err on half of the mass, and the only filler on all of it."""
    problem = {
        "mu": ["1/2", 0, 0, "1/2"],
        "F": [[0, 0], [1, 1]],
        I: 20_000,
        "d": 1,
        "delta": "1/10",
    }
    only_filler = [False, False, True, False]
    return drop_hypothesis(
        nets_are_smallest, witness={**problem, "nets": [[only_filler] * 2] * 2, **more}
    )
