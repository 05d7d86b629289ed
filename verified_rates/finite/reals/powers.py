"""Rational powers and inverses of closed forms."""

from fractions import Fraction
from functools import lru_cache

from flint import fmpq

from verified_rates.finite.reals.closed_forms import (
    ONE,
    ClosedForm,
    ExactNumber,
    Monomial,
    atom_of,
    product_of,
    sign,
    terms_of,
    whole_power,
)


def integer_power(base: ExactNumber, exponent: int) -> ExactNumber:
    return whole_power(inverse(base) if exponent < 0 else base, abs(exponent))


def factors(value: fmpq) -> list[tuple[int, int]]:
    """Small primes and what they leave. A factor that is not prime can only hide a tie."""
    found = []
    for part, direction in (value.p, 1), (value.q, -1):
        for factor, times in part.factor_smooth(12, 0):
            while factor.is_square():
                factor, times = factor.isqrt(), 2 * times
            found.append((int(factor), direction * int(times)))
    return found


def split(value: ExactNumber) -> tuple[fmpq, Monomial]:
    """A positive number as a positive rational times a product of atoms."""
    terms = terms_of(value)
    scale = max(map(abs, terms.values()))
    if len(terms) == 1:
        return scale, next(iter(terms))
    return scale, frozenset([(atom_of("sum", value * (1 / scale)), Fraction(1))])


def positive_power(base: ExactNumber, exponent: Fraction) -> ExactNumber:
    if isinstance(base, ClosedForm):
        scale, monomial = split(base)
        atoms = product_of({atom: times * exponent for atom, times in monomial})
        return atoms * positive_power(scale, exponent)
    numerator, denominator = exponent.as_integer_ratio()
    if denominator == 1:
        return integer_power(base, numerator)
    outside: ExactNumber = ONE
    roots: dict[int, int] = {}
    for factor, times in factors(base):
        roots[factor] = roots.get(factor, 0) + times * numerator
    for factor, times in roots.items():
        whole, roots[factor] = divmod(times, denominator)
        outside = outside * integer_power(fmpq(factor), whole)
    return outside * _roots(denominator, *(pair for pair in roots.items() if pair[1]))


@lru_cache(maxsize=1 << 14)
def _roots(degree: int, *powers: tuple[int, int]) -> ExactNumber:
    return product_of({atom_of("integer", fmpq(a)): Fraction(k, degree) for a, k in powers})


def inverse(value: ExactNumber) -> ExactNumber:
    """Raises ZeroDivisionError at 0."""
    if not isinstance(value, ClosedForm):
        return 1 / value
    return _irrational_inverse(value)


@lru_cache(maxsize=1 << 12)
def _irrational_inverse(value: ClosedForm) -> ExactNumber:
    direction = sign(value)
    if not direction:
        raise ZeroDivisionError
    if len(value.terms) == 1:
        ((monomial, scale),) = value.terms.items()
        return _monomial_inverse(monomial) * (1 / scale)
    return direction * positive_power(direction * value, Fraction(-1))


@lru_cache(maxsize=1 << 14)
def _monomial_inverse(monomial: Monomial) -> ExactNumber:
    return product_of({atom: -exponent for atom, exponent in monomial})
