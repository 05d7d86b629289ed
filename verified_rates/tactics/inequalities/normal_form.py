"""A term as a quotient of polynomials in unknowns and in the fewest exps, logs and roots.

Under the signs that can be shown, log and √ are split over irreducible factors and primes, and exp
over the monomials of its argument, with exp(k·log f) a power of f.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from math import gcd, lcm
from typing import NamedTuple

from flint import fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import Refused, Theorem
from verified_rates.logic import Term, exp, log, sqrt, term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import make
from verified_rates.tactics.inequalities.identities import (
    Relation,
    first_coefficient,
    fraction,
    identity,
    is_numeral,
    numeral,
    times,
    written,
)
from verified_rates.tactics.inequalities.rules import Rule, a, b
from verified_rates.tactics.inequalities.shapes import ONE, ZERO, product
from verified_rates.tactics.inequalities.signs import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    Sign,
    Signed,
    weakened,
)
from verified_rates.tactics.lemmas import analysis
from verified_rates.tactics.lemmas.schemas import law

_MOST_ATOMS = 40
_HIGHEST_POWER = 36  # of one exp; past it, exp(k·m) is an atom of its own
_LARGEST_FACTORED = 1 << 64
RING = fmpq_mpoly_ctx.get(("g", _MOST_ATOMS), "lex")
_UNIT = RING.constant(1)

Factors = list[tuple[Term, int]]


class Quotient(NamedTuple):
    above: fmpq_mpoly
    below: fmpq_mpoly = _UNIT


class _Refined(Exception):
    """An exp has turned out to be a power of another, so all forms must be found again."""


class Algebra:
    def __init__(self, sign_of: Callable[[Term, Sign], Signed]) -> None:
        """`sign_of` gives the sharpest sign that it can, and may stop at the one that is asked."""
        self._sign_of = sign_of
        # Filled from the end, so that an atom leads the polynomials in the atoms inside it.
        self.atoms = [ZERO] * _MOST_ATOMS
        self._indices: dict[Term, int] = {}
        self._units: dict[Term, tuple[Fraction, Fraction]] = {}  # finest and largest multiple
        self._forms: dict[Term, Quotient] = {}
        self._relations: dict[Term, Relation] = {}
        self._roots: dict[int, fmpq_mpoly] = {}

    def normal(self, *values: Term) -> list[Quotient]:
        """The forms of one call are in the same atoms."""
        while True:
            try:
                return [self._form(value) for value in values]
            except _Refined:
                self._forms, self._relations, self._roots = {}, {}, {}

    def same(self, left: Term, right: Term) -> Theorem:
        self.normal(left, right)
        return identity(left, right, self._relations.get, lambda v: self._shown(v, NONZERO))

    def relation(self, atom: Term) -> Relation | None:
        return self._relations.get(atom)

    def is_root(self, atom: Term) -> bool:
        return self._indices.get(atom) in self._roots

    def polynomial(self, polynomial: fmpq_mpoly) -> Term:
        return written(polynomial, self.atoms)

    def used(self, polynomial: fmpq_mpoly) -> dict[Term, int]:
        """The polynomial's atoms, with their places in the ring."""
        return {self.atoms[k]: k for k, power in enumerate(polynomial.degrees()) if power > 0}

    def factors(self, form: Quotient) -> tuple[Fraction, list[tuple[fmpq_mpoly, int]]]:
        """A number, and irreducible factors whose constant term is 1 if they have one."""
        number, found = Fraction(1), []
        for side, direction in (form.above, 1), (form.below, -1):
            content, irreducibles = side.factor()
            number *= fraction(content) ** direction
            for factor, power in irreducibles:
                powers, last = factor.monomial(len(factor) - 1), factor.coefficient(len(factor) - 1)
                if not any(powers):
                    factor, number = factor / last, number * fraction(last) ** (power * direction)
                found.append((factor, int(power) * direction))
        return number, found

    def written(self, form: Quotient) -> Term:
        """As a product of its factors."""
        number, factors = self.factors(form)
        return product([(number, 1), *((self.polynomial(f), power) for f, power in factors)])

    def factored(self, polynomial: fmpq_mpoly) -> Term:
        return self.written(Quotient(polynomial))

    def simplified(self, value: Term) -> Term:
        return self.written(*self.normal(value))

    def _has(self, value: Term, sign: Sign) -> bool:
        return self._sign_of(value, sign).sign <= sign

    def _shown(self, value: Term, sign: Sign) -> Theorem:
        known = self._sign_of(value, sign)
        if not known.sign <= sign:
            raise Refused(f"the sign of {value} is not known")
        return weakened(value, known, sign)

    def _form(self, part: Term) -> Quotient:
        if part not in self._forms:
            self._forms[part] = self._computed(part)
        return self._forms[part]

    def _computed(self, part: Term) -> Quotient:
        if is_numeral(part):
            return Quotient(RING.constant(numeral(part)))
        if part.op in ("add", "mul"):
            (p, q), (r, s) = map(self._form, part.args)
            if part.op == "mul":
                return self._reduced(times(p, r), times(q, s))
            return self._reduced(p + r, q) if q == s else self._reduced(p * s + r * q, times(q, s))
        if part.op == "exp":
            return self._exp(part, part.args[0])
        if part.op == "log" and self._has(part.args[0], POSITIVE):
            return self._log(part, part.args[0])
        if part.op == "sqrt" and self._has(part.args[0], NONNEGATIVE):
            return self._sqrt(part, part.args[0])
        if part.op == "inverse" and self._has(inner := part.args[0], NONZERO):
            above, below = self._form(inner)
            if not above.is_zero():
                prove = cache(lambda: _inverse(self._shown(inner, NONZERO)))
                self._relations[part] = Relation(inner * part == 1, prove, inner)
                return self._reduced(below, above)
        return self._atom(part)

    def _reduced(self, above: fmpq_mpoly, below: fmpq_mpoly) -> Quotient:
        for index in sorted(self._roots):
            above, below = above % self._roots[index], below % self._roots[index]
        if below.is_zero():
            raise Refused("a denominator vanishes")
        common = above.gcd(below) * below.leading_coefficient()
        return Quotient(above / common, below / common)

    def _atom(self, part: Term) -> Quotient:
        if part not in self._indices:
            if len(self._indices) == _MOST_ATOMS:
                raise TooLarge(f"it has more than {_MOST_ATOMS} unknowns, exps, logs and roots")
            self._indices[part] = _MOST_ATOMS - 1 - len(self._indices)
            self.atoms[self._indices[part]] = part
        return Quotient(RING.gen(self._indices[part]))

    def _rewritten(self, part: Term, value: Term, prove: Callable[[], Theorem]) -> Quotient:
        self._relations[part] = Relation(part == core(value), cache(prove))
        return self._form(core(value))

    def _root(self, part: Term, order: int, base: Term, prove: Callable[[], Theorem]) -> Quotient:
        above, below = self._form(base)
        form = self._atom(part)
        self._relations[part] = Relation(core(part**order == base), cache(prove))
        if below.is_one() and self._indices[part] < min(self.used(above).values(), default=99):
            self._roots[self._indices[part]] = form.above**order - above
        return form

    def _split(self, value: Term, sign: Sign) -> Factors | None:
        """Factors of this sign. Those whose own is unknown stay together, as one."""
        number, factors = self.factors(self._form(value))
        found: Factors = []
        above = below = _UNIT
        for factor, power in factors:
            known = self._sign_of(self.polynomial(factor), sign).sign
            if known <= NONPOSITIVE and (power > 0 or 0 not in known):
                factor, number = -factor, number * (-1) ** abs(power)
            if self._has(self.polynomial(factor), sign if power > 0 else POSITIVE):
                found.append((self.polynomial(factor), power))
            elif power > 0:
                above *= factor**power
            else:
                below *= factor**-power
        if number < 0:
            above, number = -above, -number
        rest = product([(self.polynomial(above), 1), (self.polynomial(below), -1)])
        if not self._has(rest, sign):
            return None
        found += [(rest, 1)] * (rest is not ONE)
        return [*_primes(number.numerator, 1), *_primes(number.denominator, -1), *found]

    def _log(self, part: Term, inner: Term) -> Quotient:
        def shown(*values: Term) -> Iterator[Theorem]:
            return (self._shown(value, POSITIVE) for value in values)

        args = inner.args
        if inner is ONE:
            return self._rewritten(part, ZERO, _log_one)
        if inner.op == "exp":
            return self._rewritten(part, args[0], lambda: _log_exp(a=args[0]))
        if inner.op in _LOG_OF and all(self._has(arg, POSITIVE) for arg in args):
            value, rule = _LOG_OF[inner.op]
            return self._rewritten(part, value(*args), lambda: rule(*shown(*args)))
        factors = self._split(inner, POSITIVE)
        if factors is None or (split := product(factors)) is inner:
            return self._atom(part)
        return self._rewritten(part, log(split), lambda: _log_equal(self.same(inner, split)))

    def _sqrt(self, part: Term, inner: Term) -> Quotient:
        if self._form(inner).above.is_zero():
            value = ZERO
        else:
            factors = self._split(inner, NONNEGATIVE) or [(inner, 1)] * (inner is not ONE)
            value = product(each for base, power in factors for each in self._half(base, power))
        if value is part:
            return self._root(part, 2, inner, lambda: _square(self._shown(inner, NONNEGATIVE)))
        return self._rewritten(
            part,
            value,
            lambda: _sqrt(self._shown(value, NONNEGATIVE), self.same(value * value, inner)),
        )

    def _half(self, base: Term, power: int) -> Factors:
        if base.op == "exp" and power % 2:
            return [(core(exp(base.args[0] / 2)), power)]
        if power % 2 and self._has(base, POSITIVE):
            return self._power(log(base), Fraction(power, 2))
        return [(base, power // 2), (sqrt(base), power % 2)]

    def _exp(self, part: Term, inner: Term) -> Quotient:
        above, below = self._form(inner)
        # Division by a polynomial in several atoms would depend on their order in the ring.
        whole, rest = divmod(above, below) if len(self.used(below)) < 2 else (0 * above, above)
        factors: Factors = []
        for numerator, denominator in (whole, _UNIT), (rest, below):
            for powers, number in numerator.terms():
                top, bottom = self._reduced(RING.term(1, powers), denominator)
                scale = first_coefficient(bottom, self.atoms)
                monomial = product(
                    [(self.polynomial(top), 1), (self.polynomial(bottom / scale), -1)]
                )
                factors += self._power(monomial, fraction(number / scale))
        value = product(factors)
        if value is not part:
            return self._rewritten(
                part,
                value,
                lambda: _exp(self._shown(value, POSITIVE), self.same(inner, log(value))),
            )
        is_multiple = inner.op == "mul" and inner.args[0].op == "number"
        multiple, monomial = (inner.args[0].data, inner.args[1]) if is_multiple else (0, inner)
        order = multiple.denominator
        if multiple.numerator != 1 or order > _HIGHEST_POWER or not self.is_logarithm(monomial):
            return self._atom(part)
        base = monomial.args[0]
        power = core(part**order)

        def prove() -> Theorem:
            signs = (self._shown(each, POSITIVE) for each in (power, base))
            return _same_log(*signs, self.same(log(power), monomial))

        return self._root(part, order, base, prove)

    def is_logarithm(self, monomial: Term) -> bool:
        return monomial.op == "log" and self._has(monomial.args[0], POSITIVE)

    def _power(self, monomial: Term, multiple: Fraction) -> Factors:
        """exp(multiple · monomial), in the one exp that all multiples of the monomial share."""
        whole: Factors = []
        default = abs(multiple)
        if is_logarithm := self.is_logarithm(monomial):
            integer = int(multiple) if abs(multiple) <= 4 * _HIGHEST_POWER else 0
            whole, multiple, default = (
                [(monomial.args[0], integer)],
                multiple - integer,
                Fraction(1),
            )
            if not multiple:
                return whole
        old, largest = self._units.get(monomial, (default, default))
        denominator = lcm(old.denominator, multiple.denominator)
        unit = Fraction(gcd(int(old * denominator), int(multiple * denominator)), denominator)
        largest = max(largest, abs(multiple))
        if largest > _HIGHEST_POWER * unit:
            unit = abs(multiple)
        else:
            is_new, self._units[monomial] = monomial not in self._units, (unit, largest)
            if unit != old and not is_new:
                raise _Refined
        is_root = is_logarithm and unit == Fraction(1, 2)
        atom = sqrt(monomial.args[0]) if is_root else exp(product([(unit, 1), (monomial, 1)]))
        return [*whole, (atom, int(multiple / unit))]


def _primes(number: int, direction: int) -> Factors:
    if number > _LARGEST_FACTORED:
        return [(term(number), direction)]
    return [(term(int(prime)), int(power) * direction) for prime, power in fmpz(number).factor()]


def _logs(*values: Term) -> list[Theorem]:
    """That log inverts exp at the values, and that it is one to one on them."""
    pairs = [analysis.exp_monotone(log(values[0]), log(other)) for other in values[1:]]
    return [*(law("exp_of_log", value) for value in values), *pairs]


_reciprocal = make("inverse", a)
_inverse = Rule(a != 0, a * _reciprocal == 1, using=lambda: [law("inverse", a)])
_square = Rule(a >= 0, sqrt(a) ** 2 == a, using=lambda: [law("root", a)])
_sqrt = Rule(a >= 0, a * a == b, sqrt(b) == a, using=lambda: [law("root", b)])
_exp = Rule(
    a > 0, b == log(a), exp(b) == a, using=lambda: [*_logs(a), analysis.exp_monotone(b, log(a))]
)
_same_log = Rule(a > 0, b > 0, log(a) == log(b), a == b, using=lambda: _logs(a, b))
_log_equal = Rule(a == b, log(a) == log(b), using=lambda: [kernel.congruence(log(a), log(b))])
_log_one = Rule(log(1) == 0, using=lambda: [*_logs(ONE), analysis.exp_range(log(1))])
_log_exp = Rule(
    log(exp(a)) == a,
    using=lambda: [*_logs(exp(a)), analysis.exp_positive(a), analysis.exp_monotone(log(exp(a)), a)],
)
_LOG_OF: dict[str, tuple[Callable[..., Term], Rule]] = {
    "mul": (
        lambda x, y: log(x) + log(y),
        Rule(
            a > 0,
            b > 0,
            log(a * b) == log(a) + log(b),
            using=lambda: [analysis.log_of_product(a, b)],
        ),
    ),
    "inverse": (
        lambda x: -log(x),
        Rule(
            a > 0,
            log(_reciprocal) == -log(a),
            using=lambda: [
                analysis.log_of_product(a, _reciprocal),
                analysis.reciprocal(a),
                kernel.congruence(log(a * _reciprocal), log(1)),
                _log_one(),
            ],
        ),
    ),
    "sqrt": (
        lambda x: log(x) / 2,
        Rule(
            a > 0,
            log(sqrt(a)) == log(a) / 2,
            using=lambda: [
                analysis.log_of_product(sqrt(a), sqrt(a)),
                law("root", a),
                kernel.congruence(log(sqrt(a) * sqrt(a)), log(a)),
            ],
        ),
    ),
}
