"""Confidence intervals that hold at every number of runs. Floats propose, and Arb checks."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import exp, isqrt, lgamma, log, log1p

import numpy as np
from flint import arb, ctx, fmpq

from verified_rates.exact.answers import Enclosure
from verified_rates.exact.arrays import Array
from verified_rates.exact.display import decimal_above, decimal_below

_BITS = 128
_STAKES = (31 / 32, *(2.0**-k for k in range(1, 16)))


def proportion_interval(hits: int, runs: int, confidence: Fraction) -> Enclosure:
    """The Clopper–Pearson interval: each end is where the binomial tail is half of the miss."""
    miss = (1 - confidence) / 2
    low, high = 1 - _upper_end(runs - hits, runs, miss), _upper_end(hits, runs, miss)
    return _outwards(low, high)


def mean_interval(
    counts: Mapping[Fraction, int], reach: Enclosure, confidence: Fraction
) -> Enclosure:
    """For the mean of values that lie within `reach`, by betting against each wrong mean."""
    (least, most), miss = reach, (1 - confidence) / 2
    above = _least_mean({value - least: times for value, times in counts.items()}, miss)
    below = _least_mean({most - value: times for value, times in counts.items()}, miss)
    low, high = _outwards(least + above, most - below)
    return max(least, low), min(most, high)


def _least_mean(counts: Mapping[Fraction, int], miss: Fraction) -> Fraction:
    """A lower confidence bound on the mean of values that are not negative.

    At the true mean m and a stake s, the product of 1 + s(value/m − 1) over the runs has mean 1.
    So by Markov's inequality and a union bound, it reaches (stakes)/miss at some stake with
    probability at most `miss`. It falls as m grows, so an m at which it does rules out all below.
    """
    values, times = np.array(list(counts), float), np.array(list(counts.values()), float)
    stakes, target = np.array(_STAKES)[:, None], len(_STAKES) / miss

    def winnings(mean: float) -> Array:
        return np.asarray(np.log1p(stakes * (values / mean - 1)) @ times)

    low, high = 0.0, float(values @ times / times.sum())
    for _ in range(40 * (high > 0)):
        middle = (low + high) / 2
        is_ruled_out = winnings(middle).max() > log(target.numerator) - log(target.denominator)
        low, high = (middle, high) if is_ruled_out else (low, middle)
    step = 2**-36
    with ctx.workprec(_BITS):
        while (mean := low * (1 - step)) > 0:
            stake = arb(_STAKES[winnings(mean).argmax()])
            logs = ((stake * (_ball(v) / mean - 1)).log1p() * k for v, k in counts.items())
            if sum(logs, arb(0)) > _ball(target).log():
                return Fraction(mean)
            step *= 16
    return Fraction(0)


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
