"""Reading core terms as formulas of analysis. A part that is not one is an unknown, as x is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache, reduce
from operator import add, mul
from typing import NamedTuple

from verified_rates.logic import Real, Term, term
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import TermLike, make, open_binder, rebuild, subterms
from verified_rates.tactics.spelling import respelled

CURVES = ("exp", "log", "sqrt")
_TRANSPARENT = frozenset(["add", "mul", "inverse", *CURVES, "le", "not", "and", "implies"])
ZERO, ONE = term(0), term(1)


class Comparison(NamedTuple):
    """low ≤ high, or low < high"""

    low: Term
    high: Term
    strict: bool

    @property
    def formula(self) -> Term:
        return core(self.low < self.high if self.strict else self.low <= self.high)

    @property
    def gap(self) -> Term:
        return minus(self.high, self.low)


def comparison(formula: Term) -> Comparison | None:
    if formula.op == "le":
        return Comparison(formula.args[0], formula.args[1], False)
    if formula.op == "not" and formula.args[0].op == "le":
        high, low = formula.args[0].args
        return Comparison(low, high, True)
    return None


def above_zero(value: Term, strict: bool) -> Term:
    return Comparison(ZERO, value, strict).formula


def is_equation(formula: Term) -> bool:
    return formula.op == "eq" and formula.args[0].sort == Real


def gap_of(formula: Term) -> Term | None:
    """The term whose sign a comparison, an equation or a negated equation is about."""
    if (sides := comparison(formula)) is not None:
        return sides.gap
    inner = formula.args[0] if formula.op == "not" else formula
    return minus(*inner.args) if is_equation(inner) else None


def negation(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else ~formula


def minus(left: Term, right: Term) -> Term:
    return left if right is ZERO else core(-right if left is ZERO else left - right)


def total(summands: Iterable[Term]) -> Term:
    """Balanced, so that a long sum is not a deep term."""
    listed = list(summands)
    if len(listed) <= 8:
        return reduce(add, listed) if listed else ZERO
    return total(listed[: len(listed) // 2]) + total(listed[len(listed) // 2 :])


def product(factors: Iterable[tuple[TermLike, int]]) -> Term:
    """The core product of powers, with one denominator."""
    listed = [(term(base), power) for base, power in factors if power and term(base) is not ONE]
    above = [base**power for base, power in listed if power > 0]
    below = [base**-power for base, power in listed if power < 0]
    result = reduce(mul, above) if above else ONE
    return core(result / reduce(mul, below) if below else result)


def factors_of(value: Term) -> list[Term]:
    return (
        [part for arg in value.args for part in factors_of(arg)] if value.op == "mul" else [value]
    )


def operands(part: Term) -> tuple[Term, ...]:
    is_scalar = is_equation(part) or (part.op == "if" and part.sort == Real)
    return part.args if is_scalar or part.op in _TRANSPARENT else ()


def parts(*roots: Term) -> Iterator[Term]:
    """Each distinct part once, after its own, and none inside an unknown."""
    seen: set[Term] = set()

    def visit(part: Term) -> Iterator[Term]:
        seen.add(part)
        for arg in operands(part):
            if arg not in seen:
                yield from visit(arg)
        yield part

    return (part for root in roots if root not in seen for part in visit(root))


@lru_cache(maxsize=1 << 15)
def unknowns(root: Term) -> Mapping[Term, None]:
    """The real unknowns, as an ordered set."""
    if not operands(root):
        return {root: None} if root.sort == Real and root.op != "number" else {}
    return {name: None for arg in root.args for name in unknowns(arg)}


@lru_cache(maxsize=1 << 15)
def curves(root: Term) -> Mapping[Term, None]:
    """The parts that are an exp, a log or a root, inner ones first."""
    inner = {part: None for arg in operands(root) for part in curves(arg)}
    return {**inner, root: None} if root.op in CURVES else inner


@lru_cache(maxsize=1 << 15)
def branches(root: Term) -> Mapping[Term, None]:
    """Each `if`, after those in its condition and before those in its arms."""
    found = [branches(arg) for arg in operands(root)]
    if found and root.op == "if":
        found.insert(1, {root: None})
    return {part: None for some in found for part in some}


def transcendentals(root: Term) -> list[Term]:
    return [part for part in curves(root) if part.op != "sqrt" and unknowns(part)]


@lru_cache(maxsize=1 << 15)
def degree(root: Term, name: Term | None = None) -> float:
    """A bound on the degree in one unknown, which is infinite under a curve; or in all atoms."""
    if root is name or not unknowns(root):
        return int(root is name)
    if name is not None and name not in unknowns(root):
        return 0
    if root.op in ("add", "mul"):
        left, right = (degree(arg, name) for arg in root.args)
        return max(left, right) if root.op == "add" else left + right
    if name is not None:
        return float("inf")
    return degree(root.args[0]) if root.op == "inverse" else 1


@lru_cache(maxsize=1 << 15)
def linear_form(root: Term) -> Mapping[Term, Fraction]:
    """The coefficient of each part that is not a sum or a multiple. ONE has the constant's."""
    if root.op == "number":
        return {ONE: root.data} if root.data else {}
    forms = [linear_form(arg) for arg in root.args] if root.op in ("add", "mul", "inverse") else []
    if root.op == "add":
        left, right = forms
        summed = {key: left.get(key, Fraction(0)) + right.get(key, 0) for key in {**left, **right}}
        return {key: value for key, value in summed.items() if value}
    if root.op == "inverse" and forms[0].keys() == {ONE}:
        return {ONE: 1 / forms[0][ONE]}
    for scale, rest in (forms, forms[::-1]) if root.op == "mul" else ():
        if scale.keys() <= {ONE}:
            return {key: scale[ONE] * value for key, value in rest.items()} if scale else {}
    return {root: Fraction(1)}


