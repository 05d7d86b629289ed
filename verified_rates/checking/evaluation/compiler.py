"""Expanded terms as Python closures.

A part is computed once for each value of the bound variables that it mentions.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import itemgetter

from flint import fmpq

from verified_rates.checking.errors import NotEvaluable, Undefined
from verified_rates.checking.evaluation import symbolic
from verified_rates.checking.evaluation.binders import (
    FOLDS,
    Code,
    Loop,
    Scope,
    count_in_sample,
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
from verified_rates.checking.evaluation.frame import Binding, Frame
from verified_rates.checking.evaluation.operators import operation_of
from verified_rates.checking.evaluation.shortcuts import SHORTCUTS, shortcut
from verified_rates.checking.evaluation.symbolic import Failure, Operation, Symbolic, Value
from verified_rates.checking.evaluation.thresholds import Turn, points_to_try, turns
from verified_rates.finite.reals.closed_forms import ONE, ZERO, ClosedForm, key_of, sign
from verified_rates.finite.reals.elementary import divide
from verified_rates.logic import Real, Term, term, where
from verified_rates.logic.terms import open_binder

_COSTLY = {*FOLDS, "choose", "sqrt", "exp", "log", "real_power", "shortcut"}
_MOST_UNSAVED = 40
_WORK_IF_IRRATIONAL = {"add": 6, "sub": 8, "mul": 16, "div": 25, "power": 30}
_WORK_IF_IRRATIONAL |= dict.fromkeys(["sqrt", "exp", "log", "real_power"], 70)
_MISSING = object()


def compiled(root: Term, scope: Scope) -> Code:
    own = scope & root.free
    is_repeated = root.height > 3 and own != scope  # by a loop whose variable it ignores
    return _code(root, own, is_repeated or not unsaved_parts(root))


@lru_cache(maxsize=1 << 16)
def unsaved_parts(root: Term) -> int:
    """How many parts one evaluation computes anew, or 0 if the term's own value is to be saved.

    A part may be shared, as `larger` shares its arguments, and nesting that doubles the work.
    """
    parts = 1 + sum(map(unsaved_parts, root.args))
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
    if op in _WORK_IF_IRRATIONAL:
        return _metered(operation, args, _WORK_IF_IRRATIONAL[op], is_power="power" in op)
    if len(args) == 1:
        return lambda frame: operation(left(frame))
    return lambda frame: operation(left(frame), right(frame))


def _metered(operation: Operation, args: list[Code], work: int, *, is_power: bool) -> Code:
    """An operation whose cost shows in its result: an irrational number, or a long one."""
    left, right, is_unary = args[0], args[-1], len(args) == 1

    def run(frame: Frame) -> Value:
        result = operation(left(frame)) if is_unary else operation(left(frame), right(frame))
        if type(result) is ClosedForm:
            frame.budget.charge(work + 4 * len(result.terms))
        elif is_power and type(result) is fmpq:
            frame.budget.charge(10 + result.height_bits() // 30)
        return result

    return run


def _keys(names: tuple[Term, ...], values: Binding) -> object:
    return tuple([key_of(values[name]) for name in names])


def _memoised(code: Code, scope: Scope) -> Code:
    names: Callable[[Binding], object] | None = itemgetter(*scope) if scope else None
    if any(name.sort == Real for name in scope):
        names = partial(_keys, tuple(scope))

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


def _over_a_threshold(loop: Loop, found: tuple[Turn, ...], scope: Scope) -> Code:
    gaps = [(binders, compiled(gap, scope | {loop.name, *binders})) for binders, gap in found]

    def roots(frame: Frame) -> Iterator[Value]:
        for binders, gap in gaps:
            for binding in frame.domains.bindings(binders):
                frame.values |= binding
                frame.widths |= dict.fromkeys((loop.name, *binders), 1)
                frame.budget.spend(10)
                ends = [attempt(gap, frame) for frame.values[loop.name] in (ZERO, ONE)]
                if any(type(end) is Failure and type(end.error) is Undefined for end in ends):
                    continue  # the body itself says whether this comparison is reached
                if isinstance(slope := ends[0] - ends[1], Symbolic):
                    raise NotEvaluable(f"{loop.name} has a factor that is not known in advance")
                if sign(slope):
                    yield ends[0] * divide(ONE, slope)

    def run(frame: Frame) -> Value:
        saved = dict(frame.values), dict(frame.widths)
        try:
            points = points_to_try(list(roots(frame)))
        finally:
            frame.values.update(saved[0])
            frame.widths.update(saved[1])
        return FOLDS[loop.root.op](*loop.run(frame, len(points), lambda: points))

    return run


def _counted_cell(drawn: Term, body: Term) -> Term | None:
    """z, if the body is the indicator that the draw is z."""
    if body.op != "if" or body.args[0].op != "eq" or body is not where(body.args[0], 1, 0):
        return None
    left, right = body.args[0].args
    cell = right if left is drawn else left if right is drawn else drawn
    return None if drawn in cell.free else cell


def _binder(root: Term, scope: Scope) -> Code:
    def loop(name: Term, body: Term) -> Loop:
        return Loop(root, name, compiled(body, scope | {name}), scope, unsaved_parts(body))

    name, body = open_binder(root if root.op == "lambda" else root.args[-1])
    if is_sample_mean(root):
        return sample_mean(loop(name, body), compiled(sampled_from(root), scope))
    sort = name.sort
    if (found_turns := turns(root)) is not None:
        return _over_a_threshold(loop(name, body), found_turns, scope)
    if not sort.is_finite:

        def refuse(_: Frame) -> Value:
            raise NotEvaluable(f"{name} ranges over {sort}, which is infinite, in {root!s:.200}")

        return refuse
    if root.op == "sum" and name not in body.free:
        constant = compiled(body, scope)
        return lambda frame: constant(frame) * fmpq(frame.domains.size(sort))
    if found := grouped(root):
        sample, drawn, body = found
        general = over_sample(loop(drawn, body), sample)
        cell = _counted_cell(drawn, body) if root.op == "sum" else None
        return general if cell is None else count_in_sample(sample, compiled(cell, scope), general)
    # A binder needs its body defined at every value, so it may stop early only if that is plain.
    return over_elements(loop(name, body), may_stop=not may_be_undefined(body))
