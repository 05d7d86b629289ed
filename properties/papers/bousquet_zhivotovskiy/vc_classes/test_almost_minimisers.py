"""Lemma 4.4 for a VC class."""

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import (
    near_tie,
    on_the_edge,
    pinned,
    small_alpha,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes.almost_minimisers import (
    best_is_a_member,
    members_are_good,
    members_are_good_under_bernstein,
    members_are_likely_good,
)

test_best_is_a_member = check(best_is_a_member, **small_alpha)

test_members_are_good = check(members_are_good, **small_alpha)

test_members_are_good_under_bernstein = check(
    members_are_good_under_bernstein,
    examples=[{**near_tie, "beta": 1, "B": 10}],
    cases=20,
)

test_members_are_likely_good = pinned(members_are_likely_good, on_the_edge, "1/3", constant="C1")
