"""The search, against worst cases that are known in closed form."""

from fractions import Fraction

import pytest

from verified_rates import learners
from verified_rates.errors import InvalidInput
from verified_rates.exact import risk_law
from verified_rates.exact.laws import EnclosedLaw
from verified_rates.finite import Problem, thresholds
from verified_rates.rates import enclose_excess_risk, excess_risk, worst_case

COIN = Problem([1], ["1/4"], [[0], [1]])


def test_the_mean_and_the_quantiles_of_one_toss():
    assert excess_risk(COIN, learners.ERM(), 1) == Fraction(1, 8)
    assert excess_risk(COIN, learners.ERM(), 1, delta="1/4") == 0
    assert excess_risk(COIN, learners.ERM(), 1, delta="0.2499") == Fraction(1, 2)


def test_a_tail_that_straddles_delta_gives_no_verdict():
    quarter, nudge = Fraction(1, 4), Fraction(1, 10**12)
    law = {
        quarter: (3 * quarter - nudge, 3 * quarter + nudge),
        3 * quarter: (quarter - nudge, quarter + nudge),
    }
    assert EnclosedLaw(law.items(), COIN).excess.quantile(3 * quarter) == (0, Fraction(1, 2))


def test_an_enclosed_mean_holds_a_negative_excess():
    problem = Problem([1], ["0.45"], [[0], [1]])
    learner = learners.Abstaining("1/4", delta="1/10")
    low, high = enclose_excess_risk(problem, learner, 400)
    assert low <= excess_risk(problem, learner, 400) <= high < 0


def test_it_finds_the_memorising_learners_sharp_bound(seed):
    n = 40
    found = worst_case(
        learners.Memorising(), [[0, 0, 0], [1, 1, 0]], n, margin=1, trials=150, seed=seed
    )
    sharp = 2 * Fraction(1, n + 1) * Fraction(n, n + 1) ** n
    assert 0.96 * sharp < found.excess <= sharp
    law = risk_law(found.problem, learners.Memorising(), n)
    assert found.excess == sum(q * (risk - found.problem.best_risk) for risk, q in law.items())


def test_it_finds_the_largest_quantile_in_the_realizable_case(seed):
    """A point of mass t goes unseen with probability (1 − t)ⁿ."""
    found = worst_case(
        learners.ERM(), [[0, 0], [1, 0]], 50, delta="1/10", margin=1, well_specified=True, seed=seed
    )
    assert 0.97 < found.excess / (1 - 0.1 ** (1 / 50)) < 1


def test_it_keeps_to_the_family(seed):
    found = worst_case(
        learners.ERM(), thresholds(3), 6, margin="1/3", well_specified=True, trials=40, seed=seed
    )
    assert found.problem.margin >= Fraction(1, 3)
    assert found.problem.risk(found.problem.bayes_rule) == found.problem.best_risk
    assert found.excess > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [({"delta": 1}, "delta"), ({"margin": 2}, "margin"), ({"trials": 0}, "trials")],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InvalidInput, match=message):
        worst_case(learners.ERM(), [[0], [1]], 5, **options)
