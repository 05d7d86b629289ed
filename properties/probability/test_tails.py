"""The sharper tails. Pinned samples are large enough for each bound to say something."""

from verified_rates import check
from verified_rates.theory.probability import I, tails

FEW = {"cases": 15}
COINS = {"laws": [["1/2", "1/2"], ["1/4", "3/4"], ["3/4", "1/4"]], "score": [[0, 1]] * 3}
OPPOSITE = {"mu": ["1/2", "1/2"], "table": [[1, -1], [-1, 1]], "v": 1}
# The smaller value is a little below the mean, and the larger one far above it and rare.
RARE = {"mu": ["19/20", "1/20"], "f": [0, 1], I: 200, "delta": "1/2"}

test_exponential_markov = check(tails.exponential_markov, **FEW)
test_chernoff_independent = check(
    tails.chernoff_independent,
    examples=[{**COINS, "t": 2, "growth": ["1/2"] * 3, "a": "3/2"}],
    **FEW,
)
test_hoeffding_independent = check(
    tails.hoeffding_independent,
    examples=[{**COINS, "low": [0] * 3, "high": [1] * 3, "t": "3/2"}],
    **FEW,
)
test_remainder_over_square = check(tails.remainder_over_square, **FEW)
test_bennett = check(tails.bennett, examples=[{**COINS, "b": 1, "v": "3/2", "t": "3/2"}], **FEW)
test_chernoff_kl = check(
    tails.chernoff_kl,
    examples=[{"mu": ["3/4", "1/4"], "f": [0, 1], I: 5, "p": "1/4", "q": 1}],
    **FEW,
)
test_empirical_bernstein = check(
    tails.empirical_bernstein, examples=[RARE], sizes={I: (2, 12)}, **FEW
)
test_subgaussian_tail = check(
    tails.subgaussian_tail, examples=[{"mu": ["1/2", "1/2"], "f": [-1, 1], "v": 1, "t": 1}], **FEW
)
test_subgaussian_selection = check(
    tails.subgaussian_selection,
    examples=[{**OPPOSITE, "kept": [True, True], "pick": [0, 1], "N": 2}],
    **FEW,
)
test_subgaussian_max = check(tails.subgaussian_max, examples=[OPPOSITE], **FEW)
