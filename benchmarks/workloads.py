"""Nine workloads, each solved by this engine and by icepool.

W1 is the law of ERM's risk. W2 is the chance that some f has (Pf − Pₙf)/√Pf > 2/√n. W3 is the law
of Algorithm 2.3's Rᵖ, with α² = 2/n, c = 1 and p = 1/10. Cell probabilities are hundredths.
"""

from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise, product
from math import isqrt
from typing import NamedTuple

import icepool_peer

from verified_rates import Problem, learners, risk_law
from verified_rates.exact import probability


class Workload(NamedTuple):
    name: str
    weights: list[int]
    functions: list[list[int]]
    n: int

    @property
    def title(self):
        return f"{self.name}, n = {self.n:,}"

    def redrawn(self, random):
        """Other weights in hundredths, and other functions, as many and on as many points."""
        cuts = sorted(random.sample(range(1, 100), len(self.weights) - 1))
        cube = [list(f) for f in product((0, 1), repeat=len(self.functions[0]))]
        return self._replace(
            weights=[b - a for a, b in pairwise([0, *cuts, 100])],
            functions=random.sample(cube, len(self.functions)),
        )

    def peer(self):
        solve = {
            "W1": icepool_peer.erm_risk,
            "W2": icepool_peer.ratio_deviation,
            "W3": icepool_peer.abstaining_risk,
        }[self.name[:2]]
        return partial(solve, self.weights, self.functions, self.n)

    def engine(self, enclose=False):
        """Like the peer, it starts from a problem that has been read."""
        if self.name.startswith("W2"):
            return partial(_ratio_deviation, self.weights, self.functions, self.n, enclose)
        abstaining = learners.Abstaining("1/10", c=1, alpha_squared=Fraction(2, self.n))
        learner = learners.ERM() if self.name.startswith("W1") else abstaining
        return partial(risk_law, self.problem(), learner, self.n, enclose=enclose)

    def problem(self):
        pairs = list(zip(self.weights[::2], self.weights[1::2], strict=True))
        mass = [Fraction(zeros + ones, 100) for zeros, ones in pairs]
        p_one = [Fraction(ones, zeros + ones) for zeros, ones in pairs]
        return Problem(mass, p_one, self.functions)


def _ratio_deviation(weights, functions, n, enclose):
    means = [sum(map(int.__mul__, weights, f)) for f in functions]
    needs = [-((isqrt(400 * n * mean) - n * mean) // 100) for mean in means]
    chance = probability(weights, n, functions, needs, enclose=enclose)
    if enclose:
        return {False: chance}
    return {deviates: q for deviates, q in ((False, chance), (True, 1 - chance)) if q}


def _thresholds(size):
    return [[int(x >= t) for x in range(size)] for t in range(size + 1)]


def _intervals(size):
    return [[int(a <= x <= b) for x in range(size)] for a in range(size) for b in range(a, size)]


def _sparse(size, ones):
    subsets = (s for k in range(ones + 1) for s in combinations(range(size), k))
    return [[int(x in s) for x in range(size)] for s in subsets]


_TWO = [27, 23, 21, 29]
_THREE = [19, 14, 16, 18, 13, 20]
_FOUR = [15, 11, 14, 12, 11, 13, 10, 14]
_SIX = [9, 8, 7, 10, 11, 6, 8, 9, 7, 9, 9, 7]
WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("W1a", _TWO, [[0, 0], [1, 1]], 2048),
        Workload("W1b", _THREE, _thresholds(3), 128),
        Workload("W1c", _FOUR, _thresholds(4), 96),
        Workload("W1d", _SIX, _sparse(6, 2), 24),
        Workload("W2a", [19, 23, 27, 31], _intervals(4), 512),
        Workload("W2b", _THREE, _intervals(6), 320),
        Workload("W3a", _TWO, _thresholds(2), 96),
        Workload("W3b", _THREE, _thresholds(3), 28),
        Workload("W3c", _FOUR, _thresholds(4), 16),
    )
}
