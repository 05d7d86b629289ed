"""The classes with few ones, on which Assouad's lemma is used."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from verified_rates.theory.setting import I, X

margins = st.sampled_from([Fraction(1), Fraction(3, 4), Fraction(2, 3), Fraction(1, 2)])


def at_most(d, points):
    return [list(row) for row in product([0, 1], repeat=points) if sum(row) <= d]


def rare_points(rare, d, n, h):
    """The functions with at most d ones, on the point 0 and some rare points."""
    sets = {"A": [0] + [1] * rare, "B": [1] * d + [0] * (rare + 1 - d)}
    return {X: rare + 1, I: n, "F": at_most(d, rare + 1), **sets, "d": d, "h": h}


def few_ones(*shape):
    return {**rare_points(*shape), "x_0": 0}


sparse = st.builds(few_ones, st.integers(2, 3), st.integers(1, 2), st.integers(2, 6), margins)
