"""A problem with a sample size and parameters, and the calls that it gives rise to."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import accumulate, product
from math import gcd, prod

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from verified_rates.finite import Problem
from verified_rates.gate.calls import Call, Cells, Parameters
from verified_rates.gate.declarations import Declared

_TICKETS = 2**62


@dataclass(frozen=True)
class Scenario:
    name: str
    problem: Problem
    n: int
    p: Fraction
    delta: Fraction

    def __str__(self) -> str:
        return f"{self.name} (n = {self.n:,}, p = {self.p}, δ = {self.delta})"


def name_of(problem: Problem) -> str:
    """It changes if the user's problem does, so that no baseline is taken for another's."""
    digest = sha256(repr((problem.weights, problem.hypotheses)).encode()).hexdigest()
    return f"problem {digest[:10]}"


def dividing(n: int, parts: int, declared: Declared) -> int:
    """The least size from n at which so many parts can be cut into the learner's own."""
    step = declared.parts // gcd(declared.parts, parts)
    return -(-n // step) * step


@dataclass(frozen=True)
class Samples:
    """The calls of one scenario, each with so many parts of n draws."""

    scenario: Scenario
    declared: Declared
    parts: int

    @cached_property
    def parameters(self) -> Parameters:
        at, problem = self.scenario, self.scenario.problem
        p, delta, h = map(float, (at.p, at.delta, problem.margin))
        values = self.declared.parameters(p=p, delta=delta, h=h)
        if self.declared.wants("mass"):
            values = values._replace(mass=tuple(map(float, problem.mass)))
        return self.declared.complete(values, problem.matrix, at.n)

    @cached_property
    def _ends(self) -> NDArray[np.int64]:
        """Integer weights give exactly the problem's law, or past 62 bits, that many of it."""
        ends = list(accumulate(self.scenario.problem.weights))
        return np.array([end * min(ends[-1], _TICKETS) // ends[-1] for end in ends])

    def _call(self, cells: Cells, rng: Generator) -> Call:
        return Call(self.scenario.problem.matrix, cells, self.parameters, int(rng.integers(2**32)))

    def draw(self, rng: Generator) -> Call:
        """A call on a fresh i.i.d. sample."""
        tickets = rng.integers(self._ends[-1], size=(self.parts, self.scenario.n))
        return self._call(np.searchsorted(self._ends, tickets, side="right").astype(np.int32), rng)

    def are_at_most(self, limit: int) -> bool:
        """Whether so few ordered samples are possible."""
        cells = sum(mass > 0 for mass in self.scenario.problem.cells)
        return bool(cells ** min(self.parts * self.scenario.n, limit) <= limit)

    def every(self, rng: Generator) -> Iterator[tuple[Call, Fraction]]:
        """A call on each possible ordered sample, and its probability."""
        masses = self.scenario.problem.cells
        support = [cell for cell, mass in enumerate(masses) if mass]
        for sample in product(support, repeat=self.parts * self.scenario.n):
            cells = np.array(sample).reshape(self.parts, -1)
            yield self._call(cells, rng), prod((masses[cell] for cell in sample), start=Fraction(1))
