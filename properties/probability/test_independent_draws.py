"""Functions of a few independent draws, given as tables over all samples."""

from verified_rates import check
from verified_rates.theory.probability import I, Z, independent_draws, suprema

SMALL = {"sizes": {I: (1, 3), Z: 2}, "cases": 12}
HEADS = {"laws": [["1/2", "1/2"], ["1/4", "3/4"], ["3/4", "1/4"]], "F": sum, "c": [1, 1, 1]}
# The absolute value of a walk of fair signs.
WALK = {"mu": ["1/2", "1/2"], "table": [[1, -1], [-1, 1]], "sigma": 1, I: 100}

test_bounded_differences_moment = check(
    independent_draws.bounded_differences_moment, examples=[{**HEADS, "t": 1}], **SMALL
)
test_mcdiarmid = check(
    independent_draws.mcdiarmid, examples=[{**HEADS, "v": 3, "t": "3/2"}], **SMALL
)
test_mcdiarmid_at_a_confidence = check(
    independent_draws.mcdiarmid_at_a_confidence,
    examples=[{"mu": ["1/2", "1/2"], I: 3, "F": sum, "b": 1, "delta": "1/4"}],
    **SMALL,
)
test_variance_is_convex = check(independent_draws.variance_is_convex, cases=12)
test_efron_stein = check(independent_draws.efron_stein, **SMALL)
test_entropy_is_convex = check(independent_draws.entropy_is_convex, cases=12)
test_entropy_subadditive = check(independent_draws.entropy_subadditive, **SMALL)

test_bousquet_lemma = check(suprema.bousquet_lemma, cases=15)
test_supremum_is_typically_positive = check(suprema.supremum_is_typically_positive, **SMALL)
test_talagrand_moment = check(
    suprema.talagrand_moment, examples=[{**WALK, I: 12, "t": "1/4"}], **SMALL
)
test_talagrand = check(suprema.talagrand, examples=[{**WALK, "b": 1, "x": 1}], **SMALL)
test_poisson_tail = check(suprema.poisson_tail, cases=15)
