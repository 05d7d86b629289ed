"""Sampled laws, against exact ones. Every test here fails by chance less than once in 10^6."""

import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from verified_rates import InvalidInput, Problem, TooLarge, learners, risk_law, sampled_law
from verified_rates.exact import count_vectors
from verified_rates.finite import thresholds
from verified_rates.learners.stages import BestPair
from verified_rates.sampling.intervals import mean_interval, proportion_interval
from verified_rates.sampling.multinomial import Multinomial
from verified_rates.sampling.questions import PairChooser

SURE = 1 - Fraction(1, 10**10)
NARROW = {"c": "1/2", "alpha_squared": "1/20"}
COIN = Problem([1], ["1/4"], [[0], [1]])
TWO = Problem(["1/3", "2/3"], ["1/4", "3/5"], thresholds(2))
THREE = Problem(
    [0.2, 0, 0.8], [0.123456789012345, "1/2", "0.55"], [[0, 1, 0], [1, 1, 1], [1, 0, 0]]
)


def assert_covers(sampled, exact):
    assert sampled.keys() <= exact.keys()
    assert sum(sampled.counts.values()) == sampled.runs
    pairs = [(sampled.interval(risk), chance) for risk, chance in exact.items()]
    pairs += [(sampled.mean_interval(), exact.mean)]
    pairs += [(sampled.tail_interval(exact.mean), exact.tail(exact.mean))]
    pairs += [(sampled.quantile_interval(q), exact.quantile(q)) for q in (0.01, 0.5, 0.9, 1)]
    assert all(low <= value <= high for (low, high), value in pairs)


@pytest.mark.parametrize("problem", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize("n", [3, 30])
@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("erm", {}),
        ("memorising", {}),
        ("split-free", {"p": "1/5"}),
        ("abstaining", {"p": "1/10", **NARROW}),
        ("abstaining", {"p": Fraction(10**25 + 1, 6 * 10**25), **NARROW}),
        ("aggregating", {"q": 2, **NARROW}),
        ("voting", {"h": "1/3", **NARROW}),
        ("net-erm", {"c2": "1/5", "delta": "1/2", **NARROW}),
    ],
)
def test_the_intervals_hold_the_exact_law(problem, n, name, parameters, seed):
    sampled = sampled_law(problem, name, n, 20_000, seed=seed, confidence=SURE, **parameters)
    assert_covers(sampled, risk_law(problem, name, n, **parameters))


def test_so_they_do_for_a_learner_of_ones_own(own_learner, seed):
    n = 4 // own_learner.parts + (own_learner.parts < 3)
    sampled = sampled_law(TWO, own_learner, n, 2000, seed=seed, confidence=SURE)
    assert_covers(sampled, risk_law(TWO, own_learner, n))


@pytest.mark.parametrize("method_name", ["stages", "from_counts", "__call__"])
def test_coins_are_tossed_afresh_and_seeded(method_name, seed):
    def toss(*_):
        return [random.random() < 0.5 and np.random.rand() < 0.5]

    tosser, before = type("Tosser", (learners.ERM,), {method_name: toss})(), random.getstate()
    law = sampled_law(COIN, tosser, 2, 1000, seed=seed, confidence=SURE)
    assert_covers(law, risk_law(COIN, "erm", 1))
    assert law == sampled_law(COIN, tosser, 2, 1000, seed=seed)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("weights", "n"),
    [([1, 0, 2, 5], 1), ([1, 0, 2, 5], 9), ([3, 1, 0], 25), ([1, 2], 400), ([1, 10**4, 3, 0], 16)],
)
def test_count_vectors_have_the_multinomial_law(weights, n, seed):
    runs = 200_000
    counts = Multinomial(weights, n, np.random.default_rng(seed)).counts(runs).astype(int)
    codes = Counter((counts.T @ (n + 1) ** np.arange(len(weights))).tolist())
    for vector, chance in count_vectors(weights, n):
        hits = codes.pop(sum(k * (n + 1) ** i for i, k in enumerate(vector)), 0)
        low, high = proportion_interval(hits, runs, 1 - Fraction(1, 10**11))
        assert low <= chance <= high
    assert not codes


@pytest.mark.parametrize("n", [5, 300, 10**6, 10**15])
def test_a_batch_chooses_the_pairs_that_the_learner_does(n, seed):
    rng = np.random.default_rng(seed)
    hypotheses = rng.integers(2, size=(30, 6), dtype=np.int8)
    tolerance = learners.Abstaining(0, delta=0.5, c="1/3").tolerance(hypotheses, n)
    question = BestPair(0, 1, hypotheses, tolerance, Fraction(1, 7))
    first, second = rng.multinomial(n, [1 / 12] * 12, (2, 60))
    chosen = PairChooser(question, n).choose(first.T.astype(float), second.T.astype(float))
    tables = np.stack([first, second], axis=1).reshape(-1, 2, 6, 2)
    assert list(zip(*chosen, strict=True)) == list(map(question.answer, tables))


