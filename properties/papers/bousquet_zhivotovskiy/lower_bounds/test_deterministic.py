"""(15), on the exact Bayes risk where it can be reached, and on the two-point test beyond."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check, exp
from verified_rates.checking import drop_hypothesis, scale_constant
from verified_rates.theory.lower_bounds.best_learner import Seeds
from verified_rates.theory.papers.bousquet_zhivotovskiy.lower_bounds import deterministic
from verified_rates.theory.setting import I, X, epsilon


def confident(n, level):
    """δ = exp(−level²), with the largest bias that n² draws allow."""
    return {X: 1, I: n * n, "delta": exp(-(level**2)), "epsilon": Fraction(level, 3 * n)}


def one_draw(pairs, bias):
    """The largest δ and t that the reduction allows at n = 1."""
    level = (bias - Fraction(1, pairs)) / 2
    return {X: pairs, I: 1, "epsilon": bias, "delta": (1 - bias) / 4, "t": level}


def hedging(sample):
    """Label the pair that was seen correctly, one other pair with 0 and the third with 1."""
    (((seen, bit), label),) = sample
    return lambda twin: label != (twin[1] != bit) if twin[0] == seen else twin[0] == (seen + 1) % 3


biases = st.integers(6, 9).map(lambda tenths: Fraction(tenths, 10))
smallest = {X: 3, I: 1, "delta": exp(-4)}

test_two_constants = check(deterministic.two_constants, sizes={X: (1, 3)}, cases=3)
test_twins_are_deterministic = check(
    deterministic.twins_are_deterministic, control=drop_hypothesis(epsilon <= 1), cases=15
)
test_sides_are_confused = check(
    deterministic.sides_are_confused,
    strategy=st.builds(confident, st.integers(2, 8), st.integers(2, 3)),
    examples=[
        {X: 1, I: 400, "delta": "1/16", "epsilon": "1/37", "sigma": [0]},
        {X: 2, I: 11, "delta": "1/16", "epsilon": "1/6", "sigma": [0, 1]},
    ],
    cases=10,
)
test_learning_is_testing = check(
    deterministic.learning_is_testing,
    strategy=st.builds(one_draw, st.integers(2, 3), biases),
    cases=6,
    steps=0,
)
test_deterministic_lower_bound = check(
    deterministic.deterministic_lower_bound, strategy=st.just(smallest), cases=1
)
test_every_learner_is_slow = check(
    deterministic.every_learner_is_slow,
    strategy=st.just({**smallest, Seeds: 1}),
    control=scale_constant(
        "c", "101/100", witness={**smallest, Seeds: 1, "coins": [1], "learner": [hedging]}
    ),
    cases=3,
)
