from fractions import Fraction

import numpy as np
import pytest

from verified_rates import ABSTAIN, learners
from verified_rates.exact import argmin, backwards, draws, plans, single_sums, sweep
from verified_rates.learners import Learner
from verified_rates.learners.almost_minimisers import Tolerance


@pytest.fixture(params=["chosen", "residue table", "race", "elimination", "scanning", "bisection"])
def method(request, monkeypatch):
    """Force each method in turn, so that instances small enough to enumerate reach them all."""
    if request.param != "chosen":
        monkeypatch.setattr(draws, "_TINY", 0)
        monkeypatch.setattr(
            draws, "_MOST_TABLE_RESIDUES", 2**22 * (request.param == "residue table")
        )
        monkeypatch.setattr(draws, "is_small", lambda cells, rows, total, n: n == 0)
        monkeypatch.setattr(
            draws, "_SCORES_PER_STEP", 10**9 * (request.param not in ("race", "elimination"))
        )
    if request.param == "race":
        monkeypatch.setattr(plans, "_TILE", 48)
        monkeypatch.setattr(single_sums, "_BITS_IN_A_SHORT_POWER", 0)
        monkeypatch.setattr(draws, "_STATES_WORTH_TWO_PLANS", -1)
        monkeypatch.setattr(draws, "_RACE_AGAINST_EVENTS", 10**6)
    if request.param == "elimination":
        monkeypatch.setattr(backwards, "_FEWEST_LINES_IN_A_TILE", 2)
        monkeypatch.setattr(backwards, "_TILE", 1)
        monkeypatch.setattr(draws, "_STATES_WORTH_TWO_PLANS", -1)
        monkeypatch.setattr(draws, "_LANES_WORTH_A_SPARE_PLAN", 2)
        monkeypatch.setattr(argmin, "_DRAWS_PER_ROW", 0)
        monkeypatch.setattr(draws, "single_sum_weight", lambda event, n: None)
    if request.param == "bisection":
        monkeypatch.setattr(sweep, "_LONGEST_LINE_TO_SCAN", -1)
        monkeypatch.setattr(sweep, "_LINES_IN_A_PLAN", 16)
    return request.param


class BestOfTwo(Learner):
    parts = 3

    def stages(self, hypotheses, parts):
        both = hypotheses[[part.erm(hypotheses) for part in parts[:2]]]
        return both[parts[2].erm(both)]


class AsksTwice(Learner):
    parts, abstention_cost = 2, "1/3"

    def stages(self, hypotheses, parts):
        g = parts[0].erm(hypotheses)
        if parts[0].at_least([[-1, 0.5], [0, "1/3"]], "1/2"):
            return {tuple(hypotheses[g]): "1/3", (ABSTAIN, 1): "2/3"}
        return hypotheses[parts[1].argmin([[[1, 0], [0, 10**30]], [[0, 2], [10**30, g]]])]


class Unsure(Learner):
    abstention_cost = Fraction(1, 5)

    def stages(self, hypotheses, parts):
        return parts[0].vote(ties=[ABSTAIN, 1], lead=1, weight=2)


class VotesAfterAsking(Learner):
    def stages(self, hypotheses, parts):
        return parts[0].vote(ties=hypotheses[parts[0].erm(hypotheses)])


class Peeks(Learner):
    def stages(self, hypotheses, parts):
        return parts[0].counts[:, 0] % 2


class PairOfAnyone(Learner):
    parts, abstention_cost = 2, "2/5"

    def stages(self, hypotheses, parts):
        g, f = parts[1].best_pair(hypotheses, "1/5", second=parts[0])
        return learners.midpoint(hypotheses[f], hypotheses[g])


class PairsAtTwoPrices(Learner):
    parts, abstention_cost = 2, "2/5"

    def stages(self, hypotheses, parts):
        pairs = [parts[0].best_pair(hypotheses, p, second=parts[1]) for p in ("-1/5", "1/2")]
        return learners.midpoint(*(hypotheses[f] for _, f in pairs))


class PairsOfTwoOrders(PairsAtTwoPrices):
    def stages(self, hypotheses, parts):
        orders = hypotheses, hypotheses[::-1]
        picks = [rows[parts[0].best_pair(rows, "1/4", second=parts[1])[1]] for rows in orders]
        return learners.midpoint(*picks)


class Bumpy(Tolerance):
    def slack(self, disagreements):
        return 2 * (disagreements % 2) - (disagreements == 2)


class OtherTolerance(learners.Abstaining):
    def tolerance(self, hypotheses, n):
        return Bumpy(0, 0, n)


class Unclamped(learners.Abstaining):
    def selection_p(self, n):
        return self.p


class LastAmongEquals(learners.Voting):
    def chosen_midpoint(self, hypotheses, parts):
        return super().chosen_midpoint(hypotheses[::-1], parts)


class SquaredRisk(learners.Memorising):
    def risk(self, problem, output):
        return (problem.risk(output) - Fraction(1, 2)) ** 2


class FirstDrawOnly(learners.ERM):
    def __call__(self, hypotheses, x, y):
        return super().__call__(hypotheses, x[:1], y[:1])


class VotesForOne(learners.Voting):
    def from_counts(self, hypotheses, counts):
        chosen = self.chosen_midpoint(hypotheses, counts)
        return np.where(chosen == ABSTAIN, counts[2][:, 1] >= counts[2][:, 0], chosen)


class FairTies(learners.ERM):
    def from_counts(self, hypotheses, counts):
        errors = hypotheses @ (counts[0][:, 0] - counts[0][:, 1])
        best = hypotheses[errors == errors.min()]
        return {tuple(f): Fraction(1, len(best)) for f in best}


OWN = [
    BestOfTwo(),
    AsksTwice(),
    Unsure(),
    VotesAfterAsking(),
    Peeks(),
    PairOfAnyone(),
    PairsAtTwoPrices(),
    PairsOfTwoOrders(),
    OtherTolerance("1/5", delta="1/2"),
    Unclamped("1/2", delta="1/2"),
    LastAmongEquals("1/2", delta="1/2"),
    SquaredRisk(),
    FirstDrawOnly(),
    VotesForOne(1, delta="1/2"),
    FairTies(),
]


@pytest.fixture(params=OWN, ids=lambda each: each.title)
def own_learner(request):
    """Learners as a user might write them, one for each way of reaching the engine."""
    return request.param
