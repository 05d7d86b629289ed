"""Whether a way of filling in abstentions is an empirical minimiser over some smallest net.

A learner does not show its net, and there are many. No ball spans both values of a point that is
as heavy as the radius, so a smallest net is a smallest net of the light points for each labelling
of the heavy ones.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from verified_rates.errors import TooLarge
from verified_rates.finite.nets import MAX_LIGHT_POINTS


def minimises_over_a_net(
    masses: Sequence[float], radius: float, right: Sequence[int], wrong: Sequence[int]
) -> bool:
    """`right[x]` and `wrong[x]` count the draws at x that the filling gets right and wrong."""
    light = [x for x, mass in enumerate(masses) if mass < radius]
    # How many more errors a filling makes that differs from this one at x.
    costs = [a - b for a, b in zip(right, wrong, strict=True)]
    heavy = sorted(cost for x, cost in enumerate(costs) if x not in light)
    # The best other labelling of the heavy points makes this many more errors on them.
    rival = sum(cost for cost in heavy if cost < 0) or min(heavy, default=None)
    if sum(masses[x] for x in light) < radius:
        return rival is None or rival + sum(max(costs[x], 0) for x in light) >= 0
    if len(light) > MAX_LIGHT_POINTS:
        raise TooLarge(
            f"a smallest net needs a search over {len(light)} points lighter than its radius, "
            f"over the limit of {MAX_LIGHT_POINTS}"
        )
    # A corner of the cube is the set of light points at which it differs from the filling.
    distances, errors = [0.0], [0]
    for x in light:
        distances += [each + masses[x] for each in distances]
        errors += [each + costs[x] for each in errors]
    flips = tuple(flip for flip, distance in enumerate(distances) if distance < radius)
    everything, size = (1 << len(errors)) - 1, _fewest(len(errors), flips)
    balls = _balls(len(errors), flips)

    def making(least: int) -> list[int]:
        return [ball for ball, made in zip(balls, errors, strict=True) if made >= least]

    own = _covers(everything & ~balls[0], making(0), size - 1)
    return own and (rival is None or _covers(everything, making(-rival), size))


def _balls(corners: int, flips: tuple[int, ...]) -> list[int]:
    return [sum(1 << (centre ^ flip) for flip in flips) for centre in range(corners)]


def _covers(left: int, balls: list[int], budget: int) -> bool:
    if not left or not balls or left.bit_count() > budget * balls[0].bit_count():
        return not left
    corner = left & -left
    return any(_covers(left & ~ball, balls, budget - 1) for ball in balls if ball & corner)


@lru_cache(maxsize=1024)
def _fewest(corners: int, flips: tuple[int, ...]) -> int:
    balls = _balls(corners, flips)
    return next(k for k in count(1) if _covers((1 << corners) - 1 - balls[0], balls, k - 1))
