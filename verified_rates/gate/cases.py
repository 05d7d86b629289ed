"""The calls on which a learner is compared with a specification, from the smallest up."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp, sqrt

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from verified_rates.finite import Hypotheses, intervals, rational, thresholds
from verified_rates.gate.calls import Call, proved_parameters
from verified_rates.gate.specifications import Algorithm
from verified_rates.learners.almost_minimisers import proved_alpha_squared
from verified_rates.learners.scores import Part, empirical_minimiser

MAX_HYPOTHESES = 30
MAX_POINTS = 12
MAX_N = 600

LEVELS = (0.001, 0.05, 0.1, 0.2, 0.249, 0.25, 0.251, 0.3, 0.4, 0.5)
DELTAS = (1e-6, 0.01, 0.05, 0.1, 0.5, 0.9)


def cases(algorithm: Algorithm, named: frozenset[str], count: int, seed: int) -> Iterator[Call]:
    """Only a c or α² that the learner names ever differs from that of the proved theorem."""
    rng = np.random.default_rng(seed)
    for index in range(count):
        scale = min(1.0, 0.15 + 3 * index / count)
        points, size, n = (
            int(rng.integers(1, 1.1 * limit**scale + 1, endpoint=True).clip(max=limit))
            for limit in (MAX_POINTS, MAX_HYPOTHESES, MAX_N ** rng.choice([0.5, 0.75, 1]))
        )
        if rng.random() < 0.5:  # with few points, each has enough draws to matter
            points = min(points, int(rng.integers(2, 5)))
        hypotheses = _hypotheses(rng, size, points)
        p = rng.choice(LEVELS) if rng.random() < 0.6 else rng.integers(1, 501) / 1000
        call = Call(
            hypotheses,
            _sample(rng, algorithm, points, n),
            proved_parameters(
                p=rational(p),
                h=2 * rational(p),
                delta=rational(rng.choice(DELTAS)),
                size=len(hypotheses),
                n=n,
            ),
            int(rng.integers(1000)),
        )
        if algorithm.parts > 1:
            call = _move_boundary(rng, call, named)
        yield (
            call
            if algorithm.noise_free or rng.random() < 0.5
            else _close_race(rng, call, algorithm)
        )


def _hypotheses(rng: Generator, size: int, points: int) -> Hypotheses:
    if rng.random() < 0.25:
        family = (thresholds if rng.random() < 0.5 else intervals)(points)
        return rng.permutation(family)[:size]
    flips = rng.random((size, points)) < rng.choice([0.2, 0.5])
    return np.array(flips ^ (rng.random(points) < 0.5), dtype=np.int8)


def _sample(rng: Generator, algorithm: Algorithm, points: int, n: int) -> NDArray[np.uint8]:
    """Parts mostly have unrelated distributions, so that mixing them up shows."""
    truth = rng.random(points) < 0.5
    parts: list[NDArray[np.int64]] = []
    for _ in range(algorithm.parts):
        if not parts or rng.random() < 0.8:
            mass = rng.dirichlet(np.full(points, rng.choice([0.3, 3])))
            spread = rng.choice([1 / sqrt(n), 0.25, 0.5, 5])
            p_one = truth if algorithm.noise_free else 0.5 + spread * rng.uniform(-1, 1, points)
        x = rng.choice(points, n, p=mass)
        parts.append(2 * x + (rng.random(n) < p_one[x]))
    return np.array(parts, dtype=np.uint8)


def _move_boundary(rng: Generator, call: Call, named: frozenset[str]) -> Call:
    """Choose parameters that put some hypothesis close to the boundary of F̂, on either side."""
    if "c" in named:
        c = float(rng.choice([0.25, 0.5, 1, 1.5, 3]))
        call = replace(call, parameters=call.parameters._replace(c=c))
    first = Part(call.hypotheses, call.counts(0))
    gaps = first.errors() - first.errors().min()
    if not gaps.any() or rng.random() < 0.2:
        return call
    f = rng.choice(np.flatnonzero(gaps))
    distance = first.disagreements(int(gaps.argmin()))[f]
    # The root of gap = c(nα² + √(nα² · distance)).
    n_alpha_squared = (sqrt(distance + 4 * gaps[f] / call.parameters.c) - sqrt(distance)) ** 2 / 4
    n_alpha_squared *= rng.choice([0.7, 0.999, 1, 1.001, 1.4])
    if "alpha_squared" in named:
        alpha_squared = float(f"{n_alpha_squared / call.n:.12g}")
        return replace(call, parameters=call.parameters._replace(alpha_squared=alpha_squared))
    delta = float(f"{4 * len(gaps) * exp(-n_alpha_squared):.12g}")
    if "delta" in named and 1e-100 < delta < 1:
        return consistent(replace(call, parameters=call.parameters._replace(delta=delta)), named)
    return call


def _close_race(rng: Generator, call: Call, algorithm: Algorithm) -> Call:
    """Flip labels until the last choice turns on one draw, so that a slightly wrong p shows."""
    deciding = min(algorithm.parts - 1, 1)
    first, last = (Part(call.hypotheses, call.counts(index)) for index in (0, deciding))
    p, _, _, c, alpha_squared = call.parameters
    g = empirical_minimiser(first)
    discount = min(p, 0.25) * (deciding + 1) if algorithm.parameters else 0.0
    scores = last.errors() - discount * last.disagreements(g)
    if deciding:
        scale = call.n * alpha_squared
        slack = c * (scale + np.sqrt(scale * first.disagreements(g)))
        scores[first.errors() - first.errors()[g] > slack] = np.inf
    behind = np.where(scores > scores.min(), scores - scores.min(), np.inf)
    if np.isinf(behind.min()):
        return call
    cells = call.cells.copy()
    x, y = np.divmod(cells[deciding], 2)
    winner, rival = call.hypotheses[[scores.argmin(), behind.argmin()]][:, x]
    won = rng.permutation(np.flatnonzero((winner == y) & (rival != y)))
    cells[deciding, won[: int(behind.min() / 2 + rng.random())]] ^= 1
    return replace(call, cells=cells)


def consistent(call: Call, named: frozenset[str]) -> Call:
    """Unless the learner is told α², make it the one that δ and the call's sizes imply."""
    if "alpha_squared" in named:
        return call
    delta, size = rational(call.parameters.delta), len(call.hypotheses)
    alpha_squared = float(proved_alpha_squared(size, call.n, delta))
    return replace(call, parameters=call.parameters._replace(alpha_squared=alpha_squared))
