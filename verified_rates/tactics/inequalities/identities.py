"""Prove an identity of quotients and roots by a certificate that Z3 has only to multiply out."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from verified_rates import kernel
from verified_rates.errors import TooLarge
from verified_rates.kernel import Refused, Theorem
from verified_rates.logic import Term
from verified_rates.logic.definitions import core
from verified_rates.logic.digest import digest
from verified_rates.tactics.inequalities.rules import Rule, a, b, c, d
from verified_rates.tactics.inequalities.shapes import ONE, ZERO, linear_form, product, total

_MOST_TERMS = 1500


class Relation(NamedTuple):
    """An equation that removes an atom, or its high powers. `lead` is their coefficient."""

    equation: Term
    prove: Callable[[], Theorem]
    lead: Term = ONE


def rational(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    result = left * right
    if len(result) > _MOST_TERMS:
        raise TooLarge(f"multiplied out, it has more than {_MOST_TERMS} terms")
    return result


def atoms_of(root: Term) -> Iterator[Term]:
    """What Z3 takes for the unknowns of a polynomial."""
    return iter(_atoms_of(root))


@lru_cache(maxsize=1 << 15)
def _atoms_of(root: Term) -> dict[Term, None]:
    if root.op in ("add", "mul", "eq"):
        return {**_atoms_of(root.args[0]), **_atoms_of(root.args[1])}
    return {} if is_numeral(root) else {root: None}


def is_numeral(part: Term) -> bool:
    inverts = part.op == "inverse" and part.args[0].op == "number" and part.args[0] is not ZERO
    return part.op == "number" or inverts


def numeral(part: Term) -> fmpq:
    return rational(linear_form(part).get(ONE, Fraction(0)))


@lru_cache(maxsize=1 << 12)
def _rank(atom: Term) -> tuple[int, str]:
    return atom.height, atom.data if atom.op == "variable" else digest(atom)


def _rows(
    polynomial: fmpq_mpoly, atoms: Sequence[Term]
) -> tuple[list[int], list[tuple[list[int], Fraction]]]:
    """The places of its atoms, and its terms, in an order that does not depend on the ring's."""
    used = [k for k, power in enumerate(polynomial.degrees()) if power > 0]
    used.sort(key=lambda k: _rank(atoms[k]))
    rows = [([int(powers[k]) for k in used], fraction(v)) for powers, v in polynomial.terms()]
    return used, sorted(rows, key=lambda row: (sum(row[0]), row[0][::-1]))


def first_coefficient(polynomial: fmpq_mpoly, atoms: Sequence[Term]) -> fmpq:
    return rational(_rows(polynomial, atoms)[1][0][1])


def written(polynomial: fmpq_mpoly, atoms: Sequence[Term]) -> Term:
    """The polynomial as a core term, with its negative terms last."""
    used, rows = _rows(polynomial, atoms)
    rows.sort(key=lambda row: row[1] < 0)
    summands = []
    for powers, value in rows:
        monomial = product([(abs(value), 1), *zip((atoms[k] for k in used), powers, strict=True)])
        summands.append(monomial if value > 0 else core(-monomial))
    return total(summands)


def coefficients(polynomial: fmpq_mpoly, index: int) -> list[fmpq_mpoly]:
    """Those of 1, g, g², … for the ring's generator g."""
    found, generator = [], polynomial.context().gen(index)
    while not polynomial.is_zero():
        found.append(polynomial.subs({index: 0}))
        polynomial = (polynomial - found[-1]) / generator
    return found


_zero = Rule(ZERO == 0)
_scaled = Rule(a == 0, b * a == 0)
_extended = Rule(a == 0, b == c, a + d * (b - c) == 0)
_equal = Rule(a == b, b == 0, a == 0)
_cancelled = Rule(a * b == 0, a != 0, b == 0)
_difference = Rule(a - b == 0, a == b)


def identity(
    left: Term,
    right: Term,
    relation_of: Callable[[Term], Relation | None],
    nonzero: Callable[[Term], Theorem],
) -> Theorem:
    """⊢ left = right, since a nonzero multiple of their difference is a sum of multiples of the
    relations' differences. Pseudo-division by one relation after another finds the multiples."""
    difference = core(left - right)
    atoms = _outermost_first(difference, relation_of)
    ring = fmpq_mpoly_ctx.get(("g", len(atoms) + 1), "lex")
    generators = dict(zip(atoms, ring.gens(), strict=False))

    @cache
    def expanded(part: Term) -> fmpq_mpoly:
        if part.op not in ("add", "mul"):
            return ring.constant(numeral(part)) if is_numeral(part) else generators[part]
        one, other = map(expanded, part.args)
        return one + other if part.op == "add" else times(one, other)

    rest, leads, combination = expanded(difference), [], _zero()
    for index, atom in enumerate(atoms):
        if rest.is_zero() or (relation := relation_of(atom)) is None:
            continue
        divisor = expanded(relation.equation.args[0]) - expanded(relation.equation.args[1])
        quotient, remainder = divmod(rest, divisor)
        while remainder.degrees()[index] >= divisor.degrees()[index]:
            rest, difference = times(rest, expanded(relation.lead)), relation.lead * difference
            leads.append(relation.lead)
            combination = _scaled(combination, b=relation.lead)
            quotient, remainder = divmod(rest, divisor)
        if not quotient.is_zero():
            combination = _extended(combination, relation.prove(), d=written(quotient, atoms))
        rest = remainder
    if not rest.is_zero():
        raise Refused(f"{left} and {right} have different normal forms")
    fact = _equal(
        kernel.arithmetic(difference == combination.conclusion.args[0], quick="identity"),
        combination,
    )
    for lead in reversed(leads):
        fact = _cancelled(fact, nonzero(lead))
    return _difference(fact)


def _outermost_first(root: Term, relation_of: Callable[[Term], Relation | None]) -> list[Term]:
    """The atoms, each before those of its relation."""
    seen: set[Term] = set()
    order: list[Term] = []

    def visit(part: Term) -> None:
        for atom in atoms_of(part):
            if atom not in seen:
                seen.add(atom)
                if (relation := relation_of(atom)) is not None:
                    visit(relation.equation)
                order.append(atom)

    visit(root)
    return order[::-1]
