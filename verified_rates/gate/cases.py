"""The calls on which a learner is compared with a specification.

A case is drawn at random, as a table of counts for each part. Then one of its decisions is made a
close race, and the hypotheses and draws that settle it are put where a shortcut would lose them.
"""

from math import sqrt
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from verified_rates.finite import Counts, Hypotheses, Problem, intervals, thresholds
from verified_rates.finite.nets import MAX_LIGHT_POINTS
from verified_rates.gate.calls import Call, Parameters
from verified_rates.gate.declarations import Declared, vc_alpha_squared
from verified_rates.gate.races import Draft, table
from verified_rates.gate.sizes import SMALL, Size, pick
from verified_rates.gate.specifications import Algorithm

TINY_LEVELS = (0, 0, 0, 1e-6, 1e-4)
LEVELS = (0.001, 0.05, 0.1, 0.2, 0.249, 0.25, 0.251, 0.3, 0.4, 0.5)
DELTAS = (1e-30, 1e-12, 1e-6, 0.01, 0.05, 0.1, 0.5, 0.9)
VC_POINTS = 8
SEAMS = ((32, 64, 128, 256, 512), (50, 100, 500))


def contested_points(algorithm: Algorithm, declared: Declared) -> int | None:
    """On how many points hypotheses may differ, where a smallest net or d must be searched for."""
    if "radius" in algorithm.parameters or declared.wants("radius"):
        return MAX_LIGHT_POINTS
    return VC_POINTS if declared.alpha is vc_alpha_squared or declared.wants("d") else None


def case(
    rng: Generator, algorithm: Algorithm, declared: Declared, size: Size, problem: Problem | None
) -> Call:
    """Only a parameter that the learner is told ever differs from what it has declared."""
    for _ in range(5):
        draft = _draft(rng, algorithm, declared, size, problem)
        draft.sharpen()
        if not draft.is_too_close():
            break
    rows = draft.hypotheses
    directions = [0, 0, 0, 1, 1, -1]
    if draft.deciders and rng.random() < (0.6 if draft.is_rare else 0.1):
        draft.set_back(pick(rng, draft.deciders))
        directions = [1, 1, 1, -1]
    if problem is None and draft.deciders and rng.random() < 0.85:
        decider, place = pick(rng, draft.deciders), _awkward_place(rng, len(rows))
        rows[[decider, place]] = rows[[place, decider]]
    parts = zip(draft.counts, draft.favours, strict=True)
    cells = [_ordered(rng, *part, pick(rng, directions)) for part in parts]
    return Call(rows, np.array(cells), draft.parameters, int(rng.integers(1000)))


def _awkward_place(rng: Generator, count: int) -> int:
    """At an end of the class, or where two blocks meet for most round sizes of block."""
    seams = [size for size in pick(rng, SEAMS) if size < count]
    if seams and rng.random() < 0.5:
        return int(seams[-1] - rng.integers(2))
    return count - 1 if rng.random() < 0.85 else 0


def _draft(
    rng: Generator, algorithm: Algorithm, declared: Declared, size: Size, problem: Problem | None
) -> Draft:
    counts: list[Counts] = []
    if problem is None:
        hypotheses = _hypotheses(rng, size, contested_points(algorithm, declared))
        truth = rng.random(size.points) < 0.5 if algorithm.noise_free else None
        # Parts mostly have unrelated distributions, so that mixing them up shows.
        for part in range(algorithm.parts):
            if not part or rng.random() < 0.8:
                chances = _chances(rng, hypotheses, size.n, truth)
            counts.append(_counts(rng, chances, size.n, 0.2 if truth is None else 0.6))
    else:
        hypotheses, chances = problem.matrix, np.array(problem.cells, dtype=float).reshape(-1, 2)
        truth = problem.bayes_rule == 1 if algorithm.noise_free else None
        if truth is not None:
            chances = chances.sum(axis=1, keepdims=True) * table(~truth, truth)
        counts = [_counts(rng, chances, size.n, 0.1) for _ in range(algorithm.parts)]
    parameters = _parameters(rng, algorithm, declared, hypotheses, size.n, problem)
    return Draft(rng, algorithm, declared, hypotheses, counts, parameters, truth)


