"""The covering numbers that the claims mention, against those of `verified_rates.finite`."""

import random
from fractions import Fraction

import pytest

from verified_rates import finite
from verified_rates.checking import evaluate
from verified_rates.theory.papers.bartlett_lugosi import setting
from verified_rates.theory.papers.bartlett_lugosi.setting import F, T, drawn, r
from verified_rates.theory.probability import S

SUP = setting.sup_covering_number(F, drawn(S, T), r)
L1 = setting.l1_covering_number(F, S, T, r)
QUARTERS = [Fraction(k, 4) for k in range(5)]


def random_cases(levels, most_functions):
    """Radii are multiples of 1/16, so that a diameter often equals 2r and open balls matter."""
    rng = random.Random(0)
    for _ in range(120):
        n, functions = rng.randint(1, 3), rng.randint(1, most_functions)
        yield {
            "F": [rng.choices(levels, k=4) for _ in range(functions)],
            "S": rng.choices(range(4), k=n),
            "T": rng.choices(range(4), k=n),
            "r": Fraction(rng.randint(1, 7), 16),
        }


def both_numbers(term, reference, cases):
    numbers = []
    for case in cases:
        on_sample = [[row[z] for z in case["S"] + case["T"]] for row in case["F"]]
        numbers.append((evaluate(term, case), reference(on_sample, case["r"])))
    assert len({expected for _, expected in numbers}) >= 3
    return numbers


@pytest.mark.parametrize(
    ("term", "reference", "most_functions"),
    [(SUP, finite.sup_covering_number, 4), (L1, finite.l1_covering_number, 3)],
    ids=["sup", "l1 of at most three functions"],
)
def test_groups_count_balls(term, reference, most_functions):
    for groups, balls in both_numbers(term, reference, random_cases(QUARTERS, most_functions)):
        assert groups == balls


def test_l1_groups_count_balls_of_a_binary_class_at_one_position():
    cases = ({**case, "r": Fraction(1, 2 * len(case["S"]))} for case in random_cases([0, 1], 4))
    for groups, balls in both_numbers(L1, finite.l1_covering_number, cases):
        assert groups == balls


def test_l1_groups_are_never_more_than_balls():
    for groups, balls in both_numbers(L1, finite.l1_covering_number, random_cases(QUARTERS, 4)):
        assert groups <= balls


def test_l1_groups_can_be_fewer_than_balls():
    """Four patterns differ in pairs at two positions, but no centre is within 3/2 of them all."""
    even = [[0, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [0, 1, 1, 0]]
    case = {"F": even, "S": [0, 1], "T": [2, 3], "r": Fraction(3, 8)}
    assert evaluate(L1, case) == 1
    assert finite.l1_covering_number(even, case["r"]) == 2
