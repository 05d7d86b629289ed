"""Laws on counts, against plain enumeration of ordered samples."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from operator import mul
from random import Random

import pytest

from verified_rates.errors import InvalidInput, TooLarge
from verified_rates.exact import (
    argmin_law,
    count_vector_total,
    count_vectors,
    probability,
    statistic_law,
)
from verified_rates.exact.table import winners_by_halves


def dot(row, counts):
    return sum(map(mul, row, counts))


def random_instance(seed, largest_n):
    """Zero masses, tiny masses, ties, repeated cells and entries beyond 64 bits all occur."""
    random = Random(seed)
    cells, n = random.randint(1, 6), random.randint(0, largest_n)
    masses = [random.choice([0, 1, 2, 3, 7, 10**9, 10**30 + 1]) for _ in range(cells - 1)] + [5]
    entries = random.choice([[0, 1], [-1, 0, 0, 1], range(-6, 7), [-(10**20), 0, 1, 10**20 + 1]])
    rows = [[random.choice(entries) for _ in masses] for _ in range(random.randint(1, 6))]
    typical = Counter(random.choices(range(cells), k=n))
    bounds = [
        dot(row, map(typical.__getitem__, range(cells))) - random.randint(0, 2) for row in rows
    ]
    return masses, n, rows, bounds


@pytest.mark.parametrize("seed", range(15))
def test_count_vectors_add_up_ordered_samples(seed):
    masses, n, _, _ = random_instance(seed, 4)
    expected = Counter()
    for sample in product(range(len(masses)), repeat=n):
        counts = tuple(map(sample.count, range(len(masses))))
        expected[counts] += prod(Fraction(masses[cell], sum(masses)) for cell in sample)
    assert sorted(count_vectors(masses, n)) == sorted((+expected).items())
    assert count_vector_total(masses, n) == len(+expected)


def test_probability_and_argmin_match_a_visit_to_every_count_vector(method):
    undecided = 0
    for seed in range(200):
        masses, n, rows, bounds = random_instance(seed, 9)

        def outcome(counts, rows=rows, bounds=bounds):
            totals = [dot(row, counts) for row in rows]
            return totals.index(min(totals)), all(map(int.__ge__, totals, bounds))

        first, holds = Counter(), Fraction(0)
        for (winner, held), chance in statistic_law(masses, n, outcome).items():
            first[winner] += chance
            holds += chance * held
        assert probability(masses, n, rows, bounds) == holds, seed
        assert argmin_law(masses, n, rows) == first, seed
        low, high = probability(masses, n, rows, bounds, enclose=True)
        assert low <= holds <= high <= low + 1e-11, seed
        for row, (low, high) in argmin_law(masses, n, rows, enclose=True).items():
            assert low <= first[row] <= high <= low + 1e-11, seed
        undecided += 0 < holds < 1
    assert undecided > 80


def test_a_long_binomial_tail():
    tail = sum(comb(1500, k) * 6**k * 14 ** (1500 - k) for k in range(460, 1501))
    found = probability([0.3, 0.7], 1500, [[1, 0]], [460])
    assert found.as_integer_ratio() == Fraction(tail, 20**1500).as_integer_ratio()


@pytest.mark.parametrize("seed", range(10))
def test_a_sum_between_two_bounds(seed, method):
    random = Random(seed)
    masses, row = [3, 1, 4, 2], [random.randint(-3, 3) for _ in range(4)]
    low = random.randint(-20, 10)
    high = low + random.randint(-1, 25)
    law = statistic_law(masses, 12, lambda counts: low <= dot(row, counts) <= high)
    assert probability(masses, 12, [row, [-a for a in row]], [low, -high]) == law.get(True, 0)


def test_rational_entries_and_no_rows():
    assert probability(["1/2", "1/2"], 3, [["1/3", 0]], ["1/2"]) == Fraction(1, 2)
    assert probability([1, 2], 3, [], []) == 1
    assert argmin_law([1, 1], 1, [["1/2", "1/2"], ["1/3", 1]]) == {0: 0.5, 1: 0.5}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, -1, 1], 2, [[0, 1, 0]], [1]), "nonnegative"),
        (([0, 0], 2, [[0, 1]], [1]), "not all zero"),
        (([1, 1], -1, [[0, 1]], [1]), "n must be"),
        (([1, 1], 2, [[0, 1, 1]], [1]), "3 entries"),
        (([1, 1], 2, [[0, 1]], []), "0 bounds"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InvalidInput, match=message):
        probability(*arguments)


def test_too_many_count_vectors_are_refused_before_the_first():
    with pytest.raises(TooLarge, match="count vectors"):
        count_vectors([1] * 12, 100)


@pytest.mark.parametrize("cells", [2, 3, 7])
@pytest.mark.parametrize("largest", [1, 9])
def test_an_argmin_by_halves_is_that_of_the_whole_table(cells, largest, seed):
    random = Random(seed)
    weights = [random.randint(1, 9) for _ in range(cells)]
    rows = [[random.randint(-largest, largest) for _ in weights] for _ in range(11)]
    whole = argmin_law(weights, 6, rows)
    halved = winners_by_halves(weights, rows, 6)
    assert {f: Fraction(w, sum(weights) ** 6) for f, w in enumerate(halved) if w} == whole
