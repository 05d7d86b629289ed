"""Theorem 2 and its steps, evaluated exactly."""

from fractions import Fraction

from hypothesis import strategies as st

from verified_rates import check, refute
from verified_rates.theory.papers.bartlett_lugosi import loss_minimisation as losses
from verified_rates.theory.probability import I


@st.composite
def rivals(draw, sizes):
    """A best function of constant loss, and a rival that is worse by just over 2ε but can win."""
    optimum = Fraction(draw(st.integers(0, 2)), 10)
    gap = Fraction(draw(st.integers(2, 5)), 10)
    return {
        I: draw(st.integers(*sizes)),
        "mu": [1 - optimum - gap, optimum + gap],
        "F": [[optimum, optimum], [0, 1]],
        "best": 0,
        "epsilon": gap * Fraction(49, 100),
    }


def constants(n, optimum, epsilon, **more):
    """Two constant losses, so that the covering numbers are 2."""
    return {I: n, "mu": [1], "F": [[optimum], [1]], "best": 0, "epsilon": epsilon, **more}


test_theorem_one_applies = refute(losses.theorem_one_applies, witness=constants(32, 0, "7/20"))
test_poor_functions_rarely_look_good = check(losses.poor_functions_rarely_look_good)

# The poor function ties with the best one on the sample.
_tie = {"mu": ["1/2", "1/2"], "F": [[0, 0], [0, 1]], "best": 0, "S": [0], "epsilon": "1/5"}
test_poor_minimiser_beats_the_best = refute(losses.poor_minimiser_beats_the_best, witness=_tie)
test_poor_minimiser_matches_the_best = check(
    losses.poor_minimiser_matches_the_best, strategy=rivals((1, 3))
)

test_best_rarely_looks_poor = check(losses.best_rarely_looks_poor)
test_minimiser_is_rarely_poor = check(losses.minimiser_is_rarely_poor, cases=51)

test_printed_sample_size_suffices = refute(
    losses.printed_sample_size_suffices, witness=constants(111, "2/5", "1/2", delta="1/4")
)
test_larger_sample_size_suffices = check(
    losses.larger_sample_size_suffices,
    examples=[constants(2407, "1/10", "1/10", delta="1/100")],
    strategy=rivals((500, 900)),
    cases=10,
)

test_sharper_tail_bound = check(losses.sharper_tail_bound, cases=31)
test_printed_sample_size_is_right = check(
    losses.printed_sample_size_is_right,
    strategy=rivals((250, 900)),
    values={"delta": st.sampled_from(["1/2", "1/10"])},
    cases=16,
)
