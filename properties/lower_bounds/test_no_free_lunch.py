"""Learners as tables over all labelled samples."""

from verified_rates import check
from verified_rates.theory.lower_bounds.no_free_lunch import X, no_free_lunch
from verified_rates.theory.probability import I

BY_HEART = {I: 2, X: 4, "learner": lambda sample: lambda x: (x, True) in sample}

test_no_free_lunch = check(no_free_lunch, examples=[BY_HEART], sizes={I: 1, X: (2, 3)}, cases=10)
