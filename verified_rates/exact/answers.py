"""From the caller's masses to integer weights, and from chances back to fractions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, compress
from math import lcm
from numbers import Rational
from typing import Any, NamedTuple, TypeAlias

from flint import arb, fmpq

from verified_rates.errors import InvalidInput
from verified_rates.exact.arrays import Rows
from verified_rates.exact.draws import Chance
from verified_rates.finite import Number, rational

Enclosure: TypeAlias = tuple[Fraction, Fraction]

_BITS_FOR_FLINT = 2000


def to_integers(rows: Sequence[Sequence[Any]], name: str) -> Rows:
    """The rows, times the least common denominator of all their entries."""
    if set(map(type, chain(*rows))) <= {int}:
        return rows
    ratios = [[rational(entry, name).as_integer_ratio() for entry in row] for row in rows]
    scale = lcm(*[denominator for row in ratios for _, denominator in row])
    return [[numerator * scale // denominator for numerator, denominator in row] for row in ratios]


def to_weights(masses: Iterable[Number]) -> Sequence[int]:
    """Integers in proportion to the masses."""
    (weights,) = to_integers([tuple(masses)], "a mass")
    if not any(weights) or min(weights) < 0:
        raise InvalidInput("masses must be nonnegative, and not all zero")
    return weights


def possible(rows: Rows, weights: Sequence[int]) -> Rows:
    """The rows at the cells that can be drawn."""
    for length in set(map(len, rows)) - {len(weights)}:
        raise InvalidInput(f"a row has {length} entries, but there are {len(weights)} cells")
    return rows if all(weights) else [list(compress(row, weights)) for row in rows]


def to_probability(chance: Chance, whole: Chance) -> Fraction | Enclosure:
    if type(chance) is arb:
        low, high = ends(chance)
        return max(low, Fraction(0)), min(high, Fraction(1))
    if type(chance) is Fraction:
        return to_probability(chance.numerator, whole * chance.denominator)
    if whole.bit_length() < _BITS_FOR_FLINT:
        return Fraction(chance, whole)
    # Python's gcd takes quadratic time, and Fraction skips it when it copies a Rational.
    reduced = fmpq(chance, whole)
    return Fraction(_LowestTerms(int(reduced.p), int(reduced.q)))  # type: ignore[call-overload,no-any-return]


@Rational.register
class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


def ends(ball: arb) -> Enclosure:
    middle, radius = _dyadic(ball.mid()), _dyadic(ball.rad())
    return middle - radius, middle + radius


def _dyadic(point: arb) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    return mantissa * Fraction(2) ** exponent
