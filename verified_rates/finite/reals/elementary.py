"""Functions of exact numbers. Outside its domain, each raises ZeroDivisionError."""

from fractions import Fraction
from functools import lru_cache

from flint import fmpq

from verified_rates.finite.reals.closed_forms import (
    HALF,
    ONE,
    ZERO,
    Atom,
    ClosedForm,
    ExactNumber,
    as_fraction,
    as_number,
    atom_power,
    compare,
    from_terms,
    product_of,
    sign,
    terms_of,
    total,
)
from verified_rates.finite.reals.powers import factors, inverse, positive_power, split


def divide(numerator: ExactNumber, denominator: ExactNumber) -> ExactNumber:
    reciprocal = inverse(denominator)
    if isinstance(numerator, ClosedForm) and isinstance(denominator, ClosedForm):
        monomial, value = next(iter(denominator.terms.items()))
        ratio = numerator.terms.get(monomial, ZERO) / value
        if denominator * ratio == numerator:
            return ratio
    return numerator * reciprocal


def sqrt(value: ExactNumber) -> ExactNumber:
    direction = sign(value)
    if direction < 0:
        raise ZeroDivisionError
    return positive_power(value, HALF) if direction else ZERO


@lru_cache(maxsize=1 << 12)
def real_power(base: ExactNumber, exponent: ExactNumber) -> ExactNumber:
    direction = sign(base)
    if direction < 0 or (direction == 0 and sign(exponent) < 0):
        raise ZeroDivisionError
    if direction == 0:
        return ZERO if sign(exponent) else ONE
    if isinstance(exponent, ClosedForm):
        return exp(exponent * log(base))
    return positive_power(base, as_fraction(exponent))


def exp(value: ExactNumber) -> ExactNumber:
    result: ExactNumber = ONE
    for monomial, coefficient in terms_of(value).items():
        atom, times = next(iter(monomial)) if len(monomial) == 1 else (None, 0)
        if atom and atom.kind == "log" and times == 1:
            result = result * positive_power(atom.base, as_fraction(coefficient))
        else:
            unit = from_terms({monomial: ONE})
            result = result * atom_power("exp", unit, as_fraction(coefficient))
    return result


def log(value: ExactNumber) -> ExactNumber:
    if sign(value) <= 0:
        raise ZeroDivisionError
    scale, monomial = split(value)
    parts = [times * atom_power("log", fmpq(factor)) for factor, times in factors(scale)]
    return total([*parts, *(_log_of_atom(atom) * as_number(times) for atom, times in monomial)])


def _log_of_atom(atom: Atom) -> ExactNumber:
    if atom.kind == "exp":
        return atom.base
    value = product_of({atom: Fraction(1)})
    direction = compare(value, ONE)
    if not direction:
        return ZERO
    return direction * atom_power("log", value if direction > 0 else inverse(value))
