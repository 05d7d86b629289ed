"""An irrational number as text that reads back to the same number, such as "1/2*exp(-4)"."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from fractions import Fraction

from flint import fmpq

from verified_rates.finite.reals import elementary
from verified_rates.finite.reals.closed_forms import Atom, ClosedForm, ExactNumber

_OPERATORS: dict[type[ast.operator], Callable[[ExactNumber, ExactNumber], ExactNumber]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: elementary.divide,
    ast.Pow: elementary.real_power,
}
_AS_PRINTED = str.maketrans({"−": "-", "·": "*", "√": "sqrt"})
_FUNCTIONS = {"sqrt": elementary.sqrt, "exp": elementary.exp, "log": elementary.log}


def written(value: ExactNumber) -> str:
    if not isinstance(value, ClosedForm):
        return str(value)
    terms = (
        "*".join([str(scale)] * (scale != 1 or not atoms) + sorted(_power(*each) for each in atoms))
        for atoms, scale in value.terms.items()
    )
    return " + ".join(sorted(terms))


def _power(atom: Atom, exponent: Fraction) -> str:
    base = written(atom.base)
    if atom.kind == "exp":
        return f"exp({written(atom.base * fmpq(*exponent.as_integer_ratio()))})"
    if atom.kind != "log" and exponent == Fraction(1, 2):
        return f"sqrt({base})"
    return f"{'log' * (atom.kind == 'log')}({base})" + f"**({exponent})" * (exponent != 1)


def parsed(text: str) -> ExactNumber | None:
    """None unless the text is a number made of integers, + − * / **, sqrt, exp and log."""

    def value(node: ast.expr) -> ExactNumber:
        match node:
            case ast.Constant(int(whole)):
                return fmpq(whole)
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name(name), [argument], []):
                return _FUNCTIONS[name](value(argument))
        raise SyntaxError

    try:
        return value(ast.parse(text.translate(_AS_PRINTED).strip(), mode="eval").body)
    except (SyntaxError, KeyError, ZeroDivisionError, RecursionError):
        return None
