"""Compare two terms of one shape part by part, and two large products by their logarithms."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from verified_rates import kernel
from verified_rates.kernel import Theorem
from verified_rates.logic import Term, log
from verified_rates.logic.definitions import core
from verified_rates.logic.terms import make
from verified_rates.tactics.inequalities import equivalents
from verified_rates.tactics.inequalities.rules import Rule, a, b, c, d, linearly
from verified_rates.tactics.inequalities.scope import Scope
from verified_rates.tactics.inequalities.search import Attempt, Search
from verified_rates.tactics.inequalities.shapes import (
    ZERO,
    Comparison,
    above_zero,
    comparison,
    degree,
    factors_of,
    from_linear_form,
    linear_form,
    product,
    transcendentals,
)
from verified_rates.tactics.lemmas import analysis
from verified_rates.tactics.lemmas.schemas import law

_NAMES = {"exp": "exp", "log": "log", "sqrt": "the root", "inverse": "the reciprocal"}
_MOST_SUMMANDS = 6
_LARGE_DEGREE = 12
_MANY_LOGS = 2


def by_one_function(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """f(a) against f(b), which loses nothing."""
    sides = comparison(goal)
    if sides is None or sides.low.op != sides.high.op or sides.low.op not in _NAMES:
        return
    op, (low,), (high,) = sides.low.op, sides.low.args, sides.high.args
    low, high = (high, low) if op == "inverse" else (low, high)
    needs = [Comparison(low, high, sides.strict).formula]
    needs += [above_zero(low, op != "sqrt")] * (op != "exp")
    if not any(map(scope.refutes, needs)):
        run = partial(_applied, search, scope, _monotone(op, sides.strict), needs)
        yield Attempt(f"{_NAMES[op]} is monotone", run)


def by_parts(search: Search, goal: Term, scope: Scope, *, deep: bool) -> Iterator[Attempt]:
    """Sums term by term, and products factor by factor. This can lose, so first it gets little."""
    sides = comparison(goal)
    if sides is None or (sides.low is ZERO and not deep):
        return

    def shallow(attempt: Attempt) -> Theorem:
        with search.limited(0, 400, aside=True):
            return attempt.run()

    for attempt in (*_by_factors(search, sides, scope), *_by_summands(search, sides, scope)):
        yield Attempt(attempt.name, attempt.run if deep else partial(shallow, attempt), deep)


def _by_factors(search: Search, goal: Comparison, scope: Scope) -> Iterator[Attempt]:
    if goal.low.op != "mul" or goal.high.op != "mul":
        return
    for flip_low, flip_high in (1, 1), (-1, -1), (1, -1), (-1, 1):
        (p, q), (r, s) = goal.low.args[::flip_low], goal.high.args[::flip_high]
        if q is s and p is r:
            continue
        needs = [Comparison(p, r, goal.strict).formula, q <= s, p >= 0, above_zero(s, goal.strict)]
        rule = _multiplied(goal.strict, flip_low, flip_high, q is s)
        needs = [core(need) for k, need in enumerate(needs) if q is not s or k in (0, 3)]
        if not any(map(scope.refutes, needs)):
            yield Attempt("factor by factor", partial(_applied, search, scope, rule, needs))


def _by_summands(search: Search, goal: Comparison, scope: Scope) -> Iterator[Attempt]:
    """Each negative term of the gap is set against a positive one that is at least as large."""
    form = linear_form(goal.gap)
    lows, highs = (
        [product([(sign * k, 1), (key, 1)]) for key, k in form.items() if sign * k > 0]
        for sign in (-1, 1)
    )
    if len(lows) == len(highs) == 1:
        (low, k), (high, m) = sorted(form.items(), key=lambda item: item[1])
        low, high = (low, high) if k == -m else (lows[0], highs[0])
        need = Comparison(low, high, goal.strict).formula
        if need is not goal.formula:
            yield Attempt("", lambda: linearly(goal.formula, search.prove(need, scope)))
        return
    pairs = _matched(scope, lows, highs) if 2 < len(form) <= 2 * _MOST_SUMMANDS else None
    if pairs is None:
        return

    def run() -> Theorem:
        shown = [search.prove(low <= high, scope) for low, high in pairs]
        for low, high in pairs if goal.strict else ():
            if (fact := search.quietly(low < high, scope, search.depth)) is not None:
                return linearly(goal.formula, fact, *shown)
        return linearly(goal.formula, *shown)

    yield Attempt("term by term", run)


def _matched(
    scope: Scope, lows: Sequence[Term], highs: Sequence[Term]
) -> list[tuple[Term, Term]] | None:
    if not lows:
        spare = [(ZERO, high) for high in highs]
        return None if any(scope.refutes(low <= high) for low, high in spare) else spare
    for high in [*sorted(highs, key=lambda high: high.op != lows[0].op), ZERO]:
        if not scope.refutes(lows[0] <= high):
            rest = _matched(scope, lows[1:], [other for other in highs if other is not high])
            if rest is not None:
                return [(lows[0], high), *rest]
    return None


def by_outer_function(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """Undo a root or an exp around a sum of logs, which the normal form would multiply out."""
    if (sides := comparison(goal)) is None:
        return
    form = linear_form(sides.gap)
    key = max(form, key=_logs_inside, default=ZERO)
    if _logs_inside(key) < _MANY_LOGS:
        return
    rest = from_linear_form({part: -k / form[key] for part, k in form.items() if part is not key})
    low, high = (rest, key) if form[key] > 0 else (key, rest)
    is_root = any(part.op == "sqrt" and _logs_inside(part) for part in factors_of(key))

    def run() -> Theorem:
        if is_root:
            squares = Comparison(_squared(low), _squared(high), sides.strict).formula
            same = search.algebra(scope).same(
                core(_squared(high) - _squared(low)), core(high * high - low * low)
            )
            needs = (search.prove(need, scope) for need in (high >= 0, squares))
            return linearly(goal, _by_squares(sides.strict)(*needs, same))
        ordered = Comparison(low, high, sides.strict)
        if scope.refutes(core(low > 0)):
            fact = _by_logs(search, scope.assuming(low > 0), goal, ordered)
            return linearly(goal, kernel.discharge(low > 0, fact), search.prove(high > 0, scope))
        return _by_logs(search, scope, goal, ordered)

    yield Attempt("squaring" if is_root else "taking logarithms", run, deep=True)


def _logs_inside(value: Term) -> int:
    """The most logs in one factor that is an exp or a root."""
    curved = (part for part in factors_of(value) if part.op in ("exp", "sqrt"))
    return max((sum(u.op == "log" for u in transcendentals(part)) for part in curved), default=0)


def _squared(value: Term) -> Term:
    return product((u.args[0], 1) if u.op == "sqrt" else (u, 2) for u in factors_of(value))


@cache
def _by_squares(strict: bool) -> Rule:
    ordered = Comparison(c, d, strict).formula
    return Rule(b >= 0, ordered, d - c == b * b - a * a, Comparison(a, b, strict).formula)


def by_large_powers(search: Search, goal: Term, scope: Scope) -> Iterator[Attempt]:
    """The logs of products are linear in those of their factors, so nothing is multiplied out."""
    sides = comparison(goal)
    if (
        sides is None
        or degree(sides.gap) < _LARGE_DEGREE
        or sides.low is ZERO
        or sides.high is ZERO
    ):
        return
    if "add" in (sides.low.op, sides.high.op):
        return
    yield Attempt("taking logarithms", partial(_by_logs, search, scope, goal, sides))


def _by_logs(search: Search, scope: Scope, goal: Term, sides: Comparison) -> Theorem:
    known = [search.prove(side > 0, scope) for side in (sides.high, sides.low)]
    alike = equivalents.under_log(linearly(sides.gap == core(sides.high - sides.low)), *known)
    logs = core(log(sides.high) - log(sides.low))
    return linearly(goal, alike, search.prove(above_zero(logs, sides.strict), scope))


def _applied(search: Search, scope: Scope, rule: Rule, needs: Sequence[Term]) -> Theorem:
    return rule(*(search.prove(need, scope) for need in needs))


@cache
def _monotone(op: str, strict: bool) -> Rule:
    low, high = (make(op, b), make(op, a)) if op == "inverse" else (make(op, a), make(op, b))
    domain = [above_zero(a, op != "sqrt")] * (op != "exp")

    def laws() -> list[Theorem]:
        if op == "log":
            inverted = [law("exp_of_log", a), law("exp_of_log", b)]
            return [*inverted, analysis.exp_monotone(log(a), log(b))]
        if op == "inverse":
            return [analysis.reciprocal(a), analysis.reciprocal(b)]
        return [(analysis.exp_monotone if op == "exp" else analysis.root_monotone)(a, b)]

    ordered = Comparison(a, b, strict).formula
    return Rule(ordered, *domain, Comparison(low, high, strict).formula, using=laws)


@cache
def _multiplied(strict: bool, flip_low: int, flip_high: int, shares: bool) -> Rule:
    last = b if shares else d
    low, high = make("mul", *(a, b)[::flip_low]), make("mul", *(c, last)[::flip_high])
    needs = [Comparison(a, c, strict).formula, *([] if shares else [b <= d, a >= 0])]
    return Rule(*needs, above_zero(last, strict), Comparison(low, high, strict).formula)
