"""The problems on which a guarantee is tested. Near-ties are set just beyond its bound."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from verified_rates.finite import Problem, at_most_ones, cube, thresholds
from verified_rates.gate.scenarios import name_of
from verified_rates.gate.sizes import Scope

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
TENTH = Fraction(1, 10)
CONSTANTS = [[0, 0], [1, 1]]

Family = Callable[[Fraction], Problem]
"""Given a gap up to 1/4, a problem on which picking the runner-up costs that much risk."""


def coin(gap: Fraction) -> Problem:
    return Problem([HALF, HALF], [(1 + gap) / 2] * 2, CONSTANTS)


def noise_free_tie(gap: Fraction) -> Problem:
    return Problem([(1 + gap) / 2, (1 - gap) / 2], [0, 1], CONSTANTS)


def bounded_noise_tie(gap: Fraction) -> Problem:
    return Problem([HALF + gap, HALF - gap], [1 - QUARTER, QUARTER], CONSTANTS)


def tie_among_clear_points(gap: Fraction) -> Problem:
    return Problem([QUARTER, HALF, QUARTER], [TENTH, HALF - gap, 1 - TENTH], thresholds(3))


def one_light_point(gap: Fraction) -> Problem:
    return Problem([gap, HALF, HALF - gap], [1, 0, 1], [[0, 0, 1], [1, 0, 1], [1, 1, 0]])


def rare_points(count: int, n: int) -> Problem:
    """Labels that a sample of n is likely to miss: the worst case of memorising."""
    rare = Fraction(1, n + 1)
    hypotheses = [[0] * (count + 1), [1] * count + [0]]
    return Problem([rare] * count + [1 - count * rare], hypotheses[1], hypotheses)


def clear_winner(_: Fraction) -> Problem:
    return Problem(["1/6"] * 6, [0.1, 0, 0.1, 0.9, 1, 0.9], thresholds(6))


def noise_free_winner(_: Fraction) -> Problem:
    """Abstaining costs its most here, so even a loose bound rules it out."""
    return Problem([HALF, HALF], [0, 1], [[1, 0], [0, 1]])


def abstaining_just_loses(_: Fraction) -> Problem:
    return Problem([HALF, HALF], [0.2, 0.8], cube(2))


def misspecified(_: Fraction) -> Problem:
    return Problem([0.3, 0.3, 0.3, 0.1], [1, 1, 1, 0], at_most_ones(4, 1))


@cache
def _large_class() -> Problem:
    rows = np.random.RandomState(0).randint(2, size=(200, 300))
    # Most of the mass is on the last points, and the last hypothesis is the only good one.
    return Problem([1] * 260 + [20] * 40, rows[-1].tolist(), rows, normalise=True)


class Row(NamedTuple):
    """`runs` is the number of runs if it is sampled."""

    name: str
    family: Family
    n: int
    p: Fraction
    delta: Fraction
    runs: int


_TABLE: list[tuple[str, Family, int, Fraction, Fraction, int]] = [
    ("one rare point", lambda _: rare_points(1, 3), 3, QUARTER, HALF, 1000),
    ("two rare points", lambda _: rare_points(2, 5), 5, QUARTER, TENTH, 1000),
    ("a light point", one_light_point, 40, QUARTER, TENTH, 500),
    ("a clear winner", clear_winner, 400, QUARTER, TENTH, 200),
    ("a misspecified class", misspecified, 400, HALF, TENTH, 200),
    ("a clear winner", clear_winner, 2000, TENTH, TENTH / 10, 100),
    ("abstaining just loses", abstaining_just_loses, 2000, QUARTER, TENTH / 10, 100),
    ("a near-tie among clear points", tie_among_clear_points, 5000, QUARTER, TENTH / 10, 100),
    ("a near-tie under bounded noise", bounded_noise_tie, 5000, Fraction(2, 5), TENTH / 10, 100),
    ("a noise-free near-tie", noise_free_tie, 10_000, QUARTER, TENTH / 10, 150),
    ("a nearly fair coin", coin, 10_000, QUARTER, TENTH / 10, 150),
    ("a noise-free winner", noise_free_winner, 10_000, QUARTER, TENTH, 30),
    ("a large class", lambda _: _large_class(), 2000, QUARTER, TENTH / 10, 12),
    ("a noise-free near-tie", noise_free_tie, 100_000, QUARTER, TENTH / 10, 40),
]
_OWN_SIZES = (10, 100, 1000, 10_000)
# Picking from the class costs about 0.17/√n in the mean when the gap is 0.75/√n. This n makes
# that easiest to tell from a rate of 1/n.
_FOR_MEANS = (
    "a noise-free close race",
    lambda _: noise_free_tie(Fraction(1, 32)),
    551,
    QUARTER,
    TENTH,
    4000,
)


def hard_problems(scope: Scope, *, for_a_mean: bool) -> Iterator[Row]:
    """The gate's own problems or the user's, each at its own size or at the user's."""
    rows = [Row(*row) for row in ([*_TABLE, _FOR_MEANS] if for_a_mean else _TABLE)]
    if not scope.problems and not scope.ns:
        yield from (row for row in rows if scope.admits(row.family(QUARTER), row.n))
        return
    rows = list({row.name: row for row in rows if scope.admits(row.family(QUARTER), 1)}.values())
    if scope.problems:
        rows = [Row(name_of(each), _always(each), 0, QUARTER, TENTH, 0) for each in scope.problems]
    for n in scope.ns or [n for n in _OWN_SIZES if n <= scope.limits.n]:
        for row in rows:
            pairs = n * (len(row.family(QUARTER).hypotheses) + 10)
            yield row._replace(n=n, runs=min(max(2 * 10**7 // pairs, 20), 1000))


def _always(problem: Problem) -> Family:
    return lambda _: problem
