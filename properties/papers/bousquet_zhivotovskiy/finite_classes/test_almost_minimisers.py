"""Lemma 4.4, and the rates of almost-minimisers."""

from functools import partial

from verified_rates import check
from verified_rates.properties.papers.bousquet_zhivotovskiy.two_functions import (
    BARELY_GOOD,
    check_pinned,
    constants,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes import (
    almost_minimisers as members,
)

test_best_is_a_member = check(members.best_is_a_member)
test_members_are_good = check(members.members_are_good)
test_best_is_likely_a_member = check_pinned(
    members.best_is_likely_a_member, partial(constants, "1/2", 400), "2/3", constant="c"
)
test_member_excess_le_diameter = check(members.member_excess_le_diameter, cases=30)
test_members_have_the_slow_rate = check(members.members_have_the_slow_rate)
test_localisation = check(members.localisation)
test_members_are_good_under_bernstein = check(
    members.members_are_good_under_bernstein, examples=[{**BARELY_GOOD, "beta": 1, "B": "5/4"}]
)
test_members_have_the_bernstein_rate = check(members.members_have_the_bernstein_rate, cases=54)
