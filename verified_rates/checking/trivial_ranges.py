"""What is plain about a quantity before its distribution is looked at.

A probability lies in [0, 1], and a mean between the least and greatest value that it averages. An
event is plainly impossible when those ranges rule it out. A bound is informative only if it says
more than that.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from flint import fmpq

from verified_rates.checking.errors import Undecided, Undefined
from verified_rates.checking.evaluation.evaluator import Evaluator
from verified_rates.checking.evaluation.expansion import (
    expand,
    function_of,
    grouped,
    is_sample_mean,
)
from verified_rates.checking.evaluation.frame import Binding
from verified_rates.checking.evaluation.operators import operation_of
from verified_rates.checking.evaluation.symbolic import Value, greatest
from verified_rates.checking.generation.requirements import COMPARISONS
from verified_rates.finite.reals.closed_forms import ZERO, compare, total
from verified_rates.logic import Bool, Real, Term, expectation
from verified_rates.logic.terms import open_binder

Range = tuple[Value, Value] | None  # of a number or a truth value; None if nothing is plain

_UNKNOWN = object()
_EITHER = (False, True)
_MAX_VALUES = 1000

_open = lru_cache(maxsize=1 << 12)(open_binder)


@lru_cache(maxsize=1 << 14)
def _has_mean(root: Term) -> bool:
    return (root.op == "call" and root.data is expectation) or any(map(_has_mean, root.args))


def is_informative(comparison: Term, evaluator: Evaluator, binding: Binding) -> bool:
    """Whether the quantity's trivial range leaves the inequality open.

    The quantity is the left side, or the right if only that has a mean. With no mean on either
    side, nothing is trivial, and neither is a condition that is not an inequality.
    """
    if comparison.op not in COMPARISONS:
        return True
    expanded = expand(comparison, expectation)
    return not _has_mean(expanded) or not _Ranges(evaluator).truth(expanded, binding)[0]


class _Ranges:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.done: dict[object, Range] = {}

    def truth(self, root: Term, binding: Binding) -> tuple[bool, bool]:
        """Whether it must hold, and whether it can."""
        return self.of(root, binding, forget=True) or _EITHER

    def of(self, root: Term, binding: Binding, *, forget: bool) -> Range:
        """With `forget`, even a mean that depends on no unknown sample has only its range."""
        binding = {name: value for name, value in binding.items() if name in root.free}
        key = root, forget, *binding.items()
        if key not in self.done:
            self.evaluator.charge(12)
            try:
                if _UNKNOWN in binding.values() or (forget and _has_mean(root)):
                    self.done[key] = self._compute(root, binding, forget)
                else:
                    self.done[key] = (self.evaluator.exact(root, binding),) * 2
            except (Undefined, Undecided):
                self.done[key] = None
        return self.done[key]

    def _compute(self, root: Term, binding: Binding, forget: bool) -> Range:
        op, args = root.op, root.args
        if root.sort not in (Real, Bool) or op in ("apply", "choose", "first", "second", "product"):
            return None
        if function_of(root) is not None:
            return self._binder(root, binding, forget)
        if op in (*COMPARISONS, "eq"):
            return self._comparison(root, binding)
        if op == "if":
            must, can = self.truth(args[0], binding)
            sides = [args[1]] * can + [args[2]] * (not must)
            return _hull([self.of(side, binding, forget=forget) for side in sides])
        if root.sort == Bool:
            return self._connective(root, binding)
        # A denominator scales the bound rather than the quantity.
        parts = [
            self.of(arg, binding, forget=forget and (op, k) != ("div", 1))
            for k, arg in enumerate(args)
        ]
        ranges = [part for part in parts if part]
        return _arithmetic(root, ranges) if args and len(ranges) == len(args) else None

    def _connective(self, root: Term, binding: Binding) -> Range:
        if not root.args:
            return None
        # The last part first: an event tends to end with its bound, which settles most.
        must, can = self.truth(root.args[-1], binding)
        if root.op == "not":
            return not can, not must
        is_settled = (not can) if root.op == "and" else must
        if is_settled:
            return must, can
        first_must, first_can = self.truth(root.args[0], binding)
        if root.op == "and":
            return must and first_must, first_can
        if root.op == "implies":
            first_must, first_can = not first_can, not first_must
        return first_must, can or first_can

    def _comparison(self, root: Term, binding: Binding) -> Range:
        left, right = root.args
        if left.sort != Real:
            return None
        a = self.of(left, binding, forget=True)
        b = self.of(right, binding, forget=not _has_mean(left))
        if not (a and b):
            return None
        if root.op == "eq":
            meet = compare(a[0], b[1]) <= 0 <= compare(a[1], b[0])
            return meet and a[0] == a[1] and b[0] == b[1], meet
        ends = [operation_of(root)(*pair) for pair in ((a[0], b[1]), (a[1], b[0]))]
        return all(ends), any(ends)

    def _binder(self, root: Term, binding: Binding, forget: bool) -> Range:
        name, body = _open(root.args[-1])
        if not name.sort.is_finite:
            return None
        if is_sample_mean(root):
            return self.of(body, {**binding, name: _UNKNOWN}, forget=forget)
        domains, copies = self.evaluator.domains, 0
        if (found := grouped(root)) and binding.get(found[0]) is _UNKNOWN:
            copies, (_, name, body) = domains.size(name.sort), found
        if domains.size(name.sort) > _MAX_VALUES:
            return None

        def parts() -> Iterator[Range]:
            for value in domains.elements(name.sort):
                yield self.of(body, {**binding, name: value}, forget=forget)

        if root.sort == Bool:
            if copies:
                return _EITHER
            # The search stops at the first doubt, which is all that an event's range needs.
            neutral = (False, False) if root.op == "exists" else (True, True)
            return next((part or _EITHER for part in parts() if part != neutral), neutral)
        ranges = list(parts())
        hull = _hull(ranges)
        if hull is None or root.op != "sum":
            return hull
        if copies:
            return hull[0] * fmpq(copies), hull[1] * fmpq(copies)
        return total(r[0] for r in ranges if r), total(r[1] for r in ranges if r)


def _hull(ranges: list[Range]) -> Range:
    ends = [end for part in ranges if part for end in part]
    if None in ranges:
        return None
    return min(ends), max(ends)


def _arithmetic(root: Term, ranges: list[tuple[Value, Value]]) -> Range:
    """Each operator is monotone in each argument on either side of 0."""
    low, high = ranges[-1]
    spans_zero = compare(low, ZERO) <= 0 <= compare(high, ZERO)
    if spans_zero and (root.op in ("div", "inverse") or (root.op == "power" and root.data < 0)):
        return None
    if root.op == "sqrt":
        ranges = [(greatest(low, ZERO), high)]
    elif spans_zero and root.op in ("abs", "power"):
        return _hull([(operation_of(root)(x),) * 2 for x in (low, ZERO, high)])
    operation = operation_of(root)
    return _hull([(operation(*corner),) * 2 for corner in product(*ranges)])
