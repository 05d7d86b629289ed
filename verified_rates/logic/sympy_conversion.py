"""Scalar terms to and from SymPy.

SymPy only proposes. Its algebra may change where an expression is defined (x/x becomes 1), so
nothing that comes back is trusted: a proof hands it to the kernel as a step like any other.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, reduce
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

import sympy

from verified_rates.errors import InvalidInput
from verified_rates.logic.binders import LocalName
from verified_rates.logic.definitions import unfold
from verified_rates.logic.notation import all_of, any_of, exp, implies, larger, log, smaller, where
from verified_rates.logic.sorts import Bool, Real
from verified_rates.logic.terms import Term, make, term, variable

_TO_SYMPY: dict[str, Callable[..., Any]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg")},
    "div": operator.truediv,
    "real_power": operator.pow,
    "inverse": lambda a: 1 / a,
    "abs": sympy.Abs,
    "sqrt": sympy.sqrt,
    "exp": sympy.exp,
    "log": sympy.log,
    "eq": sympy.Eq,
    "le": sympy.Le,
    "lt": sympy.Lt,
    "ge": sympy.Ge,
    "gt": sympy.Gt,
    "not": sympy.Not,
    "and": sympy.And,
    "or": sympy.Or,
    "implies": sympy.Implies,
    "if": lambda condition, then, otherwise: sympy.Piecewise((then, condition), (otherwise, True)),
}
_FROM_SYMPY: dict[Any, Callable[..., Term]] = {
    sympy.Abs: abs,
    sympy.exp: exp,
    sympy.log: log,
    sympy.sign: lambda a: where(a > 0, 1, where(a < 0, -1, 0)),
    sympy.Max: lambda *args: reduce(larger, args),
    sympy.Min: lambda *args: reduce(smaller, args),
    sympy.Eq: operator.eq,
    sympy.Ne: operator.ne,
    sympy.Le: operator.le,
    sympy.Lt: operator.lt,
    sympy.Ge: operator.ge,
    sympy.Gt: operator.gt,
    sympy.Not: operator.invert,
    sympy.And: all_of,
    sympy.Or: any_of,
    sympy.Implies: implies,
    sympy.ITE: where,
}
_atom_numbers = count()
_atoms: WeakValueDictionary[int, _Atom] = WeakValueDictionary()  # by the id of the term


class _Atom(sympy.Dummy):  # type: ignore[misc]
    """A symbol that stands for a term, and keeps it for as long as the symbol is in use."""

    part: Term


def to_sympy(root: Term) -> Any:
    """A real term or a condition, as a SymPy expression over real symbols.

    Scalar definitions unfold. A finite sum, a probability or a function's value becomes a symbol
    that `from_sympy` turns back. SymPy may tidy the expression, but not so as to cancel a
    denominator, a root or a logarithm: x/x stays x/x until `simplify` is called on it.
    """
    if root.sort not in (Real, Bool):
        raise InvalidInput(f"SymPy takes a real term or a condition, and {root} is a {root.sort}")

    @cache
    def convert(part: Term) -> Any:
        if part.op in ("number", "truth"):
            return sympy.sympify(part.data, strict=True)
        if part.op == "variable" and part.sort == Real and not isinstance(part.data, LocalName):
            return sympy.Symbol(part.data, real=True)
        if any(arg.sort not in (Real, Bool) for arg in part.args):
            return _atom(part)
        if part.op == "call" and not part.data.opaque:
            return convert(unfold(part))
        if part.op == "power":
            return _faithfully(sympy.Pow, convert(part.args[0]), part.data)
        if part.op not in _TO_SYMPY or (part.args[-1].sort == Bool and part.op in ("eq", "if")):
            return _atom(part)
        return _faithfully(_TO_SYMPY[part.op], *map(convert, part.args))

    try:
        converted = convert(root)
    except TypeError as error:  # SymPy's refusal to compare an infinite or complex number
        raise InvalidInput(f"{root} is undefined: {error}") from error
    if converted.has(sympy.zoo, sympy.nan, sympy.I):
        raise InvalidInput(f"{root} is undefined: SymPy reads it as {converted}")
    return converted


def _faithfully(operation: Callable[..., Any], *operands: Any) -> Any:
    tidied = operation(*operands)
    with sympy.evaluate(False):
        as_written = operation(*operands)
    return tidied if _restrictions(as_written) <= _restrictions(tidied) else as_written


def _restrictions(expression: Any) -> set[tuple[str, Any]]:
    """What must be nonzero, and what must not be negative, for the expression to be defined."""
    found = set()
    for part in expression.atoms(sympy.Pow, sympy.log):
        is_log, base = not part.is_Pow, part.args[0]
        if is_log or not part.exp.is_nonnegative:
            factors = sympy.Mul.make_args(base)
            found |= {("nonzero", factor.as_base_exp()[0]) for factor in factors}
        if is_log or not part.exp.is_integer:
            found.add(("nonnegative", base.as_content_primitive()[1]))
    return {(kind, base) for kind, base in found if base.free_symbols and not base.is_positive}


def _atom(part: Term) -> Any:
    symbol = _atoms.get(id(part))
    if symbol is None:
        # Numbered in order of use, since Dummy's random index would vary the order of terms.
        symbol = _atoms[id(part)] = _Atom(repr(part), dummy_index=next(_atom_numbers), real=True)
        symbol.part = part
    return symbol if part.sort == Real else sympy.Ne(symbol, 0)


def from_sympy(expression: Any) -> Term:
    """A SymPy expression as a term. Each symbol is the real variable of the same name."""
    if not isinstance(expression, sympy.Basic):
        return term(expression)
    if isinstance(expression, _Atom):
        part = expression.part
        return part if part.sort == Real else where(part, 1, 0)
    if expression.is_Symbol:
        return variable(expression.name, Real)
    if expression.is_Rational:
        return term(Fraction(expression.p, expression.q))
    if expression.is_Float:
        raise InvalidInput(f"{expression} is a rounded float: write sympy.Rational instead")
    if expression in (sympy.true, sympy.false):
        return term(bool(expression))
    if expression is sympy.E:
        return exp(1)
    if expression.is_Add:
        first, *others = expression.as_ordered_terms()
        return reduce(_add, others, from_sympy(first))
    if expression.is_Mul or expression.is_Pow:
        return _quotient(expression)
    if expression.is_Piecewise and expression.args[-1].cond is sympy.true:
        (value, condition), *others = expression.args
        return where(from_sympy(condition), from_sympy(value), from_sympy(sympy.Piecewise(*others)))
    if expression.func in (sympy.Eq, sympy.Ne) and expression.rhs == 0:
        atom = expression.lhs
        if isinstance(atom, _Atom) and atom.part.sort == Bool:
            return atom.part if expression.func is sympy.Ne else ~atom.part
    if expression.func in (sympy.sinh, sympy.cosh, sympy.tanh):
        return from_sympy(expression.rewrite(sympy.exp))
    if expression.func not in _FROM_SYMPY:
        raise InvalidInput(f"{expression} has no counterpart among terms")
    return _FROM_SYMPY[expression.func](*map(from_sympy, expression.args))


def _add(total: Term, summand: Any) -> Term:
    if summand.is_Mul or summand.is_Rational:
        coefficient, _ = summand.as_coeff_Mul()
        if coefficient.is_negative:
            return total - from_sympy(-summand)
    return total + from_sympy(summand)


def _quotient(expression: Any) -> Term:
    coefficient, factors = Fraction(1), list(sympy.Mul.make_args(expression))
    above, below = [], []
    for factor in factors:
        if factor.is_Rational:
            coefficient *= Fraction(factor.p, factor.q)
        elif not factor.is_Pow:
            above.append(from_sympy(factor))
        elif factor.exp.is_Rational and factor.exp < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(_power(factor.base, factor.exp))
    if abs(coefficient.numerator) != 1 or not above:
        above.insert(0, term(abs(coefficient.numerator)))
    if coefficient.denominator != 1:
        below.insert(0, term(coefficient.denominator))
    result = reduce(operator.mul, above)
    if below:
        result /= reduce(operator.mul, below)
    return -result if coefficient < 0 else result


def _power(base: Any, exponent: Any) -> Term:
    if exponent.is_Rational and exponent.q <= 2:  # the solver is quick on roots, and not on powers
        root = make("sqrt", from_sympy(base)) if exponent.q == 2 else from_sympy(base)
        return root if exponent.p == 1 else root ** int(exponent.p)
    return from_sympy(base) ** from_sympy(exponent)
