"""Merged samples, and the symmetrisation inequality."""

from verified_rates import check
from verified_rates.theory.complexity import symmetrisation

TWO_DRAWS = {"Z": (1, 2), "I": (1, 2)}

test_merging = check(symmetrisation.merging, sizes={**TWO_DRAWS, "Y": 2, "U": 2}, cases=15)
test_product_is_a_distribution = check(symmetrisation.product_is_a_distribution, cases=15)
test_signs_are_a_distribution = check(symmetrisation.signs_are_a_distribution, cases=15)
test_pairing = check(symmetrisation.pairing, sizes={**TWO_DRAWS, "Y": 2}, cases=15)
test_signing = check(symmetrisation.signing, sizes=TWO_DRAWS, cases=15)

test_symmetrisation = check(symmetrisation.symmetrisation, cases=20)
