"""Weighted sums of random signs."""

from verified_rates import check
from verified_rates.theory.complexity import signs

test_signs_are_symmetric = check(signs.signs_are_symmetric)
test_hoeffding_for_signs = check(signs.hoeffding_for_signs)
test_sign_moments = check(signs.sign_moments)
test_sign_tails = check(signs.sign_tails, examples=[{"weight": [1, 1, 1, 1], "v": 4, "t": 4}])
