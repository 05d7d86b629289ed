"""A search for the distribution on which a learner does worst.

It climbs from the best of many starts, which have near-ties of order 1/√n and masses of order
1/n. What it returns is attained, so it is a lower bound on the worst case and no proof of it.
"""

from collections.abc import Hashable
from fractions import Fraction
from itertools import accumulate
from math import log, pow
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from verified_rates.checking.steering.climbing import climb
from verified_rates.exact.coins import NoExactLaw
from verified_rates.exact.laws import Law
from verified_rates.exact.limits import BeyondTheEngine
from verified_rates.exact.progress import report
from verified_rates.finite import Number, Problem, whole_number
from verified_rates.learners.registry import LearnerSource
from verified_rates.rates.candidates import Distributions, Trial, read_family
from verified_rates.rates.excess import bounds, level_of
from verified_rates.rates.subjects import Gauge, Subject, estimate


class WorstCase(NamedTuple):
    """A problem, and the exact mean or quantile of the learner's excess risk on it."""

    problem: Problem
    excess: Fraction


def worst_case(
    learner: LearnerSource,
    hypotheses: object,
    n: int,
    *,
    delta: Number | None = None,
    margin: Number = 0,
    well_specified: bool = False,
    trials: int = 300,
    seed: int = 0,
    **given: Any,
) -> WorstCase:
    """The largest mean excess risk found or, given δ, the largest δ-quantile.

    The distributions tried have Massart's margin at least `margin`, and with `well_specified`
    their Bayes rule is in the class. Other keywords are the learner's parameters, and one that
    takes `delta` and has none gets this one.
    """
    family, level = read_family(hypotheses, margin, well_specified), level_of(delta)
    subject = Subject(learner, given, {} if delta is None else {"delta": delta})
    gauge = Gauge(subject, whole_number(n, "n"), may_sample=False, seed=seed)
    try:
        problem = hardest_problem(gauge, family, level, trials)
        return WorstCase(problem, bounds(gauge.exact(problem), level)[0])
    except (BeyondTheEngine, NoExactLaw) as error:
        advice = "compare(hypotheses, [learner], [n]) makes this search, sampling where it must"
        raise type(error)(f"{error}. {advice}") from None


def hardest_problem(
    gauge: Gauge, family: Distributions, level: Fraction | None, trials: int
) -> Problem:
    """The problem found with the largest mean, or else quantile at this level."""
    terrain = _Problems(gauge, family, level, whole_number(trials, "trials"))
    climb(terrain, trials, terrain.random)
    report("search", trials, trials)
    return max(terrain.attempts, key=attrgetter("excess")).problem


class _Attempt(NamedTuple):
    excess: float
    slack: tuple[float]
    niche: Hashable
    candidate: Trial
    problem: Problem


class _Problems:
    """The terrain of the climb."""

    is_done = False

    def __init__(
        self, gauge: Gauge, family: Distributions, level: Fraction | None, trials: int
    ) -> None:
        self._gauge, self._family, self._level, self._trials = gauge, family, level, trials
        self.random, self.attempts = Random(gauge.seed), list[_Attempt]()
        cost = gauge.learner.abstention_cost
        self._p = 0.0 if cost is None else 0.5 - float(Fraction(cost))

    @property
    def spent(self) -> int:
        return len(self.attempts)

    def start(self) -> _Attempt:
        return self._attempt(Trial.start(self._family, self._gauge.n, self._p, self.random))

    def step(self, point: _Attempt, stride: float) -> _Attempt:
        return self._attempt(point.candidate.moved(self.random, stride))

    def leap(self, behind: _Attempt, point: _Attempt) -> _Attempt:
        return self._attempt(point.candidate.away_from(behind.candidate))

    def _attempt(self, candidate: Trial) -> _Attempt:
        report("search", self.spent, self._trials)
        problem, level = candidate.problem(), self._level
        law = self._gauge.glance(problem)
        excess = estimate(law, level) if law.method == "sampled" else float(bounds(law, level)[0])
        promise = excess if level is None else _soft_quantile(law, float(1 - level))
        self.attempts.append(_Attempt(excess, (-promise,), candidate.kind, candidate, problem))
        return self.attempts[-1]


def _soft_quantile(law: Law[Any], delta: float) -> float:
    """A quantile jumps, so the climb gives part credit to an excess whose tail is short of δ."""
    if not delta:
        return float(max(law))
    excesses, chances = zip(*reversed(law.approximately()), strict=True)
    steepness = 1 - 2 / log(delta)
    return float(
        max(
            excess * pow(min(1, tail / delta), steepness)
            for excess, tail in zip(excesses, accumulate(chances), strict=True)
        )
    )