def from_linear_form(form: Mapping[Term, Fraction]) -> Term:
    return total(product([(value, 1), (key, 1)]) for key, value in form.items())


def replaced(root: Term, old: Term, new: Term) -> Term:
    """With `new` for each `old` that is not inside an unknown."""

    @cache
    def visit(part: Term) -> Term:
        if part is old or not operands(part):
            return new if part is old else part
        return rebuild(part, [visit(arg) for arg in part.args])

    return visit(root)


@lru_cache(maxsize=1 << 12)
def pruned(root: Term) -> Term:
    """Without the terms 0 and the factors 1 that the kernel's derivative is full of."""
    if root.op not in ("add", "mul"):
        return root
    left, right = map(pruned, root.args)
    if root.op == "mul" and (left is ZERO or right is ZERO):
        return ZERO
    neutral = ZERO if root.op == "add" else ONE
    return right if left is neutral else left if right is neutral else rebuild(root, [left, right])


@lru_cache(maxsize=1 << 12)
def readable(root: Term) -> Term:
    """A core term as one would write it, with powers, quotients and differences."""
    if root.op == "mul" or root.op == "inverse":
        powers: Counter[Term] = Counter()
        number = _collected(root, 1, powers)
        listed = [(term(abs(number.numerator)), 1), (term(number.denominator), -1)]
        listed += [(readable(base), power) for base, power in powers.items()]
        above, below = (
            [f ** abs(k) if abs(k) > 1 else f for f, k in listed if k * side > 0 and f is not ONE]
            for side in (1, -1)
        )
        size = reduce(mul, above or [ONE])
        size = size / reduce(mul, below) if below else size
        return -size if number < 0 else size
    if not operands(root) or root.op == "if":
        return respelled(root, _real_powers(root))
    args = [readable(arg) for arg in root.args]
    if root.op == "add":
        result = args[0]
        for summand in _summands(root.args[1]):
            shown = readable(summand)
            result = result - shown.args[0] if shown.op == "neg" else result + shown
        return result
    if root.op == "not" and root.args[0].op == "le":
        return args[0].args[0] > args[0].args[1] if args[0].op == "le" else args[0].args[0] < 0
    if root.op == "le" and args[0] is ZERO:
        return args[1] >= 0
    return rebuild(root, args)


def _real_powers(root: Term) -> dict[Term, Term]:
    """Those in the term, also in the summand of a total, each as it is written."""
    found: dict[Term, Term] = {}
    for part in subterms(root):
        match part:
            case Term(op="lambda") if not part.loose:
                found |= _real_powers(open_binder(part)[1])
            case Term(op="if", args=(_, _, Term(op="exp", args=(Term(op="mul") as inner,)))):
                power, logarithm = inner.args
                if not part.loose and logarithm.op == "log":
                    base = logarithm.args[0]
                    if core(make("real_power", base, power)) is part:
                        found[part] = make("real_power", readable(base), readable(power))
    return found


def _summands(root: Term) -> list[Term]:
    return [part for arg in root.args for part in _summands(arg)] if root.op == "add" else [root]


def _collected(part: Term, direction: int, powers: Counter[Term]) -> Fraction:
    """The numerical factor of a product, whose other factors are counted in `powers`."""
    if part.op == "number" and (part.data or direction > 0):
        return Fraction(part.data) ** direction
    if part.op == "inverse":
        return _collected(part.args[0], -direction, powers)
    if part.op == "mul":
        return _collected(part.args[0], direction, powers) * _collected(
            part.args[1], direction, powers
        )
    powers[part] += direction
    return Fraction(1)
