"""Contraction, chaining, and the generalisation bounds."""

from verified_rates import check
from verified_rates.theory.complexity import chaining, generalisation
from verified_rates.theory.probability import H, I, Z

SMALL = {"sizes": {I: (1, 3), Z: 2}, "cases": 10}
VECTORS = {"sizes": {I: (1, 3), H: (1, 3)}, "cases": 10}
COIN = {"mu": ["1/2", "1/2"]}
MIRRORED = {"vectors": [[1, 2], [-1, -2]], "phi": [[(0, 0), (1, 2)]] * 2, "L": 2}
# All the vectors are near one point of the first net, which is far from the root.
CLUSTER = {
    "vectors": [[3, 3, 3, 3], [1, 1, 1, 1]],
    "points": [[0, 0, 0, 0], [2, 2, 2, 2]],
    "root": 0,
    "r": 6,
    "net": [[False, True]],
    "N": [1],
}
# The mean of the draws, under the absolute loss.
AVERAGING = {**COIN, I: 4, "loss": lambda S: [f"{sum(S)}/4", f"{4 - sum(S)}/4"], "beta": "1/4"}
# What has been kept is learnt by heart, and the rest is wrong.
BY_HEART = {**COIN, I: 6, "errs": lambda kept: [not seen for seen in kept], "epsilon": "49/100"}

test_closer_vectors = check(chaining.closer_vectors, **VECTORS)
test_contraction = check(chaining.contraction, examples=[MIRRORED], **VECTORS)
test_dudley = check(chaining.dudley, examples=[CLUSTER], **VECTORS)

test_mean_of_largest_gap = check(generalisation.mean_of_largest_gap, **SMALL)
test_rademacher_bound = check(
    generalisation.rademacher_bound,
    examples=[{**COIN, "table": [[0, 1]], I: 6, "delta": "9/10"}],
    **SMALL,
)
test_stability_in_the_mean = check(
    generalisation.stability_in_the_mean, examples=[AVERAGING], **SMALL
)
test_stability = check(
    generalisation.stability, examples=[{**AVERAGING, "M": 1, "delta": "9/10"}], **SMALL
)
test_compression_to_fixed_positions = check(
    generalisation.compression_to_fixed_positions,
    examples=[{**BY_HEART, "chosen": [True] + [False] * 5}],
    **SMALL,
)
test_compression = check(generalisation.compression, examples=[{**BY_HEART, "d": 1}], **SMALL)
