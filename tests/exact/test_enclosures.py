"""Enclosures contain the exact answer, at sizes where the windows really cut."""

from fractions import Fraction
from itertools import cycle
from math import comb, exp
from random import Random

import numpy as np
import pytest
from flint import arb, ctx, fmpq

from verified_rates import learners
from verified_rates.exact import floats, probability, risk_law, windows
from verified_rates.exact.arrays import narrow
from verified_rates.exact.plans import Cell
from verified_rates.finite import Problem, thresholds

HUGE = 10**40 + 121
TINY = Fraction(1, 10**9)
PROBLEMS = {
    "near ties": Problem(["1/3"] * 3, ["0.48", "0.5", "0.53"], thresholds(3)),
    "a mass of 1e-9": Problem(
        [TINY, "1/2", Fraction(1, 2) - TINY], [1, TINY, "1/2"], thresholds(3)
    ),
    "zero masses": Problem([0, "1/2", "1/2"], ["1/2", 1, "1/20"], thresholds(3)),
    "huge denominators": Problem([1], [Fraction(HUGE // 2, HUGE)], [[0], [1]]),
    "underflow": Problem([1], [Fraction(1, 10**330)], [[1], [0]]),
}
LEARNERS = [
    learners.ERM(),
    learners.Memorising(),
    learners.SplitFree("1/10"),
    learners.Voting("1/5", c=1, alpha_squared="1/50"),
]


@pytest.mark.parametrize("learner", LEARNERS, ids=lambda learner: type(learner).__name__)
@pytest.mark.parametrize("name", PROBLEMS)
def test_the_exact_law_is_inside(name, learner):
    n = (
        70
        if isinstance(learner, learners.ERM | learners.Memorising) and name != "underflow"
        else 20
    )
    exact = risk_law(PROBLEMS[name], learner, n)
    enclosed = risk_law(PROBLEMS[name], learner, n, enclose=True)
    assert exact.keys() <= enclosed.keys()
    for risk, (low, high) in enclosed.items():
        assert low <= exact.get(risk, 0) <= high <= low + 1e-10


@pytest.mark.parametrize(
    "learner", [learners.ERM(), learners.Abstaining("1/10", delta="1/2"), learners.Memorising()]
)
def test_the_exact_law_is_inside_when_most_counts_are_cut(learner):
    problem = Problem(["1/2", "1/2"], ["1/2", "2/5"], [[0, 0], [1, 0]])
    exact, enclosed = (risk_law(problem, learner, 450, enclose=e) for e in (False, True))
    assert all(enclosed[risk][0] <= q <= enclosed[risk][1] for risk, q in exact.items())


def test_what_narrow_windows_lose_is_accounted_for(monkeypatch, method):
    """With windows that miss once in a thousand, truncation is most of the error."""
    monkeypatch.setattr(windows, "_TAIL_EXPONENT", 7)
    monkeypatch.setattr("verified_rates.exact.draws.MISS", 2 * exp(-7))
    largest_error = 0
    for seed in range(12):
        random = Random(seed)
        masses = [random.randint(1, 9) for _ in range(4)]
        rows = [[random.randint(-2, 2) for _ in masses] for _ in range(2)]
        bounds = [150 * sum(map(int.__mul__, row, masses)) // sum(masses) - 5 for row in rows]
        low, high = probability(masses, 150, rows, bounds, enclose=True)
        exact = probability(masses, 150, rows, bounds)
        assert low <= exact <= high
        largest_error = max(largest_error, abs((low + high) / 2 - exact))
    assert largest_error > 1e-8


def test_many_rows_on_cells_that_the_windows_only_just_cut():
    for seed in range(40):
        random = Random(seed)
        n, masses = random.randint(25, 35), [random.choice([3, 8, 14, 42]) for _ in range(6)]
        rows = [[random.randint(0, 1) for _ in masses] for _ in range(20)]
        bounds = [n * sum(map(int.__mul__, row, masses)) // sum(masses) - 6 for row in rows]
        low, high = probability(masses, n, rows, bounds, enclose=True)
        assert low <= probability(masses, n, rows, bounds) <= high, seed


def test_an_empty_interval_stays_empty_when_narrowed():
    low, high = narrow(np.array([9, 0]), np.array([2, -5]), [1], np.array([[0, 0]]))
    assert (low > high).all()


@pytest.mark.parametrize("weight", [1, 300, 5000, 9990])
def test_a_window_misses_no_more_than_it_says(weight):
    n, total = 600, 10_000
    low, high = windows.Windows(n, total, truncate=True).of_count(weight)
    outside = [k for k in range(n + 1) if not low <= k <= high]
    missed = sum(comb(n, k) * weight**k * (total - weight) ** (n - k) for k in outside)
    assert 0 < Fraction(missed, total**n) <= windows.MISS


def test_a_kernel_is_within_its_count_of_roundings():
    cell = Cell(23, 1950, 2700)
    kernel = floats.FloatLanes(100, 10_000).kernel(cell)[0]
    with ctx.workprec(200):
        for count in range(cell.low, cell.high + 1, 25):
            exact = arb(fmpq(2300)) ** count / arb.fac_ui(count) * arb(-2300).exp()
            error = abs(kernel[count - cell.low] / exact - 1)
            assert error < floats._kernel_roundings(cell) * 2.0**-53


def test_a_precision_lowered_by_another_thread_does_not_spoil_an_enclosure(monkeypatch):
    interruptions = cycle([True, False])

    def interrupted(*arguments):
        if isinstance(arguments[0], fmpq) and next(interruptions):
            ctx.prec = 53
        return arb(*arguments)

    n = 10**6 + 1
    monkeypatch.setattr(floats, "arb", interrupted)
    low, high = probability([1, 1], n, [[0, 1]], [n // 2 + 1], enclose=True)
    assert low <= Fraction(1, 2) <= high


def test_ten_thousand_draws_are_enclosed_narrowly():
    problem = Problem(["1/2", "1/2"], ["0.499", "0.503"], thresholds(2))
    law = risk_law(problem, learners.Abstaining("1/100", delta="1/10"), 10_000, enclose=True)
    assert sum(low for low, _ in law.values()) <= 1 <= sum(high for _, high in law.values())
    assert all(high - low < 1e-9 for low, high in law.values())
