"""Divergences, on distributions that have zero masses and near ties."""

from verified_rates import check
from verified_rates.theory.information import divergences, fano
from verified_rates.theory.probability import H, I, Z

FEW = {"cases": 15}
SMALL = {"sizes": {I: (1, 2), Z: (1, 3)}, "cases": 10}
NEAR = {"P": ["11/20", "9/20"], "Q": ["1/2", "1/2"]}
FAR = {"P": [1, 0], "Q": ["1/10", "9/10"]}
# Eight hypotheses, each of which favours an outcome of its own.
FAVOURS = {
    "P": [["2/9" if z == k else "1/9" for z in range(8)] for k in range(8)],
    "Q": ["1/8"] * 8,
    "guess": range(8),
}
SYMMETRIC = {
    "joint": [["1/6" if z == k else "1/12" for z in range(3)] for k in range(3)],
    "guess": [0, 1, 2],
}

test_log_sum = check(divergences.log_sum, **FEW)
test_weighted_log_sum = check(divergences.weighted_log_sum, **FEW)
test_gibbs = check(divergences.gibbs, examples=[NEAR, FAR], **FEW)
test_data_processing = check(
    divergences.data_processing, examples=[{**FAR, "channel": [[1, 0], ["1/10", "9/10"]]}], **FEW
)
test_kl_product = check(divergences.kl_product, **SMALL)
test_kl_of_samples = check(divergences.kl_of_samples, **SMALL)
test_change_of_measure = check(divergences.change_of_measure, **FEW)
test_donsker_varadhan = check(divergences.donsker_varadhan, sizes={Z: (1, 3)}, cases=10)
test_largest_difference = check(divergences.largest_difference, **FEW)
test_pinsker = check(divergences.pinsker, examples=[NEAR], **FEW)
test_binary_pinsker = check(divergences.binary_pinsker, **FEW)
test_bretagnolle_huber = check(divergences.bretagnolle_huber, examples=[FAR], **FEW)
test_two_errors = check(divergences.two_errors, examples=[{**FAR, "event": [False, True]}], **FEW)

test_fano = check(fano.fano, examples=[SYMMETRIC], **FEW)
test_fano_for_tests = check(fano.fano_for_tests, examples=[FAVOURS], **FEW)
test_fano_for_samples = check(
    fano.fano_for_samples,
    examples=[{**FAVOURS, I: 1, "b": "1/25"}],
    sizes={I: (1, 2), Z: 2, H: (2, 4)},
    cases=10,
)
