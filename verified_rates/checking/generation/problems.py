"""Strategies for classes, problems and samples. They shrink to one point and one hypothesis."""

from itertools import accumulate
from math import lcm
from typing import Any

import numpy as np
from hypothesis import strategies as st

from verified_rates.checking.generation.choices import index, label_chances, masses, pick
from verified_rates.exact.arrays import Array
from verified_rates.finite import Problem, whole_number


def classes(
    *, max_points: int = 4, max_hypotheses: int = 5
) -> st.SearchStrategy[tuple[tuple[int, ...], ...]]:
    """Classes of 0/1 rows. Rows may repeat, and are often close to one another."""
    limits = whole_number(max_points, "max_points"), whole_number(max_hypotheses, "max_hypotheses")
    return _classes(*limits)


@st.composite
def _classes(draw: st.DrawFn, max_points: int, max_rows: int) -> tuple[tuple[int, ...], ...]:
    points = 1 + index(draw, max_points)
    rows: list[tuple[int, ...]] = []
    for _ in range(1 + index(draw, max_rows)):
        if rows and index(draw, 3) == 2:
            flipped = index(draw, points)
            rows.append(tuple(bit ^ (x == flipped) for x, bit in enumerate(pick(draw, rows))))
        else:
            rows.append(tuple(index(draw, 2) for _ in range(points)))
    return tuple(rows)


def problems(
    *, max_points: int = 4, max_hypotheses: int = 5, n: int = 100
) -> st.SearchStrategy[Problem]:
    """Problems with ties, zero masses, margins, and labels that a sample of n barely separates."""
    hypotheses = classes(max_points=max_points, max_hypotheses=max_hypotheses)
    return _problems(hypotheses, whole_number(n, "n"))


@st.composite
def _problems(draw: st.DrawFn, hypotheses: st.SearchStrategy[Any], n: int) -> Problem:
    rows = draw(hypotheses)
    points = len(rows[0])
    return Problem(masses(draw, points), label_chances(draw, points, n), rows)


def samples(
    problem: Problem, *, min_size: int = 1, max_size: int = 12
) -> st.SearchStrategy[tuple[Array, Array]]:
    """The points and the labels of samples that the problem can give, typical or not."""
    least = whole_number(min_size, "min_size")
    return _samples(problem, least, whole_number(max_size, "max_size", least=least))


@st.composite
def _samples(draw: st.DrawFn, problem: Problem, least: int, most: int) -> tuple[Array, Array]:
    size = least + index(draw, most - least + 1)
    denominator = lcm(*(mass.denominator for mass in problem.cells))
    typical = index(draw, 2)
    weights = [int(mass * denominator) if typical else int(mass > 0) for mass in problem.cells]
    tickets = [index(draw, sum(weights)) for _ in range(size)]
    cells = np.searchsorted(list(accumulate(weights)), tickets, side="right")
    return cells // 2, cells % 2
