"""Covering numbers, evaluated exactly."""

from verified_rates import check
from verified_rates.theory.papers.bartlett_lugosi import covers

test_labels_bound_the_groups = check(covers.labels_bound_the_groups)
test_fewest_groups_are_attained = check(covers.fewest_groups_are_attained)
test_no_cover_is_smaller = check(covers.no_cover_is_smaller)
test_some_cover_is_as_small = check(covers.some_cover_is_as_small)
test_mean_cover_at_least_one = check(
    covers.mean_cover_at_least_one,
    cases=20,
    uninformative="Every covering number is at least 1, so the bound is its mean's trivial range.",
)
test_lowered_cover_brackets_the_class = check(
    covers.lowered_cover_brackets_the_class,
    examples=[
        {"F": [["9/10"]], "centre": [["1/2"]], "used": [True], "points": [True], "r": "41/100"}
    ],
)
test_sup_cover_is_an_l1_cover = check(covers.sup_cover_is_an_l1_cover)
