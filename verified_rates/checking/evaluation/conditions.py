"""Comparisons, connectives and branches, on known and symbolic values alike."""

from collections.abc import Iterable

from verified_rates.checking.errors import NotEvaluable, Undecided, Undefined
from verified_rates.checking.evaluation.symbolic import (
    Failure,
    Linear,
    Node,
    Operation,
    Symbolic,
    Value,
    always_defined,
    defer,
    greatest,
    separate,
    threshold,
)
from verified_rates.finite.reals.closed_forms import ClosedForm, compare, round_down, sign
from verified_rates.finite.reals.elementary import divide


def at_most(left: Value, right: Value) -> Value:
    if not isinstance(left, Symbolic) and not isinstance(right, Symbolic):
        return compare(left, right) <= 0
    # Opening a maximum leaves events that are linear in the counts.
    if isinstance(left, Node) and left.operation is greatest:
        return every(*(at_most(part, right) for part in left.args))
    if isinstance(right, Node) and right.operation is greatest:
        return some(*(at_most(left, part) for part in right.args))
    if not isinstance(left, Node) and not isinstance(right, Node):
        gap = right - left
        if not isinstance(gap, Symbolic):
            return sign(gap) >= 0
        if isinstance(gap, Linear) and len(gap.integer_form[1]) == 1:
            return _nonnegative(gap)
    elif left is right and left.always_defined:
        return True
    return defer(at_most, left, right)


def _nonnegative(value: Linear) -> Value:
    constant, scales = value.integer_form
    ((row, scale),) = scales.items()
    top = value.sample.n * max(row)
    at_bottom, at_top = sign(constant) >= 0, sign(constant + scale * top) >= 0
    if at_bottom == at_top:
        return at_top
    crossing = divide(-constant, scale)
    bound = -round_down(-crossing) if at_top else round_down(crossing) + 1
    above = threshold(value.sample, row, bound)
    return above if at_top else negate(above)


def equal(left: Value, right: Value) -> Value:
    if type(left) is type(right) is int or type(left) is type(right) is bool:
        return left == right
    if isinstance(left, tuple):
        return every(*map(equal, left, right))
    if isinstance(left, Linear) or isinstance(right, Linear):
        return every(at_most(left, right), at_most(right, left))
    if isinstance(left, Symbolic) or isinstance(right, Symbolic):
        return True if left is right and left.always_defined else defer(equal, left, right)
    if isinstance(left, ClosedForm) or isinstance(right, ClosedForm):
        return compare(left, right) == 0
    if callable(left):
        raise NotEvaluable("functions on an infinite sort cannot be compared")
    return left == right


def negate(value: Value) -> Value:
    if not isinstance(value, Symbolic):
        return not value
    if isinstance(value, Node) and value.operation is negate:
        return value.args[0]
    return defer(negate, value)


def _connective(operation: Operation, decisive: bool, values: tuple[Value, ...]) -> Value:
    known, unknown = separate(values)
    if not unknown:
        return decisive if decisive in known else not decisive
    parts = list(dict.fromkeys(unknown))
    if decisive in known:
        parts = [*(part for part in parts if not part.always_defined), decisive]
    if not parts:
        return not decisive
    return parts[0] if len(parts) == 1 else defer(operation, *parts)


def every(*values: Value) -> Value:
    """Conjunction, which needs all of its arguments to be defined."""
    return _connective(every, False, values)


def some(*values: Value) -> Value:
    return _connective(some, True, values)


def branch(condition: Value, then: Value, otherwise: Value) -> Value:
    """`if`. The side that is not taken may be a Failure."""
    if not isinstance(condition, Symbolic):
        return then if condition else otherwise
    if isinstance(then, tuple) or isinstance(otherwise, tuple):
        size = len(then if isinstance(then, tuple) else otherwise)
        sides = (side if isinstance(side, tuple) else [side] * size for side in (then, otherwise))
        return tuple(branch(condition, a, b) for a, b in zip(*sides, strict=True))
    if otherwise is False and always_defined(then):
        return every(condition, then)
    if then is True and always_defined(otherwise):
        return some(condition, otherwise)
    if otherwise is True and always_defined(then):
        return some(negate(condition), then)
    if condition.always_defined and type(then) is not Failure and then == otherwise:
        return then
    return defer(branch, condition, then, otherwise)


def first_that_holds(conditions: list[Value], values: list[Value]) -> Value:
    """The value at the first condition that holds, or the last value. Shallow for long lists."""
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    return branch(
        some(*conditions[:half]),
        first_that_holds(conditions[:half], values[:half]),
        first_that_holds(conditions[half:], values[half:]),
    )


def attempt(operation: Operation, *args: Value) -> Value:
    """The result, or the error as a value. Only `branch` can ignore a failed argument."""
    for arg in args[:1] if operation is branch else args:
        if type(arg) is Failure:
            return arg
    try:
        return operation(*args)
    except (Undefined, Undecided) as error:
        return Failure(error)


def needing(parts: Iterable[Value], value: Value) -> Value:
    """The value, but undefined wherever one of the parts is."""
    return branch(_defined(*parts), value, value)


def _defined(*parts: Value) -> Value:
    doubtful = [part for part in parts if not always_defined(part)]
    return defer(_defined, *doubtful) if doubtful else True


def together(*values: Value) -> Value:
    """A pair or a table. Each entry carries the others' errors, since only one may be read."""

    def first_entry(value: Value) -> Value:
        return first_entry(value[0]) if isinstance(value, tuple) else value

    return needing(map(first_entry, values), values)
