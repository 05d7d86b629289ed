"""Exact real numbers built from rationals by roots, exp and log.

A number is a rational, or a sum of rational multiples of products of positive atoms, each to a
rational power. Most ties (√8 = 2√2, exp(log 3) = 3, log 6 = log 2 + log 3) cancel in that form.
Any other comparison is settled by an Arb enclosure or by squaring, or raises `Undecided`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Any, Literal, TypeAlias
from weakref import WeakValueDictionary

from flint import arb, ctx, fmpq

from verified_rates.errors import TooLarge

ZERO, ONE = fmpq(0), fmpq(1)
HALF = Fraction(1, 2)
FIRST_BITS, LAST_BITS = 64, 1 << 14
MAX_POWER_BITS = 10**7
_MAX_EXPANSION = 256  # terms in a product of sums; past it the factors stay sealed

ExactNumber: TypeAlias = "fmpq | ClosedForm"
Monomial: TypeAlias = "frozenset[tuple[Atom, Fraction]]"
Kind = Literal["integer", "sum", "sealed", "log", "exp"]
_UNIT: Monomial = frozenset()


class Undecided(ArithmeticError):
    """Two irrational numbers are too close to order, and were not shown to be equal."""


class Atom:
    """A positive number: exp or log of `base`, or `base` itself. Equal atoms are one object."""

    def __init__(self, kind: Kind, base: ExactNumber) -> None:
        self.kind, self.base = kind, base
        self.depth: int = 1 + max((atom.depth for atom in _atoms(base)), default=0)
        self._balls: dict[int, arb] = {}

    def ball(self) -> arb:
        if ctx.prec not in self._balls:
            value = ball(self.base)
            if self.kind in ("log", "exp"):
                value = value.log() if self.kind == "log" else value.exp()
            self._balls[ctx.prec] = value
        return self._balls[ctx.prec]

    def __reduce__(self) -> tuple[Any, ...]:
        return atom_of, (self.kind, self.base)


class ClosedForm:
    """A real number that is not plainly rational. `<` and `<=` are exact; `==` compares forms."""

    __slots__ = ("_ball", "_hash", "terms")

    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms
        self._ball: arb | None = None
        self._hash: int | None = None

    def __add__(self, other: Any) -> Any:
        other = as_number(other)
        return NotImplemented if other is None else total((self, other))

    def __sub__(self, other: Any) -> Any:
        other = as_number(other)
        return NotImplemented if other is None else total((self, -other))

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __neg__(self) -> ClosedForm:
        return ClosedForm({monomial: -value for monomial, value in self.terms.items()})

    def __mul__(self, other: Any) -> Any:
        if type(other) is Fraction and not other:
            return other
        other = as_number(other)
        if isinstance(other, ClosedForm):
            return _multiply(self, other)
        if other is None:
            return NotImplemented
        if not other or other == ONE:
            return self if other else ZERO
        scaled = ClosedForm({monomial: value * other for monomial, value in self.terms.items()})
        scaled._ball = _first_ball(self) * other  # far quicker than enclosing each multiple anew
        return scaled

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Fraction | int) -> Any:
        return self * (1 / Fraction(other))

    def __floor__(self) -> int:
        return round_down(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return ClosedForm, (self.terms,)

    def __le__(self, other: Any) -> bool:
        return compare(self, as_number(other)) <= 0

    def __lt__(self, other: Any) -> bool:
        return compare(self, as_number(other)) < 0

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ClosedForm) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset((m, value.p, value.q) for m, value in self.terms.items()))
        return self._hash

    def __float__(self) -> float:
        with ctx.workprec(4 * FIRST_BITS):
            return float(ball(self))

    def __repr__(self) -> str:
        return approximately(self)


def approximately(value: ExactNumber) -> str:
    """Twelve digits of a number of any size."""
    with ctx.workprec(4 * FIRST_BITS):
        middle = ball(value).mid()
        if not middle or 1e-300 < abs(middle) < 1e300:
            return f"{float(middle):.12g}…"
        digits, mark, exponent = middle.str(12, radius=False).partition("e")
    return f"{digits.rstrip('0').rstrip('.')}{mark}{exponent}…"


def as_number(value: Any) -> Any:
    if isinstance(value, (fmpq, ClosedForm)):
        return value
    return fmpq(value.numerator, value.denominator) if isinstance(value, (int, Fraction)) else None


def key_of(value: Any) -> Any:
    """A stand-in for use as a key, since hashing an fmpq goes through Fraction and is slow."""
    return (fmpq, value.p, value.q) if type(value) is fmpq else value


def terms_of(value: ExactNumber) -> dict[Monomial, fmpq]:
    return value.terms if isinstance(value, ClosedForm) else {_UNIT: value}


def _atoms(value: ExactNumber) -> set[Atom]:
    return {atom for monomial in terms_of(value) for atom, _ in monomial}


def from_terms(terms: dict[Monomial, fmpq]) -> ExactNumber:
    terms = {monomial: value for monomial, value in terms.items() if value}
    return ClosedForm(terms) if any(terms) else terms.get(_UNIT, ZERO)


def total(values: Iterable[ExactNumber]) -> ExactNumber:
    constant = ZERO
    terms: dict[Monomial, fmpq] = {}
    for value in values:
        if isinstance(value, ClosedForm):
            for monomial, part in value.terms.items():
                terms[monomial] = terms.get(monomial, ZERO) + part
        else:
            constant += value
    if not terms:
        return constant
    terms[_UNIT] = terms.get(_UNIT, ZERO) + constant
    return from_terms(terms)


_interned: WeakValueDictionary[tuple[object, ...], Atom] = WeakValueDictionary()


def atom_of(kind: Kind, base: ExactNumber) -> Atom:
    # Hashing an fmpq imports a module, which fails if the entry is dropped as Python exits.
    key = (kind, base) if isinstance(base, ClosedForm) else (kind, base.p, base.q)
    atom = _interned.get(key)
    if atom is None:
        atom = _interned[key] = Atom(kind, base)
    return atom


def atom_power(kind: Kind, base: ExactNumber, exponent: Fraction = Fraction(1)) -> ExactNumber:
    return product_of({atom_of(kind, base): exponent})


def product_of(powers: dict[Atom, Fraction]) -> ExactNumber:
    """Whole powers of integers and of sums are multiplied out, so equal products look alike."""
    outside: ExactNumber = ONE
    kept = []
    for atom, exponent in powers.items():
        if atom.kind == "integer" or (atom.kind == "sum" and exponent >= 1):
            whole = floor(exponent)
            outside, exponent = outside * whole_power(atom.base, whole), exponent - whole
        if exponent:
            kept.append((atom, exponent))
    result = from_terms({frozenset(kept): ONE})
    return result if outside == ONE else outside * result


@lru_cache(maxsize=1 << 14)
def _monomial_product(left: Monomial, right: Monomial) -> ExactNumber:
    powers = dict(left)
    for atom, exponent in right:
        powers[atom] = powers.get(atom, 0) + exponent
    return product_of(powers)


def _multiply(left: ClosedForm, right: ClosedForm) -> ExactNumber:
    sizes = len(left.terms), len(right.terms)
    if min(sizes) > 1 and sizes[0] * sizes[1] > _MAX_EXPANSION:
        return _sealed(left) * _sealed(right)
    return total(
        _monomial_product(first, second) * (a * b)
        for first, a in left.terms.items()
        for second, b in right.terms.items()
    )


def _sealed(value: ClosedForm) -> ExactNumber:
    direction = sign(value)
    return direction * atom_power("sealed", direction * value) if direction else ZERO


_power_bits = ContextVar("power_bits", default=MAX_POWER_BITS)


@contextmanager
def powers_up_to(bits: int) -> Iterator[None]:
    """Within the block, a longer power is `TooLarge`."""
    token = _power_bits.set(bits)
    try:
        yield
    finally:
        _power_bits.reset(token)


def whole_power(base: ExactNumber, exponent: int) -> ExactNumber:
    """Only a rational may have a negative exponent here: `powers` has the general case."""
    if not isinstance(base, ClosedForm):
        if (base.height_bits() - 1) * abs(exponent) > (most := _power_bits.get()):
            raise TooLarge(f"a power has more than {most:,} bits: try smaller values")
        return base**exponent
    if exponent < 2:
        return base if exponent else ONE
    root = whole_power(base, exponent // 2)
    return root * root * base if exponent % 2 else root * root


def as_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def as_plain(value: ExactNumber) -> Fraction | ClosedForm:
    return value if isinstance(value, ClosedForm) else as_fraction(value)


def ball(value: ExactNumber) -> arb:
    """An interval that contains the value, at Arb's working precision."""
    if not isinstance(value, ClosedForm):
        return arb(value)
    result = arb(0)
    for monomial, coefficient in value.terms.items():
        part = arb(coefficient)
        for atom, exponent in monomial:
            part *= atom.ball() if exponent == 1 else atom.ball() ** as_number(exponent)
        result += part
    return result


