"""Smallest L₁(P_X) nets of a boolean cube, and the diameter D_{P_X}(n) of Definition 3.5.

Centres are members of the cube, since Algorithm 3.8 predicts with them. Balls are open, which
makes the maximum in Definition 3.5 attained.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.finite.irrational import ExactValue, log2
from verified_rates.finite.numbers import Number, in_range, whole_number
from verified_rates.finite.tables import Hypotheses, as_distribution, as_hypotheses

MAX_POINTS = 16
MAX_LIGHT_POINTS = 5


def _check_cube(points: int) -> None:
    if points > MAX_POINTS:
        raise TooLarge(
            f"two hypotheses disagree on {points} points, over the limit of {MAX_POINTS} "
            "for a net of their cube; try a smaller domain"
        )


def _subset_masses(masses: Sequence[Fraction]) -> list[Fraction]:
    """The mass of every subset, indexed by its bits."""
    _check_cube(len(masses))
    totals = [Fraction(0)]
    for mass in masses:
        totals += [total + mass for total in totals]
    return totals


@lru_cache(maxsize=1024)
def _fewest_centres(points: int, flips: tuple[int, ...]) -> tuple[int, ...]:
    """A smallest set of corners of the cube from which the given flips reach every corner."""
    balls = [sum(1 << (centre ^ flip) for flip in flips) for centre in range(1 << points)]

    def cover(left: int, budget: int) -> tuple[int, ...] | None:
        if not left:
            return ()
        if left.bit_count() > budget * len(flips):
            return None
        corner = (left & -left).bit_length() - 1
        for centre in (corner ^ flip for flip in flips):
            if (others := cover(left & ~balls[centre], budget - 1)) is not None:
                return centre, *others
        return None

    # The cube looks the same from every corner, so 0 may be taken as a centre.
    uncovered = (1 << len(balls)) - 1 - balls[0]
    covers = (cover(uncovered, budget) for budget in range(len(balls)))
    return 0, *next(others for others in covers if others is not None)


def _light_centres(masses: Sequence[Fraction], radius: ExactValue) -> tuple[int, ...]:
    """A smallest net of the cube on points that are each lighter than the radius."""
    if radius > sum(masses, Fraction(0)):
        return (0,)
    if len(masses) > MAX_LIGHT_POINTS:
        raise TooLarge(
            f"a smallest net needs a search over {len(masses)} points lighter than its radius, "
            f"over the limit of {MAX_LIGHT_POINTS}; try a larger n or a smaller domain"
        )
    flips = tuple(flip for flip, mass in enumerate(_subset_masses(masses)) if radius > mass)
    return _fewest_centres(len(masses), flips)


def cube_net(masses: Sequence[Fraction], radius: ExactValue) -> Hypotheses:
    """A smallest net of all 0/1 functions on points with these masses, in lexicographic order."""
    # No ball spans both values of a heavy point, so the net is a product.
    light = [x for x, mass in enumerate(masses) if mass and radius > mass]
    heavy = [x for x, mass in enumerate(masses) if mass and x not in light]
    if len(heavy) > MAX_POINTS:
        raise TooLarge(f"the net has over 2^{MAX_POINTS} members; try a smaller domain")
    centres = _light_centres([masses[x] for x in light], radius)
    members = list(product(centres, product((0, 1), repeat=len(heavy))))
    net = np.zeros((len(members), len(masses)), dtype=np.int8)
    for row, (centre, values) in zip(net, members, strict=True):
        row[light] = [centre >> i & 1 for i in range(len(light))]
        row[heavy] = values
    return np.array(sorted(net.tolist()), dtype=np.int8)


def distribution_diameter(
    hypotheses: ArrayLike, mass: Iterable[Number], n: int, *, c1: Number = 1
) -> ExactValue:
    """D_{P_X}(n) = n · max {γ : c₁nγ ≤ log₂ N(C_{f,g}, γ, L₁)}, over all pairs f and g."""
    matrix, masses = as_hypotheses(hypotheses), as_distribution(mass)
    n, constant = whole_number(n, "n"), in_range(c1, "c1", "(0, inf)")
    if len(masses) != matrix.shape[1]:
        raise InvalidInput(
            f"mass has length {len(masses)}, but each hypothesis has length {matrix.shape[1]}"
        )
    rows = {
        frozenset(x for x in np.flatnonzero(row).tolist() if masses[x])
        for row in {row.tobytes(): row for row in matrix ^ matrix[0]}.values()
    }
    _check_cube(max(map(len, rows)))
    sets = {f ^ g for f, g in combinations(rows, 2)}
    # A cube is no harder to cover than one that holds it.
    sets -= {each - {x} for each in sets for x in each}
    cubes = {tuple(sorted(masses[x] for x in each)) for each in sets}
    # N is a step function of γ. The last γ that qualifies ends a step, or is log₂N / (c₁n).
    step_end, net_size = Fraction(0), 1
    for cube in cubes:
        for gamma in sorted(set(_subset_masses(cube)))[1:]:
            light = [mass for mass in cube if mass < gamma]
            size = len(_light_centres(light, gamma)) << (len(cube) - len(light))
            if log2(size) < constant * n * gamma:
                net_size = max(net_size, size)
                break
            step_end = max(step_end, gamma)
    crossing = log2(net_size) / constant
    return crossing if crossing > n * step_end else n * step_end