def _hypotheses(rng: Generator, size: Size, contested: int | None) -> Hypotheses:
    count, points, _ = size
    width = points if contested is None else min(points, int(rng.integers(1, contested + 1)))
    if width > SMALL.points and rng.random() < 0.15:
        width = int(rng.integers(4, SMALL.points + 1))
    if rng.random() < 0.2:
        ends = np.sort(rng.integers(width + 1, size=(2, count, 1)), axis=0)
        rows = (ends[0] <= np.arange(width)) & (np.arange(width) < ends[1])
        if width <= SMALL.points:
            rows = rng.permutation((thresholds if rng.random() < 0.5 else intervals)(width))[:count]
    else:
        flips = rng.random((count, width), np.float32) < pick(rng, [0.2, 0.5, min(3 / width, 0.5)])
        rows = flips ^ (rng.random(width) < 0.5)
        if count > 1 and rng.random() < 0.3:  # the farthest pair, for counts that overflow
            rows[1] = ~rows[0]
    # Where they differ only on the last points, no key of the first 64 tells them apart.
    matrix = np.tile(rng.integers(2, size=points, dtype=np.int8), (len(rows), 1))
    matrix[:, points - width :] = rows
    return matrix if width == points or rng.random() < 0.6 else rng.permutation(matrix, axis=1)


def _chances(
    rng: Generator, hypotheses: Hypotheses, n: int, truth: NDArray[np.bool_] | None
) -> NDArray[np.float64]:
    """In proportion to the probability of each point and label."""
    points = hypotheses.shape[1]
    mass = rng.dirichlet(np.full(points, pick(rng, [0.3, 3])))
    if rng.random() < 0.25:  # a few points take nearly all, and the others are seen about once
        mass = np.full(points, 1 / n)
        mass[rng.integers(points, size=rng.integers(1, 4))] = 1
    p_one: Any = truth
    if truth is None:
        leaning = rng.uniform(-1, 1, points)
        if rng.random() < 0.3:  # one hypothesis is far ahead, or far behind
            leaning = (rng.choice(hypotheses) - 0.5) * rng.uniform(-2, 2)
        spread = pick(rng, [1 / sqrt(n), 1 / sqrt(n), 0.25, 0.5, 5])
        p_one = np.clip(0.5 + spread * leaning, 0, 1)
    return np.asarray(mass[:, None] * table(1.0 - p_one, p_one))


def _counts(rng: Generator, chances: NDArray[np.float64], n: int, how_often_full: float) -> Counts:
    cells = chances.ravel() / chances.sum()
    counts = np.zeros(len(cells), dtype=np.int64)
    if n >= 256 and np.count_nonzero(cells) > 1 and rng.random() < how_often_full:
        # A count that is a power of two overflows to nothing.
        full = rng.choice(len(cells), p=cells)
        counts[full] = pick(rng, [256, *[1 << (n.bit_length() - 1)] * 3])
        cells[full] = 0
    return (counts + rng.multinomial(n - counts.sum(), cells / cells.sum())).reshape(-1, 2)


def _parameters(
    rng: Generator,
    algorithm: Algorithm,
    declared: Declared,
    hypotheses: Hypotheses,
    n: int,
    problem: Problem | None,
) -> Parameters:
    p = float(pick(rng, LEVELS) if rng.random() < 0.6 else rng.integers(1, 501) / 1000)
    if rng.random() < (0.3 if n > SMALL.n else 0.1):
        p = float(pick(rng, TINY_LEVELS))
    if not p and algorithm.level != "p":  # the ranges of h and q are open at this end
        p = 1e-5
    values = declared.parameters(p=p, delta=float(pick(rng, DELTAS)))
    if declared.is_free("c") and algorithm.parts > 1:
        values = values._replace(c=float(pick(rng, [0.25, 0.5, 1, 1.5, 3, 9, 0.02, 30])))
    if declared.wants("mass"):
        mass = _mass(rng, hypotheses, n) if problem is None else tuple(map(float, problem.mass))
        values = values._replace(mass=mass)
        if declared.is_free("radius"):
            values = values._replace(radius=float(f"{rng.choice(mass) * rng.uniform(0.5, 3):.11g}"))
    return declared.complete(values, hypotheses, n)


def _mass(rng: Generator, hypotheses: Hypotheses, n: int) -> tuple[float, ...]:
    """A marginal in short decimals. Where hypotheses differ, it is often near a net's radius."""
    weights = 1 + rng.random(hypotheses.shape[1:])
    contested = hypotheses.any(axis=0) & ~hypotheses.all(axis=0)
    weights[contested] *= weights.sum() * 10 ** rng.uniform(0, 2, contested.sum()) / n
    units = np.maximum(weights / weights.sum() * 10**10, 1).astype(np.int64)
    units[units.argmax()] += 10**10 - units.sum()
    return tuple((units / 10**10).tolist())


def _ordered(
    rng: Generator, counts: Counts, favours: NDArray[Any], direction: int
) -> NDArray[np.int32]:
    """The draws, with those that favour the right answer scattered, or all at one end."""
    cells = np.repeat(np.arange(counts.size, dtype=np.int32), counts.ravel())
    rng.shuffle(cells)
    if not direction:
        return cells
    ranks = (direction * np.sign(favours.ravel())).astype(np.int8)
    return cells[np.argsort(ranks[cells], kind="stable")]
