"""Assouad's lemma, on the exact Bayes risk."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check
from verified_rates.checking import drop_hypothesis
from verified_rates.properties.lower_bounds.cases import margins, rare_points, sparse
from verified_rates.theory.lower_bounds import assouad
from verified_rates.theory.setting import I, X, h, p


def with_mass(rare, d, n, h, p=Fraction(1, 24)):
    return {**rare_points(rare, d, n, h), "p": p, "P_X": [1 - rare * p] + [p] * rare}


def neighbours(n, odds, p):
    two_points = {"P_X": [1 - p, p], "sigma": [0, 0], "x_1": 1}
    return {**two_points, I: n, "h": "1/2", "odds": odds}


POINTS = {"sizes": {X: (1, 3)}, "cases": 15}

test_labelled_risk = check(assouad.labelled_risk, control=drop_hypothesis(h <= 1), **POINTS)
test_members_are_massart = check(
    assouad.members_are_massart, control=drop_hypothesis(assouad.is_realised), **POINTS
)
test_prior_is_sparse = check(
    assouad.prior_is_sparse,
    strategy=sparse,
    control=drop_hypothesis(
        assouad.whole_number[0], witness={"A": [1, 1], "B": [1, 0], "d": "19/10"}
    ),
    cases=6,
)
test_spread_is_a_distribution = check(
    assouad.spread_is_a_distribution, control=drop_hypothesis(assouad.rare * p <= 1), **POINTS
)
# In the pinned cases of these two, only the logarithm lets the rare points be so heavy.
test_neighbours_overlap = check(
    assouad.neighbours_overlap,
    sizes={X: (1, 3), I: (1, 10)},
    examples=[neighbours(60, "1/1000", Fraction(1, 10)), neighbours(60, "1/5", Fraction(1, 30))],
    cases=15,
)
test_assouad = check(
    assouad.assouad,
    strategy=st.builds(with_mass, st.just(2), st.integers(1, 2), st.integers(1, 6), margins),
    examples=[
        with_mass(3, 1, 6, "1/2", Fraction(4, 15)),
        with_mass(4, 1, 4, "2/3", Fraction(3, 16)),
    ],
    cases=6,
)