@pytest.mark.parametrize("runs", [1, 7, 150])
def test_each_end_is_where_the_binomial_tail_is_half_the_miss(runs):
    def at_most(hits, q):
        return sum(comb(runs, k) * q**k * (1 - q) ** (runs - k) for k in range(hits + 1))

    for hits in range(0, runs, 1 + runs // 20):
        high = proportion_interval(hits, runs, Fraction(9, 10))[1]
        low = proportion_interval(hits + 1, runs, Fraction(9, 10))[0]
        assert 0.04999 < at_most(hits, high) <= Fraction(1, 20)
        assert 0.04999 < 1 - at_most(hits, low) <= Fraction(1, 20)


@pytest.mark.parametrize("chance", [Fraction(1, 100), Fraction(1, 3)])
def test_the_interval_of_a_mean_covers_as_often_as_it_says(chance):
    law = risk_law(Problem([1], [chance], [[0], [1]]), "erm", 1)
    missed = 0
    for (low, high), q in count_vectors(law.values(), 60):
        counts = {risk: k for risk, k in zip(law, (low, high), strict=True) if k}
        least, most = mean_interval(counts, (min(law), 1), Fraction(1, 2))
        missed += q * (not least <= law.mean <= most)
    assert 0 < missed <= Fraction(1, 2)


def test_a_small_mean_is_bounded_away_from_zero():
    low, high = mean_interval({0: 9000, Fraction(1, 10**6): 1000}, (0, 1), Fraction(99, 100))
    assert 0.85e-7 < low < 1e-7 < high < 1e-3


def test_it_is_never_taken_for_an_exact_law():
    sure = Problem([1], [1], [[1]])
    law = sampled_law(sure, "erm", 5, runs=100)
    assert dict(law) == risk_law(sure, "erm", 5)
    assert law != risk_law(sure, "erm", 5)
    assert risk_law(sure, "erm", 5) != law
    assert (type(law[0]), type(law.mean), law.method) == (float, float, "sampled")
    assert "100 runs" in repr(law)
    assert law.interval("1/2")[1] > 0


def test_the_seed_decides():
    first, again, other = (sampled_law(TWO, "erm", 5, 10**6, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("p", [Fraction(1, 10), Fraction(10**25 + 1, 6 * 10**25)])
def test_pairs_from_a_long_class_whose_neighbours_are_alike(p, seed):
    rows, n = thresholds(150), 60
    tolerance = learners.Abstaining(p, **NARROW).tolerance(rows, n)
    question = BestPair(0, 1, rows, tolerance, p)
    counts = np.random.default_rng(seed).multinomial(n, np.full(300, 1 / 300), (2, 12))
    chosen = PairChooser(question, n).choose(*counts.swapaxes(1, 2).astype(float))
    expected = [question.answer(each.reshape(2, -1, 2)) for each in counts.swapaxes(0, 1)]
    assert list(zip(*chosen, strict=True)) == expected


def test_memory_does_not_grow_with_the_runs(monkeypatch):
    monkeypatch.setattr("verified_rates.sampling.runs._MOST_PENDING_PAIRS", 2**13)
    problem = Problem(["1/39"] * 39, ["0.49"] * 39, thresholds(39))

    def peak(runs):
        tracemalloc.start()
        sampled_law(problem, "abstaining", 50, runs, p=0.1, delta=0.1)
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert peak(100_000) < 1.1 * peak(20_000)


def test_it_takes_what_the_engine_refuses():
    problem = Problem(["1/8"] * 8, ["0.45"] * 4 + ["0.6"] * 4, thresholds(8))
    for n in 30, 10**12:
        for enclose in False, True:
            with pytest.raises(TooLarge, match="or use sampled_law"):
                risk_law(problem, "abstaining", n, enclose=enclose, p=0.01, delta=0.1)
        law = sampled_law(problem, "abstaining", n, 500, p=0.01, delta=0.1)
    assert law.excess == sampled_law(problem, "erm", n, 500).excess
    assert dict(law.excess) == {0: 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": 0}, "runs must be a whole number"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"confidence": 95}, r"confidence must be in \(0, 1\)"),
        ({"run": 5}, "takes no run="),
        ({"n": 10**16}, "sampling takes up to"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(InvalidInput, match=message):
        sampled_law(COIN, "erm", **{"n": 3, **options})
