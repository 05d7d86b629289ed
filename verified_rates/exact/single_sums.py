"""Exact answers, with no plan, for events that bound a single sum over the draws."""

from collections import deque
from collections.abc import Sequence
from math import gcd

from flint import fmpz, fmpz_poly

from verified_rates.exact.events import Event
from verified_rates.exact.limits import MAX_WORK, refuse_above

_TERMS_IN_A_LOOP = 24
_BITS_IN_A_SHORT_POWER = 2**21


def single_sum_weight(event: Event, n: int) -> int | None:
    """The event's probability times total^n; None if it needs a plan, or one would be quicker."""
    weights, (values, *_), (low, *_) = event
    top = max(values)
    mirrored = tuple([top - value for value in values])
    needs = dict(zip(event.rows, event.bounds, strict=True))
    if not needs.keys() <= {values, mirrored} or top * len(values) > 16 * n:
        return None
    high = n * top - needs.get(mirrored, 0)
    if low > high:
        return 0
    if len(values) == 2:
        return _binomial_sum(weights[values.index(1)], weights[values.index(0)], n, low, high)
    if high > n * top - low:
        values, low, high = mirrored, n * top - high, n * top - low
    return _power_coefficients(weights, values, n, low, high)


def _power_coefficients(
    weights: Sequence[int], values: Sequence[int], n: int, low: int, high: int
) -> int:
    """The sum of the coefficients of x^low to x^high in P^n, where P = Σ weight·x^value.

    Each follows from those before it, by comparing coefficients in P·(P^n)' = n·P'·P^n.
    """
    if n * n * max(values) * sum(weights).bit_length() <= _BITS_IN_A_SHORT_POWER:
        by_value = dict(zip(values, weights, strict=True))
        power = fmpz_poly([by_value.get(value, 0) for value in range(max(values) + 1)]) ** n
        return int(sum(power.coeffs()[low : high + 1]))
    words = n * sum(weights).bit_length() // 64 + 64
    refuse_above(MAX_WORK, high * len(values) * words, "operations", enclosed=False)
    (_, constant), *terms = sorted(zip(values, weights, strict=True))
    latest = deque([fmpz(constant) ** n], maxlen=max(values))
    total = latest[0] * (low == 0)
    for k in range(1, high + 1):
        parts = [((n + 1) * j - k) * weight * latest[-j] for j, weight in terms if j <= k]
        latest.append(sum(parts, fmpz()) // (k * constant))
        if k >= low:
            total += latest[-1]
    return int(total)


def _binomial_sum(a: int, b: int, n: int, low: int, high: int) -> int:
    """The sum of C(n, k) a^k b^(n-k) over low <= k <= high, by binary splitting."""
    common = gcd(a, b)
    a, b = a // common, b // common

    def split(start: int, stop: int) -> tuple[fmpz, fmpz, fmpz]:
        """(p, q, s): relative to term `start`, term `stop` is p/q and those before sum to s/q."""
        if stop - start <= _TERMS_IN_A_LOOP:
            p, q, s = 1, 1, 0
            for k in range(start, stop):
                down = (k + 1) * b
                p, q, s = p * ((n - k) * a), q * down, (s + p) * down
            return fmpz(p), fmpz(q), fmpz(s)
        middle = (start + stop) // 2
        (p1, q1, s1), (p2, q2, s2) = split(start, middle), split(middle, stop)
        return p1 * p2, q1 * q2, s1 * q2 + p1 * s2

    _, denominator, numerator = split(low, high + 1)
    first_term = fmpz.bin_uiui(n, low) * fmpz(a) ** low * fmpz(b) ** (n - low)
    return int(first_term * numerator // denominator * fmpz(common) ** n)