def _first_ball(value: ExactNumber) -> arb:
    if not isinstance(value, ClosedForm):
        return arb(value)
    if value._ball is None:
        with ctx.workprec(FIRST_BITS):
            value._ball = ball(value)
    return value._ball


def compare(left: ExactNumber, right: ExactNumber) -> int:
    """The sign of left − right."""
    if isinstance(left, ClosedForm) or isinstance(right, ClosedForm):
        if left is right:
            return 0
        a, b = _first_ball(left), _first_ball(right)
        return 1 if a > b else -1 if a < b else _close_sign(left - right)
    return 1 if left > right else -1 if left - right else 0


def sign(value: ExactNumber) -> int:
    return compare(value, ZERO)


def round_down(value: ExactNumber) -> int:
    """The largest integer that is at most the value."""
    if not isinstance(value, ClosedForm):
        return int(value.floor())
    bits = FIRST_BITS
    while bits <= LAST_BITS:
        with ctx.workprec(bits):
            enclosure = ball(value)
            if enclosure.rad() < 0.25:
                nearest = int((enclosure.mid() + 0.5).floor().mid().fmpq().floor())
                guesses = range(nearest + 1, nearest - 3, -1)
                return next(guess for guess in guesses if compare(value, fmpq(guess)) >= 0)
        bits *= 4
    raise Undecided(f"a number has no known integer part at {LAST_BITS} bits")


