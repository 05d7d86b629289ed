"""Rational powers and inverses of closed forms."""

from fractions import Fraction
from functools import lru_cache

from flint import fmpq, fmpz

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

_SMALL_PRIMES = fmpz.primorial_ui(fmpz(1 << 12))
_FULLY_FACTORED_BITS = 40


def integer_power(base: ExactNumber, exponent: int) -> ExactNumber:
    return whole_power(inverse(base) if exponent < 0 else base, abs(exponent))


def factors(value: fmpq) -> list[tuple[int, int]]:
    """Small primes and what they leave. A factor that is not prime can only hide a tie."""
    return [*_factors(int(value.p)), *((prime, -times) for prime, times in _factors(int(value.q)))]


@lru_cache(maxsize=1 << 12)
def _factors(number: int) -> list[tuple[int, int]]:
    """`factor_smooth` would test what is left for primality, which takes minutes on a long one."""
    rest, found = fmpz(number), []
    for prime, _ in rest.gcd(_SMALL_PRIMES).factor():
        times = 0
        while not rest % prime:
            power, more = prime, 1
            while not rest % (power * power):
                power, more = power * power, 2 * more
            rest, times = rest // power, times + more
        found.append((int(prime), times))
    times = 1
    while rest > 1 and rest.is_square():
        rest, times = rest.isqrt(), 2 * times
    if rest.bit_length() <= _FULLY_FACTORED_BITS:
        return found + [(int(prime), times * int(more)) for prime, more in rest.factor()]
    return [*found, (int(rest), times)]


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
