"""What icepool was not given, against plain enumeration, small and large."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from math import prod
from random import Random

import numpy as np
from timing import Comparison, best_time, duration, row
from workloads import WORKLOADS

from verified_rates import Problem, learners, risk_law
from verified_rates.exact import count_vectors
from verified_rates.finite import (
    intervals,
    l1_covering_number,
    sup_covering_number,
    thresholds,
    vc_dimension,
)

NOISY = WORKLOADS["W3a"].problem()
NOISELESS = Problem(["0.33", "0.34", "0.33"], [1, 0, 1], thresholds(3))
NARROW = {"c": 1, "alpha_squared": "1/50"}
LEARNERS = {
    "Algorithm 3.3": (NOISY, learners.Voting("1/5", **NARROW), (2, 3), 100),
    "Algorithm 3.8": (
        NOISELESS,
        learners.NetERM(NOISELESS.mass, c2="1/10", delta="1/10", **NARROW),
        (2, 4),
        100,
    ),
    "Algorithm 4.3": (NOISY, learners.Aggregating(2, **NARROW), (2, 6), 100),
    "Memorising": (NOISELESS, learners.Memorising(), (4, 100), 1000),
    "Split-free": (NOISY, learners.SplitFree("1/10"), (4, 40), 200),
}


def other_learners(seed):
    table = Comparison("Other learners", "enumeration", least=1)
    for name, (problem, learner, sizes, beyond) in LEARNERS.items():
        for n in sizes:
            plain, ours = (partial(law, problem, learner, n) for law in (_plain_law, risk_law))
            table.race(f"{name}, n = {n}", plain, ours)
        if table.wants(name):
            seconds, _ = best_time(partial(risk_law, problem, learner, beyond))
            row(f"{name}, n = {beyond:,}", "not run", duration(seconds), "")
    majority = partial(risk_law, WORKLOADS["W1b"].problem(), MajorityOfThree())
    table.race(
        "Majority of three, n = 2", partial(_plain_law, *majority.args, 2), partial(majority, 2)
    )
    seconds, _ = best_time(partial(majority, 100))
    row("Majority of three, n = 100", "not run", duration(seconds), "")
    return table.finish() + ["A majority of three ERMs takes over 5 s"] * (seconds > 5)


class MajorityOfThree(learners.Learner):
    parts = 3

    def stages(self, hypotheses, parts):
        return sum(hypotheses[part.erm(hypotheses)] for part in parts) >= 2


def combinatorics(seed):
    table = Comparison("Combinatorics", "enumeration", least=1)
    for points in 5, 16:
        rows = np.array(intervals(points)).tolist()
        plain, ours = (partial(dimension, rows) for dimension in (_plain_vc, vc_dimension))
        table.race(f"VC, intervals on {points} points", plain, ours)
    random, radius = Random(0), Fraction(1, 4)
    for size in 5, 10:
        rows = [[Fraction(random.randint(0, 8), 8) for _ in range(2)] for _ in range(size)]
        for name, fits, ours in (
            ("N∞", _fits_sup, sup_covering_number),
            ("N₁", _fits_l1, l1_covering_number),
        ):
            plain = partial(_plain_cover, rows, partial(fits, radius=radius))
            table.race(f"{name}, {size} functions", plain, partial(ours, rows, radius))
    return table.finish()


def _plain_law(problem, learner, n):
    """Run the learner on every table of counts for each of its parts."""
    tables = [(np.reshape(counts, (-1, 2)), q) for counts, q in count_vectors(problem.cells, n)]
    outputs, law = Counter(), Counter()
    for parts in product(tables, repeat=learner.parts):
        counts, chances = zip(*parts, strict=True)
        outputs[tuple(learner.from_counts(problem.matrix, counts))] += prod(chances)
    for output, chance in outputs.items():
        law[learner.risk(problem, output)] += chance
    return law


def _plain_vc(rows):
    def shatters(points):
        return len({tuple(f[x] for x in points) for f in rows}) == 2 ** len(points)

    size = 0
    while any(map(shatters, combinations(range(len(rows[0])), size + 1))):
        size += 1
    return size


def _plain_cover(rows, fits, groups=()):
    """Try every partition into groups that fit in a ball."""
    if not rows:
        return len(groups)
    first, *rest = rows
    choices = [(*groups[:i], [*group, first], *groups[i + 1 :]) for i, group in enumerate(groups)]
    fitting = [choice for i, choice in enumerate(choices) if fits(choice[i])]
    return min(_plain_cover(rest, fits, choice) for choice in [*fitting, (*groups, [first])])


def _fits_sup(group, radius):
    return all(max(values) - min(values) < 2 * radius for values in zip(*group, strict=True))


def _fits_l1(group, radius):
    """On two points, a ball in the mean absolute difference is a square turned by 45°."""
    return _fits_sup([((a + b) / 2, (a - b) / 2) for a, b in group], radius)
