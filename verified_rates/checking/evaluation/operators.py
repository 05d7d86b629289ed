"""What each operator without a binder does to the values of its arguments."""

import operator
from functools import partial

from verified_rates.checking.errors import Undefined
from verified_rates.checking.evaluation.conditions import at_most, equal, negate, together
from verified_rates.checking.evaluation.symbolic import (
    Linear,
    Operation,
    Symbolic,
    Value,
    defer,
    greatest,
)
from verified_rates.finite.reals import elementary, powers
from verified_rates.finite.reals.closed_forms import ONE, ZERO
from verified_rates.logic import Term

_TOTAL: dict[str, Operation] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "abs": lambda a: greatest(a, -a),
    "le": at_most,
    "ge": lambda a, b: at_most(b, a),
    "lt": lambda a, b: negate(at_most(b, a)),
    "gt": lambda a, b: negate(at_most(a, b)),
    "eq": equal,
    "not": negate,
    "pair": together,
    "first": operator.itemgetter(0),
    "second": operator.itemgetter(1),
}
_ON_NUMBERS: dict[str, Operation] = {
    "div": elementary.divide,
    "inverse": powers.inverse,
    "sqrt": elementary.sqrt,
    "exp": elementary.exp,
    "log": elementary.log,
    "real_power": elementary.real_power,
}


def operation_of(root: Term) -> Operation:
    if root.op in _TOTAL:
        return _TOTAL[root.op]
    power = partial(powers.integer_power, exponent=root.data)
    on_numbers = power if root.op == "power" else _ON_NUMBERS[root.op]

    def checked(*args: Value) -> Value:
        if isinstance(args[0], Symbolic) or isinstance(args[-1], Symbolic):
            if root.op == "div" and not isinstance(args[1], Symbolic):
                return args[0] * checked(ONE, args[1])
            return defer(checked, *args, partial=not _stays_in_domain(root, args[0]))
        try:
            return on_numbers(*args)
        except ZeroDivisionError:
            place = 1 if root.op == "div" else 0
            culprit, value = root.args[place], args[place]
            raise Undefined(f"{root} is undefined where {culprit} is {value}") from None

    return checked


def _stays_in_domain(root: Term, value: Value) -> bool:
    if root.op == "sqrt":
        return isinstance(value, Linear) and at_most(ZERO, value) is True
    return root.op == "exp" or (root.op == "power" and root.data >= 0)
