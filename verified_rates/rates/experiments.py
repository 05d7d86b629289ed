"""What is measured: the cells of Table 1, the headline, and the theorems with a constant."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from verified_rates.checking.guarantees import read_guarantee
from verified_rates.exact import probability
from verified_rates.learners import ERM, Abstaining, Learner, Memorising, SplitFree, Voting
from verified_rates.logic import Claim
from verified_rates.rates.candidates import Family
from verified_rates.rates.curves import Point
from verified_rates.rates.excess import enclose_excess_risk
from verified_rates.rates.search import hardest_problem
from verified_rates.theory.papers.bousquet_zhivotovskiy.deterministic_labels.memorising import (
    memorising_mean_excess,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.fast_rates import abstaining_fast_rate
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.erm import (
    erm_rate_with_margin,
    erm_slow_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.split_free import (
    split_free_fast_rate,
)
from verified_rates.theory.papers.bousquet_zhivotovskiy.finite_classes.voting import (
    voting_fast_rate,
)

DELTA, P, MARGIN = Fraction(1, 10), Fraction(1, 4), Fraction(1, 2)
CLASS = ((0, 0, 0), (1, 1, 0))
"""Two functions that disagree on two points and agree on a third: d = 1 and D = 2."""

_ANY = Family(CLASS)
_REALIZABLE = Family(CLASS, Fraction(1), well_specified=True)
_MASSART = Family(CLASS, MARGIN, well_specified=True)
_DETERMINISTIC = Family(CLASS, Fraction(1))
_BOUNDED_NOISE = Family(CLASS, MARGIN)


@dataclass(frozen=True)
class Search:
    """The worst mean or δ-quantile in a family, when the learner's parts have size `scale`·n."""

    learner: Learner
    family: Family
    delta: Fraction | None = None
    scale: int = 1

    def __call__(self, n: int, trials: int) -> Point:
        size = self.scale * n
        problem = hardest_problem(self.learner, self.family, size, delta=self.delta, trials=trials)
        low, _ = enclose_excess_risk(problem, self.learner, size, delta=self.delta)
        return Point(n, low, problem)


def two_point_test(n: int) -> tuple[Fraction, Fraction]:
    """A bias ε near 3/(4√n), and a lower bound on the error of any guess at its sign.

    The guess sees n labels, each 1 with probability (1 ± ε)/2. None beats the majority.
    """
    bias = Fraction(750, isqrt(10**6 * n))
    coin = [1 - bias, 1 + bias]
    wrong, wrong_or_tied = (probability(coin, n, [[1, -1]], [b], enclose=True)[0] for b in (1, 0))
    return bias, (wrong + wrong_or_tied) / 2


def every_proper_learner(n: int, trials: int) -> Point:
    """Two points of mass (1 ± ε)/2 have opposite labels, and the wrong function costs ε."""
    bias, error = two_point_test(n)
    return Point(n, bias * error)


def every_learner(n: int, trials: int) -> Point:
    """Two constant functions on n³ equal points, whose fixed labels were tossed with bias ±ε.

    On a point that it has not seen, a learner pays ε for guessing the bias wrongly. It has seen
    at most n of the points, and may be right on all of those.
    """
    bias, error = two_point_test(n)
    best = (1 - bias) / 2
    return Point(n, (1 - Fraction(1, n**2)) * (best + bias * error) - best)


class Experiment(NamedTuple):
    setting: str
    learner: str
    rate: str
    measure: Callable[[int, int], Point]


TABLE = (
    Experiment("Realizable", "ERM", "d/n", Search(ERM(), _REALIZABLE)),
    Experiment("Massart's setting", "ERM", "d/(hn)", Search(ERM(), _MASSART)),
    Experiment(
        "Deterministic labels, finite D", "Memorising", "D/n", Search(Memorising(), _DETERMINISTIC)
    ),
    Experiment(
        "Bounded noise, finite D",
        "Algorithm 3.3",
        "D/(hn)",
        Search(Voting(MARGIN, delta=DELTA), _BOUNDED_NOISE),
    ),
    Experiment("Infinite diameter", "Every learner", "1/√n", every_learner),
    Experiment("Arbitrary noise", "ERM", "√(d/n)", Search(ERM(), _ANY)),
    Experiment(
        "Deterministic labels, finite D", "Every proper learner", "1/√n", every_proper_learner
    ),
)

ERM_ON_BOTH_HALVES = Experiment(
    "Any distribution", "ERM on all 2n draws", "1/√n", Search(ERM(), _ANY, DELTA, scale=2)
)
ABSTAINING = Experiment(
    "Any distribution", "Algorithm 2.3", "1/(np)", Search(Abstaining(P, delta=DELTA), _ANY, DELTA)
)


class Theorem(NamedTuple):
    claim: Claim
    learner: str
    measure: Search


THEOREMS = (
    Theorem(erm_slow_rate, "ERM", Search(ERM(), _ANY, DELTA)),
    Theorem(erm_rate_with_margin, "ERM", Search(ERM(), _MASSART, DELTA)),
    Theorem(abstaining_fast_rate, "Algorithm 2.3", Search(Abstaining(P, delta=DELTA), _ANY, DELTA)),
    Theorem(
        voting_fast_rate,
        "Algorithm 3.3",
        Search(Voting(MARGIN, delta=DELTA), _BOUNDED_NOISE, DELTA),
    ),
    Theorem(memorising_mean_excess, "Memorising", Search(Memorising(), _DETERMINISTIC)),
    Theorem(split_free_fast_rate, "Split-free", Search(SplitFree(P), _ANY, DELTA)),
)


def proved_bound(claim: Claim, point: Point) -> Fraction:
    """What the claim allows on the point's problem, rounded up."""
    assert point.problem is not None
    promise = read_guarantee(claim).at(point.problem, point.n, p=P, delta=DELTA)
    assert promise.applies, f"{claim.id} says nothing of {point.problem}"
    return promise.bound