def _close_sign(value: ExactNumber) -> int:
    if not isinstance(value, ClosedForm):
        return sign(value)
    bits = 4 * FIRST_BITS
    while bits <= LAST_BITS:
        with ctx.workprec(bits):
            enclosure = ball(value)
        if enclosure > 0 or enclosure < 0:  # both are false of an interval that holds 0 or NaN
            return 1 if enclosure > 0 else -1
        if bits == 16 * FIRST_BITS and (found := _algebraic_sign(value)) is not None:
            return found
        bits *= 4
    raise Undecided(f"two numbers agree to {LAST_BITS} bits, and were not shown to be equal")


def _algebraic_sign(value: ClosedForm) -> int | None:
    """Clear the outermost denominator, or square away the outermost root."""
    radicals = [atom for atom in _atoms(value) if atom.kind in ("integer", "sum")]
    if not radicals:
        return None
    atom = max(radicals, key=lambda atom: (atom.depth, float(_first_ball(atom.base))))
    exponents = {monomial: dict(monomial).get(atom, Fraction(0)) for monomial in value.terms}
    if (least := min(exponents.values())) < 0:
        return sign(value * ClosedForm({frozenset([(atom, Fraction(ceil(-least)))]): ONE}))
    if not set(exponents.values()) <= {0, HALF}:
        return None
    without = from_terms({m: part for m, part in value.terms.items() if not exponents[m]})
    if not sign(without):
        lowered = {m - {(atom, HALF)}: part for m, part in value.terms.items() if exponents[m]}
        return sign(from_terms(lowered))
    rooted = value - without
    if sign(rooted) != -sign(without):
        return sign(without)
    return sign(without) * sign(without * without - rooted * rooted)
