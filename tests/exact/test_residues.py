"""Modular arithmetic at the sizes where floats are closest to inexact."""

from fractions import Fraction
from math import comb, prod

import numpy as np
import pytest

from verified_rates.exact import probability, residues, watching


@pytest.mark.parametrize("total", [2, 3, 100, 10**9, 10**40])
@pytest.mark.parametrize("n", [1, 2, 30, 62, 63, 254, 255, 500])
def test_the_primes_can_hold_every_answer_and_every_sum(total, n):
    primes = residues.Residues(total, n)._primes
    assert prod(primes) > total**n
    assert min(primes) > n
    assert (n + 1) * (max(primes) // 2 + 2) ** 2 + max(primes) <= 2**53


@pytest.mark.parametrize(("total", "n"), [(2, 13_000), (100, 5_000), (2**34, 2_400)])
def test_so_they_can_at_the_limits(total, n):
    residues.Residues(total, n).check_size()
    test_the_primes_can_hold_every_answer_and_every_sum(total, n)


@pytest.mark.parametrize("n", [7, 127, 511, 5_000])
def test_the_largest_sums_are_reduced_exactly(n):
    moduli = residues.Residues(100, n).moduli
    primes = moduli.primes.astype(np.int64)
    sums = ((n + 1) * (primes // 2 + 2) ** 2 - primes // 97 * np.arange(200)) * (-1) ** np.arange(
        200
    )
    reduced = moduli.reduce(sums.astype(float)).astype(np.int64)
    assert not ((sums - reduced) % primes).any()
    assert (abs(reduced) <= primes // 2 + 2).all()


@pytest.mark.parametrize("n", [126, 127, 510])
def test_two_rows_that_amount_to_a_binomial(n):
    """The second row holds whenever the first does, but it keeps all four cells apart."""
    found = probability([3, 8, 5, 7], n, [[1, 1, 0, 0], [2, 3, 0, 1]], [n // 2, n // 2])
    tail = sum(comb(n, k) * 11**k * 12 ** (n - k) for k in range(n // 2, n + 1))
    assert found == Fraction(tail, 23**n)


def test_threads_give_the_same_answer_and_report_progress(monkeypatch):
    arguments = [3, 8, 5], 300, [[1, -1, 0], [0, 0, 1]], [-90, 90]
    expected, reports = probability(*arguments), []
    monkeypatch.setattr(residues, "_ENTRIES_WORTH_THREADS", 0)
    with watching(lambda *report: reports.append(report)):
        assert probability(*arguments) == expected
    primes = [(done, total) for task, done, total in reports if task == "primes"]
    assert primes[0][0] == 0 < primes[-1][0] == primes[-1][1]
