"""risk_law, against running the learners' own code on every sample."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from random import Random

import pytest

from verified_rates import learners
from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.exact import count_vectors, output_law, risk_law
from verified_rates.finite import Problem, at_most_ones, cube, thresholds

NARROW = {"c": "1/2", "alpha_squared": "1/5"}
LEARNERS = {
    "erm": lambda mass: learners.ERM(),
    "memorising": lambda mass: learners.Memorising(),
    "split-free": lambda mass: learners.SplitFree("2/5"),
    "abstaining": lambda mass: learners.Abstaining("1/10", **NARROW),
    "clamped": lambda mass: learners.Abstaining("1/2", delta="1/2", c="1/4"),
    "long p": lambda mass: learners.Abstaining(Fraction(10**25 + 1, 6 * 10**25), **NARROW),
    "aggregating": lambda mass: learners.Aggregating(2, **NARROW),
    "voting": lambda mass: learners.Voting("1/3", **NARROW),
    "unknown margin": lambda mass: learners.UnknownMargin(c=1, alpha_squared=1),
    "net": lambda mass: learners.NetERM(mass, c2="1/5", delta="1/2", **NARROW),
}


def random_problem(seed, points):
    random = Random(seed)
    weights = [random.choice([0, 1, 1, 2, 5]) for _ in range(points - 1)] + [3]
    p_one = [random.choice([0, 1, "1/2", "1/3", "4/5", "4/5"]) for _ in weights]
    hypotheses = [[random.randint(0, 1) for _ in weights] for _ in range(random.randint(1, 5))]
    return Problem([Fraction(w, sum(weights)) for w in weights], p_one, hypotheses)


@cache
def over_ordered_samples(problem, learner, n):
    law = Counter()
    cells = [cell for cell, chance in enumerate(problem.cells) if chance]
    for sample in product(cells, repeat=n * learner.parts):
        output = learner(problem.matrix, [c // 2 for c in sample], [c % 2 for c in sample])
        law[tuple(output.tolist())] += prod(problem.cells[cell] for cell in sample)
    return law


@cache
def over_counts(problem, learner, n):
    """A subclass that overrides `from_counts` is run on every table of counts."""
    methods = {"from_counts": lambda self, *arguments: learner.from_counts(*arguments)}
    unknown = object.__new__(type("Unknown", (type(learner),), methods))
    vars(unknown).update(vars(learner))
    return output_law(problem, unknown, n)


def assert_laws_match(problem, learner, n, outputs):
    assert output_law(problem, learner, n) == outputs
    risks = Counter()
    for output, chance in outputs.items():
        risks[learner.risk(problem, output)] += chance
    assert list(risk_law(problem, learner, n).items()) == sorted(risks.items())
    enclosed = risk_law(problem, learner, n, enclose=True)
    assert risks.keys() <= enclosed.keys()
    assert all(low <= risks[r] <= high <= low + 1e-10 for r, (low, high) in enclosed.items())


@pytest.mark.parametrize("name", LEARNERS)
def test_every_ordered_sample(name, method):
    for seed in range(3):
        problem = random_problem(seed, 2)
        learner = LEARNERS[name](problem.mass)
        n = 4 // learner.parts
        assert_laws_match(problem, learner, n, over_ordered_samples(problem, learner, n))


@pytest.mark.parametrize("name", LEARNERS)
def test_every_table_of_counts(name, method):
    for seed in range(6):
        problem = random_problem(seed, 3)
        learner = LEARNERS[name](problem.mass)
        sizes = {n: len(list(count_vectors(problem.cells, n))) for n in range(1, 9)}
        n = max(n for n, size in sizes.items() if size**learner.parts <= 250)
        assert_laws_match(problem, learner, n, over_counts(problem, learner, n))


def test_more_hypotheses_than_bits_in_a_word():
    problem = Problem(["1/6"] * 6, [0, 1, 1, 0, "1/3", 1], cube(6))
    learner = learners.Abstaining("1/10", **NARROW)
    assert_laws_match(problem, learner, 1, over_ordered_samples(problem, learner, 1))


def test_an_irrational_risk_still_has_a_law_of_outputs():
    problem, learner = random_problem(1, 2), learners.Aggregating("3/2", **NARROW)
    assert output_law(problem, learner, 2) == over_ordered_samples(problem, learner, 2)
    with pytest.raises(InvalidInput, match="irrational"):
        risk_law(problem, learner, 2)


def test_a_subclass_is_run_as_written():
    @dataclass(frozen=True)
    class Contrary(learners.ERM):
        def from_counts(self, hypotheses, counts):
            return 1 - super().from_counts(hypotheses, counts)

    problem = Problem([1], ["1/4"], [[0], [1]])
    assert risk_law(problem, Contrary(), 1) == {0.25: 0.25, 0.75: 0.75}
    with pytest.raises(TooLarge, match="Contrary would be run on 10,000,001"):
        risk_law(problem, Contrary(), 10**7)


@pytest.mark.parametrize(
    ("hypotheses", "name", "n", "enclose", "advice"),
    [
        (thresholds(4), "erm", 10**4, False, "enclose=True or a smaller n"),
        (thresholds(4), "erm", 10**30, False, "enclose=True or a smaller n"),
        (thresholds(4), "erm", 10**30, True, "a smaller n or fewer points"),
        (thresholds(4), "abstaining", 500, False, "enclose=True or a smaller n"),
        (thresholds(4), "abstaining", 10**4, True, "a smaller n or fewer points"),
        (thresholds(4), "memorising", 10**8, True, "a smaller n or fewer points"),
        (at_most_ones(6, 2), "erm", 10**4, True, "a smaller n or fewer points"),
        (cube(12), "erm", 50, False, "a smaller n"),
    ],
)
def test_a_refusal_gives_the_size_and_what_to_try(hypotheses, name, n, enclose, advice):
    points = len(hypotheses[0])
    problem = Problem([Fraction(1, points)] * points, ["0.51"] * points, hypotheses)
    with pytest.raises(TooLarge, match=f"needs some .*the limit is .*{advice}"):
        risk_law(problem, LEARNERS[name](problem.mass), n, enclose=enclose)


def test_bad_arguments_are_named():
    problem = random_problem(0, 2)
    with pytest.raises(InvalidInput, match="n must be a whole number"):
        risk_law(problem, learners.ERM(), 0)
    with pytest.raises(InvalidInput, match="a learner is a function"):
        risk_law(problem, 7, 3)
    with pytest.raises(InvalidInput, match="must be a Problem"):
        risk_law("problem.toml", learners.ERM(), 3)
