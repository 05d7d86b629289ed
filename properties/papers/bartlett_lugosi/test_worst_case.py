"""The covering numbers for the worst distribution, and the closing remark."""

from verified_rates import check
from verified_rates.theory.papers.bartlett_lugosi import covers, optimality, worst_case
from verified_rates.theory.setting import I, X

SMALL = {"sizes": {I: (1, 2), "L": (2, 3), "Z": (1, 3), "H": (1, 3)}, "cases": 10}
TWO_APART = {"F": [[0, 0], [0, 1]], "mu": ["1/2", "1/2"], "epsilon": 1}

test_groups_are_at_least_one = check(covers.groups_are_at_least_one, cases=15)
test_sup_covers_by_some_law = check(worst_case.sup_covers_by_some_law, **SMALL)
test_samples_see_the_cover = check(
    worst_case.samples_see_the_cover, examples=[{**TWO_APART, I: 6000}], cases=10
)
test_covers_are_alike_in_the_worst_case = check(
    worst_case.covers_are_alike_in_the_worst_case, **SMALL
)


def majority(sample):
    return [False, sample.count((1, True)) > sample.count((1, False))]


test_rate_cannot_be_improved = check(
    optimality.rate_cannot_be_improved,
    examples=[{X: 2, I: 4, "L": "1/4", "x_0": 0, "x_1": 1, "learner": majority}],
    cases=0,
)
