"""The learner that is not told the margin, against its specification and its plain reading."""

from collections import Counter
from fractions import Fraction
from math import ceil, log2

import numpy as np
import pytest

from verified_rates import ABSTAIN, Problem, learners, lookup, risk_law, sampled_law
from verified_rates.checking.evaluation.evaluator import evaluate
from verified_rates.finite import cube, vc_dimension
from verified_rates.logic import exists, sqrt
from verified_rates.theory.combinatorics.shattering import d
from verified_rates.theory.papers.bousquet_zhivotovskiy.vc_classes import other_noise as theorem
from verified_rates.theory.setting import F, H, S, T, U, delta, g
from verified_rates.theory.specifications import vote

NARROW = {"c": Fraction(1, 2), "alpha_squared": Fraction(1, 3)}


def instance(seed, most_rows, most_points, most_draws):
    rng = np.random.default_rng(seed)
    points, n = rng.integers(2, most_points + 1), rng.integers(1, most_draws + 1)
    x = rng.integers(points, size=(3, n))
    y = rng.random((3, n)) < np.take_along_axis(rng.uniform(0.2, 0.8, (3, points)), x, axis=1)
    return rng.integers(2, size=(rng.integers(2, most_rows + 1), points)), x, y.astype(int)


def is_permitted(output, hypotheses, x, y, c, alpha):
    """By the term that the theorem is about, with as few levels as the theorem allows."""
    parts = [list(zip(*part, strict=True)) for part in zip(x.tolist(), y.tolist(), strict=True)]
    values = dict(zip((S, T, U), parts, strict=True))
    values |= {H: len(hypotheses), F: hypotheses.tolist(), vote: output.tolist()}
    values |= {theorem.J: max(1, ceil(log2(x.shape[1])))}
    spec = theorem.unknown_margin_spec(F, S, T, U, c, alpha, g, theorem.picks, vote)
    known = {d: max(1, vc_dimension(hypotheses)), delta: Fraction(1, 10)}
    values |= {name: value for name, value in known.items() if name in spec.free}
    return evaluate(exists([g, theorem.picks], spec), values)


@pytest.mark.parametrize(
    ("options", "c", "alpha"),
    [
        ({"delta": "1/10"}, theorem.vc_c, theorem.paper_alpha),
        (NARROW, NARROW["c"], sqrt(NARROW["alpha_squared"])),
    ],
)
def test_its_output_meets_its_specification_and_one_that_is_changed_seldom_does(options, c, alpha):
    learner, changed = learners.UnknownMargin(**options), Counter()
    for seed in range(16):
        hypotheses, x, y = instance(seed, 3, 3, 8)
        output = learner(hypotheses, x.ravel(), y.ravel())
        assert is_permitted(output, hypotheses, x, y, c, alpha), seed
        output[seed % len(output)] ^= 1
        changed[is_permitted(output, hypotheses, x, y, c, alpha)] += 1
    assert changed[False] > changed[True]


def test_it_votes_wherever_algorithm_2_3_abstains_at_some_p():
    needs_a_smaller_p = 0
    for seed in range(60):
        hypotheses, x, y = instance(seed, 200, 30, 3000)
        halves = hypotheses, x[:2].ravel(), y[:2].ravel()
        levels = [Fraction(1, 2**j) for j in range(1, ceil(log2(x.shape[1])) + 1)]
        runs = np.array([learners.Abstaining(p, **NARROW)(*halves) for p in levels])
        leads = np.bincount(x[2], 2 * y[2] - 1, hypotheses.shape[1])
        voted = (runs == ABSTAIN).any(axis=0)
        output = learners.UnknownMargin(**NARROW)(hypotheses, x.ravel(), y.ravel())
        assert output.tolist() == np.where(voted, leads > 0, runs[0]).tolist(), seed
        needs_a_smaller_p += (voted != (runs[0] == ABSTAIN)).any()
    assert needs_a_smaller_p > 5


def test_its_defaults_are_those_of_its_theorem():
    learner = learners.as_learner("unknown-margin", delta="1/10")
    assert learner.c == lookup("extra.unknown_margin").constants["c"]
    in_d = learners.Voting(1, delta="1/10", paper_alpha=True)
    assert learner.tolerance(cube(3), 50).slack(9) == in_d.tolerance(cube(3), 50).slack(9)
    assert [len(learner.levels(n)) for n in (1, 2, 3, 4, 5, 1024, 1025)] == [1, 1, 2, 2, 3, 10, 11]


def test_its_stages_reach_a_law_past_the_tables_of_counts():
    problem = Problem(["1/2", "1/2"], [0.4, 0.55], cube(2))
    learner = learners.UnknownMargin(c=1, alpha_squared="1/40")
    exact, enclosed = (risk_law(problem, learner, 20, enclose=way) for way in (False, True))
    sampled = sampled_law(problem, learner, 20, 100_000, confidence="0.999999")
    assert sum(exact.values()) == 1
    for risk, chance in exact.items():
        for low, high in enclosed[risk], sampled.interval(risk):
            assert low <= chance <= high
