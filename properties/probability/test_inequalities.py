"""The probability library, evaluated exactly."""

from fractions import Fraction

from verified_rates import check
from verified_rates.theory import probability
from verified_rates.theory.probability import I
from verified_rates.theory.probability.point_masses import chance_of_one_example


def coin(p_one, low=0, high=1):
    """f is `high` with this probability, and otherwise `low`."""
    return {"mu": [1 - Fraction(p_one), Fraction(p_one)], "f": [low, high]}


# Samples of a size at which the tails are neither empty nor one outcome.
RARE = {**coin("1/10"), I: 200, "u": "8/25", "a": "1/20"}
BALANCED = {"mu": ["1/4", "1/2", "1/4"], "f": [-1, 0, 1], I: 60, "a": "1/10"}

test_markov = check(probability.markov, examples=[{**coin("1/4"), "t": 1}])
test_markov_for_a_mean = check(
    probability.markov_for_a_mean, examples=[{**coin("1/4"), I: 2, "t": "1/2"}]
)
test_union_bound = check(probability.union_bound)
test_cantelli = check(probability.cantelli, examples=[{**coin("1/5"), "v": "4/25", "t": "4/5"}])
test_moments_of_a_mean = check(probability.moments_of_a_mean)
test_cantelli_for_a_mean = check(
    probability.cantelli_for_a_mean, examples=[{**coin("1/5"), I: 2, "v": "4/25", "t": "3/10"}]
)
test_chernoff = check(probability.chernoff)
test_chernoff_for_a_mean = check(
    probability.chernoff_for_a_mean,
    examples=[{**coin("1/2", -1), I: 4, "t": 2, "b": "4/3", "a": 1}],
)
test_hoeffding_lemma = check(probability.hoeffding_lemma)
test_hoeffding_lemma_for_a_sign = check(probability.hoeffding_lemma_for_a_sign)
test_hoeffding = check(
    probability.hoeffding, examples=[{**coin("1/2"), I: 100, "low": 0, "high": 1, "t": "1/10"}]
)
test_bernstein_lemma = check(probability.bernstein_lemma)
test_sub_gamma_tail = check(probability.sub_gamma_tail)
test_bernstein = check(probability.bernstein, examples=[{**RARE, "b": 1}])
test_lower_tail = check(probability.lower_tail, examples=[RARE])
test_sign_test = check(probability.sign_test, examples=[BALANCED])
test_lower_tail_with_margin = check(probability.lower_tail_with_margin)
test_chance_of_one_example = check(chance_of_one_example)
