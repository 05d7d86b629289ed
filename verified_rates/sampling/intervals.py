"""Confidence intervals that hold at every number of runs. Floats propose, and Arb checks."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import exp, isqrt, lgamma, log, log1p

import numpy as np
from flint import arb, ctx, fmpq

from verified_rates.exact.answers import Enclosure, ends
from verified_rates.exact.display import decimal_above, decimal_below

_BITS = 128


def proportion_interval(hits: int, runs: int, confidence: Fraction) -> Enclosure:
    """The Clopper–Pearson interval: each end is where the binomial tail is half of the miss."""
    miss = (1 - confidence) / 2
    low, high = 1 - _upper_end(runs - hits, runs, miss), _upper_end(hits, runs, miss)
    return _outwards(low, high)


def mean_interval(
    counts: Mapping[Fraction, int], reach: Enclosure, confidence: Fraction
) -> Enclosure:
    """The empirical Bernstein interval for the mean of values that lie within `reach`."""
    runs, (least, most) = sum(counts.values()), reach
    if runs < 2 or least == most:
        return reach
    with ctx.workprec(_BITS):
        terms = [(_ball(value), times) for value, times in counts.items()]
        mean = sum((value * times for value, times in terms), arb(0)) / runs
        squares = sum(((v - mean) * (v - mean) * times for v, times in terms), arb(0))
        level = _ball(4 / (1 - confidence)).log()
        spread = (2 * squares * level / (runs * (runs - 1))).upper().sqrt()
        radius = spread + 7 * _ball(most - least) * level / (3 * (runs - 1))
        low, high = _outwards(ends(mean - radius)[0], ends(mean + radius)[1])
    return max(least, low), min(most, high)


@lru_cache(maxsize=4096)
def _upper_end(hits: int, runs: int, miss: Fraction) -> Fraction:
    """A chance at or above which so few hits have a probability of at most `miss`."""
    if hits == runs:
        return Fraction(1)
    target = log(miss.numerator) - log(miss.denominator)
    # In the logarithm of the odds, so that chances near 0 and near 1 are found equally well.
    low, high = log(max(hits, 0.5) / (runs - hits)), log(runs) - target + 1
    for _ in range(36):
        middle = (low + high) / 2
        low, high = (middle, high) if _log_tail(hits, runs, middle) > target else (low, middle)
    step = 1e-9
    while not _tail_is_below(hits, runs, odds := Fraction(exp(high + step)), miss):
        step *= 4
    return odds / (1 + odds)


def _terms(hits: int, runs: int) -> int:
    """Past so many, the terms of the tail are negligible: it is seven standard deviations."""
    return min(hits, 30 + 7 * isqrt(min(hits, runs - hits)))


def _log_tail(hits: int, runs: int, log_odds: float) -> float:
    ways = lgamma(runs + 1) - lgamma(hits + 1) - lgamma(runs - hits + 1)
    last = ways - hits * log1p(exp(-log_odds)) - (runs - hits) * log1p(exp(log_odds))
    k = np.arange(hits, hits - _terms(hits, runs), -1)
    return last + log1p((k / (runs - k + 1) * exp(-log_odds)).cumprod().sum())


def _tail_is_below(hits: int, runs: int, odds: Fraction, miss: Fraction) -> bool:
    """P(at most `hits`), summed downwards. A geometric series bounds what is left over."""
    with ctx.workprec(_BITS):
        ratio = _ball(odds)
        ways = arb(runs + 1).lgamma() - arb(hits + 1).lgamma() - arb(runs - hits + 1).lgamma()
        term = total = (ways + hits * ratio.log() - runs * ratio.log1p()).exp()
        stop = hits - _terms(hits, runs)
        for k in range(hits, stop, -1):
            term = term * k / (ratio * (runs - k + 1))
            total += term
        next_ratio = stop / (ratio * (runs - stop + 1))
        return bool(next_ratio < 1 and total + term * next_ratio / (1 - next_ratio) < _ball(miss))


def _ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _outwards(low: Fraction, high: Fraction) -> Enclosure:
    return Fraction(decimal_below(low, 9)), Fraction(decimal_above(high, 9))
