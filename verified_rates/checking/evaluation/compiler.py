"""Expanded terms as Python closures.

A part is computed once for each value of the bound variables that it mentions.
"""

from functools import lru_cache
from operator import itemgetter

from flint import fmpq

from verified_rates.checking.errors import NotEvaluable
from verified_rates.checking.evaluation import symbolic
from verified_rates.checking.evaluation.binders import (
    FOLDS,
    Code,
    Loop,
    Scope,
    over_elements,
    over_sample,
    sample_mean,
)
from verified_rates.checking.evaluation.conditions import (
    attempt,
    branch,
    equal,
    first_that_holds,
    needing,
)
from verified_rates.checking.evaluation.expansion import (
    grouped,
    is_sample_mean,
    may_be_undefined,
    sampled_from,
)
from verified_rates.checking.evaluation.frame import Frame
from verified_rates.checking.evaluation.operators import operation_of
from verified_rates.checking.evaluation.shortcuts import SHORTCUTS, shortcut
from verified_rates.checking.evaluation.symbolic import Symbolic, Value
from verified_rates.logic import Term, term
from verified_rates.logic.terms import open_binder

_COSTLY = {*FOLDS, "choose", "sqrt", "exp", "log", "real_power", "shortcut"}
_MOST_UNSAVED = 40
_MISSING = object()


def compiled(root: Term, scope: Scope) -> Code:
    own = scope & root.free
    is_repeated = root.height > 3 and own != scope  # by a loop whose variable it ignores
    return _code(root, own, is_repeated or not _unsaved_parts(root))


@lru_cache(maxsize=1 << 16)
def _unsaved_parts(root: Term) -> int:
    """How many parts one evaluation computes anew, or 0 if the term's own value is to be saved.

    A part may be shared, as `larger` shares its arguments, and nesting that doubles the work.
    """
    parts = 1 + sum(map(_unsaved_parts, root.args))
    return 0 if root.op in _COSTLY or parts > _MOST_UNSAVED else parts


@lru_cache(maxsize=1 << 15)
def _code(root: Term, scope: Scope, memoised: bool) -> Code:
    if memoised:
        return _memoised(_code(root, scope, False), scope)
    op = root.op
    if op == "variable":
        return lambda frame: frame.values[root]
    if op in ("number", "truth"):
        value = root.data if op == "truth" else fmpq(*root.data.as_integer_ratio())
        return lambda _: value
    if op in FOLDS or op == "choose":
        return _binder(root, scope)
    if op in ("if", "and", "or", "implies"):
        first, second = root.args[:2]
        yes, no = term(True), term(False)
        sides = {"and": (second, no), "or": (yes, second), "implies": (second, yes)}
        parts = (first, *sides.get(op, root.args[1:]))
        return _conditional(*(compiled(part, scope) for part in parts))
    if op == "shortcut" and root.data not in SHORTCUTS:
        return _recursion(root, scope)
    args = [compiled(arg, scope) for arg in root.args]
    if op == "shortcut":
        return lambda frame: shortcut(root, frame.domains, *(arg(frame) for arg in args))
    if op == "apply":
        return _application(root, *args)
    operation, left, right = operation_of(root), args[0], args[-1]
    if len(args) == 1:
        return lambda frame: operation(left(frame))
    return lambda frame: operation(left(frame), right(frame))


def _memoised(code: Code, scope: Scope) -> Code:
    names = itemgetter(*scope) if scope else None

    def run(frame: Frame) -> Value:
        key = (code, names(frame.values)) if names else code
        value = frame.memo.get(key, _MISSING)
        if value is _MISSING:
            value = frame.memo[key] = code(frame)
        return value

    return run


def _conditional(condition: Code, then: Code, otherwise: Code) -> Code:
    def run(frame: Frame) -> Value:
        holds = condition(frame)
        if holds is True:
            return then(frame)
        if holds is False:
            return otherwise(frame)
        return branch(holds, attempt(then, frame), attempt(otherwise, frame))

    return run


def _application(root: Term, function: Code, argument: Code) -> Code:
    domain = root.args[1].sort
    if not domain.is_finite:

        def call(table: Value, value: Value) -> Value:
            if isinstance(table, Symbolic) or isinstance(value, Symbolic):
                return symbolic.defer(call, table, value)
            return table(value)

        return lambda frame: call(function(frame), argument(frame))
    indexed = domain.kind in ("variable", "bool")

    def run(frame: Frame) -> Value:
        table, value = function(frame), argument(frame)
        try:
            return table[value if indexed else frame.domains.positions(domain)[value]]
        except (TypeError, KeyError):  # the argument depends on a sample
            matches = [equal(value, other) for other in frame.domains.elements(domain)]
            return needing(matches, first_that_holds(matches, list(table)))

    return run


def _recursion(root: Term, scope: Scope) -> Code:
    start, step, clock = root.args
    time, update = open_binder(step, *scope)
    state, update = open_binder(update, time, *scope)
    first, rounds = compiled(start, scope), compiled(clock, scope)
    once = Loop(root, state, compiled(update, scope | {time, state}), scope)

    def run(frame: Frame) -> Value:
        times, count, states = frame.domains.elements(time.sort), rounds(frame), [first(frame)]
        if not isinstance(count, fmpq) or count.q != 1 or not 0 <= count <= len(times):
            raise NotEvaluable(f"{clock} must be one of 0 to {len(times)}, in {root!s:.200}")

        def advance(_: Frame) -> None:
            states.extend(once.run(frame, 1, lambda: states[-1:]))

        Loop(root, time, advance, scope).run(frame, int(count), lambda: times[: int(count)], run)
        return states[-1]

    return run


def _binder(root: Term, scope: Scope) -> Code:
    def loop(name: Term, body: Term) -> Loop:
        return Loop(root, name, compiled(body, scope | {name}), scope)

    name, body = open_binder(root if root.op == "lambda" else root.args[-1])
    if is_sample_mean(root):
        return sample_mean(loop(name, body), compiled(sampled_from(root), scope))
    sort = name.sort
    if not sort.is_finite:

        def refuse(_: Frame) -> Value:
            raise NotEvaluable(f"{name} ranges over {sort}, which is infinite, in {root!s:.200}")

        return refuse
    if root.op == "sum" and name not in body.free:
        constant = compiled(body, scope)
        return lambda frame: constant(frame) * fmpq(frame.domains.size(sort))
    if found := grouped(root):
        sample, drawn, body = found
        return over_sample(loop(drawn, body), sample)
    # A binder needs its body defined at every value, so it may stop early only if that is plain.
    return over_elements(loop(name, body), may_stop=not may_be_undefined(body))
