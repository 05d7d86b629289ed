"""Many short climbs, from the best point of each kind. It knows nothing of claims.

The best point overall is often a trap, such as a trivial equality. So the best point of every
*niche* is kept, under each measure, and the work is shared among them by rank. Each round starts
afresh, and the last also takes up the best of the earlier ones.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import exp, inf
from random import Random
from typing import Generic, Protocol, TypeVar

_FOR_STARTS = 0.35
_PATIENCE, _LONGEST_CLIMB = 7, 40
_LEAST_GAIN = 1e-4  # less is a creep towards some limit, which is not worth following


class Placed(Protocol):
    @property
    def slack(self) -> Sequence[float]:
        """One number for each measure. Lower is better."""

    @property
    def niche(self) -> Hashable: ...


Point = TypeVar("Point", bound=Placed)


class Terrain(Protocol[Point]):
    """Each call of `start`, `step` or `leap` adds to `spent`, and gives None if it led nowhere."""

    @property
    def spent(self) -> int: ...

    @property
    def is_done(self) -> bool: ...

    def start(self) -> Point | None: ...

    def step(self, point: Point, stride: float) -> Point | None:
        """A neighbour, whose numbers differ by a factor of about exp(±stride)."""

    def leap(self, behind: Point, point: Point) -> Point | None:
        """Onward in the direction from `behind` to `point`."""


@dataclass
class _Lead(Generic[Point]):
    point: Point
    stride: float = 0.7
    spent: int = 0


class _Climbs(Generic[Point]):
    def __init__(self, terrain: Terrain[Point], weights: Sequence[float], random: Random) -> None:
        self.terrain, self.weights, self.random = terrain, weights, random
        self.leads: list[dict[Hashable, _Lead[Point]]] = [{} for _ in weights]

    def note(self, point: Point | None) -> None:
        for measure, leads in enumerate(self.leads) if point else ():
            assert point is not None
            lead = leads.setdefault(point.niche, _Lead(point))
            if point.slack[measure] <= lead.point.slack[measure]:
                lead.point = point

    def ranked(self, measure: int) -> list[_Lead[Point]]:
        return sorted(self.leads[measure].values(), key=lambda lead: lead.point.slack[measure])

    def best(self, count: int) -> list[Point]:
        measures = [k for k, weight in enumerate(self.weights) if weight]
        return [lead.point for k in measures for lead in self.ranked(k)[:count]]

    def climb(self, until: int) -> None:
        terrain, random, began = self.terrain, self.random, self.terrain.spent
        (measure,) = random.choices(range(len(self.weights)), self.weights)
        leads = self.ranked(measure)
        usual = 1 + max(lead.spent for lead in leads) / 4
        lead = min(enumerate(leads), key=lambda at: (at[0] + 1.5) * (at[1].spent + usual))[1]
        origin = point = lead.point
        behind, misses = None, 0
        for _ in range(_LONGEST_CLIMB):
            if misses >= _PATIENCE or terrain.spent >= until or terrain.is_done:
                break
            if behind is None and point is not origin and random.random() < 0.1:
                behind = origin
            if behind is not None:
                new = terrain.leap(behind, point)
            elif random.random() < 0.25:
                new = terrain.step(point, exp(random.uniform(-4, 1.5)))
            else:
                new = terrain.step(point, lead.stride * exp(random.gauss(0, 0.7)))
            self.note(new)
            gain = -inf if new is None else point.slack[measure] - new.slack[measure]
            if new is not None and gain > _LEAST_GAIN * min(abs(point.slack[measure]), 1):
                behind, point, misses = behind or point, new, 0
                lead.stride = min(lead.stride * 1.4, 2)
                continue
            if new is not None and new.slack[measure] <= point.slack[measure]:
                point = new
            elif behind is None:
                lead.stride = max(lead.stride * 0.9, 1e-6)
            behind, misses = None, misses + 1
        lead.spent += terrain.spent - began


def climb(
    terrain: Terrain[Point],
    budget: int,
    random: Random,
    *,
    weights: Sequence[float] = (1,),
    known: Iterable[Point] = (),
    rounds: int = 1,
    with_starts: bool = False,
) -> list[Point]:
    """Spend the budget, and give the best few points of each measure.

    `weights` shares the climbs among the measures. `known` points stand in for the first starts,
    unless `with_starts`.
    """
    began, kept, best = terrain.spent, list(known), list[Point]()
    for number in range(1, rounds + 1):
        until = began + budget * number * (number + 1) // (rounds * (rounds + 1))
        climbs = _Climbs(terrain, weights, random)
        for point in kept if number == 1 else best if number == rounds else ():
            climbs.note(point)
        first_climb = terrain.spent + _FOR_STARTS * (until - terrain.spent) * (
            number > 1 or with_starts or not kept
        )
        while terrain.spent < until and not terrain.is_done:
            if terrain.spent < first_climb or not climbs.leads[0]:
                climbs.note(terrain.start())
            else:
                climbs.climb(until)
        best = climbs.best(3) if number == rounds else best + climbs.best(1)
    return list({id(point): point for point in best}.values())
