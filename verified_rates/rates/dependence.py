"""How the excess risk grows with the VC dimension d and the diameter D, at one n.

The classes are too large to search freely, so the points on which they differ are made alike, and
a grid of their mass and margin is tried. A larger cube takes the hardest of a smaller one.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import isqrt
from typing import NamedTuple

import numpy as np

from verified_rates.finite import Hypotheses, Problem, cube
from verified_rates.rates.curves import Point, point_of
from verified_rates.rates.subjects import Gauge, Subject, estimate

SIZES = {"d": (1, 2, 4, 8), "D": (4, 8, 16, 32)}
GROWTH_N = 256
"""Large beside every d and D, and small enough for most laws to be computed."""

_LARGEST_CUBE_TO_SEARCH = 2
_ONE = Fraction(1)
_MARGINS = (Fraction(1, 2), Fraction(3, 4), _ONE)
_SIGHTINGS = (Fraction(1, 4), Fraction(1, 2), _ONE, Fraction(2))


class _Shape(NamedTuple):
    """The points have this margin, or else one near √(d/n), and a share of them lean to 1.

    Each is expected `sightings`/margin² times, as far as there is mass.
    """

    margin: Fraction | None
    sightings: Fraction
    ones: Fraction


@dataclass(frozen=True)
class Growth:
    """The worst mean excess found with margin at least `margin`, where `variable` is d or D.

    For d the class is every function on d points, so the Bayes rule is in it. For D it is two
    functions that differ on D points, of which all or 3/4 have the likelier label 1.
    """

    subject: Subject
    variable: str
    margin: Fraction
    runs: int | None = None
    seed: int = 0

    def __call__(self, n: int) -> list[Point]:
        points, hardest = [], None
        for size in SIZES[self.variable]:
            gauge = Gauge(self.subject, n, may_sample=True, runs=self.runs, seed=self.seed)
            if hardest is None or self.variable == "D" or size <= _LARGEST_CUBE_TO_SEARCH:
                means = {
                    shape: estimate(gauge.glance(self._problem(size, n, shape)), None)
                    for shape in self._shapes()
                }
                hardest = max(means, key=means.__getitem__)
            law = gauge.measure(self._problem(size, n, hardest))
            points.append(point_of(law, n, None)._replace(size=size))
        return points

    def _shapes(self) -> list[_Shape]:
        shares = [_ONE] if self.variable == "d" else [_ONE, Fraction(3, 4)]
        margins = sorted({max(self.margin, margin) for margin in _MARGINS})
        rare = [_Shape(*each) for each in product(margins, _SIGHTINGS, shares)]
        return rare + [_Shape(None, Fraction(10**9), share) for share in shares]

    def _problem(self, size: int, n: int, shape: _Shape) -> Problem:
        """One more point, on which the class agrees, takes the mass that is left."""
        varied: Hypotheses = cube(size) if self.variable == "d" else cube(1).repeat(size, axis=1)
        dimension = size if self.variable == "d" else 1
        near_tie = Fraction(max(1, isqrt(750**2 * dimension // n)), 1000)
        margin = shape.margin or min(_ONE, max(self.margin, near_tie))
        mass = min(Fraction(1, size), shape.sightings / (n * margin**2))
        p_one = [(1 + margin if x < shape.ones * size else 1 - margin) / 2 for x in range(size)]
        hypotheses = np.pad(varied, ((0, 0), (0, 1)))
        return Problem([*[mass] * size, 1 - mass * size], [*p_one, 0], hypotheses)
