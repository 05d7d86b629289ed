"""Regret and mistake bounds, on short sequences."""

from verified_rates import check
from verified_rates.theory.probability import H, I
from verified_rates.theory.sequences import online

SHORT = {"sizes": {I: (1, 4), H: (1, 3)}, "cases": 20}
# The expert that is ahead always loses next.
ALTERNATING = {"loss": [[1, 0], [0, 1]] * 10, "eta": "1/2", "k": 0}
ONE_IS_RIGHT = {"advice": [[0, 1]] * 8, "outcome": [0] * 8, "B": 1, "eta": "1/2", "k": 0}
TIED = {"says": [[True], [False]], "label": [True], "guess": [False]}
# Round 1 plays whatever was drawn in round 0, and the loss is that of a wrong guess.
FOLLOW_THE_LAST = {
    I: 2,
    "mu": ["1/4", "3/4"],
    "loss": lambda t: lambda S: lambda z: int(z != (S[0] if t else 0)),
    "f": [1, 0],
    "regret": 2,
}

test_weights = check(online.weights_are_a_distribution, **SHORT)
test_hedge = check(online.hedge, examples=[ALTERNATING], **SHORT)
test_mixable = check(online.mixable, sizes={I: (1, 3), H: (1, 3)}, cases=10)
test_exp_concave = check(online.exp_concave, examples=[ONE_IS_RIGHT], **SHORT)
test_halving = check(online.halving, examples=[TIED], cases=20)
test_perceptron = check(online.perceptron, cases=20)
test_online_to_batch = check(online.online_to_batch, examples=[FOLLOW_THE_LAST], cases=20)
test_bell_is_concave = check(online.bell_is_concave, cases=15)
