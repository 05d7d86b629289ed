"""The sizes of the cases of --like, and which of them a slow learner has time for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from verified_rates.finite import Problem


class Size(NamedTuple):
    hypotheses: int
    points: int
    n: int

    @property
    def work(self) -> int:
        """Roughly what a learner does that looks at each hypothesis on each draw and point."""
        return (self.hypotheses + 2) * (self.n + self.points)


SMALL, LARGEST = Size(30, 12, 600), Size(1000, 300, 100_000)
SMALL_CASES, RISING_CASES, LARGE_CASES = 1400, 56, 490

# The most pairs of a hypothesis and a draw in one part. `hypotheses[:, x]` takes 8 bytes a pair.
USUAL_PAIRS = 600_000
HEAVY_PAIRS = (1_500_000,) * 15 + (3_500_000,) * 15 + (20_000_000,) * 2

ALWAYS_RUN = 300
BUDGET = 30


@dataclass(frozen=True)
class Scope:
    """The limits of the gate's own cases, and the user's problems and sample sizes, if any."""

    limits: Size = LARGEST
    problems: tuple[Problem, ...] = ()
    ns: tuple[int, ...] = ()

    def admits(self, problem: Problem, n: int) -> bool:
        size = len(problem.hypotheses), problem.points, n
        return all(each <= limit for each, limit in zip(size, self.limits, strict=True))


def pick(rng: Generator, options: Sequence[Any]) -> Any:
    """As `rng.choice`, which is ten times slower."""
    return options[int(rng.random() * len(options))]


def _small(rng: Generator, scale: float, limits: Size) -> Size:
    tops = (SMALL.hypotheses, SMALL.points, SMALL.n ** pick(rng, [0.5, 0.75, 1]))
    size, points, n = (
        min(int(rng.random() * int(1.1 * top**scale + 1)) + 1, int(top)) for top in tops
    )
    if rng.random() < 0.5:  # with few points, each has enough draws to matter
        points = min(points, int(rng.integers(2, 5)))
    return Size(*map(min, (size, points, n), limits))


def _high(rng: Generator, limit: float) -> int:
    """Mostly near the limit, where every smaller cap bites, and seldom a round number."""
    kind, how_far = rng.random(), rng.random()
    share = 1 if kind < 0.15 else 1 - 0.3 * how_far if kind < 0.7 else limit ** (-how_far / 2)
    return max(int(limit * share), 1)


def _large(rng: Generator, shape: int, limits: Size) -> Size:
    """One dimension is as large as may be, and the others are what that leaves room for."""
    size, points, n = (_high(rng, limit) for limit in limits)
    few, some = int(rng.integers(2, 7)), int(rng.integers(8, 80))
    room = max(USUAL_PAIRS, 4 * limits.n)
    chosen = (
        (few, int(rng.integers(2, 7)), n),
        (size, some if rng.random() < 0.5 else points, _high(rng, room / size)),
        (few if rng.random() < 0.5 else some // 4, points, _high(rng, min(limits.n, room / 30))),
        (few, points if rng.random() < 0.5 else some, n),
        (some, points, _high(rng, room / some)),
        (size, some, _high(rng, room / size / 3)),
        (2 + few % 2, int(rng.integers(2, 5)), n),
    )[shape % 7]
    return Size(*map(min, chosen, limits))


def _heavy(rng: Generator, index: int, pairs: int, limits: Size) -> Size:
    """Many hypotheses and many draws at once."""
    fewest = pairs // limits.n + 2
    size = min(
        (limits.hypotheses, fewest, 4 * fewest, 2 * fewest, 8 * fewest)[index % 5],
        limits.hypotheses,
    )
    n = limits.n if index % 5 == 1 else min(limits.n, int(pairs / size * rng.uniform(0.9, 1)))
    return Size(size, limits.points, max(n, 1))


def sizes(scope: Scope, seed: int) -> Iterator[Size]:
    """From the smallest up, so that a fault is first met where it is easiest to follow."""
    rng, limits = np.random.default_rng([seed]), scope.limits
    for index in range(SMALL_CASES):
        yield _small(rng, min(1.0, 0.15 + 3 * index / SMALL_CASES), limits)
    for index in range(RISING_CASES):
        share = index / RISING_CASES
        pairs = zip(SMALL, limits, strict=True)
        rising = Size(*(min(int(low * (top / low) ** share), top) for low, top in pairs))
        yield _large(rng, index, rising)
    for index in range(LARGE_CASES):
        yield _large(rng, index, limits)
    for index, count in enumerate(HEAVY_PAIRS):
        yield _heavy(rng, index, count, limits)


def plan(scope: Scope, seed: int) -> list[tuple[Size, Problem | None]]:
    """Each case's size, and the user's problem that it is drawn from."""
    cases: list[tuple[Size, Problem | None]] = []
    for index, size in enumerate(sizes(scope, seed)):
        problem = scope.problems[index % len(scope.problems)] if scope.problems else None
        pairs = max(size.hypotheses * size.n, USUAL_PAIRS)
        if problem:
            rows = len(problem.hypotheses)
            size = Size(rows, problem.points, max(min(size.n, pairs // rows), 1))
        if scope.ns:
            n = scope.ns[index // max(len(scope.problems), 1) % len(scope.ns)]
            rows = size.hypotheses if problem else min(size.hypotheses, max(pairs // n, 2))
            size = Size(rows, size.points, n)
        cases.append((size, problem))
    # Where the user's sizes make every case large, a share of them does as much work.
    usual = 2 * (LARGE_CASES * USUAL_PAIRS + sum(HEAVY_PAIRS))
    share = max(usual / sum(size.work + 10 * size.n for size, _ in cases), 60 / len(cases))
    kept = np.random.default_rng([seed]).random(len(cases)) < share
    return [case for case, keep in zip(cases, kept, strict=True) if keep]


class Budget:
    """Leaves out the cases that would take a learner past so many seconds of work."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._cases, self._spent = 0, 0.0
        self._work, self._spent_on_work, self._worst_rate = 1, 0.0, 0.0

    def allows(self, size: Size) -> bool:
        if self._cases < ALWAYS_RUN and size.work <= SMALL.work:
            return True
        if size.n <= SMALL.n and size.hypotheses <= SMALL.hypotheses:
            return self._spent < self.seconds / 3
        # No case may take more than a tenth of what is left, so that there is time for many.
        rate = max(self._spent_on_work / self._work, self._worst_rate)
        return self._spent + 10 * rate * size.work < self.seconds

    def spend(self, size: Size, seconds: float) -> None:
        self._cases, self._spent = self._cases + 1, self._spent + seconds
        # The first calls may import or compile, and small ones say little about large ones.
        if self._cases > 10 and size.work > 5000:
            self._work, self._spent_on_work = self._work + size.work, self._spent_on_work + seconds
            if seconds > 0.5:
                self._worst_rate = max(self._worst_rate, seconds / size.work)
