"""What is measured: the cells of Table 1, the headline, and the theorems with a constant."""

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import Any, NamedTuple

from verified_rates.catalogue import lookup
from verified_rates.checking.guarantees import read_guarantee
from verified_rates.exact import probability
from verified_rates.learners import ERM, Abstaining, Learner, Memorising, SplitFree, Voting
from verified_rates.rates.candidates import Distributions
from verified_rates.rates.curves import Point, point_of
from verified_rates.rates.dependence import Growth
from verified_rates.rates.excess import level_of
from verified_rates.rates.search import hardest_problem
from verified_rates.rates.subjects import Gauge, Subject

DELTA, P, MARGIN = Fraction(1, 10), Fraction(1, 4), Fraction(1, 2)
CLASS = ((0, 0, 0), (1, 1, 0))
"""Two functions that disagree on two points and agree on a third: d = 1 and D = 2."""

_ANY = Distributions(CLASS)
_REALIZABLE = Distributions(CLASS, Fraction(1), well_specified=True)
_MASSART = Distributions(CLASS, MARGIN, well_specified=True)
_DETERMINISTIC = Distributions(CLASS, Fraction(1))
_BOUNDED_NOISE = Distributions(CLASS, MARGIN)


@dataclass(frozen=True)
class WorstFound:
    """The worst mean or δ-quantile in a family, when the learner's parts have size `scale`·n."""

    learner: Learner
    family: Distributions
    delta: Fraction | None = None
    scale: int = 1

    @property
    def subject(self) -> Subject:
        return Subject(self.learner)

    def __call__(self, n: int, trials: int, seed: int) -> Point:
        gauge = Gauge(self.subject, self.scale * n, may_sample=False, seed=seed)
        level = level_of(self.delta)
        return point_of(gauge.measure(hardest_problem(gauge, self.family, level, trials)), n, level)


def two_point_test(n: int) -> tuple[Fraction, Fraction]:
    """A bias ε near 3/(4√n), and a lower bound on the error of any guess at its sign.

    The guess sees n labels, each 1 with probability (1 ± ε)/2. None beats the majority.
    """
    bias = Fraction(750, isqrt(10**6 * n))
    coin = [1 - bias, 1 + bias]
    wrong, wrong_or_tied = (probability(coin, n, [[1, -1]], [b], enclose=True)[0] for b in (1, 0))
    return bias, (wrong + wrong_or_tied) / 2


def every_proper_learner(n: int, trials: int, seed: int) -> Point:
    """Two points of mass (1 ± ε)/2 have opposite labels, and the wrong function costs ε."""
    bias, error = two_point_test(n)
    return Point(n, bias * error)


def every_learner(n: int, trials: int, seed: int) -> Point:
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
    measure: Any
    """It gives a point from n, the trials and a seed; or if it is a `Growth`, all from n."""


TABLE = (
    Experiment("Realizable", "ERM", "d/n", WorstFound(ERM(), _REALIZABLE)),
    Experiment(f"Massart's setting (h = {MARGIN})", "ERM", "d/(hn)", WorstFound(ERM(), _MASSART)),
    Experiment(
        "Deterministic labels, finite D",
        "Memorising",
        "D/n",
        WorstFound(Memorising(), _DETERMINISTIC),
    ),
    Experiment(
        f"Bounded noise (h = {MARGIN}), finite D",
        "Algorithm 3.3",
        "D/(hn)",
        WorstFound(Voting(MARGIN, delta=DELTA), _BOUNDED_NOISE),
    ),
    Experiment("Infinite diameter", "Every learner", "1/√n", every_learner),
    Experiment("Arbitrary noise", "ERM", "√(d/n)", WorstFound(ERM(), _ANY)),
    Experiment(
        "Deterministic labels, finite D", "Every proper learner", "1/√n", every_proper_learner
    ),
)

ERM_ON_BOTH_HALVES = Experiment(
    "Any distribution", "ERM on all 2n draws", "1/√n", WorstFound(ERM(), _ANY, DELTA, scale=2)
)
ABSTAINING = Experiment(
    "Any distribution",
    "Algorithm 2.3",
    "1/(np)",
    WorstFound(Abstaining(P, delta=DELTA), _ANY, DELTA),
)
HEADLINE_CLAIM = "bz.thm2.1"


def _growth(learner: Learner, variable: str, margin: Fraction | int) -> Growth:
    return Growth(Subject(learner), variable, Fraction(margin))


_BOUNDED = f"Bounded noise (h = {MARGIN})"
GROWTH = (
    Experiment("Realizable", "ERM", "d/n", _growth(ERM(), "d", 1)),
    Experiment(TABLE[1].setting, "ERM", "d/(hn)", _growth(ERM(), "d", MARGIN)),
    Experiment("Arbitrary noise", "ERM", "√(d/n)", _growth(ERM(), "d", 0)),
    Experiment(
        "Arbitrary noise", "Algorithm 2.3", "d/(np)", _growth(Abstaining(P, delta=DELTA), "d", 0)
    ),
    Experiment("Deterministic labels", "Memorising", "D/n", _growth(Memorising(), "D", 1)),
    Experiment(
        _BOUNDED, "Algorithm 3.3", "D/(hn)", _growth(Voting(MARGIN, delta=DELTA), "D", MARGIN)
    ),
)


class ProvedRate(NamedTuple):
    claim_id: str
    learner: str
    measure: WorstFound


THEOREMS = (
    ProvedRate("bz.eq2", "ERM", WorstFound(ERM(), _ANY, DELTA)),
    ProvedRate("bz.eq7", "ERM", WorstFound(ERM(), _MASSART, DELTA)),
    ProvedRate(
        HEADLINE_CLAIM, "Algorithm 2.3", WorstFound(Abstaining(P, delta=DELTA), _ANY, DELTA)
    ),
    ProvedRate(
        "bz.thm3.2",
        "Algorithm 3.3",
        WorstFound(Voting(MARGIN, delta=DELTA), _BOUNDED_NOISE, DELTA),
    ),
    ProvedRate("bz.prop3.10", "Memorising", WorstFound(Memorising(), _DETERMINISTIC)),
    ProvedRate("extra.split_free", "Split-free", WorstFound(SplitFree(P), _ANY, DELTA)),
)


def proved_bound(claim_id: str, point: Point) -> Fraction:
    """What the claim allows on the point's problem, rounded up."""
    assert point.problem is not None
    promise = read_guarantee(lookup(claim_id)).at(point.problem, point.n, p=P, delta=DELTA)
    assert promise.applies, f"{claim_id} says nothing of {point.problem}"
    return promise.bound
