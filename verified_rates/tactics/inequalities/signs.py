"""The sign of a term from the signs of its parts."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from verified_rates.kernel import Theorem
from verified_rates.logic import Term, exp, sqrt, term, where
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import make
from verified_rates.tactics.inequalities.rules import Rule, a, b, p, trivial
from verified_rates.tactics.inequalities.shapes import ZERO, is_equation
from verified_rates.tactics.lemmas import analysis
from verified_rates.tactics.lemmas.schemas import law

Sign = frozenset[int]  # which of −1, 0 and 1 are possible

POSITIVE, NEGATIVE, NULL = frozenset([1]), frozenset([-1]), frozenset([0])
NONNEGATIVE, NONPOSITIVE, NONZERO = POSITIVE | NULL, NEGATIVE | NULL, POSITIVE | NEGATIVE
ANY = NONZERO | NULL
_RELATIONS = {POSITIVE: "gt", NEGATIVE: "lt", NULL: "eq", NONNEGATIVE: "ge", NONPOSITIVE: "le"}


class Signed(NamedTuple):
    sign: Sign
    fact: Theorem


def has_sign(value: Term, sign: Sign) -> Term:
    if sign == ANY:
        return term(True)
    return core(value != 0 if sign == NONZERO else make(_RELATIONS[sign], value, 0))


def subject(formula: Term) -> tuple[Term, Sign] | None:
    """A comparison, an equation or its negation, as the sign of one term."""
    negated = formula.op == "not"
    inner = formula.args[0] if negated else formula
    if inner.op != "le" and not is_equation(inner):
        return None
    left, right = inner.args
    if inner.op == "eq":
        return left if right is ZERO else core(left - right), NONZERO if negated else NULL
    if left is ZERO:
        return right, NEGATIVE if negated else NONNEGATIVE
    if right is ZERO:
        return left, POSITIVE if negated else NONPOSITIVE
    return (core(left - right), POSITIVE) if negated else (core(right - left), NONNEGATIVE)


def to_sign(fact: Theorem) -> tuple[Term, Signed] | None:
    if (found := subject(fact.conclusion)) is None:
        return None
    value, sign = found
    is_plain = fact.conclusion is has_sign(value, sign)
    return value, Signed(sign, fact if is_plain else _moved(sign, True)(fact))


def from_sign(goal: Term, known: Signed) -> Theorem | None:
    """The goal, if this sign of its subject is enough."""
    found = subject(goal)
    if found is None or not known.sign <= found[1]:
        return None
    fact = weakened(found[0], known, found[1])
    return fact if fact.conclusion is goal else _moved(found[1], False)(fact)


@cache
def _moved(sign: Sign, forwards: bool) -> Rule:
    apart = a != b if sign == NONZERO else make(_RELATIONS[sign], a, b)
    together = has_sign(a - b, sign)
    return Rule(apart, together) if forwards else Rule(together, apart)


def same_sign(one: Term, other: Term) -> Term:
    return core(((one <= 0) == (other <= 0)) & ((one >= 0) == (other >= 0)))


def carried(known: Signed, alike: Theorem, *, back: bool = False) -> Signed:
    """The sign of the other term in a fact `same_sign(one, other)`."""
    return Signed(known.sign, _carry(known.sign, back)(alike, known.fact))


@cache
def _carry(sign: Sign, back: bool) -> Rule:
    start, end = (b, a) if back else (a, b)
    return Rule(same_sign(a, b), has_sign(start, sign), has_sign(end, sign))


def unsigned() -> Signed:
    return Signed(ANY, trivial())


def weakened(value: Term, known: Signed, sign: Sign) -> Theorem:
    return (
        known.fact
        if known.sign == sign
        else _meet(known.sign, ANY, sign)(known.fact, trivial(), a=value)
    )


def combined(value: Term, one: Signed, other: Signed) -> Signed:
    sign = one.sign & other.sign
    if sign in (one.sign, other.sign, frozenset()):
        return other if sign == other.sign else one
    return Signed(sign, _meet(one.sign, other.sign, sign)(one.fact, other.fact, a=value))


@cache
def _meet(one: Sign, other: Sign, sign: Sign) -> Rule:
    return Rule(has_sign(a, one), has_sign(a, other), has_sign(a, sign))


def by_structure(value: Term, sign_of: Callable[[Term], Signed]) -> Signed:
    if value.op == "exp":
        return Signed(POSITIVE, _exp(a=value.args[0]))
    if value.op == "if" and value is core(abs(value.args[1])):
        op, args = "abs", value.args[1:2]
    elif value.op == "mul" and value.args[0] is value.args[1]:
        op, args = "square", value.args[:1]
    elif value.op in ("add", "mul", "inverse", "sqrt", "if"):
        op, args = value.op, value.args[-2:]
    else:
        return unsigned()
    known = [sign_of(arg) for arg in args]
    sign, rule = _rule(op, *(each.sign for each in known))
    if sign == ANY:
        return unsigned()
    facts = (each.fact for each in known)
    return Signed(sign, rule(*facts, a=args[0], b=args[-1], p=value.args[0]))


_exp = Rule(exp(a) > 0, using=lambda: [analysis.exp_positive(a)])


@cache
def _rule(op: str, one: Sign, other: Sign | None = None) -> tuple[Sign, Rule]:
    if other is None:
        squared = frozenset(k * k for k in one)
        value, sign = {
            "abs": (abs(a), squared),
            "square": (a * a, squared),
            "inverse": (make("inverse", a), ANY if 0 in one else one),
            "sqrt": (sqrt(a), ANY if -1 in one else one),
        }[op]
        laws = {"inverse": ["inverse"], "sqrt": ["root"]}.get(op, [])
        return sign, Rule(
            has_sign(a, one), has_sign(value, sign), using=lambda: [law(name, a) for name in laws]
        )
    pairs = [(j, k) for j in one for k in other]
    summed = frozenset(j or k for j, k in pairs)
    value, sign = {
        "add": (a + b, ANY if any(j * k < 0 for j, k in pairs) else summed),
        "mul": (a * b, frozenset(j * k for j, k in pairs)),
        "if": (where(p, a, b), one | other),
    }[op]
    return sign, Rule(has_sign(a, one), has_sign(b, other), has_sign(value, sign))
