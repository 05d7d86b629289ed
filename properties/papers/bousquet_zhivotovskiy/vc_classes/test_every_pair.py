"""The third stage for every pair, and the votes that it serves."""

from verified_rates import check
from verified_rates.checking import drop_hypothesis, problem_values
from verified_rates.properties.papers.bousquet_zhivotovskiy.deterministic_labels.cases import (
    BOTH_ERR,
    smallest_nets,
)
from verified_rates.properties.papers.bousquet_zhivotovskiy.vc_classes.cases import with_a_poor_net
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import every_pair, other_noise
from verified_rates.theory.setting import I, X

COIN = {"mu": ["1/4", "3/4"], "F": [[0], [1]], I: 10_000, "d": 1, "delta": "1/10"}
NOISY = {**COIN, "best": 1}
both_err = {name: value for name, value in problem_values(BOTH_ERR).items() if str(name) != "best"}

test_subsets_stay_close = check(
    every_pair.subsets_stay_close,
    examples=[{**COIN, I: 400, "within": [1], "weight": [0, 1], "D": 1}],
    cases=10,
)
test_every_vote_is_good = check(
    every_pair.every_vote_is_good, examples=[{**COIN, "within": [1], "h": "1/2"}], cases=10
)
test_small_nets_need_few_points = check(
    every_pair.small_nets_need_few_points, sizes={X: (1, 2)}, cases=10
)
test_every_filler_is_good = check(
    every_pair.every_filler_is_good,
    examples=[{**both_err, I: 4000, "d": 1, "delta": "1/10", "nets": smallest_nets}],
    control=with_a_poor_net(),
    cases=0,
)
near_tie = {**NOISY, "mu": ["9/20", "11/20"], I: 10, "A": "1/1000000000", "a": 0}
test_voting_under_tsybakov = check(
    other_noise.voting_under_tsybakov,
    examples=[{**NOISY, I: 30_000, "A": "1/10", "a": 0}],
    control=drop_hypothesis(other_noise.voting_under_tsybakov.given[-1], witness=near_tie),
    cases=5,
)
test_margin_need_not_be_known = check(
    other_noise.margin_need_not_be_known,
    sizes={"J": (1, 3), I: (1, 8)},
    cases=5,
    uninformative="It needs n over 4,000, where the 12 runs have too many outputs to list.",
)
test_unknown_margin_has_an_output = check(
    other_noise.unknown_margin_has_an_output, sizes={"J": (1, 2), I: (1, 4)}, cases=10
)
