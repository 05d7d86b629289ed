"""A term as a quick, rounded function of one number. It guides an aim, and decides nothing."""

import operator
from collections.abc import Callable
from functools import cache

from flint import arb, fmpq

from verified_rates.checking.evaluation.symbolic import Value
from verified_rates.checking.generation.requirements import COMPARISONS, ordered_sides
from verified_rates.finite.reals.closed_forms import ball
from verified_rates.logic import Term

Sketch = Callable[[fmpq], arb]

_OPERATIONS: dict[str, Callable[..., arb]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
    "real_power": operator.pow,
    "sqrt": arb.sqrt,
    "exp": arb.exp,
    "log": arb.log,
}


def sketch(root: Term, name: Term, exact: Callable[[Term, fmpq | None], Value]) -> Sketch:
    """`exact` gives a part's value, or None. It is asked only once for a part without `name`."""

    def rounded(part: Term, at: fmpq | None) -> arb:
        value = exact(part, at)
        return arb("nan") if value is None else ball(value)

    @cache
    def of(part: Term) -> Sketch:
        if part is name:
            return arb
        if name not in part.free:
            constant = rounded(part, None)
            return lambda _: constant
        if part.op in _OPERATIONS:
            operation, args = _OPERATIONS[part.op], [*map(of, part.args)]
            return lambda at: operation(*[arg(at) for arg in args])
        if part.op == "power":
            base = of(part.args[0])
            return lambda at: base(at) ** part.data
        if part.op == "if" and part.args[0].op in COMPARISONS and part.height < 12:
            low, high, then, otherwise = map(of, (*ordered_sides(part.args[0]), *part.args[1:]))
            return lambda at: (otherwise if low(at) > high(at) else then)(at)
        return lambda at: rounded(part, at)

    return of(root)
